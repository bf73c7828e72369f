//! A pattern database: how many moves of its own one group of tiles needs to reach its goal cells,
//! from every occupancy and in every order.
//!
//! A move of the group changes that distance by exactly one. If the old distance is known, the twos
//! bit of the new one is enough to tell whether it went up or down. So the database stores only
//! that bit for each entry, and fits in the processor's cache.

use super::cancel::{CancelPoll, Stopped};
use super::cell_sets::{CellSet, OccupancyId, OccupancyIndex, Transition, set_of};
use super::grid::Grid;
use super::ranking::{Rank, RankSet, ReorderTable, SORTED, rank_of};

/// Visiting an occupancy takes about as long as filling this many entries.
const WORK_PER_OCCUPANCY: usize = 20;

/// The bit of each distance that the database stores.
const TWOS_BIT: u32 = 2;

/// Where the tiles of one group are, and how far that is from the goal.
#[derive(Clone, Copy, Default)]
pub struct GroupState {
    cells: CellSet,
    rank: Rank,
    /// The fewest moves of the group's own tiles that take them all to their goal cells.
    pub distance: u32,
}

/// The index of one entry of the database.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry {
    occupancy: OccupancyId,
    rank: Rank,
}

/// The distances of one group of tiles from the goal.
pub struct PatternDatabase {
    /// The tiles of the group, in ascending order.
    tiles: Vec<usize>,
    goal: Entry,
    occupancies: OccupancyIndex,
    reorders: ReorderTable,
    /// For each occupancy, the ranks whose distance has its twos bit set.
    twos_bits: Vec<RankSet>,
}

impl PatternDatabase {
    /// Builds the database for the group `tiles`, on a board whose hole must end on `hole_goal`.
    pub fn build(
        grid: Grid,
        hole_goal: usize,
        mut tiles: Vec<usize>,
        poll: &mut CancelPoll,
    ) -> Result<Self, Stopped> {
        tiles.sort_unstable();
        let occupancies = OccupancyIndex::new(grid, tiles.len(), poll)?;
        let goal = Entry {
            occupancy: occupancies.find(set_of(tiles.iter().copied()), hole_goal),
            rank: SORTED,
        };
        let mut database = Self {
            reorders: ReorderTable::new(tiles.len()),
            twos_bits: vec![RankSet::default(); occupancies.count()],
            tiles,
            goal,
            occupancies,
        };
        database.fill(poll)?;
        Ok(database)
    }

    /// About the most memory that `build` needs for a group of `group_size` tiles, in bytes.
    pub fn bytes_for(grid: Grid, group_size: usize) -> usize {
        // On average, a set of cells leaves fewer regions than this.
        const REGIONS_PER_CELL_SET: usize = 3;
        // These are the database's own set, and the three that `fill` works with.
        const SETS_PER_OCCUPANCY: usize = 4;
        let occupancies = binomial(grid.area(), group_size) * REGIONS_PER_CELL_SET;
        occupancies * SETS_PER_OCCUPANCY * size_of::<RankSet>()
    }

    /// The group's state after its tile on the cell `from` has slid to the cell `to`.
    #[inline]
    pub fn after_move(&self, state: GroupState, from: usize, to: usize) -> GroupState {
        let transition = self.occupancies.transition(state.cells, from, to);
        let entry = self.follow(state.rank, transition);
        let is_nearer = self.is_nearer(entry, state.distance);
        GroupState {
            cells: state.cells ^ (1 << from) ^ (1 << to),
            rank: entry.rank,
            // This is one less or one more, without a branch that could not be predicted.
            distance: state.distance + 1 - 2 * u32::from(is_nearer),
        }
    }

    /// The group's state on a solvable board, given the cell of each tile and of the hole.
    pub fn state_of(&self, grid: Grid, cells_by_tile: &[usize], hole: usize) -> GroupState {
        let mut in_reading_order = self.tiles.clone();
        in_reading_order.sort_by_key(|&tile| cells_by_tile[tile]);
        let cells = set_of(self.tiles.iter().map(|&tile| cells_by_tile[tile]));
        let entry = Entry {
            occupancy: self.occupancies.find(cells, hole),
            rank: rank_of(&in_reading_order),
        };
        // Each move changes the Manhattan distance by one, so that gives the distance's ones bit.
        let manhattan_distance: usize = self
            .tiles
            .iter()
            .map(|&tile| grid.distance(tile, cells_by_tile[tile]))
            .sum();
        let ones = manhattan_distance as u32 % 2;
        let twos = TWOS_BIT * u32::from(self.has_twos_bit(entry));
        GroupState {
            cells,
            rank: entry.rank,
            distance: self.count_moves_to_goal(entry, ones + twos),
        }
    }

