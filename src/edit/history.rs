//! The versions of a file that undo and redo go through.

use std::sync::Arc;

use super::layout::Layout;
use super::text::PuzzleText;

/// How many changes can be undone.
const MAX_UNDO_STEPS: usize = 500;

/// How many bytes of text the earlier versions may have in all. A large file has fewer of them.
const MAX_UNDO_BYTES: usize = 16 << 20;

/// The text of a file at one moment, and the level of it that is open.
#[derive(Clone)]
pub struct Version {
    /// The file's text.
    pub text: PuzzleText,
    /// The text that this one counts as made from. If the file has another, saving must merge.
    pub base: Arc<str>,
    /// The index of the level that is open.
    pub level: usize,
    /// That level's layout or, until it has been loaded, the layout that was open before.
    pub layout: Layout,
    /// Whether `layout` is that of the open level.
    pub is_layout_known: bool,
}

impl Version {
    /// Returns this version with another level open.
    pub fn at_level(self, level: usize) -> Self {
        Self {
            is_layout_known: self.is_layout_known && level == self.level,
            level,
            ..self
        }
    }

    /// Returns a version with another text, whose open level has yet to be loaded.
    pub fn with_text(&self, text: PuzzleText, level: usize) -> Self {
        Self {
            text,
            level,
            is_layout_known: false,
            ..self.clone()
        }
    }
}

/// One side of a change: the version that undoing or redoing it leads to.
struct Entry {
    version: Version,
    /// The level to open when the step to `version` is reversed. Undo and redo then both show the
    /// level that they change, whichever has been opened in between.
    level_on_return: usize,
}

/// The present version, with the earlier ones and with the later ones that have been undone.
pub struct History {
    /// The present version.
    pub current: Version,
    earlier: Vec<Entry>,
    later: Vec<Entry>,
}

impl History {
    /// A history that has only `first`.
    pub fn new(first: Version) -> Self {
        Self {
            current: first,
            earlier: Vec::new(),
            later: Vec::new(),
        }
    }

    /// Makes `version` the present one, and forgets those that could be redone.
    pub fn push(&mut self, version: Version) {
        let step_limit = (MAX_UNDO_BYTES / version.text.as_str().len().max(1)).min(MAX_UNDO_STEPS);
        let excess = (self.earlier.len() + 1).saturating_sub(step_limit.max(1));
        self.earlier.drain(..excess);
        self.later.clear();
        self.earlier.push(Entry {
            level_on_return: version.level,
            version: std::mem::replace(&mut self.current, version),
        });
    }

    /// Whether there is an earlier version.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether there is a version that has been undone.
    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// Goes back to the earlier version, if there is one, with the level open that was changed.
    pub fn undo(&mut self) {
        if let Some(entry) = self.earlier.pop() {
            let undone = self.go_to(entry);
            self.later.push(undone);
        }
    }

    /// Goes on to the version that was last undone, if there is one.
    pub fn redo(&mut self) {
        if let Some(entry) = self.later.pop() {
            let left = self.go_to(entry);
            self.earlier.push(left);
        }
    }

    /// Goes back to the earlier version, and forgets the present one.
    pub fn discard_current(&mut self) {
        self.undo();
        self.later.clear();
    }

    /// Gives the base `new` to each earlier or later version that has the base `old`.
    pub fn rebase(&mut self, old: &str, new: &Arc<str>) {
        for entry in self.earlier.iter_mut().chain(&mut self.later) {
            if *entry.version.base == *old {
                entry.version.base = new.clone();
            }
        }
    }

    /// Makes an entry's version the present one, and returns the entry that leads back.
    fn go_to(&mut self, entry: Entry) -> Entry {
        let left = std::mem::replace(&mut self.current, entry.version);
        let last_level = left.text.level_count() - 1;
        Entry {
            version: left.at_level(entry.level_on_return.min(last_level)),
            level_on_return: self.current.level,
        }
    }
}
