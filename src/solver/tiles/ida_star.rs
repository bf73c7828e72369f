//! Iterative-deepening A*: depth-first searches with a growing limit on the number of moves. A
//! branch is cut off as soon as the pattern databases show that it needs more moves than are left.

use super::board::{MAX_PROVABLE_CELLS, TileBoard};
use super::cancel::{CancelPoll, ShouldContinue, Stopped};
use super::pattern_db::{GroupState, PatternDatabase};
use super::patterns::{MAX_GROUPS, PatternSet};

/// The most neighbours that a cell has.
const MAX_NEIGHBOURS: usize = 4;

/// Finds the cells that the hole moves to in a shortest solution. The board must be solvable, or
/// the search never ends by itself.
pub fn solve(
    board: &TileBoard,
    patterns: &PatternSet,
    should_continue: ShouldContinue,
) -> Result<Vec<u16>, Stopped> {
    let identity: Vec<usize> = (0..board.grid.area()).collect();
    let upright = Orientation::new(board, patterns, &identity);
    match board.grid.diagonal_reflection(board.hole_goal) {
        Some(images) => {
            let reflected = Orientation::new(board, patterns, &images);
            IdaStar::run(board, patterns, [upright, reflected], should_continue)
        }
        None => IdaStar::run(board, patterns, [upright], should_continue),
    }
}

/// The board as it is, or reflected in a diagonal. Both need the same number of moves, but the
/// databases give them different lower bounds, and the search can use the higher one.
struct Orientation {
    /// For each cell, the cell that it becomes in this orientation.
    images: [usize; MAX_PROVABLE_CELLS],
    /// For each tile, the group of the tile that it becomes in this orientation.
    group_of: [usize; MAX_PROVABLE_CELLS],
    /// The state of each group. Unused entries stay at distance 0.
    groups: [GroupState; MAX_GROUPS],
}

impl Orientation {
    fn new(board: &TileBoard, patterns: &PatternSet, images: &[usize]) -> Self {
        let mut orientation = Self {
            images: [0; MAX_PROVABLE_CELLS],
            group_of: [0; MAX_PROVABLE_CELLS],
            groups: Default::default(),
        };
        orientation.images[..images.len()].copy_from_slice(images);
        // A tile has the number of its goal cell, so `images` applies to tiles too.
        let mut cells_by_tile = vec![0; images.len()];
        for (tile, cell) in board.cells_by_tile().into_iter().enumerate() {
            orientation.group_of[tile] = patterns.group_of[images[tile]];
            cells_by_tile[images[tile]] = images[cell];
        }
        let hole = cells_by_tile[board.hole_goal];
        for (state, database) in orientation.groups.iter_mut().zip(&patterns.databases) {
            *state = database.state_of(board.grid, &cells_by_tile, hole);
        }
        orientation
    }

    #[inline]
    fn lower_bound(&self) -> u32 {
        self.groups.iter().map(|group| group.distance).sum()
    }
}

/// The tile on each cell, in four bits a cell. The hole's cell holds zeros.
#[derive(Clone, Copy)]
struct PackedTiles(u64);

impl PackedTiles {
    fn new(board: &TileBoard) -> Self {
        let mut bits = 0;
        for (cell, &tile) in board.tiles.iter().enumerate() {
            if usize::from(tile) != board.hole_goal {
                bits |= u64::from(tile) << (4 * cell);
            }
        }
        Self(bits)
    }

    #[inline]
    fn tile_on(self, cell: usize) -> usize {
        ((self.0 >> (4 * cell)) & 0xf) as usize
    }

    #[inline]
    fn after_move(self, from: usize, hole: usize) -> Self {
        let tile = self.tile_on(from) as u64;
        Self(self.0 ^ (tile << (4 * from)) ^ (tile << (4 * hole)))
    }
}

/// A move that has been looked up in the databases.
#[derive(Clone, Copy)]
struct Candidate<const ORIENTATIONS: usize> {
    /// The cell of the tile that slides into the hole.
    from: usize,
    /// The state of that tile's group after the move, in each orientation.
    states: [GroupState; ORIENTATIONS],
}

/// A running search. The number of orientations is a constant, so that loops over them unroll.
struct IdaStar<'a, const ORIENTATIONS: usize> {
    databases: &'a [PatternDatabase],
    neighbours: &'a [Vec<usize>],
    orientations: [Orientation; ORIENTATIONS],
    poll: CancelPoll<'a>,
    /// Once a solution is found, its moves are added here from the last to the first.
    reversed_path: Vec<u16>,
}

