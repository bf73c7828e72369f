//! Lua code with an index of its table constructors, and edits to single fields of those.
//!
//! An edit returns the whole new code. Comments, and the spacing of other fields, are left alone.

use std::ops::Range;

use crate::script::{Constructors, FieldKey, SourceField, SourceTable, scan_constructors};

/// One level of indentation in the code that the editor writes.
pub const INDENT: &str = "  ";

/// Some Lua code, and where its tables and their fields are.
pub struct LuaText {
    /// The code.
    pub text: String,
    found: Constructors,
}

/// Adds `indentation` to every line of `text` but the first and any that are empty.
pub fn indented(text: &str, indentation: &str) -> String {
    let mut lines = text.split('\n');
    let mut result = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        result.push('\n');
        if !line.is_empty() {
            result += indentation;
        }
        result += line;
    }
    result
}

// Finding tables and fields.
impl LuaText {
    /// Indexes `text`.
    pub fn new(text: String) -> Self {
        let found = scan_constructors(&text);
        Self { text, found }
    }

    /// Returns the tables that are in no other table, in source order.
    pub fn top_level_tables(&self) -> impl DoubleEndedIterator<Item = &SourceTable> {
        self.found
            .tables
            .iter()
            .filter(|table| table.parent.is_none())
    }

    /// Returns the table whose opening brace is at `offset`, if there is one.
    pub fn table_at(&self, offset: usize) -> Option<&SourceTable> {
        let tables = &self.found.tables;
        let index = tables.binary_search_by_key(&offset, |table| table.span.start);
        tables.get(index.ok()?)
    }

    /// Returns the table that is the whole of a field's value, or `None` if that is anything else.
    pub fn table_of(&self, field: &SourceField) -> Option<&SourceTable> {
        self.table_at(field.span.start)
            .filter(|table| table.span == field.span)
    }

    /// Returns the outermost tables anywhere in a field's value, such as a call's argument.
    pub fn tables_within(&self, field: &SourceField) -> Vec<&SourceTable> {
        let tables = &self.found.tables;
        let first = tables.partition_point(|table| table.span.start < field.span.start);
        let end = tables.partition_point(|table| table.span.start < field.span.end);
        let is_outermost = |table: &&SourceTable| {
            table
                .parent
                .is_some_and(|parent| self.found.fields[parent].start == field.start)
        };
        tables[first..end].iter().filter(is_outermost).collect()
    }

    /// Returns the fields of a table, in source order.
    pub fn fields<'a>(
        &'a self,
        table: &'a SourceTable,
    ) -> impl DoubleEndedIterator<Item = &'a SourceField> {
        table.fields.iter().map(|&index| &self.found.fields[index])
    }

    /// Returns those fields of a table that have a number as their key, in source order.
    pub fn items<'a>(&'a self, table: &'a SourceTable) -> impl Iterator<Item = &'a SourceField> {
        self.fields(table)
            .filter(|field| matches!(field.key, FieldKey::Index(_)))
    }

    /// Returns the field of a table that has this key. `[5]` and `["5"]` count as the same key.
    pub fn field<'a>(&'a self, table: &'a SourceTable, key: &FieldKey) -> Option<&'a SourceField> {
        let key = key.to_string();
        self.fields(table)
            .rfind(|field| field.key.to_string() == key)
    }

    /// Returns the field of a table that has this name.
    pub fn named<'a>(&'a self, table: &'a SourceTable, name: &str) -> Option<&'a SourceField> {
        self.field(table, &FieldKey::Name(name.into()))
    }

    /// Returns the code of a field's value.
    pub fn value(&self, field: &SourceField) -> &str {
        &self.text[field.span.clone()]
    }

    /// Returns whether a table's fields are on lines after that of its opening brace.
    pub fn has_own_lines(&self, table: &SourceTable) -> bool {
        self.fields(table)
            .any(|field| self.begins_line(field.start))
    }

    /// Returns the indentation of the line that `offset` is on.
    pub fn indentation_at(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Returns the indentation that a new field of a table has.
    pub fn indentation_within(&self, table: &SourceTable) -> String {
        match self
            .fields(table)
            .find(|field| self.begins_line(field.start))
        {
            Some(field) => self.indentation_at(field.start).to_owned(),
            None => self.indentation_at(table.span.start).to_owned(),
        }
    }

    /// Returns the whole lines of a field, with the comments just above it. Returns `None` if it
    /// shares a line with other code.
    pub fn lines_of(&self, field: &SourceField) -> Option<Range<usize>> {
        let line_end = self.line_end_after(field)?;
        if !self.begins_line(field.start) {
            return None;
        }
        let mut start = self.line_start(field.start);
        while start > 0 && is_line_comment(&self.text[self.line_start(start - 1)..start]) {
            start = self.line_start(start - 1);
        }
        Some(start..line_end + 1)
    }

    /// Returns the code of [`LuaText::lines_of`], with a comma added if the field has none.
    pub fn copy_of_lines(&self, field: &SourceField) -> Option<String> {
        let lines = self.lines_of(field)?;
        let up_to_value = &self.text[lines.start..field.span.end];
        let rest = &self.text[field.span.end..lines.end];
        Some(format!("{up_to_value}{}{rest}", missing_comma(field)))
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset]
            .rfind('\n')
            .map_or(0, |line_end| line_end + 1)
    }

    fn begins_line(&self, offset: usize) -> bool {
        self.text[..offset]
            .trim_end_matches([' ', '\t'])
            .ends_with('\n')
    }

    /// Returns the offset of the line end after a field, unless more code comes before that.
    fn line_end_after(&self, field: &SourceField) -> Option<usize> {
        let end = end_of(field);
        let rest = &self.text[end..end + self.text[end..].find('\n')?];
        (rest.trim().is_empty() || is_line_comment(rest)).then_some(end + rest.len())
    }
}

