//! A game's moves as frames, with the tweens that the window would show.

use std::time::Duration;

use super::animation::Animator;
use super::view::BoardView;
use crate::board::Step;
use crate::game::{Game, Gesture};
use crate::geometry::Size;
use crate::puzzle::Diagnostic;
use crate::render::palette;
use crate::render::scene::Scene;
use crate::tween::Time;

const FRAME_DURATION: Duration = Duration::from_millis(30);
const PAUSE_BETWEEN_MOVES: Duration = Duration::from_millis(140);
const PAUSE_AT_EITHER_END: Duration = Duration::from_millis(1200);

/// Replays `game` from its start, and calls `show` for each frame of `size` pixels.
///
/// `show` is given the scene, how long it should stay, and the share of the moves that have begun.
/// An error from it, or from the puzzle's script, ends the replay.
pub fn replay_frames<E: From<Diagnostic>>(
    game: &Game,
    size: Size,
    mut show: impl FnMut(Scene, Duration, f32) -> Result<(), E>,
) -> Result<(), E> {
    let puzzle = game.puzzle();
    let view = BoardView::filling(puzzle.clone(), size);
    // A gradient would use up a GIF's palette.
    let [top_color, bottom_color] = palette::BACKGROUND;
    let background = top_color.mix(bottom_color, 0.5);
    let scene_at = |animator: &Animator, now: Time| Scene {
        size,
        background: [background, background],
        items: view.draw(&animator.piece_sprites(now)),
    };

    let mut position = game.start().clone();
    let mut animator = Animator::new(&puzzle.board, &position);
    let mut now = Time::ZERO;
    show(scene_at(&animator, now), PAUSE_AT_EITHER_END, 0.0)?;

    let steps: Vec<Step> = game.steps().collect();
    let is_same_move =
        |step: &Step, next: &Step| puzzle.rules.is_plain() && step.is_same_move_as(next);
    let moves: Vec<&[Step]> = steps.chunk_by(is_same_move).collect();
    for (number, move_steps) in (1..).zip(&moves) {
        let mut gesture = Gesture::from(position);
        // These steps have been played before, so the rules do not refuse them.
        let _accepted = gesture.follow(&puzzle.rules, move_steps.iter().copied())?;
        position = gesture.position().clone();
        animator.play(puzzle, gesture.step_log().motion(), &position, now);

        let progress = number as f32 / moves.len() as f32;
        now += FRAME_DURATION;
        while now < animator.busy_until() {
            show(scene_at(&animator, now), FRAME_DURATION, progress)?;
            now += FRAME_DURATION;
        }
        let pause = if number == moves.len() {
            PAUSE_AT_EITHER_END
        } else {
            PAUSE_BETWEEN_MOVES
        };
        show(scene_at(&animator, now), pause, progress)?;
    }
    Ok(())
}
