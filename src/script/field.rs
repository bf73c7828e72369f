//! A value from Lua together with the way to it. Whatever a script describes is checked as it is read here.
//!
//! Tables are read raw, so that reading runs none of the script's code.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mlua::{Function, Table, Value};

use super::locator::{Key, Locator};
use crate::board::MAX_CELLS;
use crate::puzzle::{Diagnostic, printable};

const LONGEST_TEXT: usize = 1000;
const LONGEST_NAME: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// Something wrong with a field. `text_line` counts within the field's text.
    Field {
        path: Vec<Key>,
        text_line: Option<usize>,
        message: String,
    },
    /// A hook failed, and Lua has said where.
    Located(Diagnostic),
}

impl Problem {
    pub fn into_diagnostic(self, locator: &Locator) -> Diagnostic {
        match self {
            Self::Field {
                path,
                text_line,
                message,
            } => locator.location(&path, text_line).diagnostic(message),
            Self::Located(diagnostic) => diagnostic,
        }
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Located(diagnostic)
    }
}

pub type Read<T> = Result<T, Problem>;

/// Gathers what is wrong with parts that do not depend on one another, so that one load reports them all.
#[derive(Default)]
pub struct Problems {
    pub errors: Vec<Problem>,
    /// These do not stop play.
    pub warnings: Vec<Problem>,
}

impl Problems {
    pub fn note<T>(&mut self, read: Read<T>) -> Option<T> {
        read.map_err(|problem| self.errors.push(problem)).ok()
    }

    /// A field that is wrong is noted, and taken to be left out.
    pub fn optional<T>(
        &mut self,
        table: &Field,
        name: &str,
        read: impl FnOnce(&Field) -> Read<T>,
    ) -> Option<T> {
        self.note(table.optional(name, read)).flatten()
    }
}

#[derive(Clone)]
pub struct Field<'a> {
    pub value: Value,
    place: Option<(&'a Field<'a>, Key)>,
}

