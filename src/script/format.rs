//! A plugin that reads other people's files. It turns text into the table that a script would have written.

use std::path::Path;

use mlua::{Function, Value};

use super::field::{Field, Read};
use super::locator::Locator;
use super::vm::{Made, Origin, Session};
use super::write::Literal;
use super::{Diagnostics, Log, Params, Pictures, Resolver, Source, locate, silence};
use crate::puzzle::{Diagnostic, Location, Puzzle};

/// The text of one puzzle.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// With a line, if that is all that it takes up.
    pub location: Location,
    pub text: String,
    /// The name of its file, unless it was typed.
    pub file_name: Option<String>,
    /// Its place in a pack, from 1.
    pub number: Option<usize>,
}

pub struct Format {
    session: Session,
    recognise: Function,
    read: Function,
    /// Whether each line of a file is a puzzle.
    pub by_line: bool,
}

/// What `read` returns.
struct Reading {
    plugin: String,
    spec: Value,
}

impl Format {
    pub fn load(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<Self, Diagnostics> {
        let (session, made) = Session::start(source, resolver, params, log)?;
        let format = Field::root(made.value?);
        let read = || {
            format.table()?;
            format.allow_only(&["recognise", "read", "by_line"])?;
            let by_line = format
                .optional("by_line", |field| field.boolean())?
                .unwrap_or(false);
            Ok(Self {
                session,
                recognise: format.get("recognise")?.function()?,
                read: format.get("read")?.function()?,
                by_line,
            })
        };
        read().map_err(|problem| Diagnostics(locate(&Locator::new(source), vec![problem])))
    }

    /// `name` is empty for text that was typed.
    pub fn recognises(&self, name: &str, head: &str) -> Result<bool, Diagnostic> {
        self.session
            .sandbox
            .call(&self.recognise, (name.to_lowercase(), head))
    }

    pub fn puzzle(
        &self,
        excerpt: &Excerpt,
        pictures: Option<Pictures>,
    ) -> Result<Puzzle, Diagnostics> {
        let mut lines = Vec::new();
        let made = self.session.make(|sandbox| {
            let reading = self.read(excerpt, &mut lines)?;
            let plugin = sandbox.require(&reading.plugin)?;
            let no_plugin = || {
                sandbox
                    .site_of(&self.read)
                    .diagnostic(format!("'{}' is no rule plugin", reading.plugin))
            };
            sandbox.call(plugin.as_function().ok_or_else(no_plugin)?, reading.spec)
        });
        let reading = |diagnostic: Diagnostic| Diagnostic {
            message: format!("{} (reading {})", diagnostic.message, excerpt.location),
            ..diagnostic
        };
        let made = Made {
            value: made.value.map_err(reading),
            ..made
        };
        let copy = excerpt.clone();
        let again = move |it: &Origin| {
            Self::load(&it.source, it.resolver.clone(), &it.params, silence())?.puzzle(&copy, None)
        };
        self.session.puzzle(
            made,
            again,
            &Locator::listed(&excerpt.location, lines),
            pictures,
        )
    }

    /// The line on which each field begins, as far as the format tells.
    pub fn lines(&self, excerpt: &Excerpt) -> Vec<(String, usize)> {
        let mut lines = Vec::new();
        self.session
            .make(|_| self.read(excerpt, &mut lines).map(|it| it.spec));
        lines
    }

    /// The puzzle as Lua source.
    pub fn literal(&self, excerpt: &Excerpt) -> Result<Literal, Diagnostic> {
        let mut plugin = String::new();
        let made = self.session.make(|_| {
            self.read(excerpt, &mut Vec::new()).map(|it| {
                plugin = it.plugin;
                it.spec
            })
        });
        Literal::new(plugin, &Field::root(made.value?))
            .map_err(|it| it.into_diagnostic(&Locator::listed(&excerpt.location, Vec::new())))
    }

    /// The lines are wanted even if there is no puzzle, to say where the faults are.
    fn read(
        &self,
        excerpt: &Excerpt,
        found: &mut Vec<(String, usize)>,
    ) -> Result<Reading, Diagnostic> {
        let sandbox = &self.session.sandbox;
        let describe = || {
            let (file, name) = (sandbox.lua.create_table()?, excerpt.file_name.as_deref());
            file.set("name", name)?;
            file.set(
                "stem",
                name.and_then(|name| Path::new(name).file_stem()?.to_str()),
            )?;
            file.set("number", excerpt.number).map(|()| file)
        };
        let file = describe().map_err(|error| sandbox.blame(&error))?;
        let (plugin, spec, lines): (Value, Value, Value) =
            sandbox.call(&self.read, (excerpt.text.as_str(), file))?;
        let read = || {
            let line = |entry: &Field| Ok((entry.key(), entry.whole(1..=u32::MAX as usize)?));
            *found = Field::root(lines)
                .entries()?
                .iter()
                .map(line)
                .collect::<Read<_>>()?;
            Read::Ok(Reading {
                plugin: Field::root(plugin).text()?,
                spec,
            })
        };
        let advice = "read must return the name of a rule plugin, its table and, if it likes, a table of lines";
        read().map_err(|_| sandbox.site_of(&self.read).diagnostic(advice))
    }
}
