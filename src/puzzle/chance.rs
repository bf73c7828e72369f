//! The generator behind `board:random`, whose whole state is one variable of the position.
//!
//! Saves and share texts store that state, so its numbers must be the same in every release.

use super::Random;
use crate::board::{Board, Position};

/// What each draw adds to the state. It is odd, so the state takes 2³² draws to repeat.
const INCREMENT: i32 = 0x61c8_8647;

/// One number that has been drawn.
pub struct Draw {
    /// The number, counted from 1.
    pub number: u32,
    /// The generator's state after the draw.
    pub next_state: i32,
}

/// Draws a number from 1 to `highest` from a generator that is in `state`.
pub fn draw(state: i32, highest: u32) -> Draw {
    let mut random = Random::new(state.cast_unsigned().into());
    Draw {
        number: random.below(highest.into()) as u32 + 1,
        next_state: state.wrapping_add(INCREMENT),
    }
}

/// A copy of `position` whose generator, if it has one, is in the first state for `seed`.
pub fn seeded(board: &Board, position: &Position, seed: u64) -> Position {
    let mut seeded = position.clone();
    if let Some(variable) = board.chance_variable() {
        seeded.set_value(variable, Random::new(seed).bits() as i32);
    }
    seeded
}
