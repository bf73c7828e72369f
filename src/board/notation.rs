//! Moves as text, such as `G:DL B:D`, or `A:NE,E` on a board whose directions have longer names.
//!
//! The part before the colon is a piece's id, a cell's id, or `*` for the whole board. Leave it
//! out, as in `:L`, to move the only piece that can go left.

use super::{Board, Direction, Grab, Step};

/// What is written before the colon when the whole board is grabbed.
const WHOLE_BOARD: &str = "*";

/// A move that could not be read, with its place in the list of moves.
#[derive(Debug, thiserror::Error)]
#[error("move {number} ({text}): {cause}")]
pub struct NotationError {
    number: usize,
    text: String,
    cause: String,
}

impl NotationError {
    /// An error in the move that was written as `text`. `number` is counted from 1.
    pub fn new(number: usize, text: &str, cause: impl Into<String>) -> Self {
        Self {
            number,
            text: text.into(),
            cause: cause.into(),
        }
    }
}

/// One move as it was written, before the rules have checked it.
#[derive(Debug)]
pub struct ParsedMove {
    /// What the move grabs, or `None` if the text leaves that out.
    pub grab: Option<Grab>,
    /// The direction of each step. There is at least one.
    pub path: Vec<Direction>,
}

/// Reads moves that are separated by white space, and returns the steps of each. Every move must
/// name what it grabs. `grabs` is what the puzzle lets a player grab.
pub fn parse(board: &Board, grabs: &[Grab], text: &str) -> Result<Vec<Vec<Step>>, NotationError> {
    let mut moves = Vec::new();
    for (index, word) in text.split_whitespace().enumerate() {
        let number = index + 1;
        let parsed = parse_move(board, grabs, word)
            .map_err(|cause| NotationError::new(number, word, cause))?;
        let Some(grab) = parsed.grab else {
            return Err(NotationError::new(number, word, "it names no piece"));
        };
        let steps = parsed
            .path
            .iter()
            .map(|&direction| Step { grab, direction });
        moves.push(steps.collect());
    }
    Ok(moves)
}

/// Reads one move, such as `G:DL`. The error is a message for whoever typed the move.
pub fn parse_move(board: &Board, grabs: &[Grab], text: &str) -> Result<ParsedMove, String> {
    let Some((name, path)) = text.split_once(':') else {
        return Err("a move is written PIECE:PATH, such as G:DL".into());
    };
    let grab = grab_named(board, grabs, name);
    if grab.is_none() && !name.is_empty() {
        return Err(format!("there is no piece '{name}'"));
    }
    let path = parse_path(board, path)?;
    Ok(ParsedMove { grab, path })
}

/// What `name` refers to. If a piece and a cell have the same id, it is the piece, unless only the
/// cell is among `grabs`.
fn grab_named(board: &Board, grabs: &[Grab], name: &str) -> Option<Grab> {
    if name == WHOLE_BOARD {
        return Some(Grab::Board);
    }
    let piece = board.piece_named(name).map(Grab::Piece);
    if piece.is_some_and(|piece| grabs.contains(&piece)) {
        return piece;
    }
    let cell = board.cell_named(name).map(Grab::Cell);
    cell.filter(|cell| grabs.contains(cell)).or(piece).or(cell)
}

/// Reads the text after a move's colon. A part that cannot be read is tried again in upper case.
fn parse_path(board: &Board, text: &str) -> Result<Vec<Direction>, String> {
    let mut path = Vec::new();
    for part in text.split(',').filter(|part| !part.is_empty()) {
        let directions =
            parse_directions(board, part).or_else(|| parse_directions(board, &part.to_uppercase()));
        let Some(directions) = directions else {
            let known: Vec<&str> = direction_names(board).collect();
            let known = known.join(", ");
            return Err(format!(
                "'{part}' is not made of this board's directions ({known})"
            ));
        };
        path.extend(directions);
    }
    if path.is_empty() {
        return Err("no direction follows the colon".into());
    }
    Ok(path)
}

/// Reads either one direction's name or a run of one-letter names. The whole name is tried first,
/// so `NE` is a single step on any board that has such a direction.
fn parse_directions(board: &Board, text: &str) -> Option<Vec<Direction>> {
    if let Some(direction) = board.direction_named(text) {
        return Some(vec![direction]);
    }
    let mut directions = Vec::new();
    let mut buffer = [0; 4];
    for letter in text.chars() {
        let name = letter.encode_utf8(&mut buffer);
        directions.push(board.direction_named(name)?);
    }
    Some(directions)
}

/// Writes one step, such as `G:D`.
pub fn write(board: &Board, step: Step) -> String {
    let name = match step.grab {
        Grab::Piece(piece) => &board[piece].id,
        Grab::Cell(cell) => &board[cell].id,
        Grab::Board => WHOLE_BOARD,
    };
    format!("{name}:{}", board[step.direction].name)
}

/// Groups steps into moves, and writes each move. Consecutive steps of one piece are one move, and
/// each step of a cell or of the board is a move of its own.
pub fn write_moves(board: &Board, steps: &[Step]) -> Vec<String> {
    let names_are_letters = direction_names(board).all(|name| name.chars().count() == 1);
    let separator = if names_are_letters { "" } else { "," };

    let mut moves = Vec::new();
    for move_steps in steps.chunk_by(Step::is_same_move_as) {
        let mut text = write(board, move_steps[0]);
        for step in &move_steps[1..] {
            text.push_str(separator);
            text.push_str(&board[step.direction].name);
        }
        moves.push(text);
    }
    moves
}

fn direction_names(board: &Board) -> impl Iterator<Item = &str> {
    board
        .directions()
        .map(|direction| board[direction].name.as_str())
}
