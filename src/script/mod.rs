//! Runs a puzzle's script in a fresh, confined Lua state and turns what it returns into a [`Puzzle`].

mod blame;
mod board_api;
mod field;
mod hooks;
mod host_api;
mod locator;
mod read;
mod sandbox;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use field::suggestion;
use field::{Field, Problem, Problems};
use host_api::HostApi;
use locator::Locator;
use read::Reader;
use sandbox::Sandbox;

use crate::puzzle::{Fault, Puzzle, Site, Task};

/// The text of a script, and the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Finds the modules that a script requires, by a relative path such as `rules/blocks.lua`.
pub type Resolver = Arc<dyn Fn(&str) -> Result<Option<Source>, Fault> + Send + Sync>;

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

pub fn load(source: &Source, resolver: Resolver, params: &Params, log: Log) -> Result<Puzzle, Faults> {
    let sandbox = Arc::new(Sandbox::new(source, log)?);
    let _span = sandbox.budget.open(Task::Load);
    let host = HostApi::new(params);
    let module = host.module(&sandbox.lua).map_err(|error| sandbox.blame(&error))?;
    let returned = sandbox.run(resolver, [("slidebox", module)]).map(Field::root);
    let (locator, mut problems) = (Locator::new(source), Problems(host.problems()));
    let description = match returned {
        Ok(description) => description,
        Err(fault) if problems.0.is_empty() => return Err(fault.into()),
        // What a plugin has reported explains more than any failure that followed from it.
        Err(_) => return Err(locate(&locator, problems.0)),
    };
    let reader = Reader { sandbox: &sandbox, source, locator: &locator, chosen: params };
    let puzzle = reader.puzzle(&description, &mut problems).filter(|_| problems.0.is_empty());
    let puzzle = puzzle.ok_or_else(|| locate(&locator, problems.0))?;
    host.check_params_used().map_err(|message| Site::whole(&source.name).fault(message))?;
    Ok(puzzle)
}

/// Finds undeclared globals without running anything. A script that does not compile has none.
pub fn undeclared_globals(source: &Source) -> Vec<Fault> {
    Sandbox::new(source, silence()).map(|sandbox| sandbox.undeclared_globals()).unwrap_or_default()
}

/// Reads the id of the puzzle to open first from the defaults script.
pub fn first_puzzle(source: &Source) -> Result<String, Faults> {
    let sandbox = Sandbox::new(source, silence())?;
    let _span = sandbox.budget.open(Task::Load);
    let defaults = Field::root(sandbox.run(Arc::new(|_| Ok(None)), [])?);
    defaults
        .get("puzzle")
        .and_then(|id| id.text())
        .map_err(|problem| locate(&Locator::new(source), vec![problem]))
}

fn locate(locator: &Locator, problems: Vec<Problem>) -> Faults {
    let mut faults: Vec<Fault> = problems.into_iter().map(|problem| problem.into_fault(locator)).collect();
    faults.sort_by_key(|fault| fault.site.line.unwrap_or(usize::MAX));
    faults.dedup();
    Faults(faults)
}

/// The mutexes here only make a Lua state's callbacks `Send`. None guards an invariant that a panic breaks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
