//! Finds the line on which a script spells out a field, because Lua's values carry no line numbers.

mod scan;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::scan::{Constructors, SourceField, SourceTable, scan_constructors};
use super::field_key::FieldKey;
use super::inputs::Source;
use crate::puzzle::Location;

/// The line on which a field begins, in a file that is not Lua.
#[derive(Clone, Debug)]
pub struct FieldLine {
    /// The field's name, such as `start`.
    pub name: String,
    /// The number of the line, counted from 1.
    pub line: usize,
}

/// An index of where a file's fields are written.
#[derive(Clone)]
pub struct Locator {
    file: String,
    fields: Arc<[SourceField]>,
    /// The index in `fields` of the pack entry at which paths start. `None` is the top level.
    root: Option<usize>,
    /// The lines of its file that the puzzle takes up, if that is not the whole file.
    excerpt_lines: Option<RangeInclusive<usize>>,
}

impl Locator {
    /// Indexes the fields of every table constructor in a Lua script.
    pub fn new(source: &Source) -> Self {
        Self {
            file: source.name.clone(),
            fields: scan_constructors(&source.text).fields.into(),
            root: None,
            excerpt_lines: None,
        }
    }

    /// Indexes a file that is not Lua, given each field's name and the line on which it begins.
    /// Lines are counted within `text`, which begins at the line of `location` if that has one.
    pub(super) fn from_field_lines(location: &Location, lines: Vec<FieldLine>, text: &str) -> Self {
        let further_lines = text.matches('\n').count();
        let mut fields = Vec::new();
        for FieldLine { name, line } in lines {
            fields.push(SourceField {
                parent: None,
                start: 0,
                key: FieldKey::Name(name),
                line,
                first_text_line: Some(line),
                span: 0..0,
                separator_end: None,
                is_literal: false,
            });
        }
        Self {
            file: location.file.clone(),
            fields: fields.into(),
            root: None,
            excerpt_lines: location.line.map(|first| first..=first + further_lines),
        }
    }

    /// Returns the name of the indexed file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Returns a locator for one puzzle of a pack. The `number` counts from 1.
    pub fn for_pack_entry(&self, number: usize) -> Self {
        Self {
            root: self.find_child(None, &FieldKey::Index(number as i64)),
            ..self.clone()
        }
    }

    /// Returns a locator for one entry of a script's `levels`. The `number` counts from 1.
    pub fn for_level(&self, number: usize) -> Self {
        let levels = self.find_child(None, &FieldKey::Name("levels".into()));
        match self.find_child(levels, &FieldKey::Index(number as i64)) {
            Some(level) => Self {
                root: Some(level),
                ..self.clone()
            },
            // The list may be written apart from the script's table.
            None => self.for_pack_entry(number),
        }
    }

    /// Returns the number of the pack's puzzle that begins on `line`, or `None` if none does.
    pub fn number_at(&self, line: usize) -> Option<usize> {
        for field in self.fields.iter() {
            if field.parent.is_none()
                && field.line == line
                && let FieldKey::Index(number) = field.key
                && let Ok(number) = usize::try_from(number)
            {
                return Some(number);
            }
        }
        None
    }

    /// Returns the location of the field at `path` or, if that is not written out, of the nearest
    /// table around it that is.
    ///
    /// `text_line` picks a line, from 1, within the field's `[[long string]]`. With an empty
    /// `path`, it is a line of the file.
    pub fn location(&self, path: &[FieldKey], text_line: Option<usize>) -> Location {
        Location {
            file: self.file.clone(),
            line: self.line(path, text_line),
        }
    }

    fn line(&self, path: &[FieldKey], text_line: Option<usize>) -> Option<usize> {
        let line = self.line_in_text(path, text_line);
        let Some(lines) = &self.excerpt_lines else {
            return line;
        };
        let offset = line.unwrap_or(1).saturating_sub(1);
        Some(lines.start().saturating_add(offset).min(*lines.end()))
    }

    fn line_in_text(&self, path: &[FieldKey], text_line: Option<usize>) -> Option<usize> {
        if path.is_empty() && text_line.is_some() {
            return text_line;
        }
        let field = self.follow_path(path)?;
        match (field.first_text_line, text_line) {
            (Some(first_line), Some(text_line)) => Some(first_line.saturating_add(text_line) - 1),
            _ => Some(field.line),
        }
    }

    /// Follows `path` for as far as it is written out, and returns the last field reached.
    fn follow_path(&self, path: &[FieldKey]) -> Option<&SourceField> {
        let mut reached = self.root;
        if let Some(first) = path.first()
            && self.is_inherited(first)
        {
            reached = None;
        }
        for key in path {
            match self.find_child(reached, key) {
                Some(child) => reached = Some(child),
                None => break,
            }
        }
        Some(&self.fields[reached?])
    }

    /// Whether the puzzle is a level that has a field only because its script has.
    fn is_inherited(&self, key: &FieldKey) -> bool {
        let is_level = self
            .root
            .is_some_and(|root| self.fields[root].parent.is_some());
        is_level
            && self.find_child(self.root, key).is_none()
            && self.find_child(None, key).is_some()
    }

    /// Searches from the end, because a script's last top-level table is the likeliest to be the
    /// one that it returns.
    fn find_child(&self, parent: Option<usize>, key: &FieldKey) -> Option<usize> {
        self.fields
            .iter()
            .rposition(|field| field.parent == parent && field.key == *key)
    }
}
