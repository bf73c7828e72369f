//! Measures how new a position is, so that best-first search can prefer new kinds of position to
//! more of the same. This needs no help from the script.
//!
//! A position is a set of facts. Its novelty is the size of the smallest group of them that no
//! earlier position with the same estimate had. There are two measures, which allow different
//! groups:
//!
//! - *Width* allows any one fact or two. It spreads the pieces over the board. The idea is from Nir
//!   Lipovetzky and Hector Geffner's best-first width search.
//! - *Local* novelty allows the pieces that are nearest to one which has yet to reach its target.
//!   It tries every arrangement of a tight corner, and ignores pieces that wander about elsewhere.

use super::cell_distances::CellDistances;
use super::key_set::hash;
use crate::board::Cell;
use crate::puzzle::Rules;
use crate::solver::space::{Fact, PlacedPiece};

/// The table of groups takes at most this fraction (one in so many) of the memory limit.
const TABLE_MEMORY_DIVISOR: usize = 32;

/// The largest table of groups, in bytes.
const MAX_TABLE_BYTES: usize = 8 << 20;

/// A position with more facts than this has too many pairs of them to look up.
const MAX_FACTS_FOR_PAIRS: usize = 32;

/// How new a position is. Lower is newer, and `None` means that it is not new at all.
pub struct Novelty {
    /// 1 if the position has a new fact, and 2 if it has a new pair of facts.
    pub width: Option<u32>,
    /// How many of the nearest facts it takes to make a new group.
    pub local: Option<u32>,
}

/// Remembers the groups of facts that one search has met.
pub struct NoveltyTable<'a> {
    rules: &'a Rules,
    /// One bit for each hash of a group. Two groups may share a bit, which only makes a position
    /// seem less new than it is.
    bits: Vec<u64>,
    distances: CellDistances,
}

impl<'a> NoveltyTable<'a> {
    /// Makes an empty table for a search whose memory limit is `memory`.
    pub fn new(rules: &'a Rules, memory: usize) -> Self {
        let bytes = MAX_TABLE_BYTES.min(memory / TABLE_MEMORY_DIVISOR);
        Self {
            rules,
            bits: vec![0; 1 + bytes / size_of::<u64>()],
            distances: CellDistances::new(rules.board()),
        }
    }

    /// The memory that the table holds, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.bits[..]) + self.distances.bytes()
    }

    /// Measures a position, and remembers its groups. This reorders `facts`.
    pub fn add(&mut self, facts: &mut [Fact], estimate: u32) -> Novelty {
        Novelty {
            width: self.add_singles_and_pairs(facts, estimate),
            local: self.add_nearest_groups(facts, estimate),
        }
    }

    fn add_singles_and_pairs(&mut self, facts: &[Fact], estimate: u32) -> Option<u32> {
        let mut has_new_single = false;
        let mut has_new_pair = false;
        for (index, fact) in facts.iter().enumerate() {
            has_new_single |= self.insert(hash(&[estimate.into(), fact.id]));
            if facts.len() <= MAX_FACTS_FOR_PAIRS {
                for other in &facts[..index] {
                    let pair = [
                        estimate.into(),
                        fact.id.min(other.id),
                        fact.id.max(other.id),
                    ];
                    has_new_pair |= self.insert(hash(&pair));
                }
            }
        }
        match (has_new_single, has_new_pair) {
            (true, _) => Some(1),
            (false, true) => Some(2),
            (false, false) => None,
        }
    }

    /// Adds the nearest fact, the nearest two, and so on. Those about variables count as nearest.
    fn add_nearest_groups(&mut self, facts: &mut [Fact], estimate: u32) -> Option<u32> {
        let centre = self.centre_of(facts)?;
        let distances = self.distances.to(centre);
        let distance_of = |piece: PlacedPiece| distances[piece.cell.index()];
        facts.sort_unstable_by_key(|fact| (fact.piece.map(distance_of), fact.id));

        let mut novelty = None;
        let mut group_hash = hash(&[estimate.into(), u64::MAX]);
        for (fact, size) in facts.iter().zip(1..) {
            group_hash = hash(&[group_hash, fact.id]);
            if self.insert(group_hash) {
                novelty.get_or_insert(size);
            }
        }
        novelty
    }

    /// The cell of the first piece that has yet to reach a target, or else of any piece.
    fn centre_of(&self, facts: &[Fact]) -> Option<Cell> {
        let mut pieces = facts.iter().filter_map(|fact| fact.piece);
        let off_target = pieces.clone().find(|&piece| self.is_off_target(piece));
        Some(off_target.or_else(|| pieces.next())?.cell)
    }

    /// Whether the kind of `piece` has targets, and the piece is on none of them.
    fn is_off_target(&self, piece: PlacedPiece) -> bool {
        let board = self.rules.board();
        let all_targets = self.rules.goal.iter().flat_map(|goal| &goal.targets);
        let mut targets = all_targets.filter(|target| board[target.piece].kind == piece.kind);
        let has_target = targets.clone().next().is_some();
        has_target && targets.all(|target| target.cells[0] != piece.cell)
    }

    /// Remembers a group by its hash, and returns whether it is new.
    #[inline]
    fn insert(&mut self, group_hash: u64) -> bool {
        let bit_count = self.bits.len() as u64 * u64::from(u64::BITS);
        // The high bits of a hash are the best mixed.
        let index = ((group_hash >> 32) * bit_count) >> 32;
        let word = &mut self.bits[(index / 64) as usize];
        let bit = 1 << (index % 64);
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
