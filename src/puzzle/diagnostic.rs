//! Something wrong with a script, and where.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: Option<usize>,
}

impl Location {
    pub fn whole_file(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: None,
        }
    }

    pub fn diagnostic(&self, message: impl AsRef<str>) -> Diagnostic {
        const LONGEST: usize = 400;
        let mut letters = message.as_ref().chars();
        let mut message: String = letters.by_ref().take(LONGEST).collect();
        message.extend(letters.next().map(|_| '…'));
        Diagnostic {
            location: self.clone(),
            message: printable(&message),
            traceback: Vec::new(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", printable(&self.file))?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {message}")]
pub struct Diagnostic {
    pub location: Location,
    pub message: String,
    /// The calls that led to it, the innermost first.
    pub traceback: Vec<String>,
}

impl Diagnostic {
    pub fn as_warning(&self) -> String {
        format!("{}: warning: {}", self.location, self.message)
    }

    /// The traceback as indented lines, unless it says no more than the site does.
    pub fn calls(&self) -> Vec<String> {
        self.traceback
            .iter()
            .filter(|_| self.traceback.len() > 1)
            .map(|call| format!("    {call}"))
            .collect()
    }
}

/// Text from a script with its control characters blanked, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
