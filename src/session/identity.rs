//! What counts as the same game.

use crate::puzzle::Puzzle;
use crate::store::{Identity, files};

pub fn identity(puzzle: &Puzzle) -> Identity {
    let (board, (ids, values)) = (&puzzle.board, puzzle.start.to_ids(&puzzle.board));
    let cells = board.cells().zip(ids).map(|(cell, id)| {
        format!(
            "{}={} ",
            board[cell].id,
            if board[cell].wall { "+" } else { id }
        )
    });
    let names = board
        .pieces()
        .map(|it| &board[it].id)
        .chain(board.directions().map(|it| &board[it].name));
    let variables = board
        .variables()
        .iter()
        .zip(values)
        .map(|(variable, value)| format!("{}={value} ", variable.name));
    let layout = files::digest(
        &cells
            .chain(names.map(|name| format!("{name} ")))
            .chain(variables)
            .collect::<String>(),
    );
    let params = puzzle
        .params
        .iter()
        .map(|param| (param.name.clone(), param.value.clone()))
        .collect();
    Identity {
        puzzle: puzzle.metadata.address.clone(),
        params,
        layout,
    }
}

/// Whether a game of one puzzle can be replayed on the other.
pub fn has_same_layout(first: &Puzzle, second: &Puzzle) -> bool {
    first.board.has_same_parts(&second.board) && first.start == second.start
}
