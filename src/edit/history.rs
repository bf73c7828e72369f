//! The versions of a layout that undo and redo go through.

use super::Sketch;

/// How many changes can be undone.
const MAX_UNDO_STEPS: usize = 500;

/// A sketch with its earlier versions, and with the later ones that have been undone.
pub struct SketchHistory {
    /// Never empty.
    versions: Vec<Sketch>,
    current: usize,
}

impl SketchHistory {
    /// A history that has only `first`.
    pub fn new(first: Sketch) -> Self {
        Self {
            versions: vec![first],
            current: 0,
        }
    }

    /// The present version.
    pub fn current(&self) -> &Sketch {
        &self.versions[self.current]
    }

    /// Makes `sketch` the present version, and forgets those that could be redone. Returns `false`,
    /// and changes nothing, if it equals the present version.
    pub fn push(&mut self, sketch: Sketch) -> bool {
        if sketch == *self.current() {
            return false;
        }
        self.versions.truncate(self.current + 1);
        if self.versions.len() > MAX_UNDO_STEPS {
            self.versions.remove(0);
        }
        self.current = self.versions.len();
        self.versions.push(sketch);
        true
    }

    /// Whether there is an earlier version.
    pub fn can_undo(&self) -> bool {
        self.current > 0
    }

    /// Whether there is a version that has been undone.
    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.versions.len()
    }

    /// Goes back to the earlier version, if there is one.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.current -= 1;
        }
    }

    /// Goes on to the version that was last undone, if there is one.
    pub fn redo(&mut self) {
        if self.can_redo() {
            self.current += 1;
        }
    }
}
