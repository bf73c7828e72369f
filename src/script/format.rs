//! Format plugins, which read puzzle files that are not Lua.
//!
//! A format turns text into the name of a rule plugin and the table that a script would give it.

use std::path::Path;

use mlua::{Function, Lua, Table, Value};

use super::diagnostics::Diagnostics;
use super::field::Field;
use super::field_error::FieldResult;
use super::inputs::{Log, Params, PictureLoader, Resolver, Source, silent_log};
use super::locator::{FieldLine, Locator};
use super::vm::{Vm, VmInputs};
use super::write::PuzzleLiteral;
use crate::puzzle::{Diagnostic, Location, Puzzle};

/// The text of one puzzle, which may be a whole file, one line of a pack, or typed in.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Where the text comes from. It has a line only if the puzzle takes up just that line.
    pub location: Location,
    /// The puzzle, in the format's own notation.
    pub text: String,
    /// The name of the puzzle's file, or `None` if the text was typed.
    pub file_name: Option<String>,
    /// The puzzle's position in its pack, from 1, or `None` if it is not in a pack.
    pub number: Option<usize>,
}

/// A loaded format plugin.
pub struct Format {
    vm: Vm,
    recognise: Function,
    read: Function,
    /// Whether each line of a file in this format is a puzzle of its own.
    pub by_line: bool,
}

/// What a format's `read` function returned.
struct ReadOutput {
    /// The name of the rule plugin. If this is an error, `field_lines` is still of use in locating
    /// the errors that the format reported.
    plugin: Result<String, Diagnostic>,
    /// The table to give to the rule plugin.
    spec: Value,
    /// Each field's name, and the line on which it begins.
    field_lines: Vec<FieldLine>,
}

impl Format {
    /// Runs a format plugin's script, and checks the table that it returns.
    pub fn load(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<Self, Diagnostics> {
        let vm = Vm::new(source, resolver, params, log)?;
        let exports = Field::root(vm.run_script().value?);
        match Self::from_exports(vm, &exports) {
            Ok(format) => Ok(format),
            Err(error) => Err(error.into_diagnostic(&Locator::new(source)).into()),
        }
    }

    /// Asks the format whether it can read a file, given the file's name and the start of its text.
    /// The name is empty for text that was typed.
    pub fn recognises(&self, name: &str, head: &str) -> Result<bool, Diagnostic> {
        let arguments = (name.to_lowercase(), head);
        self.vm.sandbox.call(&self.recognise, arguments)
    }

    /// Reads a puzzle. Without `pictures`, only the rules are read.
    pub fn puzzle(
        &self,
        excerpt: &Excerpt,
        pictures: Option<PictureLoader>,
    ) -> Result<Puzzle, Diagnostics> {
        let mut field_lines = Vec::new();
        let mut result = self.vm.evaluate(|_| {
            let output = self.call_read(excerpt)?;
            field_lines = output.field_lines;
            self.call_rule_plugin(&output.plugin?, output.spec)
        });
        if let Err(diagnostic) = &mut result.value {
            diagnostic.message += &format!(" (reading {})", excerpt.location);
        }

        let locator = Locator::from_field_lines(&excerpt.location, field_lines);
        let excerpt = excerpt.clone();
        let reload = move |inputs: &VmInputs| {
            let resolver = inputs.resolver.clone();
            let format = Self::load(&inputs.source, resolver, &inputs.params, silent_log())?;
            format.puzzle(&excerpt, None)
        };
        self.vm.read_puzzle(result, &locator, pictures, reload)
    }

    /// Returns each field's name and the line on which it begins, from 1. The list is empty if the
    /// format gives no lines, or fails.
    pub fn field_lines(&self, excerpt: &Excerpt) -> Vec<FieldLine> {
        match self.vm.evaluate(|_| self.call_read(excerpt)).value {
            Ok(output) => output.field_lines,
            Err(_) => Vec::new(),
        }
    }

    /// Converts a puzzle to Lua source.
    pub fn literal(&self, excerpt: &Excerpt) -> Result<PuzzleLiteral, Diagnostic> {
        let output = self.vm.evaluate(|_| self.call_read(excerpt)).value?;
        PuzzleLiteral::new(output.plugin?, &Field::root(output.spec)).map_err(|error| {
            let locator = Locator::from_field_lines(&excerpt.location, Vec::new());
            error.into_diagnostic(&locator)
        })
    }

    fn from_exports(vm: Vm, exports: &Field) -> FieldResult<Self> {
        // Without this, a script that returned nothing would be told that `recognise` is missing.
        exports.table()?;
        exports.allow_only(&["recognise", "read", "by_line"])?;
        let by_line = exports.optional("by_line", |field| field.boolean())?;
        Ok(Self {
            vm,
            recognise: exports.get("recognise")?.function()?,
            read: exports.get("read")?.function()?,
            by_line: by_line.unwrap_or(false),
        })
    }

    fn call_read(&self, excerpt: &Excerpt) -> Result<ReadOutput, Diagnostic> {
        let sandbox = &self.vm.sandbox;
        let file = file_table(&sandbox.lua, excerpt).map_err(|error| sandbox.diagnostic(&error))?;
        let (plugin, spec, lines): (Value, Value, Value) =
            sandbox.call(&self.read, (excerpt.text.as_str(), file))?;

        let wrong_return = |_| {
            sandbox.location_of(&self.read).diagnostic(
                "read must return the name of a rule plugin, its table and, if it likes, \
                 a table of lines",
            )
        };
        Ok(ReadOutput {
            field_lines: read_field_lines(&Field::root(lines)).map_err(wrong_return)?,
            plugin: Field::root(plugin).text().map_err(wrong_return),
            spec,
        })
    }

    fn call_rule_plugin(&self, name: &str, spec: Value) -> Result<Value, Diagnostic> {
        let sandbox = &self.vm.sandbox;
        let Value::Function(plugin) = sandbox.require(name)? else {
            let location = sandbox.location_of(&self.read);
            return Err(location.diagnostic(format!("'{name}' is no rule plugin")));
        };
        sandbox.call(&plugin, spec)
    }
}

/// Makes the second argument of a format's `read` function, which says where the text comes from.
fn file_table(lua: &Lua, excerpt: &Excerpt) -> mlua::Result<Table> {
    let name = excerpt.file_name.as_deref();
    let stem = name.and_then(|name| Path::new(name).file_stem()?.to_str());
    let file = lua.create_table()?;
    file.set("name", name)?;
    file.set("stem", stem)?;
    file.set("number", excerpt.number)?;
    Ok(file)
}

fn read_field_lines(table: &Field) -> FieldResult<Vec<FieldLine>> {
    let mut field_lines = Vec::new();
    for entry in table.entries()? {
        let line = entry.whole_number(1..=u32::MAX as usize)?;
        field_lines.push(FieldLine {
            name: entry.key_text(),
            line,
        });
    }
    Ok(field_lines)
}
