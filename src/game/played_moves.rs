//! A start and the steps from it, apart from any history.

use crate::board::{Position, Step};

/// The steps that were played from one starting position.
#[derive(Clone, Debug)]
pub struct PlayedMoves {
    /// The position before the first step.
    pub start: Position,
    /// The steps, in order.
    pub steps: Vec<Step>,
}
