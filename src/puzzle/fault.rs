//! Something wrong with a script, and where.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub file: String,
    pub line: Option<usize>,
}

impl Site {
    pub fn whole(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: None,
        }
    }

    pub fn fault(&self, message: impl AsRef<str>) -> Fault {
        const LONGEST: usize = 400;
        let mut letters = message.as_ref().chars();
        let mut message: String = letters.by_ref().take(LONGEST).collect();
        message.extend(letters.next().map(|_| '…'));
        Fault {
            site: self.clone(),
            message: printable(&message),
            traceback: Vec::new(),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", printable(&self.file))?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{site}: {message}")]
pub struct Fault {
    pub site: Site,
    pub message: String,
    /// The calls that led to it, the innermost first.
    pub traceback: Vec<String>,
}

impl Fault {
    pub fn as_warning(&self) -> String {
        format!("{}: warning: {}", self.site, self.message)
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
