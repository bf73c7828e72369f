//! Reads the ids of a list of cells, pieces or directions.

use std::collections::HashSet;

use crate::script::field::Field;
use crate::script::field_error::FieldResult;

/// Reads the field `field_name` of every item as an id. No two items may have the same one.
pub fn read_unique_ids(items: &[Field], field_name: &str) -> FieldResult<Vec<String>> {
    let mut ids = Vec::with_capacity(items.len());
    let mut seen = HashSet::new();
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
