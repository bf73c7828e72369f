//! Reads the ids of a list of cells, pieces or directions, and finds what an id names.

use std::collections::HashSet;

use crate::board::{Board, PieceId};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::spelling::suggestion;

/// Reads the field `field_name` of every item as an id. No two items may have the same one.
pub fn read_unique_ids(items: &[Field], field_name: &str) -> FieldResult<Vec<String>> {
    let mut ids = Vec::with_capacity(items.len());
    let mut seen = HashSet::with_capacity(items.len());
    for item in items {
        let field = item.get(field_name)?;
        let id = field.id()?;
        if !seen.insert(id.clone()) {
            return Err(field.error(format!("'{id}' is taken already")));
        }
        ids.push(id);
    }
    Ok(ids)
}

/// Finds the piece whose id is the key of an entry in a table such as `looks`.
pub fn piece_for_key(entry: &Field, board: &Board) -> FieldResult<PieceId> {
    let id = entry.key_text();
    if let Some(piece) = board.piece_named(&id) {
        return Ok(piece);
    }
    let ids: Vec<&String> = board.pieces().map(|piece| &board[piece].id).collect();
    let advice = suggestion(&id, &ids);
    let error = entry.error(format!(
        "is for a piece that the puzzle does not have{advice}"
    ));
    Err(error.with_advice(advice_to_draw(&id), Vec::new()))
}

/// What the editor says if the script names a piece that the layout lacks.
pub fn advice_to_draw(id: &str) -> String {
    format!("The rules need a piece {id}. Draw one with that letter.")
}
