//! Finds where a puzzle's layout is written out in the text of its file.

use std::ops::Range;

use super::sketch::{ANYTHING, Sketch, WALL, is_mark};
use crate::script::{FieldLine, Locator, Source};
use crate::store::decoding::{BYTE_ORDER_MARK, DOS_END_OF_FILE};

/// Where the `finish` or the `slots` of a layout is in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldPlace {
    /// The field is written out in this range of bytes.
    Written(Range<usize>),
    /// The script has no such field, and it can be added at this offset, just after `start`.
    Absent(usize),
    /// The field cannot be edited, because it is computed or the format has no such thing.
    Fixed,
}

/// The text of a puzzle's file, and where its layout is in that text.
///
/// The range of a grid runs from its first mark to its last.
#[derive(Clone, Debug)]
pub struct LayoutText {
    /// The file's text, with its own line ends and any byte-order mark.
    pub text: String,
    /// The range of bytes that the start grid takes up.
    pub start: Range<usize>,
    /// Where the finish grid is.
    pub finish: FieldPlace,
    /// Where the table of slots is, including its braces.
    pub slots: FieldPlace,
    /// The range of the `true` in `proven = true`, if the script has that.
    pub proven: Option<Range<usize>>,
}

impl LayoutText {
    /// Finds the layout in a Lua script. `pack_number` picks a puzzle of a pack, counted from 1.
    /// Returns `None` unless the start is written out as a string.
    pub fn in_script(text: String, pack_number: Option<usize>) -> Option<Self> {
        let mut locator = Locator::new(&Source {
            name: String::new(),
            text: plain_with_same_offsets(&text),
        });
        if let Some(number) = pack_number {
            locator = locator.for_pack_entry(number);
        }

        let start_span = locator.span("start")?;
        if !start_span.is_literal {
            return None;
        }
        let after_start = start_span.bytes.end;
        let start = trim_to_marks(&text, start_span.bytes)?;
        let finish = match place_in_script(&locator, "finish", after_start) {
            FieldPlace::Written(literal) => match trim_to_marks(&text, literal) {
                Some(grid) => FieldPlace::Written(grid),
                None => FieldPlace::Fixed,
            },
            other => other,
        };
        let slots = place_in_script(&locator, "slots", after_start);
        let proven = locator.span("proven").map(|span| span.bytes);
        let proven = proven.filter(|range| text.get(range.clone()) == Some("true"));
        Some(Self {
            text,
            start,
            finish,
            slots,
            proven,
        })
    }

    /// Finds the layout in a file of another format, whose grids have `rows` lines each.
    /// `field_lines` gives the line on which each field begins, counted from 1. Returns `None`
    /// unless both grids are there.
    pub fn in_lines(text: String, field_lines: &[FieldLine], rows: usize) -> Option<Self> {
        let plain = blank_out_comments(&plain_with_same_offsets(&text));
        let start = grid_in_lines(&plain, line_of("start", field_lines)?, rows)?;
        let finish = grid_in_lines(&plain, line_of("finish", field_lines)?, rows)?;
        Some(Self {
            text,
            start,
            finish: FieldPlace::Written(finish),
            slots: FieldPlace::Fixed,
            proven: None,
        })
    }

    /// Checks that the text spells out `loaded`, the sketch of the puzzle that it loads as.
    ///
    /// Returns that sketch with its finish exactly as it is written, which may repeat the walls.
    /// Returns `None` if the script arrives at its layout in some other way.
    pub fn as_written(&self, loaded: Sketch) -> Option<Sketch> {
        let finish = match &self.finish {
            FieldPlace::Written(grid) => self.marks_in(grid),
            FieldPlace::Absent(_) => vec![ANYTHING; loaded.finish.len()],
            FieldPlace::Fixed => return None,
        };
        let finish_without_walls: Vec<char> = finish
            .iter()
            .map(|&mark| if mark == WALL { ANYTHING } else { mark })
            .collect();
        if self.marks_in(&self.start) != loaded.start || finish_without_walls != loaded.finish {
            return None;
        }
        Some(Sketch { finish, ..loaded })
    }

