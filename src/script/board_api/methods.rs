//! The methods of the Lua `board` table. Each one takes its Lua arguments as its last parameter.

use mlua::{Error, LuaString, Result, Table, Value};

use crate::board::{Cell, Direction, Kind, MAX_CELLS, Owner, PieceId, Placement, Sound};
use crate::puzzle::ScratchBoard;
use crate::script::bindings::LuaBindings;
use crate::script::value::{as_whole_number, describe};

/// `board:at(cell)` returns the piece on a cell, or `nil` if the cell is empty.
pub fn at(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    cell: Value,
) -> Result<Option<Table>> {
    let piece = scratch.at(to_cell(bindings, &cell)?);
    Ok(piece.map(|piece| bindings.piece_table(piece).clone()))
}

/// `board:any_on(kind, cells)` returns whether a piece of a kind is on one cell, or on any of a
/// list of cells.
pub fn any_on(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (kind_name, cells): (LuaString, Value),
) -> Result<bool> {
    let kind = to_kind(bindings, kind_name)?;
    let cells = to_placement(bindings, &cells)?;
    Ok(cells.iter().any(|&cell| scratch.has_kind(cell, kind)))
}

/// `board:where(piece)` returns the cells that a piece covers. The list is empty if the piece is
/// off the board.
pub fn where_is(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    piece: Value,
) -> Result<Vec<Table>> {
    let cells = scratch.cells_of(to_piece(bindings, &piece)?);
    Ok(bindings.cell_tables(&cells))
}

/// `board:ordered_cells(piece)` returns the cells that a piece covers, in the order in which it was
/// placed on them.
pub fn ordered_cells(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    piece: Value,
) -> Result<Vec<Table>> {
    let piece = to_piece(bindings, &piece)?;
    let info = &bindings.board[piece];
    if !info.has_cell_order {
        let message = format!("piece {} is not listed in cell_order", info.id);
        return Err(Error::runtime(message));
    }
    Ok(bindings.cell_tables(&scratch.ordered_cells_of(piece)))
}

/// `board:piece(id)` returns the piece with an id, or `nil` if there is none.
pub fn piece(bindings: &LuaBindings, _: &mut ScratchBoard, id: LuaString) -> Result<Option<Table>> {
    let piece = bindings.board.piece_named(&id.to_str()?);
    Ok(piece.map(|piece| bindings.piece_table(piece).clone()))
}

/// `board:cell(id)` returns the cell with an id, or `nil` if there is none.
pub fn cell(
    bindings: &LuaBindings,
    _: &mut ScratchBoard,
    (id, second_argument): (LuaString, Value),
) -> Result<Option<Table>> {
    // A second argument means that the script has tried `board:cell(row, column)`.
    if !second_argument.is_nil() {
        return Err(Error::runtime(
            "a cell goes by one id, as in board:cell(\"r1c4\")",
        ));
    }
    let cell = bindings.board.cell_named(&id.to_str()?);
    Ok(cell.map(|cell| bindings.cell_table(cell).clone()))
}

/// `board:variable(name)` returns the value of one of the puzzle's variables.
pub fn variable(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    name: LuaString,
) -> Result<i32> {
    let variable = find_variable(bindings, Owner::Board, &name)?;
    Ok(scratch.value(variable))
}

/// `board:property(owner, name)` returns the value of a property of a piece or a cell.
pub fn property(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (owner, name): (Value, LuaString),
) -> Result<i32> {
    let owner = to_owner(bindings, &owner)?;
    let variable = find_variable(bindings, owner, &name)?;
    Ok(scratch.value(variable))
}

/// `board:step(piece, direction)` moves a piece one step if it can, and returns whether it moved.
pub fn step(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (piece, direction): (Value, Value),
) -> Result<bool> {
    let piece = to_piece(bindings, &piece)?;
    let direction = to_direction(bindings, &direction)?;
    scratch.step(piece, direction).map_err(Error::external)
}

/// `board:place(piece, cells)` puts a piece on one cell, or on a list of cells.
pub fn place(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (piece, cells): (Value, Value),
) -> Result<()> {
    let piece = to_piece(bindings, &piece)?;
    let cells = to_placement(bindings, &cells)?;
    scratch.place(piece, cells).map_err(Error::runtime)
}

/// `board:remove(piece, cell)` takes a piece off the board. If there is a cell, or a list of cells,
/// the piece is seen to slide there first.
pub fn remove(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (piece, cells): (Value, Value),
) -> Result<()> {
    let piece = to_piece(bindings, &piece)?;
    let exit = match cells {
        Value::Nil => None,
        cells => Some(to_placement(bindings, &cells)?),
    };
    scratch.remove(piece, exit.filter(|cells| !cells.is_empty()));
    Ok(())
}

/// `board:add(kind, cells)` puts a spare piece of a kind on the board, and returns it. It returns
/// `nil` if every piece of that kind is on the board already.
pub fn add(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (kind_name, cells): (LuaString, Value),
) -> Result<Option<Table>> {
    let kind = to_kind(bindings, kind_name)?;
    for piece in bindings.board.pieces() {
        if bindings.board[piece].kind == kind && scratch.cells_of(piece).is_empty() {
            let cells = to_placement(bindings, &cells)?;
            scratch.add(piece, cells).map_err(Error::runtime)?;
            return Ok(Some(bindings.piece_table(piece).clone()));
        }
    }
    Ok(None)
}

