//! Lists the moves from a key, in any metric.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cached_rules::{CachedRules, Successor};
use super::context::SearchContext;
use crate::board::{Direction, Grab, Metric, Step};
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;

/// While one position is expanded, the limits are checked after every so many moves.
const CHECK_INTERVAL: usize = 1024;

/// The key of a move is held this many times, in several collections with spare capacity.
const KEY_COPIES_PER_MOVE: usize = 8;

/// Calls `visit` with each legal step of `grabs` from `key`, and where it leads. There are none if
/// the game is lost. The current position of `rules` must have that key.
#[inline]
pub fn for_each_step<const W: usize>(
    context: &SearchContext,
    rules: &mut CachedRules,
    key: &Key<W>,
    grabs: &[Grab],
    mut visit: impl FnMut(Step, Successor<W>),
) -> Result<(), StopReason> {
    if rules.is_lost()? {
        return Ok(());
    }
    for &grab in grabs {
        for direction in context.board().directions() {
            let step = Step { grab, direction };
            if let Some(successor) = rules.successor(key, step)? {
                visit(step, successor);
            }
        }
    }
    Ok(())
}

/// A legal step from the position that is being expanded.
struct FirstStep<const W: usize> {
    step: Step,
    successor: Successor<W>,
}

/// Lists the moves of a metric in which one move may have many steps.
pub struct MoveLister<'a, 'r, const W: usize> {
    context: &'a SearchContext<'a>,
    rules: &'r mut CachedRules<'a>,
    /// Whether a piece may change direction within a move.
    can_turn: bool,
    max_walk_len: usize,
    /// What the piece that is being moved has reached so far, in breadth-first order.
    reached: IndexSet<Successor<W>, FxBuildHasher>,
    moves_found: usize,
}

impl<'a, 'r, const W: usize> MoveLister<'a, 'r, W> {
    /// Prepares to list moves in `metric`. That fails with [`StopReason::LongMove`] if one piece
    /// can reach more than `max_walk_len` positions in a move.
    pub fn new(
        context: &'a SearchContext<'a>,
        rules: &'r mut CachedRules<'a>,
        metric: Metric,
        max_walk_len: usize,
    ) -> Self {
        Self {
            context,
            rules,
            can_turn: metric == Metric::Moves,
            max_walk_len,
            reached: IndexSet::default(),
            moves_found: 0,
        }
    }

    /// Calls `emit` with each key that is one move from `start`, the key of the current position.
    pub fn for_each_move(
        mut self,
        start: &Key<W>,
        mut emit: impl FnMut(Key<W>),
    ) -> Result<(), StopReason> {
        let mut first_steps = Vec::new();
        let grabs = &self.context.rules().grabs;
        for_each_step(self.context, self.rules, start, grabs, |step, successor| {
            first_steps.push(FirstStep { step, successor });
        })?;

        // Where a move can turn corners, one walk covers all directions of a grab. Otherwise each
        // first step has a walk of its own.
        let can_turn = self.can_turn;
        let is_same_walk = |one: &FirstStep<W>, next: &FirstStep<W>| {
            can_turn && one.step.is_same_move_as(&next.step)
        };
        for steps in first_steps.chunk_by(is_same_walk) {
            self.reached.clear();
            self.reached
                .extend(steps.iter().map(|first| first.successor));
            self.finish_walk(steps[0].step.direction, &mut emit)?;
        }
        Ok(())
    }

    /// Emits each position of the walk, and adds those that the piece can go on to.
    fn finish_walk(
        &mut self,
        first_direction: Direction,
        emit: &mut impl FnMut(Key<W>),
    ) -> Result<(), StopReason> {
        let mut index = 0;
        while let Some(&reached) = self.reached.get_index(index) {
            emit(reached.key);
            self.count_move()?;
            if self.reached.len() > self.max_walk_len {
                return Err(StopReason::LongMove);
            }
            self.add_steps_from(&reached, first_direction)?;
            index += 1;
        }
        Ok(())
    }

    fn add_steps_from(
        &mut self,
        reached: &Successor<W>,
        first_direction: Direction,
    ) -> Result<(), StopReason> {
        // Loading a key may swap interchangeable pieces, so the piece is found by its placement.
        self.rules.current.load(&reached.key);
        let Some(piece) = self.rules.current.piece_with(reached.grabbed_to) else {
            return Ok(());
        };
        if self.rules.is_lost()? {
            return Ok(());
        }
        let grab = Grab::Piece(piece);
        for direction in self.context.board().directions() {
            if self.can_turn || direction == first_direction {
                let step = Step { grab, direction };
                let successor = self.rules.successor(&reached.key, step)?;
                self.reached.extend(successor);
            }
        }
        Ok(())
    }

    /// Checks the limits now and then. A piece that changes things wherever it goes can make one
    /// expansion a search in itself.
    fn count_move(&mut self) -> Result<(), StopReason> {
        self.moves_found += 1;
        if !self.moves_found.is_multiple_of(CHECK_INTERVAL) {
            return Ok(());
        }
        let tracker = self.context.tracker;
        let move_bytes = KEY_COPIES_PER_MOVE * size_of::<Successor<W>>();
        tracker.check_with_pending(self.moves_found)?;
        tracker.check_memory(self.moves_found * move_bytes)
    }
}
