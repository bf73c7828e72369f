//! A game's moves as frames, with the tweens that the window would show.

use std::time::Duration;

use super::animation::Animator;
use super::frame::BoardFrame;
use super::view::BoardView;
use crate::board::Step;
use crate::game::{Game, Gesture};
use crate::geometry::Size;
use crate::puzzle::Diagnostic;
use crate::render::palette;
use crate::render::scene::{Item, Scene};
use crate::tween::Time;

const FRAME_DURATION: Duration = Duration::from_millis(30);
const PAUSE_BETWEEN_MOVES: Duration = Duration::from_millis(140);
const PAUSE_AT_EITHER_END: Duration = Duration::from_millis(1200);

/// The most positions, before the last, of which `replay_stills` makes scenes.
const MAX_STILLS: usize = 12;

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
    let scene_at = |animator: &Animator, now: Time| match animator.look_error() {
        Some(error) => Err(error.clone()),
        None => Ok(flat_scene(size, view.draw(&animator.frame(now)))),
    };

    let mut position = game.start().clone();
    let mut animator = Animator::new(puzzle.clone(), &position);
    let mut now = Time::ZERO;
    show(scene_at(&animator, now)?, PAUSE_AT_EITHER_END, 0.0)?;

    let steps: Vec<Step> = game.steps().collect();
    let is_same_turn = |step: &Step, next: &Step| puzzle.rules.is_same_turn(step, next);
    let moves: Vec<&[Step]> = steps.chunk_by(is_same_turn).collect();
    for (number, move_steps) in (1..).zip(&moves) {
        let mut gesture = Gesture::from(position);
        // These steps have been played before, so the rules do not refuse them.
        let _accepted = gesture.follow(&puzzle.rules, move_steps.iter().copied())?;
        position = gesture.position().clone();
        animator.play(gesture.step_log().motion(), &position, now);

        let progress = number as f32 / moves.len() as f32;
        now += FRAME_DURATION;
        while now < animator.busy_until() {
            show(scene_at(&animator, now)?, FRAME_DURATION, progress)?;
            now += FRAME_DURATION;
        }
        let pause = if number == moves.len() {
            PAUSE_AT_EITHER_END
        } else {
            PAUSE_BETWEEN_MOVES
        };
        show(scene_at(&animator, now)?, pause, progress)?;
    }
    Ok(())
}

/// Scenes of some positions that are spread over `game`, beginning with its start. They have the
/// colours of its frames, of which a script may show some only late in the game.
pub fn replay_stills(game: &Game, size: Size) -> Result<Vec<Scene>, Diagnostic> {
    let puzzle = game.puzzle();
    let view = BoardView::filling(puzzle.clone(), size);
    let positions = puzzle.rules.positions(game.start(), game.steps())?;
    let stride = positions.len().div_ceil(MAX_STILLS);
    let mut scenes = Vec::new();
    for position in positions.iter().step_by(stride).chain([game.position()]) {
        let frame = BoardFrame::at_rest(&puzzle.board, position, &puzzle.appearance(position));
        scenes.push(flat_scene(size, view.draw(&frame)));
    }
    Ok(scenes)
}

/// A scene whose background is one colour, because a gradient would use up a GIF's palette.
fn flat_scene(size: Size, items: Vec<Item>) -> Scene {
    let [top_color, bottom_color] = palette::BACKGROUND;
    let background = top_color.mix(bottom_color, 0.5);
    Scene {
        size,
        background: [background, background],
        items,
    }
}