/// `board:set_variable(name, value)` sets one of the puzzle's variables.
pub fn set_variable(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (name, value): (LuaString, Value),
) -> Result<()> {
    let variable = find_variable(bindings, Owner::Board, &name)?;
    scratch.set_value(variable, to_i32(&value)?);
    Ok(())
}

/// `board:set_property(owner, name, value)` sets a property of a piece or a cell.
pub fn set_property(
    bindings: &LuaBindings,
    scratch: &mut ScratchBoard,
    (owner, name, value): (Value, LuaString, Value),
) -> Result<()> {
    let owner = to_owner(bindings, &owner)?;
    let variable = find_variable(bindings, owner, &name)?;
    scratch.set_value(variable, to_i32(&value)?);
    Ok(())
}

/// `board:random(n)` returns a whole number from 1 to `n`.
pub fn random(_: &LuaBindings, scratch: &mut ScratchBoard, highest: Value) -> Result<u32> {
    let Some(Ok(highest @ 1..)) = as_whole_number(&highest).map(u32::try_from) else {
        let what = format!("a whole number from 1 to {}", u32::MAX);
        return Err(expected(&what, &highest));
    };
    let advice = "write this call as board:random(n), with the board under that very name";
    scratch
        .random(highest)
        .ok_or_else(|| Error::runtime(advice))
}

/// `board:stage()` ends one stage of a move, so that later edits are animated after earlier ones.
pub fn stage(_: &LuaBindings, scratch: &mut ScratchBoard, _no_arguments: ()) -> Result<()> {
    scratch.end_stage().map_err(Error::runtime)
}

/// `board:sound(name)` gives the current stage of a move a sound in place of its usual one.
pub fn sound(_: &LuaBindings, scratch: &mut ScratchBoard, name: Value) -> Result<()> {
    let is_named = |sound: &Sound| name.as_string().is_some_and(|name| *name == sound.name());
    let Some(sound) = Sound::ALL.into_iter().find(is_named) else {
        let names = Sound::ALL.map(Sound::name).join(", ");
        return Err(expected(&format!("the name of a sound ({names})"), &name));
    };
    scratch.set_sound(sound);
    Ok(())
}

fn to_cell(bindings: &LuaBindings, value: &Value) -> Result<Cell> {
    bindings.cell(value).ok_or_else(|| not_a("cell", value))
}

fn to_piece(bindings: &LuaBindings, value: &Value) -> Result<PieceId> {
    bindings.piece(value).ok_or_else(|| not_a("piece", value))
}

fn to_kind(bindings: &LuaBindings, name: LuaString) -> Result<Kind> {
    let kind = bindings.kinds.get(&*name.to_str()?).copied();
    kind.ok_or_else(|| expected("the kind of one of the pieces", &Value::String(name)))
}

/// Accepts a piece or a cell.
fn to_owner(bindings: &LuaBindings, value: &Value) -> Result<Owner> {
    if let Some(cell) = bindings.cell(value) {
        return Ok(Owner::Cell(cell));
    }
    match bindings.piece(value) {
        Some(piece) => Ok(Owner::Piece(piece)),
        None => Err(expected("a piece or a cell of this board", value)),
    }
}

/// Accepts one cell, or a list of cells.
fn to_placement(bindings: &LuaBindings, value: &Value) -> Result<Placement> {
    match value {
        // A cell is a table too, but it has named fields and no list items.
        Value::Table(list) if list.raw_len() > 0 || list.is_empty() => {
            let mut cells = Placement::new();
            for item in list.sequence_values().take(MAX_CELLS) {
                cells.push(to_cell(bindings, &item?)?);
            }
            Ok(cells)
        }
        _ => Ok(Placement::from_slice(&[to_cell(bindings, value)?])),
    }
}

fn to_direction(bindings: &LuaBindings, value: &Value) -> Result<Direction> {
    if let Value::String(name) = value
        && let Ok(name) = name.to_str()
        && let Some(direction) = bindings.board.direction_named(&name)
    {
        return Ok(direction);
    }
    Err(expected(
        "the name of one of this board's directions",
        value,
    ))
}

fn to_i32(value: &Value) -> Result<i32> {
    match as_whole_number(value).map(i32::try_from) {
        Some(Ok(number)) => Ok(number),
        _ => Err(expected("a whole number of 32 bits", value)),
    }
}

/// Returns the index of a variable or a property that the script has declared.
fn find_variable(bindings: &LuaBindings, owner: Owner, name: &LuaString) -> Result<usize> {
    let name: &str = &name.to_str()?;
    if let Some(index) = bindings.board.find_variable(owner, name) {
        return Ok(index);
    }
    let list = match owner {
        Owner::Piece(piece) => format!("the properties of {}", bindings.board[piece].id),
        Owner::Cell(_) => "cell_properties".into(),
        _ => "variables".into(),
    };
    let message = format!("'{name}' is not declared in {list}");
    Err(Error::runtime(message))
}

fn expected(what: &str, given: &Value) -> Error {
    Error::runtime(format!("expected {what}, not {}", describe(given)))
}

/// The `noun` is "cell" or "piece", which is also the name of the method that looks one up by id.
fn not_a(noun: &str, given: &Value) -> Error {
    let shown = describe(given);
    let mut message = format!("expected a {noun} of this board, not {shown}");
    if given.is_string() {
        message += &format!("; write board:{noun}({shown})");
    }
    Error::runtime(message)
}
