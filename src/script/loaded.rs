//! A script that has been run, and has returned a puzzle or a pack of puzzles.

use std::sync::Arc;

use mlua::Value;

use super::diagnostics::Diagnostics;
use super::field::Field;
use super::field_error::FieldResult;
use super::host_api::PluginMessage;
use super::inputs::{Log, Params, PictureLoader, Resolver, Source, silent_log};
use super::levels::LevelList;
use super::locator::Locator;
use super::overrides::Overrides;
use super::vm::{EvalResult, Vm, VmInputs};
use crate::puzzle::{Preview, Puzzle};

/// How a script holds its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptForm {
    /// The script returns one puzzle.
    Single,
    /// The script gives its plugin `levels`.
    Levels,
    /// The script returns a list of puzzles.
    List,
}

/// A Lua script that has been run, and from which puzzles can be read.
pub struct Script {
    vm: Arc<Vm>,
    locator: Locator,
    /// What the script returned.
    result: EvalResult,
    contents: Contents,
    /// The fields that replace those of each puzzle.
    overrides: Overrides,
}

/// A puzzle as its script describes it, before it has been read.
struct Described {
    /// The Lua state that the description is in.
    vm: Arc<Vm>,
    result: EvalResult,
    /// Finds the lines of the puzzle's fields.
    locator: Locator,
}

/// The puzzles that a script has.
enum Contents {
    Single,
    Levels {
        list: LevelList,
        /// The index of the level that the script's first run built.
        built: usize,
    },
    List(Pack),
}

impl Script {
    /// Compiles and runs a script. If it has `levels`, this run builds the one at `likely_index`,
    /// which saves a second run if that is the one that is read.
    ///
    /// This fails on a syntax error or a malformed pack. An error that the script raises is
    /// reported by [`Script::puzzle`], together with what its plugins reported.
    pub fn run(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        likely_index: usize,
        log: Log,
    ) -> Result<Self, Diagnostics> {
        let vm = Vm::new(source, resolver, params, log)?;
        let locator = Locator::new(source);
        Self::run_in(Arc::new(vm), locator, likely_index, Overrides::new())
    }

    /// Runs the script again in a new Lua state, with `overrides` in place of its own fields.
    pub fn restart_with(
        &self,
        likely_index: usize,
        overrides: Overrides,
    ) -> Result<Self, Diagnostics> {
        let vm = Arc::new(self.vm.restarted()?);
        Self::run_in(vm, self.locator.clone(), likely_index, overrides)
    }

    /// Does what [`Script::restart_with`] does, but in the same Lua state. That is several times
    /// quicker, but whatever earlier runs have changed in the tables of modules stays changed.
    pub fn rerun_with(
        &self,
        likely_index: usize,
        overrides: Overrides,
    ) -> Result<Self, Diagnostics> {
        Self::run_in(
            self.vm.clone(),
            self.locator.clone(),
            likely_index,
            overrides,
        )
    }

    fn run_in(
        vm: Arc<Vm>,
        locator: Locator,
        likely_index: usize,
        overrides: Overrides,
    ) -> Result<Self, Diagnostics> {
        let result = vm.run_level(likely_index, &overrides);
        let contents = match (&result.value, vm.levels()) {
            (Ok(Value::Table(list)), _) if list.raw_len() > 0 => {
                let pack = Pack::read(&Field::root(Value::Table(list.clone())));
                Contents::List(pack.map_err(|error| error.into_diagnostic(&locator))?)
            }
            (_, Some(list)) => Contents::Levels {
                list,
                built: likely_index,
            },
            (_, None) => Contents::Single,
        };
        Ok(Self {
            vm,
            locator,
            result,
            contents,
            overrides,
        })
    }

    /// Returns the script's name and its code.
    pub fn source(&self) -> &Source {
        self.vm.source()
    }

    /// Returns how many instructions have been run in the script's Lua state.
    pub fn instructions_run(&self) -> u64 {
        self.vm.sandbox.budget.total_charged()
    }

    /// Returns how the script holds its puzzles.
    pub fn form(&self) -> ScriptForm {
        match self.contents {
            Contents::Single => ScriptForm::Single,
            Contents::Levels { .. } => ScriptForm::Levels,
            Contents::List(_) => ScriptForm::List,
        }
    }

    /// Returns the number of puzzles that the script has.
    pub fn puzzle_count(&self) -> usize {
        match &self.contents {
            Contents::Single => 1,
            Contents::Levels { list, .. } => list.count(),
            Contents::List(pack) => pack.entries.len(),
        }
    }

