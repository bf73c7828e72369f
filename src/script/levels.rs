//! Picks one entry of a script's `levels`, for the plugin to lay over the script's own fields.
//!
//! A script with `levels` is run once for each level that is opened. So code that follows the call
//! of the plugin sees one ordinary puzzle, and may adjust it.

use mlua::Value;

use super::field::Field;
use super::field_error::FieldResult;
use crate::board::MAX_CELLS;

/// The most entries that `levels` may have.
const MAX_LEVELS: usize = MAX_CELLS;

/// What is known of a script's `levels` once it has been run.
#[derive(Clone)]
pub struct LevelList {
    /// The script's own title, which is that of the pack, if it has one.
    pub title: Option<String>,
    /// Whether each level has a title of its own.
    pub has_title: Vec<bool>,
}

impl LevelList {
    /// Checks the `levels` of the table that a script has given to its plugin.
    pub fn read(spec: &Field) -> FieldResult<Self> {
        let levels = spec.get("levels")?;
        let has_title = levels.list_of(MAX_LEVELS, |level| {
            level.table()?;
            if level.has("levels") {
                return Err(level.error("cannot have levels of its own"));
            }
            if level.has("cells") {
                return Err(level.error("must be a plain table of fields, not a call of a plugin"));
            }
            Ok(level.has("title"))
        })?;
        if has_title.is_empty() {
            return Err(levels.error("must have at least one level"));
        }
        let title = spec.optional("title", |title| title.text())?;
        Ok(Self { title, has_title })
    }

    /// Returns the number of levels.
    pub fn count(&self) -> usize {
        self.has_title.len()
    }
}

/// Returns the entry of a script's `levels` at `index`, counted from 0, or `nil` if it has none.
pub fn level_at(spec: &Field, index: usize) -> FieldResult<Value> {
    let levels = spec.get("levels")?;
    Ok(levels
        .table()?
        .raw_get(index.saturating_add(1))
        .unwrap_or_default())
}