// Changing the code.
impl LuaText {
    /// Returns the code with `new` in place of a range of it.
    pub fn spliced(&self, range: Range<usize>, new: &str) -> String {
        format!(
            "{}{new}{}",
            &self.text[..range.start],
            &self.text[range.end..]
        )
    }

    /// Returns the code with a new field in a table: after the field `previous`, or else first.
    /// Any further lines of `new` must be indented already.
    pub fn with_field(
        &self,
        table: &SourceTable,
        previous: Option<&SourceField>,
        new: &str,
    ) -> String {
        if let Some(previous) = previous {
            return self.with_field_after(previous, new);
        }
        let Some(first) = self.fields(table).next() else {
            let inside = table.span.start + 1;
            let padding = if table.span.len() == 2 { " " } else { "" };
            return self.spliced(inside..inside, &format!(" {new}{padding}"));
        };
        match self.lines_of(first) {
            Some(lines) => {
                let line = format!("{}{new},\n", self.indentation_at(first.start));
                self.spliced(lines.start..lines.start, &line)
            }
            None => self.spliced(first.start..first.start, &format!("{new}, ")),
        }
    }

    fn with_field_after(&self, previous: &SourceField, new: &str) -> String {
        let value_end = previous.span.end;
        let Some(lines) = self.lines_of(previous) else {
            return self.spliced(value_end..value_end, &format!(", {new}"));
        };
        let comma = missing_comma(previous);
        let rest_of_line = &self.text[value_end..lines.end];
        let indentation = self.indentation_at(previous.start);
        self.spliced(
            value_end..lines.end,
            &format!("{comma}{rest_of_line}{indentation}{new},\n"),
        )
    }

    /// Returns the code without a field. Any comment on it stays.
    pub fn without_field(&self, field: &SourceField) -> String {
        let before = self.text[..field.start].trim_end_matches([' ', '\t']);
        let after = self.text[end_of(field)..].trim_start_matches([' ', '\t']);
        if let Some(earlier_lines) = before.strip_suffix('\n')
            && after.starts_with('\n')
        {
            return format!("{earlier_lines}{after}");
        }
        if field.separator_end.is_none() {
            let before = before.strip_suffix([',', ';']).unwrap_or(before);
            return format!("{before}{}", &self.text[field.span.end..]);
        }
        if after.starts_with('\n') {
            return format!("{before}{after}");
        }
        format!("{}{after}", &self.text[..field.start])
    }

    /// Returns the code without a field, and without the comments on its lines or just above them.
    pub fn without_field_or_comments(&self, field: &SourceField) -> String {
        match self.lines_of(field) {
            Some(lines) => self.spliced(lines, ""),
            None => self.without_field(field),
        }
    }

    /// Returns the code with two items of a list in each other's places, along with their comments.
    pub fn with_swapped(&self, earlier: &SourceField, later: &SourceField) -> String {
        if let Some(earlier_lines) = self.lines_of(earlier)
            && let Some(later_lines) = self.lines_of(later)
            && let Some(earlier_code) = self.copy_of_lines(earlier)
            && let Some(later_code) = self.copy_of_lines(later)
        {
            let between = &self.text[earlier_lines.end..later_lines.start];
            let swapped = format!("{later_code}{between}{earlier_code}");
            return self.spliced(earlier_lines.start..later_lines.end, &swapped);
        }
        let between = &self.text[earlier.span.end..later.span.start];
        let swapped = format!("{}{between}{}", self.value(later), self.value(earlier));
        self.spliced(earlier.span.start..later.span.end, &swapped)
    }
}

/// Returns the offset at which a field ends, after any comma.
fn end_of(field: &SourceField) -> usize {
    field.separator_end.unwrap_or(field.span.end)
}

fn missing_comma(field: &SourceField) -> &'static str {
    match field.separator_end {
        Some(_) => "",
        None => ",",
    }
}

/// Returns whether `line` is only a `--` comment. One that has brackets could be part of a long
/// comment or a long string, so it does not count.
fn is_line_comment(line: &str) -> bool {
    let has_long_brackets = ["[[", "[=", "]]", "=]"]
        .iter()
        .any(|brackets| line.contains(brackets));
    line.trim_start().starts_with("--") && !has_long_brackets
}
