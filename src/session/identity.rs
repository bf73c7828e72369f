//! Decides when two loaded puzzles count as the same game.

use crate::puzzle::Puzzle;
use crate::store::{Identity, files};

/// The key under which the saves and records of `puzzle` are stored. It does not depend on the
/// rules or the looks, so editing those keeps the player's game.
pub fn identity(puzzle: &Puzzle) -> Identity {
    let params = puzzle
        .params
        .iter()
        .map(|param| (param.name.clone(), param.value.clone()))
        .collect();
    Identity {
        puzzle: puzzle.metadata.address.clone(),
        params,
        layout: files::digest(&describe_layout(puzzle)),
    }
}

/// The puzzle's cells, pieces, directions and variables as text, with a space after each item.
///
/// The digest of this text is stored. Changing a single byte would cut players off from their saves
/// and records.
fn describe_layout(puzzle: &Puzzle) -> String {
    let board = &puzzle.board;
    let mut text = String::new();
    for cell in board.cells() {
        let contents = if board[cell].wall {
            "+"
        } else {
            puzzle.start.id_at(board, cell).unwrap_or("")
        };
        text += &format!("{}={contents} ", board[cell].id);
    }
    for piece in board.pieces() {
        text += &format!("{} ", board[piece].id);
    }
    for direction in board.directions() {
        text += &format!("{} ", board[direction].name);
    }
    for (variable, value) in board.variables().iter().zip(puzzle.start.values()) {
        text += &format!("{}={value} ", variable.name);
    }
    text
}

/// Whether two puzzles have the same parts and the same start, so that a game of one can be
/// replayed on the other.
pub fn has_same_layout(first: &Puzzle, second: &Puzzle) -> bool {
    first.board.has_same_parts(&second.board) && first.start == second.start
}