    /// Finds the whole distance of `entry`, which is not stored, by walking to the goal.
    /// `low_bits` is that distance modulo 4.
    fn count_moves_to_goal(&self, mut entry: Entry, mut low_bits: u32) -> u32 {
        let mut moves = 0;
        while entry != self.goal {
            moves += 1;
            let Some(nearer) = self.nearer_neighbour(entry, low_bits) else {
                break;
            };
            entry = nearer;
            // Modulo 4, adding 3 subtracts 1.
            low_bits = (low_bits + 3) % 4;
        }
        moves
    }

    /// An entry that is one move from `entry`, and nearer to the goal.
    fn nearer_neighbour(&self, entry: Entry, low_bits: u32) -> Option<Entry> {
        let mut found = None;
        self.occupancies
            .for_each_transition(entry.occupancy, |transition| {
                let neighbour = self.follow(entry.rank, transition);
                if found.is_none() && self.is_nearer(neighbour, low_bits) {
                    found = Some(neighbour);
                }
            });
        found
    }

    /// The entry that `transition` leads to, when the tiles were in the order `rank`.
    #[inline]
    fn follow(&self, rank: Rank, transition: Transition) -> Entry {
        Entry {
            occupancy: transition.occupancy,
            rank: self.reorders.ranks_after(transition.reorder)[usize::from(rank)],
        }
    }

    /// Whether `entry`, which is one move from an entry at `distance`, is the nearer of the two.
    /// Only the two lowest bits of `distance` matter.
    #[inline]
    fn is_nearer(&self, entry: Entry, distance: u32) -> bool {
        let farther_has_twos_bit = (distance + 1) & TWOS_BIT != 0;
        self.has_twos_bit(entry) != farther_has_twos_bit
    }

    #[inline]
    fn has_twos_bit(&self, entry: Entry) -> bool {
        self.twos_bits[usize::from(entry.occupancy)].contains(entry.rank)
    }

    /// Fills the database breadth first from the goal, with all ranks of an occupancy at once.
    fn fill(&mut self, poll: &mut CancelPoll) -> Result<(), Stopped> {
        let count = self.occupancies.count();
        let mut seen = vec![RankSet::default(); count];
        let mut frontier = vec![RankSet::default(); count];
        let mut next_frontier = vec![RankSet::default(); count];
        let mut new_rank_list = Vec::new();
        frontier[usize::from(self.goal.occupancy)].insert(self.goal.rank);
        for distance in 0.. {
            let mut has_found_any = false;
            for occupancy in 0..count {
                let reached = std::mem::take(&mut frontier[occupancy]);
                let new_ranks = reached.without(&seen[occupancy]);
                if new_ranks.is_empty() {
                    poll.add_work(1)?;
                    continue;
                }
                has_found_any = true;
                seen[occupancy].insert_all(&new_ranks);
                if distance & TWOS_BIT != 0 {
                    self.twos_bits[occupancy].insert_all(&new_ranks);
                }
                new_ranks.list_into(&mut new_rank_list);
                let id = occupancy as OccupancyId;
                self.add_neighbours(id, &new_ranks, &new_rank_list, &mut next_frontier);
                poll.add_work(WORK_PER_OCCUPANCY + new_rank_list.len())?;
            }
            if !has_found_any {
                break;
            }
            std::mem::swap(&mut frontier, &mut next_frontier);
        }
        Ok(())
    }

    /// Adds to `frontier` every entry that is one move from `occupancy` with one of `ranks`.
    /// `rank_list` holds the same ranks as `ranks`.
    fn add_neighbours(
        &self,
        occupancy: OccupancyId,
        ranks: &RankSet,
        rank_list: &[Rank],
        frontier: &mut [RankSet],
    ) {
        self.occupancies
            .for_each_transition(occupancy, |transition| {
                let reached = &mut frontier[usize::from(transition.occupancy)];
                let reorder = transition.reorder;
                if reorder.from == reorder.to {
                    // The order stays the same, so 64 ranks are copied at a time.
                    reached.insert_all(ranks);
                    return;
                }
                let ranks_after = self.reorders.ranks_after(reorder);
                for &rank in rank_list {
                    reached.insert(ranks_after[usize::from(rank)]);
                }
            });
    }
}

/// The number of ways to choose `chosen` things from `total`.
fn binomial(total: usize, chosen: usize) -> usize {
    let mut ways = 1;
    for index in 0..chosen {
        ways = ways * (total - index) / (index + 1);
    }
    ways
}
