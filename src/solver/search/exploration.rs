//! A breadth-first search on one thread that stores every move that it finds.
//!
//! It counts its own work and never reads the clock to decide anything, so it gives the same result
//! on every computer.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::move_graph::{MoveGraph, Node};
use crate::puzzle::Budget;
use crate::solver::limits::StopReason;
use crate::solver::request::SearchRequest;
use crate::solver::space::{Key, NO_TAG, Space};
use crate::solver::tracker::LimitTracker;

// The unit of work is one move that is found in tables. These are in proportion to the time taken.
const WORK_PER_POSITION: u64 = 4;
const WORK_PER_SCRIPTED_POSITION: u64 = 16;
const WORK_PER_HOOK_CALL: u64 = 100;

/// So many instructions of Lua take about as long as one unit of a survey's work.
pub const INSTRUCTIONS_PER_WORK: u64 = 2;

/// The limits of the tracker are checked after every so many positions.
const CHECK_INTERVAL: usize = 256;

/// About how many bytes a position takes besides its key, and how many a move takes. Both allow
/// for spare capacity and for a reversed copy of the graph.
const POSITION_BYTES: usize = 80;
const MOVE_BYTES: usize = 12;

/// The positions that have been found from a start, numbered in the order of their distance.
pub struct Exploration<'a, S, const W: usize> {
    space: &'a S,
    tracker: &'a LimitTracker<'a>,
    keys: IndexSet<Key<W>, FxBuildHasher>,
    /// The position from which each one was first reached. The start is its own parent.
    parents: Vec<Node>,
    /// The moves of the positions that have been expanded.
    pub moves: MoveGraph,
    /// The winning positions that have been found, the nearest first.
    pub wins: Vec<Node>,
    /// The work that the search has done outside Lua.
    own_work: u64,
    /// The budget to which the script's hooks are charged.
    budget: &'a Budget,
    /// What had been charged to that when the search began.
    charged_before: u64,
}

impl<'a, S: Space<W>, const W: usize> Exploration<'a, S, W> {
    /// Begins a search that has found only the start of `request`.
    pub fn new(space: &'a S, tracker: &'a LimitTracker<'a>, request: &SearchRequest<'a>) -> Self {
        let start = space.key(request.start);
        let budget = &request.puzzle.rules.budget;
        Self {
            space,
            tracker,
            keys: IndexSet::from_iter([start]),
            parents: vec![0],
            moves: MoveGraph::default(),
            wins: Vec::from_iter(space.is_won(&start).then_some(0)),
            own_work: 0,
            budget,
            charged_before: budget.total_charged(),
        }
    }

    /// How much work the search has done.
    pub fn work(&self) -> u64 {
        let instructions = self.budget.total_charged() - self.charged_before;
        self.own_work + instructions / INSTRUCTIONS_PER_WORK
    }

    /// How many positions have been found.
    pub fn position_count(&self) -> usize {
        self.keys.len()
    }

    /// The key of a position that has been found.
    pub fn key(&self, position: Node) -> &Key<W> {
        &self.keys[position as usize]
    }

    /// Whether every position that can be reached has been found and expanded.
    pub fn is_complete(&self) -> bool {
        self.moves.listed_count() == self.keys.len()
    }

    /// Lists the moves of the nearest position that has not been expanded. There must be one.
    pub fn expand_next(&mut self) -> Result<(), StopReason> {
        let parent = self.moves.listed_count();
        let parent_key = self.keys[parent];
        let first_new = self.keys.len();
        let moves_before = self.moves.move_count();
        let hook_calls = self
            .space
            .expand_on_thread(0, &parent_key, NO_TAG, |key, _| {
                let (target, _) = self.keys.insert_full(key);
                self.moves.add_move(target as Node);
            });
        self.moves.end_list();
        for position in first_new..self.keys.len() {
            self.parents.push(parent as Node);
            if self.space.is_won(&self.keys[position]) {
                self.wins.push(position as Node);
            }
        }

        self.own_work += self.work_per_position();
        self.own_work += (self.moves.move_count() - moves_before) as u64;
        self.own_work += WORK_PER_HOOK_CALL * hook_calls as u64;
        if self.moves.listed_count().is_multiple_of(CHECK_INTERVAL) {
            self.tracker.count(CHECK_INTERVAL)?;
            self.tracker.check_memory(self.bytes())?;
        }
        self.tracker.status()
    }

    /// The positions of a shortest path from the start to `end`, both included.
    pub fn path_to(&self, end: Node) -> Vec<Node> {
        let mut path = vec![end];
        let mut position = end;
        while position != 0 {
            position = self.parents[position as usize];
            path.push(position);
        }
        path.reverse();
        path
    }

    fn work_per_position(&self) -> u64 {
        if self.space.is_scripted() {
            WORK_PER_SCRIPTED_POSITION
        } else {
            WORK_PER_POSITION
        }
    }

    fn bytes(&self) -> usize {
        let position_bytes = 2 * size_of::<Key<W>>() + POSITION_BYTES;
        self.keys.len() * position_bytes + self.moves.move_count() * MOVE_BYTES
    }
}
