//! What a board shows over time. A move changes the game at once, and the animation only follows it.
//!
//! The script's `look` and `floor` are called here when a move begins, and never for a frame.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::frame::BoardFrame;
use super::look_layers::{self, LookLayer};
use super::piece_track::{CATCH_UP, PieceTrack, StageTime, StyledShape};
use super::pose::Pose;
use crate::board::{Board, Change, PieceId, Placement, Position, Shift};
use crate::game::Motion;
use crate::geometry::Point;
use crate::puzzle::{Appearance, BudgetGuard, BudgetKind, Diagnostic, Look, Puzzle};
use crate::tween::{Easing, Phase, Time, Timing, Transitions};

/// A jump takes this many times as long as a move, because pieces go farther in it.
const JUMP_DURATION_FACTOR: u32 = 2;

/// A step of a walk takes this share of the time of a move.
const WALK_STEP_SHARE: f32 = 0.6;

/// A long walk is sped up so that it takes no more than this.
const MAX_WALK_DURATION: Duration = Duration::from_millis(1500);

/// A move whose stages would need more calls of `look` and `floor` than this has them called for
/// only some stages, so that it stays within the budget of one input.
const MAX_HOOK_CALLS: usize = 8000;

/// A piece that a drag shows away from its cells.
pub struct DraggedPiece {
    /// The piece that is dragged or pushed.
    pub piece: PieceId,
    /// How far the piece is shown from its cells, in board units.
    pub offset: Point,
    /// The poses that the piece has passed through since the pointer last moved.
    pub path: Vec<Pose>,
}

/// Tweens the pieces and floors of one board from each position to the next.
pub struct Animator {
    /// How fast tweens run, where 1 is the puzzle's own speed. With 0, nothing is animated.
    pub speed: f32,
    puzzle: Arc<Puzzle>,
    /// The track of each piece, or `None` for a piece that is off the board.
    pieces: Vec<Option<PieceTrack>>,
    /// The tracks of pieces that have left the board, until they have vanished. Such a piece may be
    /// back already, with a new track.
    departed: Vec<PieceTrack>,
    floors: Vec<Transitions<Arc<Look>>>,
    /// The position for which the hooks were last called.
    appearance_position: Position,
    /// The looks that the hooks gave when they were last called.
    appearance: Appearance,
    look_error: Option<Diagnostic>,
}

impl Animator {
    /// Makes an animator whose pieces rest in `position`.
    pub fn new(puzzle: Arc<Puzzle>, position: &Position) -> Self {
        let board = &puzzle.board;
        let _budget = budget_for_looks(&puzzle);
        let appearance = puzzle.appearance(position);
        let mut pieces = Vec::new();
        for (piece, cells) in board.pieces().zip(position.placements(board)) {
            let shape = shape_of(piece, cells, &appearance);
            pieces.push(shape.map(|shape| PieceTrack::at_rest(board, piece, shape)));
        }
        Self {
            speed: 1.0,
            pieces,
            departed: Vec::new(),
            floors: appearance
                .floors
                .iter()
                .cloned()
                .map(Transitions::new)
                .collect(),
            appearance_position: position.clone(),
            look_error: appearance.error.clone(),
            appearance,
            puzzle,
        }
    }

    /// Changes over to a reloaded puzzle whose board has the same parts. Its looks are shown at
    /// once, and the pieces slide to their places in `position`.
    pub fn replace_puzzle(&mut self, puzzle: Arc<Puzzle>, position: &Position, now: Time) {
        let old = std::mem::replace(self, Self::new(puzzle, position));
        self.speed = old.speed;
        self.pieces = old.pieces;
        self.play(Motion::Jump, position, now);

        let board = &self.puzzle.board;
        for (piece, cells) in board.pieces().zip(position.placements(board)) {
            if let Some(track) = &mut self.pieces[piece.index()]
                && let Some(shape) = shape_of(piece, cells, &self.appearance)
            {
                track.replace_shape(shape);
            }
        }
    }

    /// The pieces and floors as they are shown at `now`.
    pub fn frame(&self, now: Time) -> BoardFrame {
        let board = &self.puzzle.board;
        let mut frame = BoardFrame::default();
        for track in self.tracks() {
            track.add_sprites(board, now, &mut frame.pieces);
        }
        for (cell, floor) in board.cells().zip(&self.floors) {
            match floor.phase(now) {
                Phase::Still(look) => frame.add_floor(cell, LookLayer::whole(look)),
                Phase::Changing { from, to, progress } => {
                    for layer in look_layers::between(from, to, progress) {
                        frame.add_floor(cell, layer);
                    }
                }
            }
        }
        frame
    }

    /// When the last tween ends, which may be in the past.
    pub fn busy_until(&self) -> Time {
        let piece_ends = self.tracks().map(PieceTrack::busy_until);
        let floor_ends = self.floors.iter().map(Transitions::busy_until);
        piece_ends.chain(floor_ends).max().unwrap_or_default()
    }

