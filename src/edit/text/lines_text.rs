//! A file in another program's format, whose grids are lines of its text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::refusal::Refusal;

/// The text of a file that is not Lua, and where its grids are.
#[derive(Clone)]
pub struct LinesText {
    /// The file's text.
    pub text: String,
    /// The range of each grid, by the name of its field.
    grids: BTreeMap<String, Range<usize>>,
}

impl LinesText {
    /// Returns a text in which no grid has been found yet.
    pub fn new(text: String) -> Self {
        Self {
            text,
            grids: BTreeMap::new(),
        }
    }

    /// Records that a field's grid takes up `rows` lines from `first_line`, which counts from 1.
    pub fn add_grid(&mut self, field: &str, first_line: usize, rows: usize) {
        let lines = self.text.split_inclusive('\n');
        let lines_before = first_line.saturating_sub(1);
        let start: usize = lines.clone().take(lines_before).map(str::len).sum();
        let end: usize = lines.take(lines_before + rows).map(str::len).sum();

        // The first row may share its line with a keyword, as in `start: AB_`. If it does not, the
        // grid begins with the line end before it, which shows how the rows are laid out.
        let before_comment = self.text[start..end]
            .split(['#', '\n'])
            .next()
            .unwrap_or_default();
        let start = match before_comment.find(':') {
            Some(colon) => start + colon + 1,
            None => start.saturating_sub(1),
        };
        self.grids.insert(field.to_owned(), start..end);
    }

    /// Returns the text of each grid, by the name of its field.
    pub fn grids(&self) -> impl Iterator<Item = (&str, &str)> {
        let grids = self.grids.iter();
        grids.map(|(field, range)| (field.as_str(), &self.text[range.clone()]))
    }

    /// Returns the text of a field's grid, or `None` if the file has none.
    pub fn grid(&self, field: &str) -> Option<&str> {
        Some(&self.text[self.grids.get(field)?.clone()])
    }

    /// Returns the file with `new` as the text of a field's grid.
    pub fn with_grid(&self, field: &str, new: &str) -> Result<Self, Refusal> {
        let old = self.grids.get(field).ok_or(Refusal::NotAScript)?;
        let mut text = self.text.clone();
        text.replace_range(old.clone(), new);

        let new_end = old.start + new.len();
        let mut grids = self.grids.clone();
        for range in grids.values_mut() {
            if range.start > old.start {
                *range = range.start + new_end - old.end..range.end + new_end - old.end;
            }
        }
        grids.insert(field.to_owned(), old.start..new_end);
        Ok(Self { text, grids })
    }
}
