//! A cache of the pattern databases of the last few goals, shared by the whole process.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::cancel::{ShouldContinue, Stopped};
use super::grid::Grid;
use super::patterns::PatternSet;
use crate::lock::lock;

/// How many goals the cache holds.
const CAPACITY: usize = 4;

/// How long a thread sleeps between looks at an entry that another thread is building.
const WAIT_INTERVAL: Duration = Duration::from_millis(1);

/// The cache's entries. The most recently used one is last.
static ENTRIES: Mutex<Vec<Arc<CacheEntry>>> = Mutex::new(Vec::new());

struct CacheEntry {
    grid: Grid,
    hole_goal: usize,
    /// The thread that builds the databases holds this lock. If it is stopped, it leaves `None`,
    /// and the next thread that needs them starts again.
    patterns: Mutex<Option<Arc<PatternSet>>>,
}

/// Returns the pattern databases for a goal. If they are not in the cache, this builds them, or
/// waits for the thread that is doing so.
pub fn get_or_build(
    grid: Grid,
    hole_goal: usize,
    should_continue: ShouldContinue,
) -> Result<Arc<PatternSet>, Stopped> {
    let entry = entry_for(grid, hole_goal);
    let mut cached = lock_unless_stopped(&entry.patterns, should_continue)?;
    if let Some(patterns) = &*cached {
        return Ok(Arc::clone(patterns));
    }
    let patterns = Arc::new(PatternSet::build(grid, hole_goal, should_continue)?);
    *cached = Some(Arc::clone(&patterns));
    Ok(patterns)
}

/// Waits for a lock by polling. A blocked thread could not stop during another thread's build.
fn lock_unless_stopped<'a, T>(
    mutex: &'a Mutex<T>,
    should_continue: ShouldContinue,
) -> Result<MutexGuard<'a, T>, Stopped> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => {}
        }
        if !should_continue(0) {
            return Err(Stopped);
        }
        std::thread::sleep(WAIT_INTERVAL);
    }
}

/// Finds or adds the entry for a goal, and marks it as the most recently used.
fn entry_for(grid: Grid, hole_goal: usize) -> Arc<CacheEntry> {
    let mut entries = lock(&ENTRIES);
    let index = entries
        .iter()
        .position(|entry| entry.grid == grid && entry.hole_goal == hole_goal);
    let entry = match index {
        Some(index) => entries.remove(index),
        None => Arc::new(CacheEntry {
            grid,
            hole_goal,
            patterns: Mutex::new(None),
        }),
    };
    if entries.len() == CAPACITY {
        entries.remove(0);
    }
    entries.push(Arc::clone(&entry));
    entry
}
