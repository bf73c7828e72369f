//! Carries the variables of a deal over to another version of the puzzle, which may declare other
//! variables or other values for them.

use std::collections::BTreeMap;

use super::Puzzle;
use crate::board::{Board, Owner, Position, Variable};

/// The variables that a deal has changed from their declared values. Saves store the names by
/// which they are listed, such as `PIECE:NAME` for a piece's property.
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

    /// Completes a stored list of the values of all variables. A list from before the script used
    /// `board:random` lacks the state of that generator, which comes last.
    pub fn complete_values(&self, mut stored: Vec<i32>) -> Vec<i32> {
        if self.board.chance_variable() == Some(stored.len()) {
            stored.push(self.start.value(stored.len()));
        }
        stored
    }
}

fn full_name(board: &Board, variable: &Variable) -> String {
    match variable.owner {
        Owner::Board => variable.name.clone(),
        Owner::Piece(piece) => format!("{}:{}", board[piece].id, variable.name),
        Owner::Cell(cell) => format!("cell {}:{}", board[cell].id, variable.name),
        Owner::CellOrder(cell) => format!("order {}", board[cell].id),
        Owner::Chance => "*:random".into(),
    }
}