    /// The first failure of `look` or `floor` in the latest change of position, if there was one.
    pub fn look_error(&self) -> Option<&Diagnostic> {
        self.look_error.as_ref()
    }

    /// Starts to show `motion`, which has led to `position`.
    pub fn play(&mut self, motion: Motion, position: &Position, now: Time) {
        let mut timing = self.puzzle.looks.tween;
        match motion {
            Motion::Stages(stages) => self.play_stages(&stages, position, self.stage(timing, now)),
            Motion::Walk(stages) => {
                let usual = timing.duration.mul_f32(WALK_STEP_SHARE);
                timing.duration = usual.min(MAX_WALK_DURATION / stages.len().max(1) as u32);
                timing.easing = Easing::LINEAR;
                self.play_stages(&stages, position, self.stage(timing, now));
            }
            Motion::Jump => {
                timing.duration *= JUMP_DURATION_FACTOR;
                self.settle(position, timing, now);
            }
        }
    }

    /// Sends every piece straight to its place in `position`, unless it is headed there already.
    pub fn settle(&mut self, position: &Position, timing: Timing, now: Time) {
        let board = self.puzzle.board.clone();
        let stage = self.stage(timing, now);
        let placements = self.change_appearance(position, stage);
        for (track, cells) in self.pieces.iter_mut().zip(placements) {
            if let Some(track) = track {
                track.settle(&board, &cells, stage);
            }
        }
    }

    /// Moves a piece by a small vector in board units and back, to show that it is blocked.
    pub fn nudge(&mut self, piece: PieceId, by: Point, now: Time) {
        let stage = self.stage(self.puzzle.looks.tween, now);
        if let Some(track) = &mut self.pieces[piece.index()] {
            track.nudge(by, stage);
        }
    }

    /// Shows `position` during a drag, with the `dragged` pieces away from their cells. A piece that
    /// lags by no more than `leeway` board units is put in its place at once.
    pub fn follow_drag(
        &mut self,
        position: &Position,
        dragged: &[DraggedPiece],
        leeway: f32,
        now: Time,
    ) {
        let board = self.puzzle.board.clone();
        let placements = self.change_appearance(position, self.stage(self.puzzle.looks.tween, now));
        let catch_up = self.stage(CATCH_UP, now);
        for (piece, cells) in board.pieces().zip(placements) {
            let Some(track) = &mut self.pieces[piece.index()] else {
                continue;
            };
            let at_rest = Pose::on(&board, &cells);
            match dragged.iter().find(|dragged| dragged.piece == piece) {
                Some(dragged) => {
                    let target = at_rest.shifted(dragged.offset);
                    track.hold(&board, target, &dragged.path, leeway, catch_up);
                }
                None => track.hold(&board, at_rest, &[], leeway, catch_up),
            }
        }
    }

    /// Every track, from back to front.
    fn tracks(&self) -> impl Iterator<Item = &PieceTrack> {
        self.departed.iter().chain(self.pieces.iter().flatten())
    }

    /// The first stage of something that happens at `now`, at the animator's speed.
    fn stage(&self, mut timing: Timing, now: Time) -> StageTime {
        let factor = if self.speed > 0.0 {
            1.0 / f64::from(self.speed)
        } else {
            0.0
        };
        timing.duration = timing.duration.mul_f64(factor);
        StageTime::first(now, timing)
    }

    /// Makes everything take its look in `position` during `stage`, and makes pieces appear and
    /// vanish to match it. Pieces that stay are not moved. Returns the cells of every piece.
    fn change_appearance(&mut self, position: &Position, stage: StageTime) -> Vec<Placement> {
        let board = self.puzzle.board.clone();
        self.departed.retain(|track| stage.now < track.busy_until());
        if self.appearance_position != *position {
            let _budget = budget_for_looks(&self.puzzle);
            self.look_error = None;
            self.call_hooks(position);
            let is_still_gone = |track: &PieceTrack| position.cells_of(track.piece()).is_empty();
            self.departed.retain(is_still_gone);
        }
        let placements = position.placements(&board);
        for (piece, cells) in board.pieces().zip(&placements) {
            if cells.is_empty() {
                if let Some(mut track) = self.pieces[piece.index()].take() {
                    track.interrupt(stage.now);
                    track.vanish(stage);
                    self.departed.push(track);
                }
            } else if self.pieces[piece.index()].is_none() {
                self.enter(piece, cells, cells, stage);
            }
        }
        self.change_looks(&placements, stage);
        placements
    }

