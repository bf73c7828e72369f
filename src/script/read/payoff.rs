//! Reads `payoff`, which says what is shown after a win.

use mlua::Value;

use super::ids::piece_for_key;
use crate::board::{Board, PieceId};
use crate::geometry::Point;
use crate::puzzle::{Payoff, PayoffMove};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

/// The farthest that a piece may travel along each axis, in sides of a slot.
const MAX_TRAVEL: f32 = 100.0;
const MAX_DEGREES: f32 = 3600.0;

/// Reads a payoff. Whatever the script leaves out is as in `usual`. The levels of a script share
/// its payoff, so if `is_level`, that may name pieces that the board lacks.
pub fn read_payoff(
    field: &Field,
    usual: &Payoff,
    board: &Board,
    is_level: bool,
) -> FieldResult<Payoff> {
    match field.value {
        Value::Boolean(false) => return Ok(Payoff::NONE),
        Value::Table(_) => field.allow_only(&["pieces", "picture", "confetti"])?,
        _ => return Err(field.expected("a table such as { confetti = false }, or false")),
    }
    let moves = field.optional("pieces", |pieces| read_moves(pieces, board, is_level))?;
    let shows_picture = field.optional("picture", |picture| picture.boolean())?;
    let has_confetti = field.optional("confetti", |confetti| confetti.boolean())?;
    Ok(Payoff {
        moves,
        shows_picture: shows_picture.unwrap_or(usual.shows_picture),
        has_confetti: has_confetti.unwrap_or(usual.has_confetti),
    })
}

fn read_moves(pieces: &Field, board: &Board, is_level: bool) -> FieldResult<Vec<PayoffMove>> {
    let mut moves = Vec::new();
    for entry in pieces.entries()? {
        if is_level && board.piece_named(&entry.key_text()).is_none() {
            continue;
        }
        moves.push(read_move(&entry, piece_for_key(&entry, board)?)?);
    }
    Ok(moves)
}

fn read_move(entry: &Field, piece: PieceId) -> FieldResult<PayoffMove> {
    entry.allow_only(&["x", "y", "angle", "vanish"])?;
    let distance = |field: &Field| field.number(-MAX_TRAVEL..=MAX_TRAVEL);
    let x = entry.optional("x", distance)?;
    let y = entry.optional("y", distance)?;
    let angle = entry.optional("angle", |angle| angle.number(-MAX_DEGREES..=MAX_DEGREES))?;
    let vanishes = entry.optional("vanish", |vanish| vanish.boolean())?;
    Ok(PayoffMove {
        piece,
        travel: Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0)),
        angle: angle.unwrap_or(0.0),
        vanishes: vanishes.unwrap_or(false),
    })
}
