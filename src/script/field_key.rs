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

impl FieldKey {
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