impl Field<'_> {
    pub fn root(value: Value) -> Self {
        Self { value, place: None }
    }

    pub fn child(&self, key: Key, value: Value) -> Field<'_> {
        Field {
            value,
            place: Some((self, key)),
        }
    }

    /// A field of this table. Every field of a table that is left out is left out too.
    pub fn get(&self, name: &str) -> Read<Field<'_>> {
        Ok(self.child(Key::Name(name.into()), self.value_of(name)?))
    }

    fn value_of(&self, name: &str) -> Read<Value> {
        Ok(if self.is_given() {
            self.table()?.raw_get(name).unwrap_or_default()
        } else {
            Value::Nil
        })
    }

    /// Reads a field of this table if it is there.
    pub fn optional<T>(&self, name: &str, read: impl FnOnce(&Field) -> Read<T>) -> Read<Option<T>> {
        let value = self.value_of(name)?;
        (!value.is_nil())
            .then(|| read(&self.child(Key::Name(name.into()), value)))
            .transpose()
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_nil()
    }

    /// This field's key in the table that holds it.
    pub fn key(&self) -> String {
        self.place
            .as_ref()
            .map(|(_, key)| key.to_string())
            .unwrap_or_default()
    }

    /// Every field of this table, in the order of their keys.
    pub fn entries(&self) -> Read<Vec<Field<'_>>> {
        if !self.is_given() {
            return Ok(Vec::new());
        }
        let mut entries = Vec::new();
        for (key, value) in self.table()?.pairs::<Value, Value>().flatten() {
            let key = match key {
                Value::Integer(index) => Key::Index(index),
                Value::String(name) if name.as_bytes().len() <= LONGEST_TEXT => {
                    Key::Name(name.to_string_lossy())
                }
                other => {
                    return Err(self.problem(format!("cannot have {} as a key", describe(&other))));
                }
            };
            if entries.len() == MAX_CELLS {
                return Err(self.problem(format!("is past the limit of {MAX_CELLS} entries")));
            }
            entries.push((key, value));
        }
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        Ok(entries
            .into_iter()
            .map(|(key, value)| self.child(key, value))
            .collect())
    }

    pub fn list(&self, longest: usize) -> Read<Vec<Field<'_>>> {
        let items = self.entries()?;
        if let Some((_, item)) = (1..)
            .zip(&items)
            .find(|(index, item)| item.index() != Some(*index))
        {
            return Err(self.problem(format!(
                "must be a plain list, but has the key '{}'",
                item.key()
            )));
        }
        if items.len() > longest {
            return Err(self.problem(format!("is past the limit of {longest} entries")));
        }
        Ok(items)
    }

    /// This field's place in the list that holds it, counted from 1.
    pub fn index(&self) -> Option<i64> {
        if let Some((_, Key::Index(index))) = self.place {
            Some(index)
        } else {
            None
        }
    }

    /// A problem for each field of this table that is not one of `known`.
    pub fn unknown_fields(&self, known: &[&str]) -> Read<Vec<Problem>> {
        // Nearly always there is none, which is much quicker to see than what is wrong.
        let is_known = |key: Value, _: Value| {
            let known = key.as_string().is_some_and(|key| {
                let key = key.as_bytes();
                known.iter().any(|name| name.as_bytes() == &*key)
            });
            if known {
                Ok(())
            } else {
                Err(mlua::Error::runtime(""))
            }
        };
        if self
            .value
            .as_table()
            .is_some_and(|table| table.for_each(is_known).is_ok())
        {
            return Ok(Vec::new());
        }
        let entries = self.entries()?;
        let unknown = entries
            .iter()
            .filter(|entry| !known.contains(&entry.key().as_str()));
        let report = |entry: &Field| {
            entry.report(format!(
                "unknown field '{}'{}",
                entry.name(),
                suggestion(&entry.key(), known)
            ))
        };
        Ok(unknown.map(report).collect())
    }

    pub fn allow_only(&self, known: &[&str]) -> Read<()> {
        self.unknown_fields(known)?
            .into_iter()
            .next()
            .map_or(Ok(()), Err)
    }

    pub fn table(&self) -> Read<&Table> {
        self.value
            .as_table()
            .ok_or_else(|| self.expected("a table"))
    }

    pub fn function(&self) -> Read<Function> {
        self.value
            .as_function()
            .cloned()
            .ok_or_else(|| self.expected("a function"))
    }

    pub fn boolean(&self) -> Read<bool> {
        self.value
            .as_boolean()
            .ok_or_else(|| self.expected("true or false"))
    }

    /// Text to show, on one line. A whole number will do.
    pub fn text(&self) -> Read<String> {
        match &self.value {
            Value::Integer(number) => Ok(number.to_string()),
            Value::String(text) if text.as_bytes().len() <= LONGEST_TEXT => {
                Ok(one_line(&text.to_string_lossy()))
            }
            Value::String(_) => {
                Err(self.problem(format!("is past the limit of {LONGEST_TEXT} bytes")))
            }
            _ => Err(self.expected("text")),
        }
    }

    /// Text in which a blank line begins a new paragraph.
    pub fn paragraphs(&self) -> Read<Vec<String>> {
        let text = self
            .value
            .as_string()
            .ok_or_else(|| self.expected("text"))?;
        if text.as_bytes().len() > 4 * LONGEST_TEXT {
            return Err(self.problem(format!("is past the limit of {} bytes", 4 * LONGEST_TEXT)));
        }
        let lines: Vec<String> = text.to_string_lossy().lines().map(one_line).collect();
        Ok(lines
            .split(String::is_empty)
            .map(|lines| lines.join(" "))
            .filter(|it| !it.is_empty())
            .collect())
    }

    /// A name that can stand in a move or in a printed board.
    pub fn id(&self) -> Read<String> {
        let id = self.text()?;
        let reserved = ["", "_", "+", "*"].contains(&id.as_str()) || id.contains([' ', ':', ',']);
        if reserved || id.chars().count() > LONGEST_NAME {
            let rule = "characters, without spaces, colons or commas, and not _, + or *";
            return Err(self.expected(format!("a name of up to {LONGEST_NAME} {rule}")));
        }
        Ok(id)
    }

    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Read<T> {
        let number = whole_number(&self.value).and_then(|number| T::try_from(number).ok());
        let expected = || {
            self.expected(format!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(expected)
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Read<f32> {
        let number = self
            .value
            .as_number()
            .or(self.value.as_integer().map(|number| number as f64));
        let expected = || {
            self.expected(format!(
                "a number from {} to {}",
                range.start(),
                range.end()
            ))
        };
        number
            .map(|number| number as f32)
            .filter(|number| range.contains(number))
            .ok_or_else(expected)
    }

    /// The place of this field's text among `names`.
    pub fn choice(&self, names: &[impl AsRef<str>]) -> Read<usize> {
        let text = self.text()?;
        names
            .iter()
            .position(|name| name.as_ref() == text)
            .ok_or_else(|| {
                let mut hint = suggestion(&text, names);
                if hint.is_empty() {
                    hint = format!(
                        "; it is one of {}",
                        names
                            .iter()
                            .map(AsRef::as_ref)
                            .collect::<Vec<_>>()
                            .join(", ")
                    );
                }
                self.problem(format!("cannot be '{text}'{hint}"))
            })
    }

    pub fn expected(&self, what: impl Display) -> Problem {
        match &self.value {
            Value::Nil => self.problem(format!("is missing: it must be {what}")),
            value => self.problem(format!("must be {what}, not {}", describe(value))),
        }
    }

    /// A problem whose message begins with this field's name.
    pub fn problem(&self, predicate: impl Display) -> Problem {
        self.report(format!("{} {predicate}", self.name()))
    }

    pub fn report(&self, message: String) -> Problem {
        Problem::Field {
            path: self.path(),
            text_line: None,
            message,
        }
    }

    pub fn path(&self) -> Vec<Key> {
        let Some((parent, key)) = &self.place else {
            return Vec::new();
        };
        let mut path = parent.path();
        path.push(key.clone());
        path
    }

    fn name(&self) -> String {
        match &self.place {
            None => "what the script returns".into(),
            Some((parent, Key::Index(index))) if parent.place.is_none() => format!("[{index}]"),
            Some((parent, Key::Name(name))) if parent.place.is_none() => name.clone(),
            Some((parent, Key::Index(index))) => format!("{}[{index}]", parent.name()),
            Some((parent, Key::Name(name))) => format!("{}.{name}", parent.name()),
        }
    }
}

fn one_line(text: &str) -> String {
    printable(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// An integer, or a float such as `4 / 2` that is one.
pub fn whole_number(value: &Value) -> Option<i64> {
    let float = || {
        value
            .as_number()
            .filter(|number| number.fract() == 0.0 && number.abs() < i64::MAX as f64)
    };
    value
        .as_integer()
        .or_else(|| float().map(|number| number as i64))
}

/// A value as a message shows it.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(value) => value.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) if text.as_bytes().len() <= 40 => {
            format!("\"{}\"", text.to_string_lossy())
        }
        Value::String(_) => "a long text".into(),
        other => format!("a {}", other.type_name()),
    }
}

/// `; did you mean 'x'?` for the nearest of `known`, or nothing if none is near.
pub fn suggestion(unknown: &str, known: &[impl AsRef<str>]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&unknown.to_lowercase(), &name.to_lowercase());
    let scored = known
        .iter()
        .map(|name| (likeness(name.as_ref()), name.as_ref()));
    let nearest = scored
        .filter(|&(score, _)| score > 0.8)
        .max_by(|first, second| first.0.total_cmp(&second.0));
    nearest
        .map(|(_, name)| format!("; did you mean '{name}'?"))
        .unwrap_or_default()
}
