//! Reads the marks of a grid from its text, and writes new marks in the style of the old text.

use std::ops::Range;

use crate::puzzle::{Mark, ShapeKind};

/// How a grid is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notation {
    /// How the marks map to cells, which decides how the rows are lined up.
    pub shape: ShapeKind,
    /// Whether the marks are separated by spaces or commas, and so may have several characters.
    pub is_spaced: bool,
    /// Whether `#` begins a comment.
    pub has_comments: bool,
}

/// The text of a grid, whose rows are separated by line ends or slashes.
pub struct GridText<'a> {
    text: &'a str,
    notation: Notation,
    /// Where each mark is in the text, row by row.
    ranges: Vec<Vec<Range<usize>>>,
}

impl<'a> GridText<'a> {
    /// Finds the marks in `text`.
    pub fn new(text: &'a str, notation: Notation) -> Self {
        let mut ranges = Vec::new();
        let mut line_start = 0;
        for line in text.split_inclusive('\n') {
            let mut row_start = line_start;
            for row in notation.without_comment(line).split('/') {
                ranges.push(notation.find_marks(row, row_start));
                row_start += row.len() + 1;
            }
            line_start += line.len();
        }
        ranges.retain(|row| !row.is_empty());
        if notation.shape == ShapeKind::List {
            ranges = vec![ranges.concat()];
        }
        Self {
            text,
            notation,
            ranges,
        }
    }

    /// Returns the marks, row by row.
    pub fn rows(&self) -> Vec<Vec<Mark>> {
        let mark_at = |range: &Range<usize>| Mark::from(&self.text[range.clone()]);
        let rows = self.ranges.iter();
        rows.map(|row| row.iter().map(mark_at).collect()).collect()
    }

    /// Returns the text with `rows` in place of its own. What comes before the first row and after
    /// the last stays as it is, and so does all the spacing if the rows have the same lengths.
    pub fn with_rows(&self, rows: &[&[Mark]]) -> String {
        if self.fits_in_place(rows) {
            return self.overwritten(rows);
        }
        let Some(marks) = self.range_of_marks() else {
            return self.notation.on_one_line(rows);
        };
        let before = &self.text[..marks.start];
        let old_grid = &self.text[marks.clone()];
        let after = &self.text[marks.end..];
        let unindented = before.trim_end_matches([' ', '\t']);
        if !unindented.ends_with('\n') && !old_grid.contains('\n') {
            return format!("{before}{}{after}", self.notation.on_one_line(rows));
        }

        let indentation = self.indentation(marks.end);
        let lines = self.with_comments_of(old_grid, self.notation.lines(rows));
        let grid = lines.join(&format!("\n{indentation}"));
        if unindented.ends_with('\n') {
            format!("{unindented}{indentation}{grid}{after}")
        } else {
            format!("{before}{grid}{after}")
        }
    }

    /// Returns the range from the first mark to the last, or `None` if there is no mark.
    fn range_of_marks(&self) -> Option<Range<usize>> {
        let first = self.ranges.first()?.first()?;
        let last = self.ranges.last()?.last()?;
        Some(first.start..last.end)
    }

    fn fits_in_place(&self, rows: &[&[Mark]]) -> bool {
        let old_lengths = self.ranges.iter().map(Vec::len);
        if !old_lengths.eq(rows.iter().map(|row| row.len())) {
            return false;
        }
        // Marks of another width would spoil the columns, or run into their neighbours.
        let new_marks = rows.iter().copied().flatten();
        let mut pairs = self.ranges.iter().flatten().zip(new_marks);
        !self.notation.is_spaced || pairs.all(|(old, new)| old.len() == new.len())
    }

    fn overwritten(&self, rows: &[&[Mark]]) -> String {
        let mut text = String::new();
        let mut copied_to = 0;
        for (range, mark) in self
            .ranges
            .iter()
            .flatten()
            .zip(rows.iter().copied().flatten())
        {
            text += &self.text[copied_to..range.start];
            text += mark;
            copied_to = range.end;
        }
        text + &self.text[copied_to..]
    }

    /// Returns the least indentation of the lines that begin with a row, up to the offset `end`.
    fn indentation(&self, end: usize) -> &str {
        let lines = self.text[..end].lines().skip(1);
        let indentations = lines
            .filter(|line| !line.trim().is_empty())
            .map(|line| &line[..line.len() - line.trim_start().len()]);
        indentations
            .min_by_key(|indentation| indentation.len())
            .unwrap_or_default()
    }

    /// Gives each line the comment that the same line of `old_grid` has. The comments of lines that
    /// are gone go to the last one.
    fn with_comments_of(&self, old_grid: &str, mut lines: Vec<String>) -> Vec<String> {
        let last = lines.len() - 1;
        for (index, old_line) in old_grid.lines().filter(|line| !line.is_empty()).enumerate() {
            let comment = &old_line[self.notation.without_comment(old_line).len()..];
            if !comment.is_empty() {
                lines[index.min(last)] += &format!(" {comment}");
            }
        }
        lines
    }
}

impl Notation {
    /// Writes rows one after another, separated by slashes.
    pub fn on_one_line(self, rows: &[&[Mark]]) -> String {
        let separator = if self.is_spaced { " " } else { "" };
        let rows: Vec<String> = rows.iter().map(|row| row.join(separator)).collect();
        rows.join("/")
    }

    /// Writes each row as a line, so that the marks stand as their cells do.
    pub fn lines(self, rows: &[&[Mark]]) -> Vec<String> {
        let is_staggered = self.shape == ShapeKind::Staggered;
        let separator = if self.is_spaced || is_staggered {
            " "
        } else {
            ""
        };
        let longest_row = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let widths = rows
            .iter()
            .copied()
            .flatten()
            .map(|mark| mark.chars().count());
        let width = widths.max().unwrap_or(0);

        let mut lines = Vec::new();
        for row in rows {
            let margin = " ".repeat(longest_row - row.len());
            let marks: Vec<String> = row.iter().map(|mark| format!("{mark:>width$}")).collect();
            lines.push(margin + &marks.join(separator));
        }
        lines
    }

    fn without_comment(self, line: &str) -> &str {
        match line.find('#') {
            Some(comment_start) if self.has_comments => &line[..comment_start],
            _ => line,
        }
    }

    /// Returns the range of each mark of a row that begins at the offset `row_start`.
    fn find_marks(self, row: &str, row_start: usize) -> Vec<Range<usize>> {
        let is_separator =
            |character: char| character.is_whitespace() || (self.is_spaced && character == ',');
        // Where marks may be spaced, a row without spaces still has one in each character.
        let has_words = self.is_spaced && row.trim().contains(is_separator);
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (offset, character) in row.char_indices() {
            if is_separator(character) {
                continue;
            }
            let start = row_start + offset;
            let end = start + character.len_utf8();
            match ranges.last_mut() {
                Some(word) if has_words && word.end == start => word.end = end,
                _ => ranges.push(start..end),
            }
        }
        ranges
    }
}
