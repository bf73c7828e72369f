//! Numbers the ways in which a group of tiles can occupy the board.
//!
//! An *occupancy* is the set of cells that the group covers, together with the connected region of
//! other cells that the hole is in. It does not say which tile is which. Nor does it say where in
//! its region the hole is, because moves of the other tiles cost the group nothing.
//!
//! ```text
//! a # b b      These six tiles (#) leave three regions (a, b and c),
//! # b b b      so their cells have three occupancies.
//! b b # #
//! b # c #
//! ```

use super::board::MAX_PROVABLE_CELLS;
use super::cancel::{CancelPoll, Stopped};
use super::grid::Grid;
use super::ranking::Reorder;

/// A set of cells, with one bit for each.
pub type CellSet = u16;

/// The number of an occupancy. Six tiles can cover 8,008 sets of sixteen cells, and none of those
/// leaves more than six regions, so 16 bits are enough.
pub type OccupancyId = u16;

/// Finding the regions of one set of cells takes about as long as filling this many entries of a
/// pattern database.
const WORK_PER_CELL_SET: usize = 40;

/// What happens to a group when one of its tiles slides into the hole.
#[derive(Clone, Copy)]
pub struct Transition {
    /// The group's occupancy afterwards.
    pub occupancy: OccupancyId,
    /// How the tile's index in reading order changes.
    pub reorder: Reorder,
}

#[derive(Clone, Copy)]
struct Occupancy {
    group_cells: CellSet,
    hole_region: CellSet,
}

/// Every occupancy of a group of some size on one grid.
pub struct OccupancyIndex {
    all_cells: CellSet,
    /// For each cell, the cells beside it.
    neighbours: Vec<CellSet>,
    occupancies: Vec<Occupancy>,
    /// For each set of as many cells as the group has tiles, its row in `ids`.
    rows: Vec<u16>,
    /// For each row, the occupancy when the hole is on each cell.
    ids: Vec<[OccupancyId; MAX_PROVABLE_CELLS]>,
}

impl OccupancyIndex {
    /// Lists the occupancies of a group of `group_size` tiles.
    pub fn new(grid: Grid, group_size: usize, poll: &mut CancelPoll) -> Result<Self, Stopped> {
        let neighbours = (0..grid.area())
            .map(|cell| set_of(grid.neighbours(cell)))
            .collect();
        let mut index = Self {
            all_cells: set_of(0..grid.area()),
            neighbours,
            occupancies: Vec::new(),
            rows: vec![0; 1 << grid.area()],
            ids: Vec::new(),
        };
        for group_cells in 0..=index.all_cells {
            if group_cells.count_ones() as usize == group_size {
                poll.add_work(WORK_PER_CELL_SET)?;
                index.add_occupancies(group_cells);
            }
        }
        Ok(index)
    }

    /// How many occupancies there are.
    pub fn count(&self) -> usize {
        self.occupancies.len()
    }

    /// The occupancy in which the group covers `group_cells`, and the hole is on the cell `hole`.
    #[inline]
    pub fn find(&self, group_cells: CellSet, hole: usize) -> OccupancyId {
        let row = self.rows[usize::from(group_cells)];
        self.ids[usize::from(row)][hole]
    }

    /// What happens when the group covers `group_cells`, and its tile on `from` slides to `to`.
    #[inline]
    pub fn transition(&self, group_cells: CellSet, from: usize, to: usize) -> Transition {
        let other_tiles = group_cells ^ (1 << from);
        let tiles_before = |cell: usize| count_cells(other_tiles & ((1 << cell) - 1));
        Transition {
            occupancy: self.find(other_tiles | (1 << to), from),
            reorder: Reorder {
                from: tiles_before(from),
                to: tiles_before(to),
            },
        }
    }

    /// Calls `visit` with each way in which a tile of the group can slide into the hole's region.
    #[inline]
    pub fn for_each_transition(&self, id: OccupancyId, mut visit: impl FnMut(Transition)) {
        let occupancy = self.occupancies[usize::from(id)];
        for from in members(occupancy.group_cells) {
            for to in members(self.neighbours[from] & occupancy.hole_region) {
                visit(self.transition(occupancy.group_cells, from, to));
            }
        }
    }

    /// Adds one occupancy for each region that `group_cells` leave.
    fn add_occupancies(&mut self, group_cells: CellSet) {
        let mut ids = [0; MAX_PROVABLE_CELLS];
        let mut unassigned = self.all_cells & !group_cells;
        while let Some(first_cell) = members(unassigned).next() {
            let hole_region = self.connected_region(first_cell, unassigned);
            for cell in members(hole_region) {
                ids[cell] = self.occupancies.len() as OccupancyId;
            }
            self.occupancies.push(Occupancy {
                group_cells,
                hole_region,
            });
            unassigned &= !hole_region;
        }
        self.rows[usize::from(group_cells)] = self.ids.len() as u16;
        self.ids.push(ids);
    }

    /// The cells that can be reached from `start` without leaving `allowed`.
    fn connected_region(&self, start: usize, allowed: CellSet) -> CellSet {
        let mut region = 0;
        let mut frontier = 1 << start;
        while frontier != 0 {
            region |= frontier;
            let mut beside = 0;
            for cell in members(frontier) {
                beside |= self.neighbours[cell];
            }
            frontier = beside & allowed & !region;
        }
        region
    }
}

/// Makes the set of `cells`.
pub fn set_of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    let mut set = 0;
    for cell in cells {
        set |= 1 << cell;
    }
    set
}

/// The cells in `set`, in ascending order.
#[inline]
fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

/// Counts the cells in `set` with a table. This is on the search's hottest path, and a portable
/// build has no single instruction for `count_ones`.
#[inline]
fn count_cells(set: CellSet) -> u8 {
    const BITS_IN_BYTE: [u8; 256] = {
        let mut counts = [0; 256];
        let mut byte = 0;
        while byte < counts.len() {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    BITS_IN_BYTE[usize::from(set >> 8)] + BITS_IN_BYTE[usize::from(set & 0xff)]
}
