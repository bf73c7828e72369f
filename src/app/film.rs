//! A game's moves as frames, with the tweens that the window would show.

use std::time::Duration;

use super::play::Animator;
use crate::board::{Rect, Step};
use crate::game::{Game, Gesture};
use crate::puzzle::Fault;
use crate::render::{Scene, Size, Tableau, theme};
use crate::tween::Time;

const FRAME: Duration = Duration::from_millis(30);
const BETWEEN_MOVES: Duration = Duration::from_millis(140);
const AT_EITHER_END: Duration = Duration::from_millis(1200);

/// Hands `show` each scene, how long it stays, and the share of the moves that is done.
pub fn film<E: From<Fault>>(
    game: &Game,
    size: Size,
    mut show: impl FnMut(Scene, Duration, f32) -> Result<(), E>,
) -> Result<(), E> {
    let (puzzle, whole) = (
        game.puzzle(),
        Rect::new(0.0, 0.0, size.width as f32, size.height as f32),
    );
    let tableau = Tableau::new(
        puzzle.clone(),
        whole.inset(0.06 * whole.width.min(whole.height)),
    );
    let (mut animator, mut position, mut now) = (
        Animator::new(&puzzle.board, game.start()),
        game.start().clone(),
        Time::ZERO,
    );
    // A gradient would use up the palette.
    let ground = [theme::DARK.ground[0].mix(theme::DARK.ground[1], 0.5); 2];
    let scene = |animator: &Animator, now| Scene {
        size,
        ground,
        items: tableau.draw(&animator.figures(now)),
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
        animator.play(puzzle, gesture.trail().motion(), &position, now);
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
