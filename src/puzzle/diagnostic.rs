//! Errors and warnings about a script, each with its file and line.

use std::fmt;

/// The most characters of a message that are shown. A script can supply a message of any length.
const MAX_MESSAGE_LENGTH: usize = 400;

/// A place in a script or a puzzle file. It is displayed as `file:line`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The name of the file, as it is shown in messages.
    pub file: String,
    /// The line, counted from 1. `None` stands for the file as a whole.
    pub line: Option<usize>,
}

impl Location {
    /// The location of a file as a whole, with no line.
    pub fn whole_file(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: None,
        }
    }

    /// A diagnostic at this location. A long message is shortened, and control characters in it are
    /// replaced by spaces.
    pub fn diagnostic(&self, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic {
            location: self.clone(),
            message: printable(&shorten(message.as_ref())),
            traceback: Vec::new(),
            advice: None,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let file = printable(&self.file);
        match self.line {
            Some(line) => write!(formatter, "{file}:{line}"),
            None => write!(formatter, "{file}"),
        }
    }
}

/// An error or a warning about a script. It is displayed as `file:line: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {message}")]
pub struct Diagnostic {
    /// Where the problem is.
    pub location: Location,
    /// What the problem is, in words for the script's author.
    pub message: String,
    /// The Lua calls that led to the problem, innermost first. It may be empty.
    pub traceback: Vec<String>,
    /// What the editor says in place of the message, if the problem is one of the layout.
    pub advice: Option<Box<Advice>>,
}

/// How to put a layout right, in words for someone who is drawing it and knows no Lua.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What to do, as a sentence.
    pub text: String,
    /// The ids of the cells that the editor marks.
    pub cell_ids: Vec<String>,
}

impl Diagnostic {
    /// The diagnostic written as `file:line: warning: message`.
    pub fn as_warning(&self) -> String {
        format!("{}: warning: {}", self.location, self.message)
    }

    /// The advice for someone who is drawing the layout or, if there is none, the message.
    pub fn for_designer(&self) -> &str {
        self.advice
            .as_ref()
            .map_or(&self.message, |advice| &advice.text)
    }

    /// The traceback as indented lines. There are none for a single call, which would only repeat
    /// the location.
    pub fn traceback_lines(&self) -> Vec<String> {
        if self.traceback.len() <= 1 {
            return Vec::new();
        }
        let indent = |call: &String| format!("    {call}");
        self.traceback.iter().map(indent).collect()
    }
}

/// Replaces the control characters in `text` by spaces, so that text from a script cannot send
/// commands to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Cuts `message` down to `MAX_MESSAGE_LENGTH` characters, and marks a cut with an ellipsis.
fn shorten(message: &str) -> String {
    match message.char_indices().nth(MAX_MESSAGE_LENGTH) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}
