//! Reads `goal_picture`, a grid of piece ids that is shown as the goal.

use std::collections::HashMap;

use mlua::Value;

use super::board::BoardSetup;
use super::look::{NewDecals, apply_look};
use super::picture_cache::PictureCache;
use crate::board::{Cell, MAX_CELLS, PieceId, Placement};
use crate::puzzle::{GoalPicture, Look};
use crate::script::bindings::LuaBindings;
use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};

/// Enough for the most cells, each with a long id.
const MAX_BYTES: usize = 1 << 18;

/// One row of the grid.
struct Row<'a> {
    /// The id or the character of each cell.
    marks: Vec<&'a str>,
    /// The line of the field's text that the row is on, from 1.
    line: usize,
}

/// Reads a goal picture for the puzzle that has `setup`. It is a grid, or a table with a `grid` and
/// with `looks`, which are laid over the pieces' `own_looks`.
pub fn read_goal_picture(
    field: &Field,
    setup: &BoardSetup,
    own_looks: &[Look],
    cache: &mut PictureCache,
) -> FieldResult<GoalPicture> {
    if !field.value.is_table() {
        return read_grid(field, setup);
    }
    field.allow_only(&["grid", "looks"])?;
    let mut picture = field.required("grid", |grid| read_grid(grid, setup))?;
    for entry in field.get("looks")?.entries()? {
        let Some(piece) = find_piece(&setup.bindings, &entry.key_text()) else {
            return Err(entry.error("is not one of the pieces"));
        };
        let mut look = own_looks[piece.index()].clone();
        apply_look(&mut look, &entry, NewDecals::Stack, cache)?;
        picture.looks.insert(piece, look);
    }
    Ok(picture)
}

fn read_grid(field: &Field, setup: &BoardSetup) -> FieldResult<GoalPicture> {
    let text = match &field.value {
        Value::String(text) if text.as_bytes().len() <= MAX_BYTES => text.to_string_lossy(),
        Value::String(_) => return Err(field.past_limit(MAX_BYTES, "bytes")),
        _ => return Err(field.expected("rows of text between [[ and ]]")),
    };
    let rows = split_rows(&text);
    check_size(field, &rows)?;

    let mut picture = GoalPicture {
        columns: rows[0].marks.len(),
        walls: Vec::new(),
        pieces: Vec::new(),
        looks: HashMap::new(),
    };
    let sizes = setup.start.piece_sizes(&setup.bindings.board);
    // A piece of several cells is shown once. Any other is shown wherever its id is.
    let mut index_of_large_piece: HashMap<PieceId, usize> = HashMap::new();
    for row in &rows {
        for &mark in &row.marks {
            let cell = Cell::new(picture.walls.len());
            picture.walls.push(mark == "+");
            if matches!(mark, "." | "_" | "+") {
                continue;
            }
            let Some(piece) = find_piece(&setup.bindings, mark) else {
                let message = format!("goal_picture has '{mark}', which is not one of the pieces");
                return Err(error_at(field, row, message));
            };
            if let Some(&index) = index_of_large_piece.get(&piece) {
                let (_, cells) = &mut picture.pieces[index];
                cells.push(cell);
                continue;
            }
            if sizes[piece.index()] > 1 {
                index_of_large_piece.insert(piece, picture.pieces.len());
            }
            picture.pieces.push((piece, Placement::from_slice(&[cell])));
        }
    }
    Ok(picture)
}

/// Splits a grid at line breaks and slashes. If any row has spaces in it, they separate the cells
/// of every row. Otherwise each character is a cell.
fn split_rows(text: &str) -> Vec<Row<'_>> {
    let has_spaces = |row: &str| row.trim().contains(char::is_whitespace);
    let is_spaced = text.split(['\n', '/']).any(has_spaces);
    let mut rows = Vec::new();
    for (line, line_text) in (1..).zip(text.lines()) {
        for row in line_text.split('/').map(str::trim) {
            let marks: Vec<&str> = if is_spaced {
                row.split_whitespace().collect()
            } else {
                row.split_inclusive(|_| true).collect()
            };
            if !marks.is_empty() {
                rows.push(Row { marks, line });
            }
        }
    }
    rows
}

/// Fails unless the rows make a rectangle that has some cells, and not too many.
fn check_size(field: &Field, rows: &[Row]) -> FieldResult<()> {
    let Some(first) = rows.first() else {
        return Err(field.error("must be rows of text between [[ and ]]"));
    };
    let columns = first.marks.len();
    for (number, row) in (1..).zip(rows) {
        let length = row.marks.len();
        if length != columns {
            let message =
                format!("row {number} of goal_picture has {length} cells, but row 1 has {columns}");
            return Err(error_at(field, row, message));
        }
    }
    if columns * rows.len() > MAX_CELLS {
        return Err(field.past_limit(MAX_CELLS, "cells"));
    }
    Ok(())
}

/// The piece whose id is `name`, or else the first piece of the kind with that name.
fn find_piece(bindings: &LuaBindings, name: &str) -> Option<PieceId> {
    if let Some(piece) = bindings.board.piece_named(name) {
        return Some(piece);
    }
    // A kind has the index of its first piece.
    let kind = bindings.kinds.get(name)?;
    Some(PieceId::new(kind.index()))
}

fn error_at(field: &Field, row: &Row, message: String) -> FieldError {
    FieldError::Invalid {
        path: field.path(),
        text_line: Some(row.line),
        message,
        advice: None,
    }
}
