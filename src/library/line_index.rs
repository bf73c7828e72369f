//! A text with a puzzle on each line, indexed so that one can be had without parsing the others.

use std::borrow::Cow;

use crate::store::decoding::{self, DOS_END_OF_FILE};

/// Returns whether a line of a pack holds no puzzle, because it is blank or begins with `#`.
pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

/// The text of a pack, with the position of each line that holds a puzzle.
///
/// A pack may be hundreds of megabytes long, so its text is never copied or scanned needlessly.
/// That is why it is held as bytes, with whatever line ends the file has.
pub struct LineIndex {
    utf8: Vec<u8>,
    starts: Vec<LineStart>,
    /// The number of the first line that was left out although it is neither blank nor a comment.
    pub first_skipped_line: Option<usize>,
}

/// Where one puzzle's line begins. The size limit for a pack lets both fields fit in 32 bits.
struct LineStart {
    offset: u32,
    number: u32,
}

/// The line of a pack that holds one puzzle.
pub struct PuzzleLine<'a> {
    /// The line's text, without the spaces around it.
    pub text: &'a str,
    /// The line's number in the file, counted from 1.
    pub number: usize,
}

impl LineIndex {
    /// Indexes the lines of `text`. Leading lines are left out for as long as `is_preamble`, which
    /// is given each one's index and text, returns true. Blank lines and comments are not counted.
    pub fn new(text: String, is_preamble: impl Fn(usize, &str) -> bool) -> Self {
        Self::from_utf8(text.into_bytes(), is_preamble)
    }

    /// Decodes the bytes of a file, and indexes its lines as [`LineIndex::new`] does.
    pub fn decode(mut bytes: Vec<u8>, is_preamble: impl Fn(usize, &str) -> bool) -> Self {
        match decoding::decode(&bytes) {
            Cow::Owned(text) => Self::new(text, is_preamble),
            Cow::Borrowed(text) => {
                // The file is UTF-8 already, so its buffer will do, less any byte-order mark.
                let mark_length = bytes.len() - text.len();
                bytes.drain(..mark_length);
                Self::from_utf8(bytes, is_preamble)
            }
        }
    }

    fn from_utf8(mut utf8: Vec<u8>, is_preamble: impl Fn(usize, &str) -> bool) -> Self {
        while utf8.last() == Some(&(DOS_END_OF_FILE as u8)) {
            utf8.pop();
        }
        let starts = find_puzzle_lines(&utf8);
        let mut index = Self {
            utf8,
            starts,
            first_skipped_line: None,
        };
        let mut skipped_count = 0;
        while let Some(line) = index.get(skipped_count)
            && is_preamble(skipped_count, line.text)
        {
            skipped_count += 1;
        }
        if skipped_count > 0 {
            index.first_skipped_line = Some(index.starts[0].number as usize);
            index.starts.drain(..skipped_count);
        }
        index
    }

    /// Returns the number of puzzles in the pack.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// Returns the line of the puzzle at `index`, counted from 0, or `None` if there is none.
    pub fn get(&self, index: usize) -> Option<PuzzleLine<'_>> {
        let start = self.starts.get(index)?;
        Some(PuzzleLine {
            text: first_line(&self.utf8[start.offset as usize..]).trim(),
            number: start.number as usize,
        })
    }
}

/// Finds the lines that are neither blank nor comments. A line may end in LF, CRLF or CR.
fn find_puzzle_lines(utf8: &[u8]) -> Vec<LineStart> {
    let mut starts = Vec::new();
    if begins_with_puzzle(utf8) {
        starts.push(LineStart {
            offset: 0,
            number: 1,
        });
    }
    let mut number = 1;
    for line_end in memchr::memchr2_iter(b'\n', b'\r', utf8) {
        let offset = line_end + 1;
        if utf8.get(offset) == Some(&b'\n') && utf8[line_end] == b'\r' {
            // This is the CR of a CRLF, and the LF ends the line.
            continue;
        }
        number += 1;
        if begins_with_puzzle(&utf8[offset..]) {
            starts.push(LineStart {
                offset: offset as u32,
                number,
            });
        }
    }
    starts
}

#[inline]
fn begins_with_puzzle(utf8: &[u8]) -> bool {
    // The first test settles nearly every line, without looking for the line's end.
    utf8.first().is_some_and(u8::is_ascii_alphanumeric) || !is_blank_or_comment(first_line(utf8))
}

/// Returns the text before the first line end.
fn first_line(utf8: &[u8]) -> &str {
    let end = memchr::memchr2(b'\n', b'\r', utf8).unwrap_or(utf8.len());
    // A line of valid UTF-8 is valid too, so the default is never used.
    str::from_utf8(&utf8[..end]).unwrap_or_default()
}
