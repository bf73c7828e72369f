//! Lists the moves of one metric, by taking single steps on whole positions. This is slow, but
//! works for any rules.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::board::{Board, Grab, Metric, Position, Step};
use crate::puzzle::{Diagnostic, Rules};

/// The first so many positions of a walk are compared one by one, which is quicker than hashing.
const UNHASHED_POSITIONS: usize = 16;

/// The `max_walk_len` with which every walk is followed to its end.
pub const ANY_WALK_LEN: usize = usize::MAX;

/// The `max_walk_len` above which a move is so long that it may have no end.
pub fn long_walk_len(board: &Board) -> usize {
    4096 + board.cells().len()
}

/// One move that [`for_each_move`] has found.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    nodes: &'a [Node],
    end: usize,
}

impl Move<'_> {
    /// The position that the move leads to.
    pub fn position(&self) -> &Position {
        &self.nodes[self.end].position
    }

    /// The steps that the move is made of, in order.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut current = Some(self.end);
        while let Some(index) = current {
            steps.push(self.nodes[index].step);
            current = self.nodes[index].parent;
        }
        steps.reverse();
        steps
    }
}

/// A position that a walk has reached.
struct Node {
    position: Position,
    /// The step that led to the position.
    step: Step,
    /// The node that the step was taken from, or `None` if it was taken from the start.
    parent: Option<usize>,
}

/// The positions that one grab reaches within a move, in breadth-first order.
struct Walk<'a> {
    start: &'a Position,
    nodes: Vec<Node>,
    /// The positions of the nodes after the first `UNHASHED_POSITIONS`.
    hashed: FxHashSet<Position>,
}

impl<'a> Walk<'a> {
    fn new(start: &'a Position) -> Self {
        Self {
            start,
            nodes: Vec::new(),
            hashed: FxHashSet::default(),
        }
    }

    /// The position of a node, or the start for `None`.
    #[inline]
    fn position(&self, node: Option<usize>) -> &Position {
        match node {
            Some(index) => &self.nodes[index].position,
            None => self.start,
        }
    }

    /// Adds `node`, and returns the move that ends there. `None` means that its position is not
    /// new.
    #[inline]
    fn add(&mut self, node: Node) -> Option<Move<'_>> {
        let mut unhashed = self.nodes.iter().take(UNHASHED_POSITIONS);
        if node.position == *self.start || unhashed.any(|other| other.position == node.position) {
            return None;
        }
        if self.nodes.len() >= UNHASHED_POSITIONS && !self.hashed.insert(node.position.clone()) {
            return None;
        }
        self.nodes.push(node);
        Some(Move {
            nodes: &self.nodes,
            end: self.nodes.len() - 1,
        })
    }
}

/// About how much memory a walk takes for each of its positions, with spare capacity.
pub fn walk_bytes_per_position(rules: &Rules) -> usize {
    4 * (2 * rules.board().cells().len() + 64)
}

/// Whether [`for_each_move`] has listed every move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// No walk was too long.
    Complete,
    /// At least one walk was too long, and its farther moves were left out.
    Partial,
}

/// Calls `visit` with each move of `metric` from `start` that begins with one of `candidates`,
/// until it breaks. The candidates must be in ascending order.
///
/// `take_step` returns the position after one step, or `None` if the step is not to be taken. A
/// piece that changes a variable as it goes can reach positions without end, so each walk is given
/// up once it has more than `max_walk_len` positions.
pub fn for_each_move<B>(
    rules: &Rules,
    metric: Metric,
    start: &Position,
    candidates: &[Step],
    max_walk_len: usize,
    mut take_step: impl FnMut(&Position, Step) -> Option<Position>,
    mut visit: impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B, Listing> {
    let mut listing = Listing::Complete;
    // Where a move can turn corners, one walk covers all directions of a grab. Otherwise each
    // first step has a walk of its own.
    let can_turn = metric == Metric::Moves;
    for first_steps in candidates.chunk_by(|one, next| can_turn && one.grab == next.grab) {
        let grab = first_steps[0].grab;
        let can_take_many_steps = metric != Metric::Steps && matches!(grab, Grab::Piece(_));
        let mut walk = Walk::new(start);
        let mut parent = None;
        loop {
            let any_direction = can_turn && parent.is_some();
            for direction in rules.board().directions() {
                let step = Step { grab, direction };
                if !any_direction && !first_steps.iter().any(|first| first.direction == direction) {
                    continue;
                }
                let Some(position) = take_step(walk.position(parent), step) else {
                    continue;
                };
                let node = Node {
                    position,
                    step,
                    parent,
                };
                if let Some(new_move) = walk.add(node) {
                    visit(new_move)?;
                }
            }
            let next_parent = parent.map_or(0, |index| index + 1);
            if !can_take_many_steps || next_parent == walk.nodes.len() {
                break;
            }
            if walk.nodes.len() > max_walk_len {
                listing = Listing::Partial;
                break;
            }
            parent = Some(next_parent);
        }
    }
    ControlFlow::Continue(listing)
}

/// The position after `step`, or `None` if the step is illegal or the game is lost.
pub fn after_step(
    rules: &Rules,
    position: &Position,
    step: Step,
) -> Result<Option<Position>, Diagnostic> {
    if rules.has_ended_in_loss(position)? {
        return Ok(None);
    }
    rules.after(position, step)
}
