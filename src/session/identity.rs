//! Decides when two loaded puzzles count as the same game.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Owner;
use crate::puzzle::Puzzle;
use crate::store::{Identity, SaveKey, files};

/// The key under which the saves and records of `puzzle` are stored. It does not depend on the
/// rules or the looks, so editing those keeps the player's game.
pub fn save_key(puzzle: &Puzzle) -> SaveKey {
    let mut params = BTreeMap::new();
    let mut defaults = BTreeSet::new();
    for param in &puzzle.params {
        params.insert(param.name.clone(), param.value.clone());
        if param.is_default {
            defaults.insert(param.name.clone());
        }
    }
    let board = describe_board(puzzle);
    let variables = describe_variables(puzzle);
    SaveKey {
        identity: Identity {
            puzzle: puzzle.metadata.address.clone(),
            params,
            layout: files::digest(&format!("{board}{variables}")),
        },
        board: files::digest(&board),
        defaults,
    }
}

/// Whether two puzzles have the same parts and the same start, so that a game of one can be
/// replayed on the other. It is the same test by which a save is found.
pub fn has_same_layout(first: &Puzzle, second: &Puzzle) -> bool {
    first.board.has_same_parts(&second.board) && describe_board(first) == describe_board(second)
}

/// The puzzle's cells, pieces and directions as text, with a space after each item.
///
/// The digest of this text is stored. Changing a single byte would cut players off from their saves
/// and records.
fn describe_board(puzzle: &Puzzle) -> String {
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
    text
}

/// The puzzle's variables as text, which is part of the digest under which wins are recorded.
fn describe_variables(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    for (variable, value) in puzzle.board.variables().iter().zip(puzzle.start.values()) {
        if variable.owner != Owner::Chance {
            text += &format!("{}={value} ", variable.name);
        }
    }
    text
}
