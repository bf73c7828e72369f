//! Divides the text of another program's file, or a typed one, into the puzzles that it holds.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::dependencies::FileDeps;
use super::head::FileHead;
use super::line_index::{LineIndex, is_blank_or_comment};
use super::roots::Library;
use super::snapshot::{LARGEST_SCRIPT, Stamp};
use super::source::Contents;
use crate::puzzle::{CancelToken, Location};
use crate::script::{Diagnostics, Format, Params};

/// The size limit for a file with one puzzle on each line, in bytes.
const LARGEST_PACK: u64 = 256 << 20;

/// A larger file that begins with one puzzle on each line is indexed by its lines, which is far
/// quicker than to have its format look at each of them.
const LARGEST_SEARCHED_LINE_PACK: u64 = 256 << 10;

/// A row of column headings in a pack has fewer bytes than this.
const HEADING_LENGTH_LIMIT: usize = 200;

/// A text file that is about to be opened.
pub struct TextFile<'a> {
    /// Where the file is.
    pub path: &'a Path,
    /// The file's size and time.
    pub stamp: Stamp,
    /// The player's choices for its puzzles' params.
    pub params: &'a Params,
    /// The record of the files that the result depends on.
    pub deps: &'a FileDeps,
}

impl Library {
    /// Opens a text file with the format that recognises it.
    pub(super) fn open_text_file(&self, file: &TextFile) -> Result<Contents, Diagnostics> {
        let location = Location::whole_file(file.path.display().to_string());
        // Reading a small file through `deps` lets an error quote it, and the editor override it.
        let mut text = None;
        if file.stamp.size <= LARGEST_SCRIPT {
            text = file.deps.read(file.path)?.map(|source| source.text);
        }
        let head = FileHead::read(file.path);
        let formats = self.load_formats(file.params, file.deps);
        let whole_text = text.as_deref().unwrap_or_default();
        let format = formats.into_format_for(&head, whole_text, |readable| {
            let message = if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
                "this file is empty".to_owned()
            } else {
                format!("Slidebox cannot read this file. It reads {readable}")
            };
            location.diagnostic(message)
        })?;

        if format.by_line && !format.can_find_puzzles() {
            let is_heading =
                |index, line: &str| index == 0 && is_column_headings(&format, &head, line);
            let lines = self.index_lines(file, text, is_heading)?;
            return Ok(Contents::Lines(format, lines));
        }
        if format.by_line
            && file.stamp.size > LARGEST_SEARCHED_LINE_PACK
            && let Some(preamble_length) = preamble_of_line_pack(&format, &head, &location)
        {
            let lines = self.index_lines(file, text, |index, _| index < preamble_length)?;
            return Ok(Contents::Lines(format, lines));
        }
        match text {
            Some(text) => self.divide_text(format, text, &location, file.params, file.deps),
            None if format.can_find_puzzles() => {
                let message = "it is past the limit of 1 MiB for puzzles of several lines";
                Err(location.diagnostic(message).into())
            }
            None => {
                let message = "it is past the limit of 1 MiB for one puzzle";
                Err(location.diagnostic(message).into())
            }
        }
    }

    /// Has `format` find the puzzles in `text`. If it cannot do that, the text is one puzzle.
    pub(super) fn divide_text(
        &self,
        format: Format,
        text: String,
        location: &Location,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Contents, Diagnostics> {
        if !format.can_find_puzzles() {
            return Ok(Contents::WholeText(format, text));
        }
        let key = (&text, &location.file, params, deps.sources());
        let find = || format.find_puzzles(&text, location);
        let found = self.last_found_puzzles.get_or_read(key, find)?;
        Ok(Contents::Found(format, found))
    }

    /// Indexes the lines of a pack. `text` is `None` if the file is too large to have been read.
    fn index_lines(
        &self,
        file: &TextFile,
        text: Option<String>,
        is_preamble: impl Fn(usize, &str) -> bool,
    ) -> Result<Arc<LineIndex>, Diagnostics> {
        if let Some(text) = text {
            return Ok(Arc::new(LineIndex::new(text, is_preamble)));
        }
        let location = Location::whole_file(file.path.display().to_string());
        if file.stamp.size > LARGEST_PACK {
            let message = "it is past the limit of 256 MiB for a pack";
            return Err(location.diagnostic(message).into());
        }
        let read = || -> Result<LineIndex, Diagnostics> {
            let bytes = fs::read(file.path)
                .map_err(|cause| location.diagnostic(format!("cannot be read: {cause}")))?;
            let index = LineIndex::decode(bytes, is_preamble);
            // `is_preamble` may run a script, which gives no answer once the work is cancelled.
            if CancelToken::is_current_cancelled() {
                return Err(location.diagnostic("cancelled").into());
            }
            Ok(index)
        };
        self.last_line_index
            .get_or_read((file.path, file.stamp), read)
    }
}

/// Returns whether the first line of a pack is a row of headings, such as `moves,board,size`.
fn is_column_headings(format: &Format, head: &FileHead, line: &str) -> bool {
    !line.contains(char::is_numeric)
        && line.len() < HEADING_LENGTH_LIMIT
        && format.recognises(&head.file_name, line) == Ok(false)
}

/// Returns how many lines, other than blank ones and comments, come before the first puzzle of a
/// file. Returns `None` unless every puzzle in its head takes up one line.
fn preamble_of_line_pack(format: &Format, head: &FileHead, location: &Location) -> Option<usize> {
    let sample = head.whole_lines();
    let puzzles = format.find_puzzles(sample, location).ok()?.puzzles;
    if puzzles.iter().any(|puzzle| puzzle.text.contains('\n')) {
        return None;
    }
    let lines_before = sample.lines().take(puzzles.first()?.line - 1);
    Some(
        lines_before
            .filter(|line| !is_blank_or_comment(line))
            .count(),
    )
}
