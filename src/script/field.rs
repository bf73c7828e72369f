//! Reads Lua values as Rust values, with errors that name the field that is wrong.
//!
//! Tables are read raw, without their metamethods, so reading runs none of the script's code.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mlua::{Function, Table, Value};

use super::field_error::{FieldError, FieldResult};
use super::field_key::FieldKey;
use super::spelling::suggestion;
use super::value::{as_float, as_whole_number, describe};
use crate::board::MAX_CELLS;
use crate::puzzle::printable;

const MAX_TEXT_BYTES: usize = 1000;
const MAX_PARAGRAPHS_BYTES: usize = 4000;
const MAX_ID_CHARS: usize = 32;

/// A Lua value, with its path (such as `looks.A.color`) from the table that the script returned.
#[derive(Clone)]
pub struct Field<'a> {
    /// The field's value, which is `nil` if the script left the field out.
    pub value: Value,
    /// `None` for the value that the script returned.
    parent: Option<Parent<'a>>,
    /// Every field of the table, if [`Field::allow_only_and_cache`] has copied them out of Lua.
    cache: Option<NamedValues>,
}

/// The name and the value of each field of a table.
type NamedValues = Vec<(String, Value)>;

/// The table that holds a field, and the field's key in it.
#[derive(Clone)]
struct Parent<'a> {
    table: &'a Field<'a>,
    key: FieldKey,
}

// Finding the fields of a table.
impl Field<'_> {
    /// Wraps the value that a script returned.
    pub fn root(value: Value) -> Self {
        Self {
            value,
            parent: None,
            cache: None,
        }
    }

    /// Wraps `value` as if it were this table's field with the given key.
    pub fn child(&self, key: FieldKey, value: Value) -> Field<'_> {
        Field {
            value,
            parent: Some(Parent { table: self, key }),
            cache: None,
        }
    }

    /// Returns a field of this table. If the table was left out, all of its fields are `nil`.
    pub fn get(&self, name: &str) -> FieldResult<Field<'_>> {
        let value = self.value_of(name)?;
        Ok(self.child(FieldKey::Name(name.into()), value))
    }

    /// Reads a field of this table with `read`, which is called even if the field is `nil`.
    pub fn required<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> FieldResult<T> {
        read(&self.get(name)?)
    }

    /// Reads a field of this table with `read`, or returns `None` if the field was left out.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> FieldResult<Option<T>> {
        let value = self.value_of(name)?;
        if value.is_nil() {
            return Ok(None);
        }
        let field = self.child(FieldKey::Name(name.into()), value);
        read(&field).map(Some)
    }

    /// Whether this is a table in which the field `name` is not `nil`.
    pub fn has(&self, name: &str) -> bool {
        self.value_of(name).is_ok_and(|value| !value.is_nil())
    }

    /// Whether the script gave this field a value other than `nil`.
    pub fn is_given(&self) -> bool {
        !self.value.is_nil()
    }

    /// Returns every field of this table, sorted by key. A table that was left out has none.
    pub fn entries(&self) -> FieldResult<Vec<Field<'_>>> {
        if !self.is_given() {
            return Ok(Vec::new());
        }
        let mut entries = Vec::new();
        for (key, value) in first_pairs(self.table()?, MAX_CELLS + 1) {
            let key = self.read_key(&key)?;
            if entries.len() == MAX_CELLS {
                return Err(self.past_limit(MAX_CELLS, "entries"));
            }
            entries.push(self.child(key, value));
        }
        entries.sort_by(|first, second| first.key().cmp(&second.key()));
        Ok(entries)
    }

    /// Returns the items of this table, whose keys must be 1, 2, 3 and so on.
    pub fn list(&self, max_length: usize) -> FieldResult<Vec<Field<'_>>> {
        let items = self.entries()?;
        for (offset, item) in items.iter().enumerate() {
            if item.offset() != Some(offset) {
                let key = item.key_text();
                return Err(self.error(format!("must be a plain list, but has the key '{key}'")));
            }
        }
        if items.len() > max_length {
            return Err(self.past_limit(max_length, "entries"));
        }
        Ok(items)
    }

    /// Reads each item of this list with `read`.
    pub fn list_of<T>(
        &self,
        max_length: usize,
        read: impl FnMut(&Field) -> FieldResult<T>,
    ) -> FieldResult<Vec<T>> {
        self.list(max_length)?.iter().map(read).collect()
    }

    /// Returns an error for each field of this table whose name is not in `known`.
    pub fn unknown_fields(&self, known: &[&str]) -> FieldResult<Vec<FieldError>> {
        let mut errors = Vec::new();
        // There is nearly always no unknown field, and that is much quicker to check than to list.
        if self.values_if_all_known(known).is_some() {
            return Ok(errors);
        }
        for entry in self.entries()? {
            let key = entry.key_text();
            if !known.contains(&key.as_str()) {
                let name = entry.full_name();
                let advice = suggestion(&key, known);
                errors.push(entry.error_with_message(format!("unknown field '{name}'{advice}")));
            }
        }
        Ok(errors)
    }

    /// Fails at the first field of this table whose name is not in `known`.
    pub fn allow_only(&self, known: &[&str]) -> FieldResult<()> {
        match self.unknown_fields(known)?.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// Checks this table as [`Field::allow_only`] does, and caches the fields that the check has
    /// seen. Reading from the cache is several times quicker than asking Lua for each field.
    ///
    /// Call [`Field::clear_cache`] after running any Lua code that could change the table.
    pub fn allow_only_and_cache(&mut self, known: &[&str]) -> FieldResult<()> {
        self.cache = self.values_if_all_known(known);
        if self.cache.is_some() {
            return Ok(());
        }
        self.allow_only(known)
    }

    /// Makes this table's fields be read from Lua again.
    pub fn clear_cache(&mut self) {
        self.cache = None;
    }

    /// Returns the fields of this table, or `None` unless each key is a string that is in `known`.
    fn values_if_all_known(&self, known: &[&str]) -> Option<NamedValues> {
        let table = self.value.as_table()?;
        let mut values = Vec::with_capacity(known.len());
        let walk = table.for_each(|name: String, value: Value| {
            // mlua converts a key that is a number to text, but `links[1]` is not `links["1"]`.
            let may_be_number = name.parse::<f64>().is_ok();
            if may_be_number || !known.contains(&name.as_str()) {
                return Err(stop_walk());
            }
            values.push((name, value));
            Ok(())
        });
        walk.is_ok().then_some(values)
    }

    fn value_of(&self, name: &str) -> FieldResult<Value> {
        if let Some(cache) = &self.cache {
            let entry = cache.iter().find(|(cached_name, _)| cached_name == name);
            return Ok(entry.map_or(Value::Nil, |(_, value)| value.clone()));
        }
        if !self.is_given() {
            return Ok(Value::Nil);
        }
        Ok(self.table()?.raw_get(name).unwrap_or_default())
    }

    fn read_key(&self, key: &Value) -> FieldResult<FieldKey> {
        match key {
            Value::Integer(index) => Ok(FieldKey::Index(*index)),
            Value::String(name) if name.as_bytes().len() <= MAX_TEXT_BYTES => {
                Ok(FieldKey::Name(name.to_string_lossy()))
            }
            other => Err(self.error(format!("cannot have {} as a key", describe(other)))),
        }
    }
}

