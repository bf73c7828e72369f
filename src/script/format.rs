//! Format plugins, which read puzzle files that are not Lua.
//!
//! A format turns text into the name of a rule plugin and the table that a script would give it.

use std::path::Path;

use mlua::{Function, Lua, Table, Value};

use super::diagnostics::Diagnostics;
use super::field::Field;
use super::field_error::{FieldResult, into_diagnostics};
use super::host_api::Severity;
use super::inputs::{Log, Params, PictureLoader, Resolver, Source, silent_log};
use super::locator::{FieldLine, Locator};
use super::vm::{EvalResult, Vm, VmInputs};
use super::write::PuzzleLiteral;
use crate::puzzle::{BudgetKind, Diagnostic, Location, Preview, Puzzle};

/// The most puzzles that a format's `find_puzzles` may return.
const MAX_FOUND_PUZZLES: usize = 200_000;

/// The text of one puzzle, which may be a whole file, part of a pack, or typed in.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Where the text comes from. Its line is the first of a puzzle that is part of a file.
    pub location: Location,
    /// The puzzle, in the format's own notation.
    pub text: String,
    /// The name of the puzzle's file, or `None` if the text was typed.
    pub file_name: Option<String>,
    /// The puzzle's position in its pack, from 1, or `None` if it is not in a pack.
    pub number: Option<usize>,
}

/// One puzzle that a format has found in a text.
pub struct FoundPuzzle {
    /// The text that the format's `read` is given.
    pub text: String,
    /// The line on which the puzzle begins, counted from 1.
    pub line: usize,
}

/// Every puzzle that a format has found in a text.
pub struct FoundPuzzles {
    /// The puzzles, in order.
    pub puzzles: Vec<FoundPuzzle>,
    /// Warnings about the text as a whole, such as that some lines were skipped.
    pub warnings: Vec<Diagnostic>,
}

/// A loaded format plugin.
pub struct Format {
    vm: Vm,
    recognise: Function,
    find_puzzles: Option<Function>,
    read: Function,
    /// What the format reads, in a few words, if it says.
    pub description: Option<String>,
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

    /// Asks the format whether a whole text, which may be long, has any of its puzzles. Only a
    /// format that can find puzzles among other text is asked.
    pub fn recognises_anywhere(&self, name: &str, text: &str) -> Result<bool, Diagnostic> {
        let _budget = self.vm.sandbox.budget.open(BudgetKind::Load);
        Ok(self.can_find_puzzles() && self.recognises(name, text)?)
    }

    /// Whether the format has a `find_puzzles` function.
    pub fn can_find_puzzles(&self) -> bool {
        self.find_puzzles.is_some()
    }

    /// Finds the puzzles in the `text` of the file at `location`. A format without a
    /// `find_puzzles` function finds none.
    pub fn find_puzzles(
        &self,
        text: &str,
        location: &Location,
    ) -> Result<FoundPuzzles, Diagnostics> {
        let result = self.vm.evaluate(|sandbox| {
            let Some(function) = &self.find_puzzles else {
                return Ok(Vec::new());
            };
            let list = Field::root(sandbox.call(function, text)?);
            list.list_of(MAX_FOUND_PUZZLES, read_found_puzzle)
                .map_err(|_| {
                    let message =
                        "find_puzzles must return a list of tables with a text and a line";
                    sandbox.location_of(function).diagnostic(message)
                })
        });

        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for message in result.messages {
            match message.severity {
                Severity::Error => errors.push(message.error),
                Severity::Warning => warnings.push(message.error),
            }
        }
        let locator = Locator::from_field_lines(location, Vec::new(), text);
        if !errors.is_empty() {
            return Err(Diagnostics(into_diagnostics(errors, &locator)));
        }
        Ok(FoundPuzzles {
            puzzles: result.value?,
            warnings: into_diagnostics(warnings, &locator),
        })
    }

    /// Reads a puzzle. Without `pictures`, only the rules are read.
    pub fn puzzle(
        &self,
        excerpt: &Excerpt,
        pictures: Option<PictureLoader>,
    ) -> Result<Puzzle, Diagnostics> {
        let (result, locator) = self.build(excerpt);
        let excerpt = excerpt.clone();
        let reload = move |inputs: &VmInputs| {
            let resolver = inputs.resolver.clone();
            let format = Self::load(&inputs.source, resolver, &inputs.params, silent_log())?;
            format.puzzle(&excerpt, None)
        };
        self.vm.read_puzzle(result, &locator, pictures, reload)
    }

    /// Reads a puzzle for the editor, which draws it even if it cannot be played.
    pub fn preview(
        &self,
        excerpt: &Excerpt,
        pictures: PictureLoader,
    ) -> Result<Preview, Diagnostics> {
        let (result, locator) = self.build(excerpt);
        self.vm.read_preview(result, &locator, pictures)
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
            let locator = Locator::from_field_lines(&excerpt.location, Vec::new(), &excerpt.text);
            error.into_diagnostic(&locator)
        })
    }

    fn from_exports(vm: Vm, exports: &Field) -> FieldResult<Self> {
        // Without this, a script that returned nothing would be told that `recognise` is missing.
        exports.table()?;
        exports.allow_only(&[
            "recognise",
            "find_puzzles",
            "read",
            "by_line",
            "description",
        ])?;
        let by_line = exports.optional("by_line", |field| field.boolean())?;
        Ok(Self {
            vm,
            recognise: exports.get("recognise")?.function()?,
            find_puzzles: exports.optional("find_puzzles", |field| field.function())?,
            description: exports.optional("description", |field| field.text())?,
            read: exports.get("read")?.function()?,
            by_line: by_line.unwrap_or(false),
        })
    }

    /// Has the format and its rule plugin describe a puzzle. Also returns the lines of its fields.
    fn build(&self, excerpt: &Excerpt) -> (EvalResult, Locator) {
        let mut field_lines = Vec::new();
        let mut result = self.vm.evaluate(|_| {
            let output = self.call_read(excerpt)?;
            field_lines = output.field_lines;
            self.call_rule_plugin(&output.plugin?, output.spec)
        });
        if let Err(diagnostic) = &mut result.value {
            diagnostic.message += &format!(" (reading {})", excerpt.location);
        }
        let locator = Locator::from_field_lines(&excerpt.location, field_lines, &excerpt.text);
        (result, locator)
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

fn read_found_puzzle(entry: &Field) -> FieldResult<FoundPuzzle> {
    let text = entry.get("text")?;
    let Value::String(string) = &text.value else {
        return Err(text.error("must be text"));
    };
    Ok(FoundPuzzle {
        text: string.to_string_lossy(),
        line: entry.get("line")?.whole_number(1..=u32::MAX as usize)?,
    })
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
