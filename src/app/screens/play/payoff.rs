//! Shows what a script wants to happen after a win. The game's position is not changed by it.

use super::celebration::Celebration;
use crate::game::Game;
use crate::geometry::Rect;
use crate::puzzle::PayoffMove;
use crate::render::{BoardFrame, BoardView, Item};
use crate::tween::{Easing, Time};

/// How far past its own length a piece travels when it leaves by the exit, in sides of a slot.
const EXIT_CLEARANCE: f32 = 0.3;
/// The share of its way after which a piece that vanishes begins to fade.
const FADE_START: f32 = 0.6;

/// A won board, with how far its animation has come.
pub struct WonBoard<'a> {
    /// The game, which is won.
    pub game: &'a Game,
    /// The animation. With `None`, the board is shown as that leaves it.
    pub celebration: Option<&'a Celebration>,
    /// The time of the frame.
    pub now: Time,
}

impl WonBoard<'_> {
    /// Draws `frame` with the payoff. `tray` is the board's place on screen.
    pub fn draw(
        &self,
        mut frame: BoardFrame,
        view: &BoardView,
        tray: Rect,
        zoom: f32,
    ) -> Vec<Item> {
        let puzzle = self.game.puzzle();
        let payoff = &puzzle.looks.payoff;
        let progress = self
            .celebration
            .map_or(1.0, |celebration| celebration.payoff_progress(self.now));
        let with_confetti = self.celebration.filter(|_| payoff.has_confetti);
        if let Some(celebration) = with_confetti {
            celebration.ripple(&mut frame.pieces, &puzzle.board, self.now);
        }
        let exit_move = self.exit_move(view);
        for piece_move in payoff.moves.as_deref().unwrap_or(exit_move.as_slice()) {
            self.move_piece(&mut frame, piece_move, progress);
        }

        let mut items = view.draw(&frame);
        if payoff.shows_picture
            && progress > 0.0
            && let Some(mut picture) = view.whole_picture()
        {
            picture.opacity = progress;
            items.push(picture);
        }
        if let Some(celebration) = with_confetti {
            items.extend(celebration.confetti(tray, zoom, self.now));
        }
        items
    }

    /// The move by which the piece on the goal's target leaves, if the board has an exit there.
    fn exit_move(&self, view: &BoardView) -> Option<PayoffMove> {
        let outwards = view.exit_direction()?;
        let puzzle = self.game.puzzle();
        let target = puzzle.rules.goal.as_ref()?.targets.first()?;
        let bounds = puzzle.board.bounds_of(&target.cells);
        let length = (bounds.width * outwards.x + bounds.height * outwards.y).abs();
        Some(PayoffMove {
            piece: self.game.position().at(*target.cells.first()?)?,
            travel: outwards * (length / puzzle.board.unit() + EXIT_CLEARANCE),
            angle: 0.0,
            vanishes: true,
        })
    }

    /// Shows a piece `progress` of the way through its move, in front of the others.
    fn move_piece(&self, frame: &mut BoardFrame, piece_move: &PayoffMove, progress: f32) {
        let share = Easing::IN_OUT_QUAD.at(progress);
        let travel = piece_move.travel * (self.game.puzzle().board.unit() * share);
        let is_moved = |piece| piece == piece_move.piece;
        frame.pieces.sort_by_key(|sprite| is_moved(sprite.piece));
        for sprite in frame
            .pieces
            .iter_mut()
            .filter(|sprite| is_moved(sprite.piece))
        {
            sprite.pose = sprite.pose.shifted(travel);
            sprite.layer.extra_angle += piece_move.angle * share;
            if piece_move.vanishes {
                sprite.pose.presence *= ((1.0 - share) / (1.0 - FADE_START)).min(1.0);
            }
        }
        frame.pieces.retain(|sprite| sprite.pose.presence > 0.0);
    }
}
