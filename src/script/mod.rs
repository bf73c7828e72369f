//! Runs a puzzle's script in a fresh, confined Lua state and turns what it returns into a [`Puzzle`].

mod board_api;
mod errors;
mod field;
mod format;
mod hooks;
mod host_api;
mod loaded;
mod locator;
mod read;
mod sandbox;
mod vm;
mod write;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use field::suggestion;
use field::{Field, Problem};
pub use format::{Excerpt, Format};
pub use loaded::Script;
pub use locator::Locator;
use sandbox::Sandbox;
pub use write::{Literal, quoted, script_of};

use crate::puzzle::{BudgetKind, Diagnostic, Picture};

/// The text of a script, and the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Finds the modules that a script requires, by a relative path such as `rules/blocks.lua`.
pub type Resolver = Arc<dyn Fn(&str) -> Result<Option<Source>, Diagnostic> + Send + Sync>;

/// Finds a picture by the name that a script gives it, or says why not.
pub type Pictures<'a> = &'a dyn Fn(&str) -> Result<Picture, String>;

/// The player's choices for a puzzle's `params`, as typed.
pub type Params = BTreeMap<String, String>;

/// Everything that was found wrong in one load, one fault a line. Never empty.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

/// Takes each line that a script prints.
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

pub fn silence() -> Log {
    Arc::new(|_| ())
}

/// Finds undeclared globals without running anything. A script that does not compile has none.
pub fn undeclared_globals(source: &Source) -> Vec<Diagnostic> {
    Sandbox::new(source, silence())
        .map(|sandbox| sandbox.undeclared_globals())
        .unwrap_or_default()
}

/// Reads one of the names in the defaults script.
pub fn default_name(source: &Source, field: &str) -> Result<String, Diagnostics> {
    let sandbox = Sandbox::new(source, silence())?;
    let _budget = sandbox.budget.open(BudgetKind::Load);
    let defaults = Field::root(sandbox.run(Arc::new(|_| Ok(None)), [])?);
    let name = defaults.get(field).and_then(|name| name.text());
    name.map_err(|problem| Diagnostics(locate(&Locator::new(source), vec![problem])))
}

/// In the order of their lines.
fn locate(locator: &Locator, problems: Vec<Problem>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = problems
        .into_iter()
        .map(|problem| problem.into_diagnostic(locator))
        .collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.location.line.unwrap_or(usize::MAX));
    diagnostics.dedup();
    diagnostics
}

/// The mutexes here only make a Lua state's callbacks `Send`. None guards an invariant that a panic breaks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
