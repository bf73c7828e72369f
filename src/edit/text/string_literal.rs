//! A Lua string as it is written, with its quotes or its brackets.

use crate::script::quoted;

/// The parts of a string literal that has no escapes in it.
pub struct StringLiteral<'a> {
    opening: &'a str,
    /// The text between the quotes or the brackets.
    pub contents: &'a str,
    closing: &'a str,
}

impl<'a> StringLiteral<'a> {
    /// Returns whether `literal` is a string of any kind.
    pub fn is_string(literal: &str) -> bool {
        literal.starts_with(['"', '\'', '['])
    }

    /// Splits a literal into its parts. Returns `None` unless it is a string without escapes.
    pub fn parse(literal: &'a str) -> Option<Self> {
        let delimiter_length = match literal.strip_prefix('[') {
            Some(rest) => rest.find('[')? + 2,
            None if Self::is_string(literal) && !literal.contains('\\') => 1,
            None => return None,
        };
        let (opening, rest) = literal.split_at(delimiter_length);
        let (contents, closing) =
            rest.split_at_checked(rest.len().checked_sub(delimiter_length)?)?;
        Some(Self {
            opening,
            contents,
            closing,
        })
    }

    /// Writes a literal of the same kind with other contents, or a quoted one if they would end it.
    pub fn with_contents(&self, contents: &str) -> String {
        let special: &[char] = if self.opening.starts_with('[') {
            &[']']
        } else {
            &['"', '\'', '\\', '\n']
        };
        if contents.contains(special) {
            return quoted(contents);
        }
        format!("{}{contents}{}", self.opening, self.closing)
    }
}