    /// Returns a sketch with the written start and no goal, for a script that may not load yet.
    /// Returns `None` if the start has no rows.
    pub fn start_only(&self) -> Option<Sketch> {
        let grid = &self.text[self.start.clone()];
        let start: Vec<char> = grid_rows(grid).flat_map(str::chars).collect();
        Some(Sketch {
            columns: grid_rows(grid).next()?.len(),
            finish: vec![ANYTHING; start.len()],
            start,
            slots: None,
        })
    }

    fn marks_in(&self, grid: &Range<usize>) -> Vec<char> {
        grid_rows(&self.text[grid.clone()])
            .flat_map(str::chars)
            .filter(|character| !character.is_whitespace())
            .collect()
    }
}

/// Splits the text of a grid into its rows, which are separated by line ends or slashes.
pub fn grid_rows(grid: &str) -> impl Iterator<Item = &str> {
    grid.split(['\n', '\r'])
        .flat_map(|line| split_comment(line).0.split('/'))
        .map(str::trim)
        .filter(|row| !row.is_empty())
}

/// Splits a line of a grid into its marks and its `#` comment, which is empty if it has none.
pub fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find('#').unwrap_or(line.len()))
}

/// Returns `plain` with spaces in place of its comments. Everything else stays at the same offset.
fn blank_out_comments(plain: &str) -> String {
    let mut lines = Vec::new();
    for line in plain.split('\n') {
        let (content, comment) = split_comment(line);
        lines.push(content.to_owned() + &" ".repeat(comment.len()));
    }
    lines.join("\n")
}

fn place_in_script(locator: &Locator, field: &str, after_start: usize) -> FieldPlace {
    let Some(span) = locator.span(field) else {
        return FieldPlace::Absent(after_start);
    };
    if span.is_literal {
        FieldPlace::Written(span.bytes)
    } else {
        FieldPlace::Fixed
    }
}

fn line_of(field: &str, field_lines: &[FieldLine]) -> Option<usize> {
    let found = field_lines.iter().find(|entry| entry.name == field)?;
    Some(found.line)
}

/// Returns the range of the grid that takes up `rows` lines of `plain`, from line `first_line`.
fn grid_in_lines(plain: &str, first_line: usize, rows: usize) -> Option<Range<usize>> {
    let begin = line_offset(plain, first_line)?;
    let end = line_offset(plain, first_line + rows).unwrap_or(plain.len());
    // The first row may share its line with the keyword, as in `start: AB_`.
    let keyword_length = plain[begin..end].find(':').unwrap_or(0);
    trim_to_marks(plain, begin + keyword_length..end)
}

/// Returns the offset at which a line of `plain` begins. Lines are counted from 1.
fn line_offset(plain: &str, line: usize) -> Option<usize> {
    if line == 1 {
        return Some(0);
    }
    let (previous_line_end, _) = plain.match_indices('\n').nth(line.checked_sub(2)?)?;
    Some(previous_line_end + 1)
}

/// Narrows `range` of `text` to run from its first mark to its last. Returns `None` if it has none.
fn trim_to_marks(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let part = text.get(range.clone())?;
    let first = range.start + part.find(is_mark)?;
    let last = range.start + part.rfind(is_mark)?;
    Some(first..last + 1)
}

/// Returns `text` with every line ending in `\n`, and with spaces in place of any byte-order mark
/// or Ctrl+Z. Every other character stays at the same offset.
fn plain_with_same_offsets(text: &str) -> String {
    text.replace("\r\n", " \n")
        .replace('\r', "\n")
        .replace(BYTE_ORDER_MARK, &" ".repeat(BYTE_ORDER_MARK.len_utf8()))
        .replace(DOS_END_OF_FILE, " ")
}
