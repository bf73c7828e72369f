//! Moves as text: `G:DL B:D`, or `A:NE,E` where directions have longer names.
//!
//! Before the colon stands a piece's id, a cell's id, or `*` for the whole board.

use super::{Board, Direction, Grab, Step};

const WHOLE_BOARD: &str = "*";

#[derive(Debug, thiserror::Error)]
#[error("move {number} ({text}): {cause}")]
pub struct NotationError {
    number: usize,
    text: String,
    cause: String,
}

/// Reads moves, each as its steps.
pub fn parse(board: &Board, text: &str) -> Result<Vec<Vec<Step>>, NotationError> {
    let parse_numbered = |(index, text): (usize, &str)| {
        parse_move(board, text).map_err(|cause| NotationError { number: index + 1, text: text.into(), cause })
    };
    text.split_whitespace().enumerate().map(parse_numbered).collect()
}

pub fn write(board: &Board, step: Step) -> String {
    let name = match step.grab {
        Grab::Piece(piece) => &board[piece].id,
        Grab::Cell(cell) => &board[cell].id,
        Grab::Board => WHOLE_BOARD,
    };
    format!("{name}:{}", board[step.direction].name)
}

fn parse_move(board: &Board, text: &str) -> Result<Vec<Step>, String> {
    let (name, path) = text.split_once(':').ok_or("a move is written PIECE:PATH, such as G:DL")?;
    let grab = (name == WHOLE_BOARD)
        .then_some(Grab::Board)
        .or_else(|| board.piece_named(name).map(Grab::Piece))
        .or_else(|| board.cell_named(name).map(Grab::Cell))
        .ok_or_else(|| format!("there is no piece '{name}'"))?;
    let mut steps = Vec::new();
    for part in path.split(',').filter(|part| !part.is_empty()) {
        let directions =
            parse_directions(board, part).or_else(|| parse_directions(board, &part.to_uppercase()));
        let directions = directions.ok_or_else(|| {
            let known: Vec<&str> =
                board.directions().map(|direction| board[direction].name.as_str()).collect();
            format!("'{part}' is not made of this board's directions ({})", known.join(", "))
        })?;
        steps.extend(directions.into_iter().map(|direction| Step { grab, direction }));
    }
    if steps.is_empty() { Err("no direction follows the colon".into()) } else { Ok(steps) }
}

/// A whole name wins over a run of one-letter names, so `NE` is one step wherever a board has it.
fn parse_directions(board: &Board, text: &str) -> Option<Vec<Direction>> {
    match board.direction_named(text) {
        Some(direction) => Some(vec![direction]),
        None => text.chars().map(|letter| board.direction_named(letter.encode_utf8(&mut [0; 4]))).collect(),
    }
}
