//! The head of a file: the start of its text, by which a format recognises it.

use std::path::Path;

use super::line_index::is_blank_or_comment;
use super::snapshot::{LARGEST_SCRIPT, read_start};
use crate::store::decoding::{SAMPLE_BYTES, decode, normalise_line_ends};

/// The most characters that a head has.
const HEAD_CHARS: usize = 4096;

/// The most bytes that one character of a head takes up in a file. CRLF in UTF-16 takes four.
const MAX_BYTES_PER_CHAR: usize = 4;

/// How much of a file is decoded to get its head. This covers the head and every byte that decides
/// its encoding, so the head reads just as it does when the whole file is decoded.
const READ_BYTES: u64 = (HEAD_CHARS * MAX_BYTES_PER_CHAR + SAMPLE_BYTES) as u64;

/// What a format is shown of a file, to say whether it can read it.
pub struct FileHead {
    /// The file's name, without its folder. It is empty for a typed board.
    pub file_name: String,
    /// The start of the file's text, in which every line ends in `\n`.
    pub text: String,
}

impl FileHead {
    /// Reads the head of the file at `path`. If comments would fill all of it, the head is the text
    /// that follows them instead. No more than the first 1 MiB of the file is ever read.
    pub fn read(path: &Path) -> Self {
        let start = read_text(path, READ_BYTES);
        let mut text = cut_to_head(&start).to_owned();
        let file_goes_on = text.len() < start.len();
        if file_goes_on && has_only_comments(&text) {
            let longer_start = read_text(path, LARGEST_SCRIPT);
            text = cut_to_head(skip_comments(&longer_start)).to_owned();
        }
        let file_name = path.file_name().unwrap_or_default();
        Self {
            file_name: file_name.to_string_lossy().into_owned(),
            text,
        }
    }

    /// Returns the head's text without its last line, which may be cut off.
    pub fn whole_lines(&self) -> &str {
        let end = self.text.rfind('\n').unwrap_or(0);
        &self.text[..end]
    }

    /// Returns the head of a board that was typed in place of a file's name.
    pub fn of_typed_board(board: &str) -> Self {
        Self {
            file_name: String::new(),
            text: cut_to_head(board).to_owned(),
        }
    }
}

fn read_text(path: &Path, byte_limit: u64) -> String {
    // Whatever stops a file from being read is reported when the file is opened as a puzzle.
    let bytes = read_start(path, byte_limit).unwrap_or_default();
    normalise_line_ends(&decode(&bytes))
}

fn cut_to_head(text: &str) -> &str {
    match text.char_indices().nth(HEAD_CHARS) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// Returns whether every line of `head` but the last, which may be cut off, is blank or a comment.
fn has_only_comments(head: &str) -> bool {
    head.lines().rev().skip(1).all(is_blank_or_comment)
}

/// Returns `text` from its first line that is neither blank nor a comment.
fn skip_comments(text: &str) -> &str {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if !is_blank_or_comment(line) {
            break;
        }
        start += line.len();
    }
    &text[start..]
}
