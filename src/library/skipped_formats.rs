//! Remembers the user's formats that have run past their limit, so that they do not use it up again
//! for every file.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::lock::lock;
use crate::puzzle::Diagnostic;
use crate::script::Source;

/// The error of each format that is skipped until its text changes. Clones share the record.
#[derive(Clone, Default)]
pub struct SkippedFormats(Arc<Mutex<HashMap<Source, Diagnostic>>>);

impl SkippedFormats {
    /// Records that a format has run past its limit. Returns whether that is new.
    pub fn insert(&self, format: &Source, error: &Diagnostic) -> bool {
        self.errors()
            .insert(format.clone(), error.clone())
            .is_none()
    }

    /// Returns the error with which a format ran past its limit, or `None` if it never has.
    pub fn error_of(&self, format: &Source) -> Option<Diagnostic> {
        self.errors().get(format).cloned()
    }

    fn errors(&self) -> MutexGuard<'_, HashMap<Source, Diagnostic>> {
        lock(&self.0)
    }
}
