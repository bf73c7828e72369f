//! Storage warnings that are waiting to be shown to the player.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use crate::lock::lock;

/// A queue of warnings for the player. Its clones share the queue, and any thread may add to it.
#[derive(Clone, Default)]
pub struct Warnings {
    queue: Arc<Mutex<Vec<String>>>,
    /// Every warning that has been given to [`Warnings::add_once`].
    given_once: Arc<Mutex<BTreeSet<String>>>,
}

impl Warnings {
    /// Adds a warning to the queue.
    pub fn add(&self, warning: String) {
        lock(&self.queue).push(warning);
    }

    /// Adds a warning to the queue, unless this method has been given the same one before.
    pub fn add_once(&self, warning: String) {
        let is_new = lock(&self.given_once).insert(warning.clone());
        if is_new {
            self.add(warning);
        }
    }

    /// Empties the queue and returns its warnings, oldest first.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.queue))
    }
}
