//! The tabulated space itself, and the choice of how wide its keys and sets are.

use std::sync::OnceLock;

use super::encoding::KeyEncoding;
use super::goal::PackedGoal;
use super::mirror::{Symmetry, mirror_images};
use super::placement_graph::PlacementGraph;
use super::tables::Tables;
use crate::board::{Cell, Metric, Position};
use crate::puzzle::Rules;
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{Fact, MoveTag, PlacedPiece, Space, SpaceVisitor};
use crate::solver::tracker::LimitTracker;

/// What a tabulated space is made from.
pub struct Setup<'a> {
    /// The puzzle's rules, which must have no `move`, `won` or `lost` hook.
    pub rules: &'a Rules,
    /// The position that `graph` was built from.
    pub start: &'a Position,
    /// The placements that the pieces can reach.
    pub graph: PlacementGraph,
    /// What counts as one move.
    pub metric: Metric,
    /// Whether mirror images may share a key.
    pub symmetry: Symmetry,
}

/// Runs `visitor` in a tabulated space, with the narrowest keys and sets that are wide enough.
///
/// `None` means that it did not run, because the puzzle is too large for the widest of them, or
/// because the tables do not fit in memory.
pub fn visit<V: SpaceVisitor>(
    setup: Setup,
    tracker: &LimitTracker,
    visitor: &V,
) -> Option<Result<V::Output, StopReason>> {
    let encoding = KeyEncoding::new(&setup.graph);
    let mut largest_set = setup.rules.board().cells().len();
    for group in &setup.graph.groups {
        largest_set = largest_set.max(group.placements.len());
    }
    let key_words = encoding.words();
    let set_words = largest_set.div_ceil(64);
    // Every search is compiled once for each pair of widths, so there are only a few.
    match (key_words, set_words) {
        (1, 1) => visit_with_widths::<V, 1, 1>(setup, encoding, tracker, visitor),
        (2, 1) => visit_with_widths::<V, 2, 1>(setup, encoding, tracker, visitor),
        (1..=4, ..=4) => visit_with_widths::<V, 4, 4>(setup, encoding, tracker, visitor),
        (1..=16, ..=16) => visit_with_widths::<V, 16, 16>(setup, encoding, tracker, visitor),
        _ => None,
    }
}

fn visit_with_widths<V: SpaceVisitor, const W: usize, const N: usize>(
    setup: Setup,
    encoding: KeyEncoding,
    tracker: &LimitTracker,
    visitor: &V,
) -> Option<Result<V::Output, StopReason>> {
    let bytes = Tables::<W, N>::bytes_for(&setup.graph);
    if tracker.reserve_memory(bytes).is_err() {
        return None;
    }
    let space = TabulatedSpace::<W, N>::new(setup, encoding);
    Some(visitor.visit(&space))
}

/// A space whose keys have `W` words, and whose sets of cells or of placements have `N` words.
struct TabulatedSpace<'a, const W: usize, const N: usize> {
    rules: &'a Rules,
    start: &'a Position,
    metric: Metric,
    is_reversible: bool,
    tables: Tables<W, N>,
    /// `None` means that the goal cannot be met.
    goal: Option<PackedGoal<W, N>>,
    /// The steps from each placement to a target. Most searches never ask for an estimate.
    distances: OnceLock<Vec<u32>>,
}

impl<'a, const W: usize, const N: usize> TabulatedSpace<'a, W, N> {
    fn new(setup: Setup<'a>, encoding: KeyEncoding) -> Self {
        let mirror = match setup.symmetry {
            Symmetry::MergeMirrorImages => mirror_images(&setup.graph, setup.rules),
            Symmetry::Ignore => None,
        };
        let tables = Tables::new(setup.graph, encoding, mirror);
        Self {
            rules: setup.rules,
            start: setup.start,
            metric: setup.metric,
            is_reversible: tables.graph.is_reversible(),
            goal: PackedGoal::new(setup.rules, &tables),
            tables,
            distances: OnceLock::new(),
        }
    }

    fn distances_to_targets(&self) -> Vec<u32> {
        let targets = match &self.goal {
            Some(goal) => goal.targets(),
            None => &[],
        };
        self.tables.graph.distances_to(targets)
    }
}

impl<const W: usize, const N: usize> Space<W> for TabulatedSpace<'_, W, N> {
    fn key(&self, position: &Position) -> Key<W> {
        let board = self.rules.board();
        let cells_by_piece = position.placements(board);
        // A piece that is off the board has no placement.
        let placements = board
            .pieces()
            .zip(&cells_by_piece)
            .filter_map(|(piece, cells)| self.tables.graph.find(board[piece].kind, cells));
        self.tables.key_of(placements.map(usize::from))
    }

    fn position(&self, key: &Key<W>) -> Position {
        let graph = &self.tables.graph;
        // The variables never change, so they are taken from the start.
        let mut position = self.start.clone();
        let all_cells: Vec<Cell> = self.rules.board().cells().collect();
        position.fill(&all_cells, None);
        let mut placed_by_group = vec![0; graph.groups.len()];
        self.tables.encoding.for_each_placement(key, |index| {
            let placement = &graph.placements[index];
            let placed = &mut placed_by_group[placement.group];
            let piece = graph.groups[placement.group].pieces[*placed];
            position.fill(&placement.cells, Some(piece));
            *placed += 1;
        });
        position
    }

    #[inline]
    fn expand(&self, key: &Key<W>, last_move: MoveTag, emit: impl FnMut(Key<W>, MoveTag)) {
        self.tables.for_each_move(self.metric, key, last_move, emit);
    }

    #[inline]
    fn is_won(&self, key: &Key<W>) -> bool {
        match &self.goal {
            Some(goal) => goal.is_met(&self.tables, key),
            None => false,
        }
    }

    /// Adds up the steps that each piece would need to reach a target on an empty board.
    fn estimate(&self, key: &Key<W>) -> u32 {
        let distances = self.distances.get_or_init(|| self.distances_to_targets());
        let mut sum = 0;
        self.tables
            .encoding
            .for_each_placement(key, |placement| sum += distances[placement]);
        sum
    }

    fn add_facts(&self, key: &Key<W>, facts: &mut Vec<Fact>) {
        let graph = &self.tables.graph;
        self.tables.encoding.for_each_placement(key, |index| {
            let placement = &graph.placements[index];
            let piece = graph.groups[placement.group].pieces[0];
            facts.push(Fact {
                id: index as u64,
                piece: Some(PlacedPiece {
                    kind: self.rules.board()[piece].kind,
                    cell: placement.cells[0],
                }),
            });
        });
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    fn winning_keys(&self) -> Option<Vec<Key<W>>> {
        match &self.goal {
            Some(goal) => goal.winning_keys(&self.tables),
            None => Some(Vec::new()),
        }
    }
}
