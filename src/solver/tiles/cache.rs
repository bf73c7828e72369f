//! The tables of the last few goals, shared by the whole process.

use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use super::cancel::GoOn;
use super::grid::Grid;
use super::patterns::Patterns;

const KEPT: usize = 4;

/// The most recently used is last.
static SHELVES: Mutex<Vec<Arc<Shelf>>> = Mutex::new(Vec::new());

struct Shelf {
    grid: Grid,
    hole: usize,
    /// Locked by whoever is building. A builder that stops leaves it empty, and the next to ask takes over.
    patterns: Mutex<Option<Arc<Patterns>>>,
}

pub fn patterns(grid: Grid, hole: usize, go_on: GoOn) -> Option<Arc<Patterns>> {
    let shelf = shelf(grid, hole);
    // Blocking on the lock would leave the caller unable to stop during someone else's build.
    let mut patterns = loop {
        match shelf.patterns.try_lock() {
            Ok(patterns) => break patterns,
            Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
            Err(TryLockError::WouldBlock) if go_on(0) => {
                std::thread::sleep(Duration::from_millis(1))
            }
            Err(TryLockError::WouldBlock) => return None,
        }
    };
    if patterns.is_none() {
        *patterns = Patterns::build(grid, hole, go_on).map(Arc::new);
    }
    patterns.clone()
}

fn shelf(grid: Grid, hole: usize) -> Arc<Shelf> {
    let mut shelves = SHELVES.lock().unwrap_or_else(PoisonError::into_inner);
    let shelf = match shelves
        .iter()
        .position(|shelf| shelf.grid == grid && shelf.hole == hole)
    {
        Some(index) => shelves.remove(index),
        None => Arc::new(Shelf {
            grid,
            hole,
            patterns: Mutex::new(None),
        }),
    };
    if shelves.len() == KEPT {
        shelves.remove(0);
    }
    shelves.push(Arc::clone(&shelf));
    shelf
}
