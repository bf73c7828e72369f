//! One Lua state in which a script or a format has run, and from which puzzles are read.

use std::sync::Arc;

use mlua::Value;

use super::field::{Field, Problems};
use super::host_api::{HostApi, Remark};
use super::locator::Locator;
use super::read::Reader;
use super::sandbox::Sandbox;
use super::{Faults, Log, Params, Pictures, Resolver, Source, locate};
use crate::puzzle::{Fault, Puzzle, Site, Task};

pub struct Session {
    pub sandbox: Arc<Sandbox>,
    pub resolver: Resolver,
    pub host: HostApi,
    params: Params,
}

/// What a run of Lua has come to, and what plugins reported on the way.
#[derive(Clone)]
pub struct Made {
    pub value: Result<Value, Fault>,
    pub remarks: Vec<Remark>,
}

impl Session {
    pub fn start(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<(Self, Made), Fault> {
        let (sandbox, host) = (Arc::new(Sandbox::new(source, log)?), HostApi::new(params));
        let _span = sandbox.budget.open(Task::Load);
        let module = host.module(&sandbox.lua).map_err(|error| sandbox.blame(&error))?;
        let value = sandbox.run(resolver.clone(), [("slidebox", module)]);
        let made = Made { value, remarks: host.take_remarks() };
        Ok((Self { sandbox, resolver, host, params: params.clone() }, made))
    }

    /// Runs more of the script as part of a load, in which it may require modules.
    pub fn make(&self, run: impl FnOnce(&Sandbox) -> Result<Value, Fault>) -> Made {
        let _span = self.sandbox.budget.open(Task::Load);
        let value = self.sandbox.resolving(self.resolver.clone(), || run(&self.sandbox));
        Made { value, remarks: self.host.take_remarks() }
    }

    pub fn puzzle(&self, made: Made, locator: &Locator, pictures: Pictures) -> Result<Puzzle, Faults> {
        let (_span, mut problems) = (self.sandbox.budget.open(Task::Load), Problems::default());
        for Remark { problem, is_error, .. } in made.remarks {
            if is_error { &mut problems.errors } else { &mut problems.warnings }.push(problem);
        }
        let reader = Reader { sandbox: &self.sandbox, locator, chosen: &self.params, pictures };
        let puzzle = match made.value {
            Ok(description) => reader.puzzle(&Field::root(description), &mut problems),
            Err(fault) if problems.errors.is_empty() => return Err(fault.into()),
            // What a plugin has reported explains more than any failure that followed from it.
            Err(_) => None,
        };
        let puzzle = puzzle.filter(|_| problems.errors.is_empty());
        let puzzle = puzzle.ok_or_else(|| Faults(locate(locator, problems.errors)))?;
        self.host.check_params_used().map_err(|message| Site::whole(locator.file()).fault(message))?;
        Ok(Puzzle { warnings: locate(locator, problems.warnings), ..puzzle })
    }
}
