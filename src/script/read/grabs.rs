//! Reads the `grab` field, which says what the player can take hold of.

use mlua::Value;

use super::ids::advice_to_draw;
use crate::board::{Board, Grab, MAX_CELLS};
use crate::script::bindings::LuaBindings;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

/// Reads the `grab` field of a description. The result is sorted, and has no repeats.
pub fn read_grabs(description: &Field, bindings: &LuaBindings) -> FieldResult<Vec<Grab>> {
    let field = description.get("grab")?;
    let mut grabs = match field.value {
        Value::Nil => all_pieces(&bindings.board),
        Value::Table(_) => field.list_of(MAX_CELLS, |item| read_list_item(item, bindings))?,
        _ => read_keyword(&field, &bindings.board)?,
    };
    let only_pieces = grabs.iter().all(|grab| matches!(grab, Grab::Piece(_)));
    if !only_pieces && !description.has("move") {
        return Err(
            field.error("can name cells or the board only where a move function says what they do")
        );
    }
    grabs.sort_unstable();
    grabs.dedup();
    Ok(grabs)
}

fn read_keyword(field: &Field, board: &Board) -> FieldResult<Vec<Grab>> {
    match field.text().as_deref() {
        Ok("pieces") => Ok(all_pieces(board)),
        Ok("cells") => Ok(all_open_cells(board)),
        Ok("board") => Ok(vec![Grab::Board]),
        _ => Err(field.expected(r#""pieces", "cells", "board", or a list such as { "A" }"#)),
    }
}

fn read_list_item(item: &Field, bindings: &LuaBindings) -> FieldResult<Grab> {
    if let Some(piece) = bindings.piece(&item.value) {
        return Ok(Grab::Piece(piece));
    }
    if let Some(cell) = bindings.cell(&item.value) {
        return Ok(Grab::Cell(cell));
    }
    let error = item.expected("a piece or a cell, or the id of one");
    let Ok(id) = item.text() else {
        return Err(error);
    };
    if let Some(piece) = bindings.board.piece_named(&id) {
        return Ok(Grab::Piece(piece));
    }
    if let Some(cell) = bindings.board.cell_named(&id) {
        return Ok(Grab::Cell(cell));
    }
    Err(error.with_advice(advice_to_draw(&id), Vec::new()))
}

fn all_pieces(board: &Board) -> Vec<Grab> {
    board.pieces().map(Grab::Piece).collect()
}

fn all_open_cells(board: &Board) -> Vec<Grab> {
    let open_cells = board.cells().filter(|&cell| !board[cell].wall);
    open_cells.map(Grab::Cell).collect()
}
