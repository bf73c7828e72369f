//! One Lua state in which a script or a format has run, and from which puzzles are read.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::Value;

use super::field::{Field, Problems};
use super::host_api::{HostApi, Remark};
use super::locator::Locator;
use super::read::Reader;
use super::sandbox::Sandbox;
use super::{Diagnostics, Log, Params, Pictures, Resolver, Source, locate, lock};
use crate::puzzle::{BudgetKind, Diagnostic, Fork, Location, Puzzle};

pub struct Session {
    pub sandbox: Arc<Sandbox>,
    pub host: HostApi,
    pub origin: Origin,
}

/// What it takes to start the same session again. Modules are as they were when they were first read.
#[derive(Clone)]
pub struct Origin {
    pub source: Arc<Source>,
    pub resolver: Resolver,
    pub params: Params,
}

fn remembering(resolver: Resolver) -> Resolver {
    let read = Mutex::new(HashMap::new());
    Arc::new(move |module| {
        lock(&read)
            .entry(module.to_owned())
            .or_insert_with(|| resolver(module))
            .clone()
    })
}

/// What a run of Lua has come to, and what plugins reported on the way.
#[derive(Clone)]
pub struct Made {
    pub value: Result<Value, Diagnostic>,
    pub remarks: Vec<Remark>,
}

impl Session {
    pub fn start(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<(Self, Made), Diagnostic> {
        let resolver = remembering(resolver);
        let (sandbox, host) = (Arc::new(Sandbox::new(source, log)?), HostApi::new(params));
        let _budget = sandbox.budget.open(BudgetKind::Load);
        let module = host
            .module(&sandbox.lua)
            .map_err(|error| sandbox.blame(&error))?;
        let value = sandbox.run(resolver.clone(), [("slidebox", module)]);
        let made = Made {
            value,
            remarks: host.take_remarks(),
        };
        Ok((
            Self {
                sandbox,
                host,
                origin: Origin {
                    source: source.clone().into(),
                    resolver,
                    params: params.clone(),
                },
            },
            made,
        ))
    }

    /// Runs more of the script as part of a load, in which it may require modules.
    pub fn make(&self, run: impl FnOnce(&Sandbox) -> Result<Value, Diagnostic>) -> Made {
        let _budget = self.sandbox.budget.open(BudgetKind::Load);
        let value = self
            .sandbox
            .resolving(self.origin.resolver.clone(), || run(&self.sandbox));
        Made {
            value,
            remarks: self.host.take_remarks(),
        }
    }

    /// `again` reads the same puzzle from a new session.
    pub fn puzzle(
        &self,
        made: Made,
        again: impl Fn(&Origin) -> Result<Puzzle, Diagnostics> + Send + Sync + 'static,
        locator: &Locator,
        pictures: Option<Pictures>,
    ) -> Result<Puzzle, Diagnostics> {
        let (_budget, mut problems) = (
            self.sandbox.budget.open(BudgetKind::Load),
            Problems::default(),
        );
        for Remark {
            problem, is_error, ..
        } in made.remarks
        {
            if is_error {
                &mut problems.errors
            } else {
                &mut problems.warnings
            }
            .push(problem);
        }
        let reader = Reader {
            sandbox: &self.sandbox,
            locator,
            chosen: &self.origin.params,
            pictures,
        };
        let puzzle = match made.value {
            Ok(description) => reader.puzzle(&Field::root(description), &mut problems),
            Err(diagnostic) if problems.errors.is_empty() => return Err(diagnostic.into()),
            // What a plugin has reported explains more than any failure that followed from it.
            Err(_) => None,
        };
        let puzzle = puzzle.filter(|_| problems.errors.is_empty());
        let puzzle = puzzle.ok_or_else(|| Diagnostics(locate(locator, problems.errors)))?;
        self.host
            .check_params_used()
            .map_err(|message| Location::whole_file(locator.file()).diagnostic(message))?;
        let origin = self.origin.clone();
        let fork: Fork = Arc::new(move || {
            again(&origin).map_err(|mut diagnostics| diagnostics.0.swap_remove(0))
        });
        Ok(Puzzle {
            fork: Some(fork),
            warnings: locate(locator, problems.warnings),
            ..puzzle
        })
    }
}