    /// Plays stages one after another, so that they end in `end`. A stage in which nothing is seen
    /// to change takes no time.
    fn play_stages(&mut self, stages: &[Vec<Change>], end: &Position, mut stage: StageTime) {
        let board = self.puzzle.board.clone();
        self.departed.retain(|track| stage.now < track.busy_until());
        self.look_error = None;
        let mut position = end.clone();
        for change in stages.iter().flatten().rev() {
            position.apply(&change.reversed());
        }

        let _budget = budget_for_looks(&self.puzzle);
        let stride = self.stages_per_hook_call(stages.len());
        let mut moved = HashSet::new();
        for (index, changes) in stages.iter().enumerate() {
            for change in changes {
                position.apply(change);
            }
            let stages_left = stages.len() - 1 - index;
            if stages_left.is_multiple_of(stride) {
                self.call_hooks(&position);
            }

            let mut has_shifts = false;
            for shift in changes.iter().flat_map(|change| &change.shifts) {
                if moved.insert(shift.piece) {
                    self.interrupt(shift.piece, stage.now);
                }
                self.play_shift(&board, shift, stage);
                has_shifts = true;
            }
            let has_new_looks = self.change_looks(&position.placements(&board), stage);
            if has_shifts || has_new_looks {
                stage = stage.next();
            }
        }
    }

    /// How many stages share one call of the hooks, in a move that has `stage_count` of them.
    fn stages_per_hook_call(&self, stage_count: usize) -> usize {
        let Some(hooks) = &self.puzzle.looks.hooks else {
            return 1;
        };
        let affordable_stages = MAX_HOOK_CALLS / hooks.calls_per_position.max(1);
        stage_count.div_ceil(affordable_stages.max(1)).max(1)
    }

    /// Ends what earlier moves still have to show of `piece`, so that a new move can take it over.
    fn interrupt(&mut self, piece: PieceId, now: Time) {
        self.departed.retain(|track| track.piece() != piece);
        if let Some(track) = &mut self.pieces[piece.index()] {
            track.interrupt(now);
        }
    }

    /// Makes one piece slide, leave the board or enter it during `stage`.
    fn play_shift(&mut self, board: &Board, shift: &Shift, stage: StageTime) {
        let current_track = &mut self.pieces[shift.piece.index()];
        let Some(exit_and_entry) = &shift.exit_and_entry else {
            if let Some(track) = current_track {
                track.slide(board, &shift.to, stage);
            }
            return;
        };
        if let Some(mut track) = current_track.take() {
            track.leave(board, &exit_and_entry.exit, stage);
            self.departed.push(track);
        }
        if !shift.to.is_empty() {
            self.enter(shift.piece, &exit_and_entry.entry, &shift.to, stage);
        }
    }

    /// Gives a new track to a piece that appears at `entry`, and comes to rest on `cells`.
    fn enter(&mut self, piece: PieceId, entry: &Placement, cells: &Placement, stage: StageTime) {
        let board = &self.puzzle.board;
        let shape = shape_of(piece, cells.clone(), &self.appearance);
        self.pieces[piece.index()] =
            shape.map(|shape| PieceTrack::entering(board, piece, shape, entry, stage));
    }

    /// Asks the script how `position` looks.
    fn call_hooks(&mut self, position: &Position) {
        self.appearance = self.puzzle.appearance(position);
        self.appearance_position.clone_from(position);
        if self.look_error.is_none() {
            self.look_error.clone_from(&self.appearance.error);
        }
    }

    /// Makes every piece and floor change to the latest appearance during `stage`. Pieces take the
    /// shapes of their `placements`. Returns whether any look differs from the one before.
    fn change_looks(&mut self, placements: &[Placement], stage: StageTime) -> bool {
        let mut has_new_looks = false;
        for (piece, cells) in self.puzzle.board.pieces().zip(placements) {
            if let Some(track) = &mut self.pieces[piece.index()]
                && let Some(shape) = shape_of(piece, cells.clone(), &self.appearance)
            {
                has_new_looks |= *track.last_look() != shape.look;
                track.change_shape(shape, stage);
            }
        }
        for (floor, look) in self.floors.iter_mut().zip(self.appearance.floors.iter()) {
            has_new_looks |= floor.last() != look;
            floor.change(look.clone(), stage.start, stage.timing, stage.now);
        }
        has_new_looks
    }
}

/// Gives the looks of one move a budget of their own. Otherwise a `move` that never ends would make
/// them fail too, and a `look` that never ends would make the rules fail.
fn budget_for_looks(puzzle: &Puzzle) -> BudgetGuard {
    puzzle.rules.budget.open_separately(BudgetKind::Input)
}

/// What a piece on `cells` is drawn as, or `None` if it has no cells.
fn shape_of(piece: PieceId, cells: Placement, appearance: &Appearance) -> Option<StyledShape> {
    if cells.is_empty() {
        return None;
    }
    Some(StyledShape {
        cells,
        look: appearance.pieces[piece.index()].clone(),
    })
}
