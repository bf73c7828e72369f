//! The ways in which a subcommand can fail, with the message and exit status of each.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use super::output;
use crate::game::ReplayError;
use crate::puzzle::Diagnostic;
use crate::script::Diagnostics;
use crate::shell::WindowError;

/// The exit status for a question whose answer is no.
const STATUS_NO: u8 = 1;
/// The exit status for arguments, files or scripts that cannot be used.
const STATUS_UNUSABLE: u8 = 2;
/// The exit status for a search that ended with no answer.
pub const STATUS_UNKNOWN: u8 = 3;

/// Why a subcommand did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The question was understood and the answer is no, as for an illegal move.
    #[error("slidebox: {0}")]
    No(String),
    /// An argument or a file cannot be used.
    #[error("slidebox: {0}")]
    Unusable(String),
    /// A search reached a limit or was interrupted before it had an answer.
    #[error("slidebox: {0}")]
    Unknown(String),
    /// Something could not be used, and its message has been printed already.
    #[error("")]
    AlreadyReported,
    /// The window could not be opened or drawn.
    #[error("slidebox: {0}")]
    Window(#[from] WindowError),
    /// The results could not be written.
    #[error("slidebox: cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// A script failed. Its messages begin with the file and line, as editors expect.
    #[error(transparent)]
    Script(#[from] Diagnostics),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Script(diagnostic.into())
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Unreadable(_) => Self::Unusable(error.to_string()),
            ReplayError::Illegal { .. } => Self::No(error.to_string()),
            ReplayError::Script(diagnostic) => diagnostic.into(),
        }
    }
}

impl Failure {
    /// The failure for a file that could not be written.
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::AlreadyExists => "it exists already".to_owned(),
            _ => error.to_string(),
        };
        Self::Unusable(format!("cannot write {}: {cause}", path.display()))
    }

    /// Prints the failure on standard error, and returns the status with which to exit.
    pub fn report(self) -> ExitCode {
        // A reader such as `head` closes the pipe when it has seen all that it wants.
        if matches!(&self, Self::Output(error) if error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        self.print();
        ExitCode::from(match self {
            Self::No(_) => STATUS_NO,
            Self::Unknown(_) => STATUS_UNKNOWN,
            _ => STATUS_UNUSABLE,
        })
    }

    /// Prints the failure on standard error. A script's only error is followed by its traceback.
    pub fn print(&self) {
        for line in self.to_string().lines() {
            output::message(line);
        }
        if let Self::Script(Diagnostics(diagnostics)) = self
            && let [only] = diagnostics.as_slice()
        {
            for call in only.traceback_lines() {
                output::message(call);
            }
        }
    }
}
