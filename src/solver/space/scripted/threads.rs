//! Gives each thread of a search its own Lua state and its own copy of the cached rules.

use std::sync::{Mutex, MutexGuard, OnceLock};

use super::cached_rules::CachedRules;
use super::context::SearchContext;
use crate::lock::lock;
use crate::puzzle::Fork;

/// The cached rules of each thread of one search.
pub struct RulesByThread<'a> {
    /// The cached rules of the first thread, which call the hooks of the puzzle itself.
    first: Mutex<CachedRules<'a>>,
    /// The cached rules of each other thread. They are made when first needed, which in a small
    /// search is never. `None` means that the puzzle could not be loaded again.
    others: Vec<OnceLock<Option<Mutex<CachedRules<'a>>>>>,
    fork: Option<&'a Fork>,
}

impl<'a> RulesByThread<'a> {
    /// Prepares for as many threads as the limits of the search allow.
    pub fn new(context: &'a SearchContext<'a>) -> Self {
        let threads = context.tracker.limits.threads;
        Self {
            first: Mutex::new(CachedRules::new(context)),
            others: (1..threads).map(|_| OnceLock::new()).collect(),
            fork: context.puzzle.fork.as_ref(),
        }
    }

    /// The rules of the first thread, which are also those of every search that has only one.
    #[inline]
    pub fn lock_first(&self) -> MutexGuard<'_, CachedRules<'a>> {
        lock(&self.first)
    }

    /// The rules of the thread with this index. A thread that cannot have its own shares the
    /// first's.
    #[inline]
    pub fn lock(&self, thread: usize) -> MutexGuard<'_, CachedRules<'a>> {
        let own = thread.checked_sub(1).and_then(|index| {
            let rules = self.others[index].get_or_init(|| self.copy_first());
            rules.as_ref()
        });
        lock(own.unwrap_or(&self.first))
    }

    fn copy_first(&self) -> Option<Mutex<CachedRules<'a>>> {
        let puzzle = self.fork?().ok()?;
        Some(Mutex::new(self.lock_first().copy_for(puzzle)))
    }
}