    /// Returns the title of the pack, or `None` if the script is not a pack or gives no title.
    pub fn pack_title(&self) -> Option<&str> {
        match &self.contents {
            Contents::Single => None,
            Contents::Levels { list, .. } => list.title.as_deref(),
            Contents::List(pack) => pack.title.as_deref(),
        }
    }

    /// Reads one puzzle. The `index` counts from 0, and is ignored unless the script is a pack.
    /// Without `pictures`, only the rules are read and the looks are left at their defaults.
    pub fn puzzle(
        &self,
        index: usize,
        pictures: Option<PictureLoader>,
    ) -> Result<Puzzle, Diagnostics> {
        let overrides = self.overrides.clone();
        let reload = move |inputs: &VmInputs| {
            let resolver = inputs.resolver.clone();
            let vm = Vm::new(&inputs.source, resolver, &inputs.params, silent_log())?;
            let locator = Locator::new(&inputs.source);
            Self::run_in(Arc::new(vm), locator, index, overrides.clone())?.puzzle(index, None)
        };
        let Described {
            vm,
            result,
            locator,
        } = self.describe(index)?;
        let mut puzzle = vm.read_puzzle(result, &locator, pictures, reload)?;
        puzzle.metadata.number_after_title = self.number_after_title(index);
        Ok(puzzle)
    }

    /// Reads the puzzle at `index` for the editor, which draws it even if it cannot be played.
    pub fn preview(&self, index: usize, pictures: PictureLoader) -> Result<Preview, Diagnostics> {
        let Described {
            vm,
            result,
            locator,
        } = self.describe(index)?;
        vm.read_preview(result, &locator, pictures)
    }

    /// Has the script describe the puzzle at `index`.
    fn describe(&self, index: usize) -> Result<Described, Diagnostics> {
        let number = index + 1;
        let mut vm = self.vm.clone();
        let (result, locator) = match &self.contents {
            Contents::Single => (self.result.clone(), self.locator.clone()),
            Contents::Levels { built, .. } if *built == index => {
                (self.result.clone(), self.locator.for_level(number))
            }
            Contents::Levels { .. } => {
                // The earlier run may have changed globals, or the tables of modules.
                vm = Arc::new(self.vm.restarted()?);
                let result = vm.run_level(index, &self.overrides);
                (result, self.locator.for_level(number))
            }
            Contents::List(pack) => {
                let result = self.build_entry(&pack.entries[index], number);
                (result, self.locator.for_pack_entry(number))
            }
        };
        Ok(Described {
            vm,
            result,
            locator,
        })
    }

    /// Describes the entry of a list that has this number, counted from 1.
    fn build_entry(&self, entry: &Value, number: usize) -> EvalResult {
        let mut result = self.vm.evaluate(|sandbox| match entry {
            Value::Function(make_puzzle) => sandbox.call(make_puzzle, ()),
            description => Ok(description.clone()),
        });
        for message in &self.result.messages {
            if self.applies_to_puzzle(message, number) {
                result.messages.push(message.clone());
            }
        }
        if self.vm.levels().is_some() {
            let location = self.locator.for_pack_entry(number).location(&[], None);
            let message = "a list of puzzles cannot have levels too: give each pack its own file";
            result.value = Err(location.diagnostic(message));
        }
        result
    }

    /// Returns the number of the level at `index` if it has only the title of its pack.
    fn number_after_title(&self, index: usize) -> Option<usize> {
        let Contents::Levels { list, .. } = &self.contents else {
            return None;
        };
        let has_title = list.has_title[index] || self.overrides.contains_key("title");
        let needs_number = list.count() > 1 && !has_title;
        needs_number.then_some(index + 1)
    }

    /// Whether a message from the run of the whole pack is about the puzzle with this number.
    /// A message that cannot be traced to one puzzle applies to all of them.
    fn applies_to_puzzle(&self, message: &PluginMessage, number: usize) -> bool {
        let Some(line) = message.script_line else {
            return true;
        };
        match self.locator.number_at(line) {
            Some(traced_number) => traced_number == number,
            None => true,
        }
    }
}

/// The contents of a script that returns a list of puzzles.
struct Pack {
    title: Option<String>,
    /// Each entry is a puzzle, or a function that makes one.
    entries: Vec<Value>,
}

impl Pack {
    fn read(list: &Field) -> FieldResult<Self> {
        let mut entries = Vec::new();
        for entry in list.entries()? {
            if entry.key_text() == "title" {
                continue;
            }
            if entry.offset() != Some(entries.len()) {
                return Err(entry.error(
                    "has no place in a pack, which is a list of puzzles and may have a title",
                ));
            }
            entries.push(entry.value);
        }
        let title = list.optional("title", |title| title.text())?;
        Ok(Self { title, entries })
    }
}