// Reading a field's value.
impl Field<'_> {
    /// Reads this field as a table.
    pub fn table(&self) -> FieldResult<&Table> {
        match &self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.expected("a table")),
        }
    }

    /// Reads this field as a function.
    pub fn function(&self) -> FieldResult<Function> {
        match &self.value {
            Value::Function(function) => Ok(function.clone()),
            _ => Err(self.expected("a function")),
        }
    }

    /// Reads this field as `true` or `false`.
    pub fn boolean(&self) -> FieldResult<bool> {
        match self.value {
            Value::Boolean(value) => Ok(value),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Reads this field as one line of printable text. An integer is accepted too.
    pub fn text(&self) -> FieldResult<String> {
        match &self.value {
            Value::Integer(number) => Ok(number.to_string()),
            Value::String(text) => {
                let bytes = text.as_bytes();
                if bytes.len() > MAX_TEXT_BYTES {
                    return Err(self.past_limit(MAX_TEXT_BYTES, "bytes"));
                }
                Ok(one_line(&String::from_utf8_lossy(&bytes)))
            }
            _ => Err(self.expected("text")),
        }
    }

    /// Reads this field as paragraphs of text, which are separated by blank lines.
    pub fn paragraphs(&self) -> FieldResult<Vec<String>> {
        let Value::String(text) = &self.value else {
            return Err(self.expected("text"));
        };
        if text.as_bytes().len() > MAX_PARAGRAPHS_BYTES {
            return Err(self.past_limit(MAX_PARAGRAPHS_BYTES, "bytes"));
        }
        let lines: Vec<String> = text.to_string_lossy().lines().map(one_line).collect();
        let mut paragraphs = Vec::new();
        for paragraph in lines.split(String::is_empty) {
            if !paragraph.is_empty() {
                paragraphs.push(paragraph.join(" "));
            }
        }
        Ok(paragraphs)
    }

    /// Reads this field as a name that can appear in move notation and in a printed board.
    pub fn id(&self) -> FieldResult<String> {
        let id = self.text()?;
        let is_reserved = matches!(id.as_str(), "" | "_" | "+" | "*");
        let has_separator = id.contains([' ', ':', ',']);
        if is_reserved || has_separator || id.chars().count() > MAX_ID_CHARS {
            return Err(self.expected(format!(
                "a name of up to {MAX_ID_CHARS} characters, \
                 without spaces, colons or commas, and not _, + or *"
            )));
        }
        Ok(id)
    }

    /// Reads this field as a whole number within `range`.
    pub fn whole_number<T>(&self, range: RangeInclusive<T>) -> FieldResult<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        if let Some(number) = as_whole_number(&self.value)
            && let Ok(number) = T::try_from(number)
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (min, max) = range.into_inner();
        Err(self.expected(format!("a whole number from {min} to {max}")))
    }

    /// Reads this field as a number within `range`.
    pub fn number(&self, range: RangeInclusive<f32>) -> FieldResult<f32> {
        if let Some(number) = as_float(&self.value)
            && range.contains(&(number as f32))
        {
            return Ok(number as f32);
        }
        let (min, max) = range.into_inner();
        Err(self.expected(format!("a number from {min} to {max}")))
    }

    /// Reads this field as one of `names`, and returns that name's offset in the list.
    pub fn choice(&self, names: &[impl AsRef<str>]) -> FieldResult<usize> {
        let text = self.text()?;
        if let Some(offset) = names.iter().position(|name| name.as_ref() == text) {
            return Ok(offset);
        }
        let mut advice = suggestion(&text, names);
        if advice.is_empty() {
            let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
            advice = format!("; it is one of {}", names.join(", "));
        }
        Err(self.error(format!("cannot be '{text}'{advice}")))
    }
}

