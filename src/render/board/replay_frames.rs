//! A game's moves as frames, with the tweens that the window would show.

use std::time::Duration;

use super::Animator;
use super::BoardView;
use crate::board::Step;
use crate::game::{Game, Gesture};
use crate::geometry::Rect;
use crate::geometry::Size;
use crate::puzzle::Diagnostic;
use crate::render::{Scene, palette};
use crate::tween::Time;

const FRAME: Duration = Duration::from_millis(30);
const BETWEEN_MOVES: Duration = Duration::from_millis(140);
const AT_EITHER_END: Duration = Duration::from_millis(1200);

/// Hands `show` each scene, how long it stays, and the share of the moves that is done.
pub fn replay_frames<E: From<Diagnostic>>(
    game: &Game,
    size: Size,
    mut show: impl FnMut(Scene, Duration, f32) -> Result<(), E>,
) -> Result<(), E> {
    let (puzzle, whole) = (
        game.puzzle(),
        Rect::new(0.0, 0.0, size.width as f32, size.height as f32),
    );
    let board_view = BoardView::new(
        puzzle.clone(),
        whole.inset(0.06 * whole.width.min(whole.height)),
    );
    let (mut animator, mut position, mut now) = (
        Animator::new(&puzzle.board, game.start()),
        game.start().clone(),
        Time::ZERO,
    );
    // A gradient would use up the palette.
    let background = [palette::BACKGROUND[0].mix(palette::BACKGROUND[1], 0.5); 2];
    let scene = |animator: &Animator, now| Scene {
        size,
        background,
        items: board_view.draw(&animator.piece_sprites(now)),
    };
    show(scene(&animator, now), AT_EITHER_END, 0.0)?;

    let steps: Vec<Step> = game.steps().collect();
    let moves: Vec<&[Step]> = steps
        .chunk_by(|step, next| puzzle.rules.is_plain() && step.goes_on_with(next))
        .collect();
    for (steps, number) in moves.iter().zip(1..) {
        let (mut gesture, done) = (Gesture::from(position), number as f32 / moves.len() as f32);
        let _ = gesture.follow(&puzzle.rules, steps.iter().copied())?;
        position = gesture.position().clone();
        animator.play(puzzle, gesture.step_log().motion(), &position, now);
        now += FRAME;
        while now < animator.busy_until() {
            show(scene(&animator, now), FRAME, done)?;
            now += FRAME;
        }
        show(
            scene(&animator, now),
            if number == moves.len() {
                AT_EITHER_END
            } else {
                BETWEEN_MOVES
            },
            done,
        )?;
    }
    Ok(())
}
