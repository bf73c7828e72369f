//! Moves as text: `G:DL B:D`, or `A:NE,E` where directions have longer names.
//!
//! Before the colon stands a piece's id, a cell's id, or `*` for the whole board. Nothing there stands
//! for the only thing that can go that way.

use super::{Board, Direction, Grab, Step};

const WHOLE_BOARD: &str = "*";

#[derive(Debug, thiserror::Error)]
#[error("move {number} ({text}): {cause}")]
pub struct NotationError {
    number: usize,
    text: String,
    cause: String,
}

impl NotationError {
    pub fn new(number: usize, text: &str, cause: impl Into<String>) -> Self {
        Self {
            number,
            text: text.into(),
            cause: cause.into(),
        }
    }
}

/// Reads moves that name what they move, each as its steps.
pub fn parse(board: &Board, text: &str) -> Result<Vec<Vec<Step>>, NotationError> {
    let steps = |(text, number): (&str, usize)| {
        let (grab, path) =
            parse_move(board, text).map_err(|cause| NotationError::new(number, text, cause))?;
        let grab = grab.ok_or_else(|| NotationError::new(number, text, "it names no piece"))?;
        Ok(path
            .into_iter()
            .map(|direction| Step { grab, direction })
            .collect())
    };
    text.split_whitespace().zip(1..).map(steps).collect()
}

pub fn write(board: &Board, step: Step) -> String {
    let name = match step.grab {
        Grab::Piece(piece) => &board[piece].id,
        Grab::Cell(cell) => &board[cell].id,
        Grab::Board => WHOLE_BOARD,
    };
    format!("{name}:{}", board[step.direction].name)
}

/// One text for each move: the steps that one piece takes in a row, or one step of anything else.
pub fn write_moves(board: &Board, steps: &[Step]) -> Vec<String> {
    let names = || board.directions().map(|direction| &board[direction].name);
    let comma = if names().all(|name| name.chars().count() == 1) {
        ""
    } else {
        ","
    };
    let path = |steps: &[Step]| {
        let rest = steps[1..]
            .iter()
            .flat_map(|step| [comma, &board[step.direction].name]);
        write(board, steps[0]) + &rest.collect::<String>()
    };
    steps.chunk_by(Step::goes_on_with).map(path).collect()
}

pub fn parse_move(board: &Board, text: &str) -> Result<(Option<Grab>, Vec<Direction>), String> {
    let (name, path) = text
        .split_once(':')
        .ok_or("a move is written PIECE:PATH, such as G:DL")?;
    let grab = (name == WHOLE_BOARD)
        .then_some(Grab::Board)
        .or_else(|| board.piece_named(name).map(Grab::Piece))
        .or_else(|| board.cell_named(name).map(Grab::Cell));
    if grab.is_none() && !name.is_empty() {
        return Err(format!("there is no piece '{name}'"));
    }
    let mut steps = Vec::new();
    for part in path.split(',').filter(|part| !part.is_empty()) {
        let directions =
            parse_directions(board, part).or_else(|| parse_directions(board, &part.to_uppercase()));
        let directions = directions.ok_or_else(|| {
            let known: Vec<&str> = board
                .directions()
                .map(|direction| board[direction].name.as_str())
                .collect();
            format!(
                "'{part}' is not made of this board's directions ({})",
                known.join(", ")
            )
        })?;
        steps.extend(directions);
    }
    if steps.is_empty() {
        Err("no direction follows the colon".into())
    } else {
        Ok((grab, steps))
    }
}

/// A whole name wins over a run of one-letter names, so `NE` is one step wherever a board has it.
fn parse_directions(board: &Board, text: &str) -> Option<Vec<Direction>> {
    match board.direction_named(text) {
        Some(direction) => Some(vec![direction]),
        None => text
            .chars()
            .map(|letter| board.direction_named(letter.encode_utf8(&mut [0; 4])))
            .collect(),
    }
}