// Saying where a field is, and what is wrong with it.
impl Field<'_> {
    /// Returns this field's key in the table that holds it, or `None` for the root.
    pub fn key(&self) -> Option<&FieldKey> {
        self.parent.as_ref().map(|parent| &parent.key)
    }

    /// Returns this field's key as text, which is empty for the root.
    pub fn key_text(&self) -> String {
        self.key().map(FieldKey::to_string).unwrap_or_default()
    }

    /// Returns this field's offset in the list that holds it, from 0. It is `None` unless the key
    /// is a positive integer.
    pub fn offset(&self) -> Option<usize> {
        match self.key()? {
            FieldKey::Index(index) => usize::try_from(*index).ok()?.checked_sub(1),
            FieldKey::Name(_) => None,
        }
    }

    /// Returns the keys that lead to this field from the root.
    pub fn path(&self) -> Vec<FieldKey> {
        let Some(parent) = &self.parent else {
            return Vec::new();
        };
        let mut path = parent.table.path();
        path.push(parent.key.clone());
        path
    }

    /// Makes an error that says that this field must be `what`, and what it is instead.
    pub fn expected(&self, what: impl Display) -> FieldError {
        match &self.value {
            Value::Nil => self.error(format!("is missing: it must be {what}")),
            value => self.error(format!("must be {what}, not {}", describe(value))),
        }
    }

    /// Makes an error that says that this field is past a limit, such as 64 `"entries"`.
    pub fn past_limit(&self, limit: impl Display, unit: &str) -> FieldError {
        self.error(format!("is past the limit of {limit} {unit}"))
    }

    /// Makes an error whose message is this field's name followed by `complaint`.
    pub fn error(&self, complaint: impl Display) -> FieldError {
        self.error_with_message(format!("{} {complaint}", self.full_name()))
    }

    /// Makes an error at this field's line, with exactly the given message.
    pub fn error_with_message(&self, message: impl Into<String>) -> FieldError {
        FieldError::Invalid {
            path: self.path(),
            text_line: None,
            message: message.into(),
            advice: None,
        }
    }

    /// The field's name in messages, such as `slots[2].width`.
    fn full_name(&self) -> String {
        let Some(Parent { table, key }) = &self.parent else {
            return "what the script returns".into();
        };
        let is_top_level = table.parent.is_none();
        match key {
            FieldKey::Index(index) if is_top_level => format!("[{index}]"),
            FieldKey::Name(name) if is_top_level => name.clone(),
            FieldKey::Index(index) => format!("{}[{index}]", table.full_name()),
            FieldKey::Name(name) => format!("{}.{name}", table.full_name()),
        }
    }
}

/// Returns the keys and values of a table in Lua's order, but no more than `limit` of them.
fn first_pairs(table: &Table, limit: usize) -> Vec<(Value, Value)> {
    let mut pairs = Vec::new();
    let walk = table.for_each(|key, value| {
        if pairs.len() == limit {
            return Err(stop_walk());
        }
        pairs.push((key, value));
        Ok(())
    });
    walk.ok();
    pairs
}

/// `Table::for_each` is mlua's quickest way through a table, and only an error can stop it early.
fn stop_walk() -> mlua::Error {
    mlua::Error::runtime("the walk was stopped")
}

/// Makes text printable, and replaces each run of white space with one space.
fn one_line(text: &str) -> String {
    let is_one_plain_word = text.bytes().all(|byte| byte.is_ascii_graphic());
    if is_one_plain_word {
        return text.to_owned();
    }
    let text = printable(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}
