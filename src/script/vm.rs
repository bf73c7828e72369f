//! One Lua state in which a script or a format runs, and from which puzzles are read.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::Value;

use super::diagnostics::Diagnostics;
use super::error_collector::ErrorCollector;
use super::field::Field;
use super::field_error::into_diagnostics;
use super::host_api::{HostApi, PluginMessage, Severity};
use super::inputs::{Log, Params, PictureLoader, Resolver, Source};
use super::levels::LevelList;
use super::locator::Locator;
use super::overrides::Overrides;
use super::read::PuzzleReader;
use super::sandbox::Sandbox;
use crate::lock::lock;
use crate::puzzle::{BudgetKind, Diagnostic, Fork, Location, Preview, Puzzle};

/// A sandbox that holds one compiled script, with the host's `slidebox` module installed.
pub struct Vm {
    /// The Lua state. The hooks of every puzzle that is read from it share it.
    pub sandbox: Arc<Sandbox>,
    host: HostApi,
    inputs: VmInputs,
    log: Log,
}

/// Everything that is needed to start an identical [`Vm`].
#[derive(Clone)]
pub struct VmInputs {
    /// The script.
    pub source: Arc<Source>,
    /// Returns each module as it was when it was first read, even if its file has changed since.
    pub resolver: Resolver,
    /// The player's choices for the script's `params`.
    pub params: Params,
}

/// The result of running some Lua code during a load.
#[derive(Clone)]
pub struct EvalResult<T = Value> {
    /// What the code returned, or the error that stopped it.
    pub value: Result<T, Diagnostic>,
    /// The errors and warnings that plugins reported while the code ran.
    pub messages: Vec<PluginMessage>,
}

impl Vm {
    /// Compiles a script in a new Lua state, and does not run it yet.
    pub fn new(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<Self, Diagnostic> {
        let sandbox = Sandbox::new(source, log.clone())?;
        let host = HostApi::new(params);
        host.create_module(&sandbox.lua)
            .and_then(|module| sandbox.preload_module("slidebox", module))
            .map_err(|error| sandbox.diagnostic(&error))?;
        Ok(Self {
            sandbox: Arc::new(sandbox),
            host,
            inputs: VmInputs {
                source: Arc::new(source.clone()),
                resolver: with_cache(resolver),
                params: params.clone(),
            },
            log,
        })
    }

    /// Returns the script that this state holds.
    pub fn source(&self) -> &Source {
        &self.inputs.source
    }

    /// Compiles the same script, with the same modules and params, in a new Lua state.
    pub fn restarted(&self) -> Result<Self, Diagnostic> {
        let inputs = &self.inputs;
        Self::new(
            &inputs.source,
            inputs.resolver.clone(),
            &inputs.params,
            self.log.clone(),
        )
    }

    /// Runs the script's top-level code, and has it build the entry of `levels` at this index,
    /// with `overrides` in place of its own fields.
    pub fn run_level(&self, index: usize, overrides: &Overrides) -> EvalResult {
        self.host.set_level(index, overrides);
        self.run_script()
    }

    /// Returns the script's `levels`, or `None` if no plugin has been given any so far.
    pub fn levels(&self) -> Option<LevelList> {
        self.host.levels()
    }

    /// Runs the script's top-level code.
    pub fn run_script(&self) -> EvalResult {
        let _budget = self.sandbox.budget.open(BudgetKind::Load);
        let value = self.sandbox.run(self.inputs.resolver.clone());
        let messages = self.host.take_messages();
        EvalResult { value, messages }
    }

    /// Runs more of the script as part of a load. It gets a load's budget, and may require modules.
    pub fn evaluate<T>(
        &self,
        run: impl FnOnce(&Sandbox) -> Result<T, Diagnostic>,
    ) -> EvalResult<T> {
        let _budget = self.sandbox.budget.open(BudgetKind::Load);
        let resolver = self.inputs.resolver.clone();
        let value = self.sandbox.with_resolver(resolver, || run(&self.sandbox));
        let messages = self.host.take_messages();
        EvalResult { value, messages }
    }

    /// Reads the puzzle that `result` describes. Without `pictures`, only the rules are read.
    ///
    /// `reload` must read the same puzzle in a new `Vm`. It becomes the puzzle's [`Fork`].
    pub fn read_puzzle(
        &self,
        result: EvalResult,
        locator: &Locator,
        pictures: Option<PictureLoader>,
        reload: impl Fn(&VmInputs) -> Result<Puzzle, Diagnostics> + Send + Sync + 'static,
    ) -> Result<Puzzle, Diagnostics> {
        let (puzzle, collector) =
            self.read(result, locator, pictures, |reader, description, errors| {
                reader.read(description, errors)
            })?;
        let mut puzzle = match puzzle {
            Some(puzzle) if collector.errors.is_empty() => puzzle,
            _ => return Err(Diagnostics(into_diagnostics(collector.errors, locator))),
        };
        if let Err(message) = self.host.check_chosen_params() {
            let location = Location::whole_file(locator.file());
            return Err(location.diagnostic(message).into());
        }

        puzzle.fork = Some(self.fork(reload));
        puzzle.warnings = into_diagnostics(collector.warnings, locator);
        Ok(puzzle)
    }

    /// Reads the level that `result` describes for the editor. It fails only if the level cannot be
    /// drawn.
    pub fn read_preview(
        &self,
        result: EvalResult,
        locator: &Locator,
        pictures: PictureLoader,
    ) -> Result<Preview, Diagnostics> {
        let (preview, collector) = self.read(
            result,
            locator,
            Some(pictures),
            |reader, description, errors| reader.read_preview(description, errors),
        )?;
        preview.ok_or_else(|| Diagnostics(into_diagnostics(collector.errors, locator)))
    }

    /// Calls `read` on what the script returned, with a collector that has the plugins' messages.
    fn read<T>(
        &self,
        result: EvalResult,
        locator: &Locator,
        pictures: Option<PictureLoader>,
        read: impl FnOnce(&PuzzleReader, &Field, &mut ErrorCollector) -> Option<T>,
    ) -> Result<(Option<T>, ErrorCollector), Diagnostic> {
        let _budget = self.sandbox.budget.open(BudgetKind::Load);
        let mut collector = ErrorCollector::default();
        for message in result.messages {
            match message.severity {
                Severity::Error => collector.errors.push(message.error),
                Severity::Warning => collector.warnings.push(message.error),
            }
        }

        let reader = PuzzleReader {
            sandbox: &self.sandbox,
            pictures,
            locator,
            chosen_params: &self.inputs.params,
        };
        let value = match result.value {
            Ok(description) => read(&reader, &Field::root(description), &mut collector),
            Err(diagnostic) if collector.errors.is_empty() => return Err(diagnostic),
            // A plugin's own errors explain more than a Lua error that followed from them.
            Err(_) => None,
        };
        Ok((value, collector))
    }

    fn fork(
        &self,
        reload: impl Fn(&VmInputs) -> Result<Puzzle, Diagnostics> + Send + Sync + 'static,
    ) -> Fork {
        let inputs = self.inputs.clone();
        Arc::new(move || reload(&inputs).map_err(|Diagnostics(mut all)| all.swap_remove(0)))
    }
}

/// Wraps a resolver so that each module is looked up only once.
fn with_cache(resolver: Resolver) -> Resolver {
    let cache = Mutex::new(HashMap::new());
    Arc::new(move |path| {
        let mut cache = lock(&cache);
        let entry = cache.entry(path.to_owned());
        entry.or_insert_with(|| resolver(path)).clone()
    })
}