impl<const ORIENTATIONS: usize> IdaStar<'_, ORIENTATIONS> {
    fn run(
        board: &TileBoard,
        patterns: &PatternSet,
        orientations: [Orientation; ORIENTATIONS],
        should_continue: ShouldContinue,
    ) -> Result<Vec<u16>, Stopped> {
        let mut move_limit = 0;
        for orientation in &orientations {
            move_limit = orientation.lower_bound().max(move_limit);
        }
        let neighbours = board.grid.neighbour_lists();
        let mut search = IdaStar {
            databases: &patterns.databases,
            neighbours: &neighbours,
            orientations,
            poll: CancelPoll::for_search(should_continue),
            reversed_path: Vec::new(),
        };
        let tiles = PackedTiles::new(board);
        let hole = board.hole();
        // There is no previous move. The hole's own cell stands in, since it rules out no
        // neighbour.
        while !search.solves_within(tiles, hole, hole, move_limit)? {
            // The lower bounds and the lengths of solutions are either all even or all odd.
            move_limit += 2;
        }
        // This reports the positions since the last poll.
        search.poll.poll_now()?;
        let mut path = search.reversed_path;
        path.reverse();
        Ok(path)
    }

    /// Whether `tiles` can be solved in `moves_left` moves, without first moving the hole back to
    /// `previous_hole`. No orientation's lower bound may be above `moves_left`.
    fn solves_within(
        &mut self,
        tiles: PackedTiles,
        hole: usize,
        previous_hole: usize,
        moves_left: u32,
    ) -> Result<bool, Stopped> {
        if moves_left == 0 {
            // The lower bounds are 0, so every tile is on its goal cell.
            return Ok(true);
        }

        // All moves are looked up before any is followed, with no branch on the results, so that
        // the processor can wait for all of their cache misses at once. Each move is stored, and
        // its bound only decides whether the next one overwrites it.
        let unused = Candidate {
            from: 0,
            states: [GroupState::default(); ORIENTATIONS],
        };
        let mut candidates = [unused; MAX_NEIGHBOURS];
        let mut candidate_count = 0;
        for &from in &self.neighbours[hole] {
            if from != previous_hole {
                let (states, lower_bound) = self.look_up(tiles.tile_on(from), from, hole);
                candidates[candidate_count] = Candidate { from, states };
                candidate_count += usize::from(lower_bound < moves_left);
            }
        }
        self.poll.add_work(self.neighbours[hole].len() - 1)?;

        for &Candidate { from, states } in &candidates[..candidate_count] {
            let tile = tiles.tile_on(from);
            let states_before = self.replace_states(tile, states);
            if self.solves_within(tiles.after_move(from, hole), from, hole, moves_left - 1)? {
                self.reversed_path.push(from as u16);
                return Ok(true);
            }
            self.replace_states(tile, states_before);
        }
        Ok(false)
    }

    /// Looks up a move of `tile`. Returns the state of the tile's group afterwards in each
    /// orientation, and the highest of the orientations' lower bounds.
    #[inline]
    fn look_up(&self, tile: usize, from: usize, to: usize) -> ([GroupState; ORIENTATIONS], u32) {
        let mut states = [GroupState::default(); ORIENTATIONS];
        let mut highest_bound = 0;
        for (orientation, after) in self.orientations.iter().zip(&mut states) {
            let group = orientation.group_of[tile];
            let before = orientation.groups[group];
            let images = &orientation.images;
            *after = self.databases[group].after_move(before, images[from], images[to]);
            let lower_bound = orientation.lower_bound() - before.distance + after.distance;
            highest_bound = highest_bound.max(lower_bound);
        }
        (states, highest_bound)
    }

    /// Sets the state of the group of `tile` in each orientation, and returns the old states.
    #[inline]
    fn replace_states(
        &mut self,
        tile: usize,
        mut states: [GroupState; ORIENTATIONS],
    ) -> [GroupState; ORIENTATIONS] {
        for (orientation, state) in self.orientations.iter_mut().zip(&mut states) {
            let group = orientation.group_of[tile];
            std::mem::swap(&mut orientation.groups[group], state);
        }
        states
    }
}
