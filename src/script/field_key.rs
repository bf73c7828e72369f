//! The key of a field in a Lua table.

use std::fmt;

/// The key of a field in a Lua table. A list of keys is the path to a nested field.
/// Indices sort before names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldKey {
    /// An integer key, such as the `2` of `slots[2]`. Lua's lists count from 1.
    Index(i64),
    /// A string key, such as `looks`.
    Name(String),
}

/// The most keys that are taken from a field's name.
const MAX_PATH_KEYS: usize = 8;

impl FieldKey {
    /// Splits a field's name, such as `tags.lava`, into its keys.
    pub fn parse_path(field: &str) -> Vec<Self> {
        let names = field.split('.').take(MAX_PATH_KEYS);
        names.map(|name| Self::Name(name.into())).collect()
    }

    /// Returns the key of the list item that has this offset, which counts from 0.
    pub fn for_offset(offset: usize) -> Self {
        Self::Index(offset as i64 + 1)
    }
}

impl fmt::Display for FieldKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}
