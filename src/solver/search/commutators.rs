//! Sorts pieces with moves that permute cells, the way people solve a Rubik's cube.
//!
//! It first finds one sequence of moves that cycles three cells and leaves the rest alone. Any
//! three pieces can then be cycled: a setup sequence brings them to those cells, and is undone
//! afterwards. This is quick on a board of any size, but the result is far from the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solver::distances::distances_to;
use crate::solver::tracker::LimitTracker;

/// About how many short sequences are tried as the second half of a commutator.
const MAX_SHORT_SEQUENCES: usize = 1000;

/// How many times a commutator of the best commutator so far is taken, in search of a 3-cycle.
const MAX_NESTING: usize = 4;

/// The search for one setup sequence gives up after this many triples of cells.
const MAX_TRIPLES: usize = 100_000;

/// The search for a setup weighs the distance left this much more than the moves made, which finds
/// one sooner at some cost in length.
const ESTIMATE_WEIGHT: u32 = 2;

/// Moves to make one after another, as indices of generators.
pub type Sequence = Vec<usize>;

/// A permutation of cells: for each cell, the cell that its piece goes to.
pub type Mapping = Vec<usize>;

/// The cells of the three pieces that are being cycled.
type Triple = [usize; 3];

/// The moves of a permutation puzzle, from which every other permutation is made.
pub struct Generators {
    mappings: Vec<Mapping>,
    /// For each generator, the one that undoes it.
    inverses: Vec<usize>,
    /// For each cell, the generators that move its piece.
    by_cell: Vec<Vec<usize>>,
}

/// A candidate for the 3-cycle. The fields are in the order in which candidates are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Commutator {
    moved_cells: usize,
    length: usize,
    sequence: Sequence,
}

/// An entry in the search for a setup. The fields are in the order in which entries are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SetupNode {
    priority: u32,
    length: u32,
    cells: Triple,
}

impl Generators {
    /// Indexes the moves. `None` means that there are none, or that one has no inverse among them.
    pub fn new(mappings: Vec<Mapping>) -> Option<Self> {
        let cell_count = mappings.first()?.len();
        let mut inverses = Vec::new();
        let mut by_cell = vec![Vec::new(); cell_count];
        for (generator, mapping) in mappings.iter().enumerate() {
            let inverse = mappings.iter().position(|other| undoes(other, mapping))?;
            inverses.push(inverse);
            for cell in moved_cells(mapping) {
                by_cell[cell].push(generator);
            }
        }
        Some(Self {
            mappings,
            inverses,
            by_cell,
        })
    }

    /// Finds moves that take the piece on each cell to its destination. The pieces on the two
    /// `interchangeable` cells may swap destinations. `None` means that it failed or was stopped.
    pub fn sort(
        &self,
        mut destinations: Mapping,
        interchangeable: Option<[usize; 2]>,
        tracker: &LimitTracker,
    ) -> Option<Sequence> {
        let mut solution = Sequence::new();
        // 3-cycles make only even permutations, so an odd one must first be made even.
        if is_odd(&destinations) {
            if let Some([first, second]) = interchangeable {
                destinations.swap(first, second);
            } else {
                let odd_move = self.mappings.iter().position(is_odd)?;
                solution.push(odd_move);
                let origins = &self.mappings[self.inverses[odd_move]];
                destinations = origins.iter().map(|&origin| destinations[origin]).collect();
            }
        }

        let cycle = self.find_three_cycle(tracker)?;
        let cycled = self.mapping_of(&cycle);
        let first = first_moved_cell(&cycled)?;
        let cycle_cells = [first, cycled[first], cycled[cycled[first]]];
        let distances = cycle_cells.map(|cell| self.distances_to_cell(cell));

        while let Some(from) = first_moved_cell(&destinations) {
            let to = destinations[from];
            // If it can, the same cycle also takes the displaced piece to its own destination.
            let third = if destinations[to] != from {
                destinations[to]
            } else {
                moved_cells(&destinations).find(|&cell| cell != from && cell != to)?
            };
            let setup = self.find_setup([from, to, third], &distances, tracker)?;
            self.append(&mut solution, &self.conjugate(&setup, &cycle));
            // The pieces have gone from `from` to `to`, from `to` to `third`, and round to `from`.
            destinations.swap(from, to);
            destinations.swap(from, third);
        }
        Some(solution)
    }

    /// Finds a sequence that moves exactly three cells.
    ///
    /// The commutator of two sequences that overlap little moves few cells. It moves three if the
    /// sequences have just one cell in common.
    fn find_three_cycle(&self, tracker: &LimitTracker) -> Option<Sequence> {
        let short_sequences = self.short_sequences();
        let mut best: Sequence = vec![0];
        for _ in 0..MAX_NESTING {
            if tracker.check().is_err() {
                return None;
            }
            let mut candidates = Vec::new();
            for short in &short_sequences {
                candidates.push(self.commutator(&best, short));
                candidates.push(self.commutator(&best, &self.conjugate(short, &best)));
            }
            candidates.retain(|candidate| candidate.moved_cells >= 3);
            let smallest = candidates.into_iter().min()?;
            if smallest.moved_cells == 3 {
                return Some(smallest.sequence);
            }
            best = smallest.sequence;
        }
        None
    }

    /// Lists the shortest sequences that all have different effects, breadth first.
    fn short_sequences(&self) -> Vec<Sequence> {
        let mut sequences = vec![Sequence::new()];
        let mut seen = FxHashSet::default();
        let mut extended = 0;
        while extended < sequences.len() && sequences.len() < MAX_SHORT_SEQUENCES {
            for generator in 0..self.mappings.len() {
                let mut longer = sequences[extended].clone();
                longer.push(generator);
                if seen.insert(self.mapping_of(&longer)) {
                    sequences.push(longer);
                }
            }
            extended += 1;
        }
        sequences
    }

