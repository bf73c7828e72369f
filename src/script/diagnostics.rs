//! The error of a load that failed.

use std::fmt;

use crate::puzzle::Diagnostic;

/// Everything that was found wrong in one load. It is displayed as one diagnostic on each line.
#[derive(Clone, Debug)]
pub struct Diagnostics(
    /// The diagnostics. There is always at least one.
    pub Vec<Diagnostic>,
);

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}
