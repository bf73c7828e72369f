//! An error in the table that a script returned, before its line has been looked up.

use super::field_key::FieldKey;
use super::locator::Locator;
use crate::puzzle::{Advice, Diagnostic};

/// The result of reading a field.
pub type FieldResult<T> = Result<T, FieldError>;

/// An error that was found while reading a field.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldError {
    /// A field's value is wrong.
    Invalid {
        /// The keys that lead to the field from the table that the script returned.
        path: Vec<FieldKey>,
        /// The line within the field's own text, from 1. `None` means the field as a whole.
        text_line: Option<usize>,
        /// What is wrong.
        message: String,
        /// What the editor says in place of the message, if anything.
        advice: Option<Box<Advice>>,
    },
    /// One of the script's functions failed, and Lua has already said where.
    Located(Diagnostic),
}

impl FieldError {
    /// Adds what the editor says about this error, and the ids of the cells that it marks.
    pub fn with_advice(mut self, text: impl Into<String>, cell_ids: Vec<String>) -> Self {
        if let Self::Invalid { advice, .. } = &mut self {
            let text = text.into();
            *advice = Some(Box::new(Advice { text, cell_ids }));
        }
        self
    }

    /// Looks up the file and the line of this error.
    pub fn into_diagnostic(self, locator: &Locator) -> Diagnostic {
        match self {
            Self::Invalid {
                path,
                text_line,
                message,
                advice,
            } => Diagnostic {
                advice,
                ..locator.location(&path, text_line).diagnostic(message)
            },
            Self::Located(diagnostic) => diagnostic,
        }
    }
}

impl From<Diagnostic> for FieldError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Located(diagnostic)
    }
}

/// Turns errors into diagnostics, sorted by line and without repeats. Those with no line come last.
pub fn into_diagnostics(errors: Vec<FieldError>, locator: &Locator) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = errors
        .into_iter()
        .map(|error| error.into_diagnostic(locator))
        .collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.location.line.unwrap_or(usize::MAX));
    diagnostics.dedup();
    diagnostics
}