    /// Searches best first for moves that take the piece on each cell of `start` to the cell at
    /// which its own table of `distances` is 0.
    fn find_setup(
        &self,
        start: Triple,
        distances: &[Vec<u32>; 3],
        tracker: &LimitTracker,
    ) -> Option<Sequence> {
        let distance_left = |cells: Triple| {
            distances[0][cells[0]] + distances[1][cells[1]] + distances[2][cells[2]]
        };
        // For each triple that has been reached, the move that reached it.
        let mut last_moves = FxHashMap::default();
        last_moves.insert(start, None);
        let mut queue = BinaryHeap::new();
        queue.push(Reverse(SetupNode {
            priority: 0,
            length: 0,
            cells: start,
        }));
        while last_moves.len() < MAX_TRIPLES {
            let Reverse(node) = queue.pop()?;
            if distance_left(node.cells) == 0 {
                if tracker.count(last_moves.len()).is_err() {
                    return None;
                }
                return Some(self.trace_setup(node.cells, &last_moves));
            }
            let length = node.length + 1;
            for &generator in node.cells.iter().flat_map(|&cell| &self.by_cell[cell]) {
                let cells = self.apply(generator, node.cells);
                if let Entry::Vacant(entry) = last_moves.entry(cells) {
                    entry.insert(Some(generator));
                    queue.push(Reverse(SetupNode {
                        priority: length + ESTIMATE_WEIGHT * distance_left(cells),
                        length,
                        cells,
                    }));
                }
            }
        }
        None
    }

    /// The moves by which the search for a setup reached `end`.
    fn trace_setup(&self, end: Triple, last_moves: &FxHashMap<Triple, Option<usize>>) -> Sequence {
        let mut setup = Sequence::new();
        let mut cells = end;
        while let Some(generator) = last_moves[&cells] {
            setup.push(generator);
            cells = self.apply(self.inverses[generator], cells);
        }
        setup.reverse();
        setup
    }

    /// How many moves take a piece from each cell to `target`. A cell from which it cannot get
    /// there has the number of cells, which is more than any real distance.
    fn distances_to_cell(&self, target: usize) -> Vec<u32> {
        let cell_count = self.by_cell.len();
        // Every move has an inverse, so a cell's successors are also its predecessors.
        let mut neighbours = vec![Vec::new(); cell_count];
        for (cell, generators) in self.by_cell.iter().enumerate() {
            for &generator in generators {
                neighbours[cell].push(self.mappings[generator][cell]);
            }
        }
        distances_to(&neighbours, [target])
            .into_iter()
            .map(|distance| distance.unwrap_or(cell_count as u32))
            .collect()
    }

    fn apply(&self, generator: usize, cells: Triple) -> Triple {
        cells.map(|cell| self.mappings[generator][cell])
    }

    /// The combined effect of the moves of `sequence`.
    fn mapping_of(&self, sequence: &[usize]) -> Mapping {
        let mut mapping: Mapping = (0..self.by_cell.len()).collect();
        for &generator in sequence {
            let destinations = &self.mappings[generator];
            for cell in &mut mapping {
                *cell = destinations[*cell];
            }
        }
        mapping
    }

    /// The moves that undo `sequence`.
    fn inverse_of(&self, sequence: &[usize]) -> Sequence {
        let backwards = sequence.iter().rev();
        backwards
            .map(|&generator| self.inverses[generator])
            .collect()
    }

    /// `setup`, then `sequence`, then `setup` undone.
    fn conjugate(&self, setup: &[usize], sequence: &[usize]) -> Sequence {
        let mut result = Sequence::new();
        self.append(&mut result, setup);
        self.append(&mut result, sequence);
        self.append(&mut result, &self.inverse_of(setup));
        result
    }

    /// `first`, then `second`, then `first` undone, then `second` undone.
    fn commutator(&self, first: &[usize], second: &[usize]) -> Commutator {
        let mut sequence = self.conjugate(first, second);
        self.append(&mut sequence, &self.inverse_of(second));
        Commutator {
            moved_cells: moved_cells(&self.mapping_of(&sequence)).count(),
            length: sequence.len(),
            sequence,
        }
    }

    /// Adds `more` to `sequence`, and leaves out each pair of moves that cancel.
    fn append(&self, sequence: &mut Sequence, more: &[usize]) {
        for &generator in more {
            let cancels = sequence
                .last()
                .is_some_and(|&last| self.inverses[last] == generator);
            if cancels {
                sequence.pop();
            } else {
                sequence.push(generator);
            }
        }
    }
}

fn moved_cells(mapping: &Mapping) -> impl Iterator<Item = usize> {
    (0..mapping.len()).filter(|&cell| mapping[cell] != cell)
}

fn first_moved_cell(mapping: &Mapping) -> Option<usize> {
    moved_cells(mapping).next()
}

fn undoes(inverse: &Mapping, mapping: &Mapping) -> bool {
    (0..mapping.len()).all(|cell| inverse[mapping[cell]] == cell)
}

/// Whether `mapping` is made of an odd number of swaps.
fn is_odd(mapping: &Mapping) -> bool {
    let mut inversions = 0;
    for (cell, &destination) in mapping.iter().enumerate() {
        let earlier = &mapping[..cell];
        inversions += earlier.iter().filter(|&&other| other > destination).count();
    }
    inversions % 2 == 1
}
