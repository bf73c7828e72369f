//! Carries the variables of a deal over to another version of the puzzle, which may declare other
//! variables or other values for them.

use std::collections::BTreeMap;

use super::Puzzle;
use crate::board::{Board, Position, Variable};

/// The variables that a deal has changed from their declared values. A variable of the board is
/// listed by its name, and a piece's property as `PIECE:NAME`.
pub type DealtVariables = BTreeMap<String, i32>;

impl Puzzle {
    /// The variables of `dealt` that do not have the values that the script declares.
    pub fn dealt_variables(&self, dealt: &Position) -> DealtVariables {
        let mut changed = DealtVariables::new();
        for (index, variable) in self.board.variables().iter().enumerate() {
            if dealt.value(index) != self.start.value(index) {
                changed.insert(full_name(&self.board, variable), dealt.value(index));
            }
        }
        changed
    }

    /// The value of each of this puzzle's variables: the one in `dealt`, or else the declared one.
    pub fn values_with(&self, dealt: &DealtVariables) -> Vec<i32> {
        let mut values = self.start.values().to_vec();
        for (value, variable) in values.iter_mut().zip(self.board.variables()) {
            if let Some(&dealt_value) = dealt.get(&full_name(&self.board, variable)) {
                *value = dealt_value;
            }
        }
        values
    }
}

fn full_name(board: &Board, variable: &Variable) -> String {
    match variable.owner {
        Some(piece) => format!("{}:{}", board[piece].id, variable.name),
        None => variable.name.clone(),
    }
}
