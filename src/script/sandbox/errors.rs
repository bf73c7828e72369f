//! Turns Lua's errors into diagnostics that name a file and a line.

use mlua::{Error, Function, Lua};

use super::limits::MEMORY_LIMIT;
use crate::puzzle::{Diagnostic, Location};

/// The name that every file of the prelude has in Lua's error messages.
pub const PRELUDE_NAME: &str = "[slidebox]";

/// The number of calls at which a traceback is cut short.
const MAX_TRACEBACK_CALLS: usize = 8;
const MAX_ALIAS_CHARS: usize = 40;

/// The files that one Lua state has compiled, starting with the puzzle's own script.
///
/// Lua cuts long chunk names short in its messages, so each file is compiled under a short alias.
#[derive(Default)]
pub struct ChunkNames(Vec<Chunk>);

struct Chunk {
    alias: String,
    file: String,
}

/// An error message or a line of a traceback, with its location split off.
struct LocatedText<'a> {
    location: Location,
    text: &'a str,
}

impl ChunkNames {
    /// Adds a file, and returns the chunk name under which to compile it.
    pub fn add(&mut self, file: &str) -> String {
        let base_name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let printable = base_name.chars().filter(char::is_ascii_graphic);
        let mut alias: String = printable.take(MAX_ALIAS_CHARS).collect();
        if self.0.iter().any(|chunk| chunk.alias == alias) {
            alias = format!("{alias}~{}", self.0.len());
        }
        // The `=` tells Lua to show the rest of the name as it is.
        let chunk_name = format!("={alias}");
        self.0.push(Chunk {
            alias,
            file: file.into(),
        });
        chunk_name
    }

    /// Returns where a function is defined. For a function of the host or the prelude, the result
    /// is the script as a whole.
    pub fn definition_of(&self, function: &Function) -> Location {
        let info = function.info();
        let alias = info.short_src.unwrap_or_default();
        match self.0.iter().find(|chunk| chunk.alias == alias) {
            Some(chunk) => Location {
                file: chunk.file.clone(),
                line: Some(info.line_defined.unwrap_or(0)),
            },
            None => self.whole_script(),
        }
    }

    /// Turns a Lua error into a diagnostic. An error in a module also says which line of the script
    /// led to it.
    pub fn diagnostic(&self, error: &Error) -> Diagnostic {
        let mut cause = error;
        let mut callback_traceback = "";
        while let Error::CallbackError {
            traceback,
            cause: inner,
        } = cause
        {
            cause = inner;
            callback_traceback = traceback;
        }
        if let Some(diagnostic) = cause.downcast_ref::<Diagnostic>() {
            return diagnostic.clone();
        }

        let full_text = error_text(cause);
        let (message, traceback) = full_text
            .split_once("\nstack traceback:")
            .unwrap_or((&full_text, callback_traceback));
        let calls = self.parse_traceback(traceback);
        let LocatedText { location, text } = self.locate_message(message, &calls);

        let mut diagnostic = if location.file == self.script_file() {
            location.diagnostic(text)
        } else {
            let caller = self.innermost_call_in_script(&calls);
            location.diagnostic(format!("{text} (reached from {caller})"))
        };
        let shown_calls = calls.iter().take(MAX_TRACEBACK_CALLS);
        diagnostic.traceback = shown_calls.map(describe_call).collect();
        diagnostic
    }

    /// Returns the calls of a traceback that are in a script or a module, innermost first.
    fn parse_traceback<'a>(&self, traceback: &'a str) -> Vec<LocatedText<'a>> {
        let lines = traceback.lines().map(str::trim_start);
        lines.filter_map(|line| self.split_location(line)).collect()
    }

    /// A message that names no file of the script's is located at the innermost call that does.
    fn locate_message<'a>(&self, message: &'a str, calls: &[LocatedText]) -> LocatedText<'a> {
        if let Some(located) = self.split_location(message) {
            return located;
        }
        let location = match calls.first() {
            Some(call) => call.location.clone(),
            None => self.whole_script(),
        };
        let text = without_prelude_location(message);
        LocatedText { location, text }
    }

    fn innermost_call_in_script(&self, calls: &[LocatedText]) -> Location {
        for call in calls {
            if call.location.file == self.script_file() {
                return call.location.clone();
            }
        }
        self.whole_script()
    }

    /// Splits `alias:12: the rest`, or returns `None` if the text does not begin with a location.
    fn split_location<'a>(&self, text: &'a str) -> Option<LocatedText<'a>> {
        self.0.iter().find_map(|chunk| chunk.split_location(text))
    }

    fn script_file(&self) -> &str {
        self.0.first().map_or("", |chunk| &chunk.file)
    }

    fn whole_script(&self) -> Location {
        Location::whole_file(self.script_file())
    }
}

impl Chunk {
    fn split_location<'a>(&self, text: &'a str) -> Option<LocatedText<'a>> {
        let after_alias = text.strip_prefix(&self.alias)?.strip_prefix(':')?;
        let (line, rest) = after_alias.split_once(':')?;
        let line = line.parse().ok()?;
        Some(LocatedText {
            location: Location {
                file: self.file.clone(),
                line: Some(line),
            },
            text: rest.trim_start(),
        })
    }
}

/// Creates the prelude's `error_message`, which gives the text of an error from a host function.
pub fn create_error_message_function(lua: &Lua) -> mlua::Result<Function> {
    lua.create_function(|_, error: Error| {
        let mut cause = &error;
        while let Error::CallbackError { cause: inner, .. } = cause {
            cause = inner;
        }
        Ok(error_text(cause))
    })
}

fn error_text(error: &Error) -> String {
    match error {
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => message.clone(),
        Error::MemoryError(_) => {
            let mebibytes = MEMORY_LIMIT >> 20;
            format!("the script ran past its limit of {mebibytes} MiB of memory")
        }
        other => other.to_string(),
    }
}

/// Removes a leading `[slidebox]:12: `, because a line of the prelude is of no use to an author.
fn without_prelude_location(message: &str) -> &str {
    if let Some(after_name) = message.strip_prefix(PRELUDE_NAME)
        && let Some((_line, rest)) = after_name.split_once(": ")
    {
        return rest;
    }
    message
}

fn describe_call(call: &LocatedText) -> String {
    // Lua describes a function that has no name as `function <alias:line>`.
    let description = if call.text.contains('<') {
        "in a function"
    } else {
        call.text
    };
    call.location.diagnostic(description).to_string()
}
