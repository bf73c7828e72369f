//! Numbers the sets of cells that pieces cover, so that a key needs only one number for a piece.

use std::sync::{Mutex, MutexGuard};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::board::{Board, Cell, Placement};
use crate::lock::lock;
use crate::solver::tracker::LimitTracker;

/// About how many bytes one thread's copy of a placement takes besides its cells, with spare
/// capacity.
const PLACEMENT_BYTES: usize = 96;

/// The number of a placement in a [`PlacementTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlacementId(u32);

impl PlacementId {
    /// The placement that has no cells.
    pub const OFF_BOARD: Self = Self(0);

    /// Wraps an index, which must fit in 32 bits.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The cell of a placement that has just one, on a board of `cell_count` cells.
    #[inline]
    pub fn single_cell(self, cell_count: usize) -> Option<Cell> {
        let index = self.index().checked_sub(1)?;
        (index < cell_count).then(|| Cell::new(index))
    }

    /// The id as a plain number, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

type PlacementSet = IndexSet<Placement, FxBuildHasher>;

/// Every placement that a search has met. All of its threads share it.
///
/// The empty placement comes first, and then each single cell. The others follow as they are met,
/// because a hook may put a piece on any cells at all.
pub struct PlacementTable<'a> {
    placements: Mutex<PlacementSet>,
    tracker: &'a LimitTracker<'a>,
}

impl<'a> PlacementTable<'a> {
    /// Makes a table of the placements of no cell and of one cell.
    pub fn new(board: &Board, tracker: &'a LimitTracker<'a>) -> Self {
        let mut placements = PlacementSet::default();
        placements.insert(Placement::new());
        placements.extend(board.cells().map(|cell| Placement::from_slice(&[cell])));
        Self {
            placements: Mutex::new(placements),
            tracker,
        }
    }

    /// The id of the placement `cells`. If it is new and there is no memory for it, the search is
    /// stopped.
    pub fn id_of(&self, cells: &Placement) -> PlacementId {
        let mut placements = self.lock();
        if let Some(index) = placements.get_index_of(cells) {
            return PlacementId::new(index);
        }
        let copies = 1 + self.tracker.limits.threads;
        let bytes = PLACEMENT_BYTES + cells.len() * size_of::<Cell>();
        self.tracker.reserve_memory_or_stop(copies * bytes);
        placements.insert(cells.clone());
        PlacementId::new(placements.len() - 1)
    }

    /// How many placements there are so far.
    pub fn len(&self) -> usize {
        self.lock().len()
    }

    /// The cells of the placement `id`.
    pub fn cells_of(&self, id: PlacementId) -> Placement {
        self.lock()[id.index()].clone()
    }

    /// Adds the placements that `copy` lacks to its end. A thread can read its copy with no lock.
    pub fn update_copy(&self, copy: &mut Vec<Placement>) {
        let placements = self.lock();
        copy.extend(placements[copy.len()..].iter().cloned());
    }

    fn lock(&self) -> MutexGuard<'_, PlacementSet> {
        lock(&self.placements)
    }
}
