//! The names that a description and its cells and pieces may use for their fields.
//!
//! Besides the names that the host reads, plugins declare their own in the list `fields`. There,
//! `start` is a field of the description, and `piece.width` is a field of every piece.

use mlua::Value;

use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};

#[rustfmt::skip]
const DESCRIPTION_FIELDS: &[&str] = &[
    "title", "goal", "creator", "difficulty", "metric", "par", "fields",
    "cells", "directions", "pieces", "variables", "slots",
    "grab", "push", "can_step", "move", "won", "lost", "shuffle",
    "looks", "floors", "tray", "tween", "gauges",
    "picture", "background", "info", "preview", "numbers", "notation",
    "proven", "solution", "estimate",
    "look", "floor", "link_lines", "goal_picture", "cell_properties", "cell_order",
    "layers", "generator", "family", "keywords", "payoff",
];
const CELL_FIELDS: &[&str] = &[
    "id",
    "row",
    "column",
    "links",
    "fences",
    "tags",
    "slot",
    "handle",
    "wall",
    "finish_empty",
];
const PIECE_FIELDS: &[&str] = &["id", "kind", "start", "finish", "properties", "look"];

const MAX_DECLARED_FIELDS: usize = 100;

/// The field names that a description's plugins have declared.
pub struct DeclaredFields(Vec<String>);

impl DeclaredFields {
    /// Reads the `fields` list of a description.
    pub fn read(description: &Field) -> FieldResult<Self> {
        let list = description.get("fields")?;
        let names = list.list_of(MAX_DECLARED_FIELDS, |name| name.text())?;
        Ok(Self(names))
    }

    /// Returns a field of the description, or `nil` if the script has declared that name for a use
    /// of its own. Reading a new host field in this way keeps older scripts working.
    pub fn unless_declared<'a>(
        &self,
        description: &'a Field,
        name: &str,
    ) -> FieldResult<Field<'a>> {
        let mut field = description.get(name)?;
        if self.contains(name) {
            field.value = Value::Nil;
        }
        Ok(field)
    }

    /// Reads a field of the description with `read`. Returns `None` if it is `nil`, or if the
    /// script has declared that name for a use of its own.
    pub fn read_unless_declared<T>(
        &self,
        description: &Field,
        name: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> FieldResult<Option<T>> {
        if self.contains(name) {
            return Ok(None);
        }
        description.optional(name, read)
    }

    /// Whether a name, such as `start` or `cell.depth`, has been declared.
    pub fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|declared| declared == name)
    }

    /// Returns an error for each field of the description that nothing reads.
    pub fn unknown_in_description(&self, description: &Field) -> FieldResult<Vec<FieldError>> {
        description.unknown_fields(&self.known_names("", DESCRIPTION_FIELDS))
    }

    /// Fails at the first field of a cell that nothing reads, and caches the fields of each cell.
    pub fn check_cells(&self, cells: &mut [Field]) -> FieldResult<()> {
        check_items(cells, &self.known_names("cell.", CELL_FIELDS))
    }

    /// Fails at the first field of a piece that nothing reads, and caches the fields of each piece.
    pub fn check_pieces(&self, pieces: &mut [Field]) -> FieldResult<()> {
        check_items(pieces, &self.known_names("piece.", PIECE_FIELDS))
    }

    /// The declared names that begin with `prefix`, without that prefix, and then `host_fields`.
    fn known_names<'a>(&'a self, prefix: &str, host_fields: &[&'a str]) -> Vec<&'a str> {
        let declared = self.0.iter().filter_map(|name| name.strip_prefix(prefix));
        let mut names: Vec<&str> = declared.collect();
        names.extend_from_slice(host_fields);
        names
    }
}

fn check_items(items: &mut [Field], known: &[&str]) -> FieldResult<()> {
    for item in items {
        item.allow_only_and_cache(known)?;
    }
    Ok(())
}
