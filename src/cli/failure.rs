//! How a command can end badly, and the exit status of each way.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::game::ReplayError;
use crate::puzzle::{Diagnostic, printable};
use crate::script::Diagnostics;
use crate::shell::WindowError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The question was understood, and the answer is no.
    #[error("slidebox: {0}")]
    No(String),
    #[error("slidebox: {0}")]
    Unusable(String),
    /// A search reached a limit.
    #[error("slidebox: {0}")]
    Unknown(String),
    /// Something was unusable, and has had its message.
    #[error("")]
    Told,
    #[error("slidebox: {0}")]
    Window(#[from] WindowError),
    #[error("slidebox: cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// These begin with file and line, as editors expect.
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
    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        let there = error.kind() == io::ErrorKind::AlreadyExists;
        let cause = if there {
            "it exists already".into()
        } else {
            error.to_string()
        };
        Self::Unusable(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        // `| head` has seen all that it wants.
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let traceback = match &self {
            Self::Script(Diagnostics(diagnostics)) if diagnostics.len() == 1 => {
                diagnostics[0].calls()
            }
            _ => Vec::new(),
        };
        for line in self
            .to_string()
            .lines()
            .chain(traceback.iter().map(String::as_str))
        {
            let _ = writeln!(io::stderr(), "{}", printable(line));
        }
        ExitCode::from(match self {
            Self::No(_) => 1,
            Self::Unknown(_) => 3,
            _ => 2,
        })
    }
}
