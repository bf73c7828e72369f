//! A script that has been run, and has returned a puzzle or a pack of puzzles.

use mlua::Value;

use super::diagnostics::Diagnostics;
use super::field::Field;
use super::field_error::FieldResult;
use super::host_api::PluginMessage;
use super::inputs::{Log, Params, PictureLoader, Resolver, Source, silent_log};
use super::locator::Locator;
use super::vm::{EvalResult, Vm, VmInputs};
use crate::puzzle::Puzzle;

/// A Lua script that has been run, and from which puzzles can be read.
pub struct Script {
    vm: Vm,
    locator: Locator,
    /// What the script returned.
    result: EvalResult,
    /// The title of the pack. It is `None` if the script is not a pack, or gives no title.
    pub pack_title: Option<String>,
    /// Each entry is a puzzle, or a function that makes one. A script that is not a pack has none.
    pack_entries: Vec<Value>,
}

impl Script {
    /// Compiles and runs a script.
    ///
    /// This fails on a syntax error or a malformed pack. An error that the script raises is
    /// reported by [`Script::puzzle`], together with what its plugins reported.
    pub fn run(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<Self, Diagnostics> {
        let vm = Vm::new(source, resolver, params, log)?;
        let result = vm.run_script();
        let locator = Locator::new(source);
        let pack = match &result.value {
            Ok(Value::Table(list)) if list.raw_len() > 0 => {
                let list = Field::root(Value::Table(list.clone()));
                Pack::read(&list).map_err(|error| error.into_diagnostic(&locator))?
            }
            _ => Pack::default(),
        };
        Ok(Self {
            vm,
            locator,
            result,
            pack_title: pack.title,
            pack_entries: pack.entries,
        })
    }

    /// Returns the number of puzzles in the pack, or `None` if the script is not a pack.
    pub fn pack_size(&self) -> Option<usize> {
        match self.pack_entries.len() {
            0 => None,
            size => Some(size),
        }
    }

    /// Reads one puzzle. The `index` counts from 0, and is ignored unless the script is a pack.
    /// Without `pictures`, only the rules are read and the looks are left at their defaults.
    pub fn puzzle(
        &self,
        index: usize,
        pictures: Option<PictureLoader>,
    ) -> Result<Puzzle, Diagnostics> {
        let reload = move |inputs: &VmInputs| {
            let resolver = inputs.resolver.clone();
            let script = Self::run(&inputs.source, resolver, &inputs.params, silent_log())?;
            script.puzzle(index, None)
        };
        let Some(entry) = self.pack_entries.get(index) else {
            let result = self.result.clone();
            return self.vm.read_puzzle(result, &self.locator, pictures, reload);
        };

        let number = index + 1;
        let mut result = self.vm.evaluate(|sandbox| match entry {
            Value::Function(make_puzzle) => sandbox.call(make_puzzle, ()),
            description => Ok(description.clone()),
        });
        for message in &self.result.messages {
            if self.applies_to_puzzle(message, number) {
                result.messages.push(message.clone());
            }
        }
        let locator = self.locator.for_pack_entry(number);
        self.vm.read_puzzle(result, &locator, pictures, reload)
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
#[derive(Default)]
struct Pack {
    title: Option<String>,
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
