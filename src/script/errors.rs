//! Turns Lua's errors into faults that name a file and a line.

use mlua::{Error, Function};

use super::sandbox::{MEMORY_LIMIT, PRELUDE_NAME};
use crate::puzzle::{Diagnostic, Location};

/// The length at which a traceback is cut short.
const MOST_CALLS: usize = 8;

/// The files that one Lua state has compiled, the puzzle's own first.
///
/// Lua cuts long chunk names short, so each file goes by a brief alias there.
#[derive(Default)]
pub struct Chunks(Vec<Chunk>);

struct Chunk {
    alias: String,
    file: String,
}

impl Chunks {
    /// Notes a file, and returns the chunk name to compile it under.
    pub fn add(&mut self, file: &str) -> String {
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let mut alias: String = name
            .chars()
            .filter(char::is_ascii_graphic)
            .take(40)
            .collect();
        if self.0.iter().any(|chunk| chunk.alias == alias) {
            alias = format!("{alias}~{}", self.0.len());
        }
        let chunk_name = format!("={alias}");
        self.0.push(Chunk {
            alias,
            file: file.into(),
        });
        chunk_name
    }

    pub fn definition_of(&self, function: &Function) -> Location {
        let info = function.info();
        let place = format!(
            "{}:{}:",
            info.short_src.unwrap_or_default(),
            info.line_defined.unwrap_or(0)
        );
        self.split_site(&place)
            .map_or_else(|| self.script(), |(location, _)| location)
    }

    pub fn diagnostic(&self, error: &Error) -> Diagnostic {
        let (mut error, mut traceback) = (error, "");
        while let Error::CallbackError {
            traceback: inner,
            cause,
        } = error
        {
            (error, traceback) = (cause, inner);
        }
        if let Some(diagnostic) = error.downcast_ref::<Diagnostic>() {
            return diagnostic.clone();
        }
        let text = match error {
            Error::SyntaxError { message, .. } | Error::RuntimeError(message) => message.clone(),
            Error::MemoryError(_) => {
                format!(
                    "the script ran past its limit of {} MiB of memory",
                    MEMORY_LIMIT >> 20
                )
            }
            other => other.to_string(),
        };
        let (text, traceback) = text
            .split_once("\nstack traceback:")
            .unwrap_or((&text, traceback));
        let callers = || {
            traceback
                .lines()
                .filter_map(|line| self.split_site(line.trim_start()))
        };
        let (location, message) = self.split_site(text).unwrap_or_else(|| {
            let in_prelude = text
                .strip_prefix(PRELUDE_NAME)
                .and_then(|rest| rest.split_once(": "));
            (
                callers()
                    .next()
                    .map_or_else(|| self.script(), |(location, _)| location),
                in_prelude.map_or(text, |(_line, rest)| rest),
            )
        });
        let script = self.script();
        let diagnostic = if location.file == script.file {
            location.diagnostic(message)
        } else {
            let caller = callers()
                .map(|(location, _)| location)
                .find(|caller| caller.file == script.file);
            location.diagnostic(format!(
                "{message} (reached from {})",
                caller.unwrap_or(script)
            ))
        };
        let call = |(location, what): (Location, &str)| {
            // A function with no name is given as `function <alias:line>`.
            let what = if what.contains('<') {
                "in a function"
            } else {
                what
            };
            location.diagnostic(what).to_string()
        };
        Diagnostic {
            traceback: callers().take(MOST_CALLS).map(call).collect(),
            ..diagnostic
        }
    }

    fn script(&self) -> Location {
        Location::whole_file(self.0.first().map_or("", |chunk| &chunk.file))
    }

    /// Splits `alias:12: the rest`.
    fn split_site<'a>(&self, text: &'a str) -> Option<(Location, &'a str)> {
        self.0.iter().find_map(|chunk| {
            let (line, rest) = text
                .strip_prefix(&chunk.alias)?
                .strip_prefix(':')?
                .split_once(':')?;
            Some((
                Location {
                    file: chunk.file.clone(),
                    line: Some(line.parse().ok()?),
                },
                rest.trim_start(),
            ))
        })
    }
}
