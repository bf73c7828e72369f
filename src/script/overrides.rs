//! Fields that replace a script's own for one load, as the layout of a generated level does.

use std::collections::BTreeMap;

use mlua::{IntoLua, Lua, Table, Value};

use super::write::quoted;

/// The value of each field that is replaced, by a name such as `start` or `tags.gate`.
pub type Overrides = BTreeMap<String, FieldValue>;

/// A value that replaces one of a script's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    /// A string, such as a grid.
    Text(String),
    /// A whole number.
    Number(u32),
    /// `true` or `false`.
    Flag(bool),
}

impl FieldValue {
    /// Returns the value as Lua code.
    pub fn code(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
        }
    }
}

impl IntoLua for &FieldValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            FieldValue::Text(text) => text.as_str().into_lua(lua),
            FieldValue::Number(number) => number.into_lua(lua),
            FieldValue::Flag(flag) => flag.into_lua(lua),
        }
    }
}

/// Sets each of `overrides` in a puzzle's table. A table within it, such as `tags`, is copied before
/// it is changed, because the script may use it elsewhere.
pub fn apply_overrides(lua: &Lua, overrides: &Overrides, puzzle: &Table) -> mlua::Result<()> {
    for (field, value) in overrides {
        let Some((outer_name, name)) = field.split_once('.') else {
            puzzle.raw_set(field.as_str(), value)?;
            continue;
        };
        let copy = lua.create_table()?;
        if let Value::Table(outer) = puzzle.raw_get(outer_name)? {
            outer.for_each(|key: Value, entry: Value| copy.raw_set(key, entry))?;
        }
        copy.raw_set(name, value)?;
        puzzle.raw_set(outer_name, copy)?;
    }
    Ok(())
}
