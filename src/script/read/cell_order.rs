//! Reads `cell_order`, which names the pieces whose cells have an order, such as snakes.

use mlua::Value;

use super::cells::read_cell_reference;
use super::ids::piece_for_key;
use crate::board::{Cell, MAX_CELLS, Position};
use crate::script::bindings::LuaBindings;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

/// Stores in `start` the order that the table `cell_order` gives to the cells of each of its pieces.
/// `pieces` are the items of the description's list of pieces.
pub fn read_cell_orders(
    cell_order: &Field,
    pieces: &[Field],
    bindings: &LuaBindings,
    start: &mut Position,
) -> FieldResult<()> {
    let board = &bindings.board;
    for entry in cell_order.entries()? {
        let piece = piece_for_key(&entry, board)?;
        let order = match entry.value {
            Value::Boolean(true) => {
                let listed = pieces[piece.index()].get("start")?;
                listed.list_of(MAX_CELLS, |item| read_cell(item, bindings))?
            }
            Value::Table(_) => entry.list_of(MAX_CELLS, |item| read_cell(item, bindings))?,
            _ => return Err(entry.expected(r#"true, or a list such as { "r1c2", "r1c1" }"#)),
        };

        let mut sorted = order.clone();
        sorted.sort_unstable();
        if sorted != start.cells_of(piece).as_slice() {
            return Err(entry.error("must list each cell that the piece starts on, once"));
        }
        for (cell, place) in order.into_iter().zip(0..) {
            if let Some(variable) = board.cell_order_variable(cell) {
                start.set_value(variable, place);
            }
        }
    }
    Ok(())
}

/// Reads a cell, or the id of one.
fn read_cell(field: &Field, bindings: &LuaBindings) -> FieldResult<Cell> {
    if let Ok(id) = field.text()
        && let Some(cell) = bindings.board.cell_named(&id)
    {
        return Ok(cell);
    }
    read_cell_reference(field, &bindings.cells)
}
