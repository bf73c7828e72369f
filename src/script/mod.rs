//! Runs a puzzle's script in a fresh, confined Lua state and turns what it returns into a [`Puzzle`].

mod blame;
mod board_api;
mod field;
mod format;
mod hooks;
mod host_api;
mod locator;
mod read;
mod sandbox;
mod session;
mod volume;
mod write;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use field::suggestion;
use field::{Field, Problem};
pub use format::{Excerpt, Format};
pub use locator::Locator;
use sandbox::Sandbox;
pub use volume::Script;
pub use write::{Literal, quoted, script_of};

use crate::puzzle::{Fault, Picture, Task};

/// The text of a script, and the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Finds the modules that a script requires, by a relative path such as `rules/blocks.lua`.
pub type Resolver = Arc<dyn Fn(&str) -> Result<Option<Source>, Fault> + Send + Sync>;

/// Finds a picture by the name that a script gives it, or says why not.
pub type Pictures<'a> = &'a dyn Fn(&str) -> Result<Picture, String>;

/// The player's choices for a puzzle's `params`, as typed.
pub type Params = BTreeMap<String, String>;

/// Everything that was found wrong in one load, one fault a line. Never empty.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Fault>);

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

/// Takes each line that a script prints.
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

pub fn silence() -> Log {
    Arc::new(|_| ())
}

/// Finds undeclared globals without running anything. A script that does not compile has none.
pub fn undeclared_globals(source: &Source) -> Vec<Fault> {
    Sandbox::new(source, silence())
        .map(|sandbox| sandbox.undeclared_globals())
        .unwrap_or_default()
}

/// Reads one of the names in the defaults script.
pub fn default_name(source: &Source, field: &str) -> Result<String, Faults> {
    let sandbox = Sandbox::new(source, silence())?;
    let _span = sandbox.budget.open(Task::Load);
    let defaults = Field::root(sandbox.run(Arc::new(|_| Ok(None)), [])?);
    let name = defaults.get(field).and_then(|name| name.text());
    name.map_err(|problem| Faults(locate(&Locator::new(source), vec![problem])))
}

/// In the order of their lines.
fn locate(locator: &Locator, problems: Vec<Problem>) -> Vec<Fault> {
    let mut faults: Vec<Fault> = problems
        .into_iter()
        .map(|problem| problem.into_fault(locator))
        .collect();
    faults.sort_by_key(|fault| fault.site.line.unwrap_or(usize::MAX));
    faults.dedup();
    faults
}

/// The mutexes here only make a Lua state's callbacks `Send`. None guards an invariant that a panic breaks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
