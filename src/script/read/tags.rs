//! Finds out which tags a script gives to its cells.

use std::collections::BTreeSet;

use mlua::{Table, Value};

use crate::script::bindings::LuaBindings;
use crate::script::field::Field;

/// How many tags of each cell are listed.
const MAX_TAGS_PER_CELL: usize = 64;

/// The name of every tag that some cell has.
pub fn tags_in_use(bindings: &LuaBindings) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for cell in bindings.cells.tables() {
        add_tag_names(cell, &mut names);
    }
    names
}

/// The name of every tag that some cell has, or that has a grid in the description's `tags`.
pub fn tag_names(description: &Field, bindings: &LuaBindings) -> BTreeSet<String> {
    let mut names = tags_in_use(bindings);
    if let Value::Table(description) = &description.value {
        add_tag_names(description, &mut names);
    }
    names
}

/// Adds the keys of the table `owner.tags` to `names`, if there is such a table.
fn add_tag_names(owner: &Table, names: &mut BTreeSet<String>) {
    let Ok(Value::Table(tags)) = owner.raw_get("tags") else {
        return;
    };
    let entries = tags.pairs::<String, Value>().take(MAX_TAGS_PER_CELL);
    for (name, _) in entries.flatten() {
        names.insert(name);
    }
}
