//! The space that works for any puzzle, by calling the script's hooks and caching their answers.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::hook_cache::HookCache;
use super::key::Key;
use super::moves::{self, Listing, Move};
use super::position_codec::PositionCodec;
use super::traits::{MoveTag, NO_TAG, Space, SpaceVisitor};
use crate::board::{Board, Metric, Placement, Position, Step};
use crate::puzzle::{Changes, Diagnostic, Outcome, Rules, Target, record_reads};
use crate::solver::limits::StopReason;
use crate::solver::tracker::LimitTracker;

/// Each hook cache may take this fraction (one in so many) of the memory limit.
const CACHE_MEMORY_DIVISOR: usize = 16;

/// The most memory that one hook cache may take, in bytes.
const MAX_CACHE_BYTES: usize = 128 << 20;

/// While one position is expanded, the limits are checked after every so many moves.
const CHECK_INTERVAL: usize = 1024;

/// The estimated distance of a target whose kind has no piece on the board.
const MISSING_PIECE_DISTANCE: usize = 100;

/// Runs `visitor` in the scripted space of `rules`, with the narrowest keys that are wide enough.
///
/// The search stops with [`StopReason::LongMove`] if one piece can reach more than `max_walk_len`
/// positions in one move.
pub fn visit<V: SpaceVisitor>(
    rules: &Rules,
    metric: Metric,
    max_walk_len: usize,
    tracker: &LimitTracker,
    visitor: &V,
) -> Result<V::Output, StopReason> {
    let cache_bytes = MAX_CACHE_BYTES.min(tracker.limits.memory / CACHE_MEMORY_DIVISOR);
    let space = ScriptedSpace {
        rules,
        tracker,
        metric,
        max_walk_len,
        codec: PositionCodec::new(rules),
        caches: Mutex::new(Caches {
            steps: HookCache::new(cache_bytes),
            outcomes: HookCache::new(cache_bytes),
        }),
    };
    // Every search is compiled once for each width, so there are only a few.
    match space.codec.words() {
        ..=2 => visitor.visit::<2>(&space),
        3..=8 => visitor.visit::<8>(&space),
        9..=128 => visitor.visit::<128>(&space),
        _ => Err(StopReason::TooLarge),
    }
}

struct ScriptedSpace<'a> {
    rules: &'a Rules,
    tracker: &'a LimitTracker<'a>,
    metric: Metric,
    max_walk_len: usize,
    codec: PositionCodec,
    caches: Mutex<Caches>,
}

struct Caches {
    /// What each step changes, or `None` if it is illegal. There is a tree for each possible step.
    steps: HookCache<Option<Changes>>,
    /// There is one tree for positions that match the goal's pattern, and one for the others.
    outcomes: HookCache<Outcome>,
}

/// Whether the game is lost in one position. Several steps in a row are tried from the same one.
struct LossCheck {
    position: Position,
    is_lost: bool,
}

impl ScriptedSpace<'_> {
    fn lock_caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns a hook's answer. If the hook failed, this stops the search and returns `None`.
    fn answer_or_stop<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(answer) => Some(answer),
            Err(diagnostic) => {
                self.tracker.stop(diagnostic.into());
                None
            }
        }
    }

    fn matches_goal_pattern(&self, position: &Position) -> bool {
        let goal = self.rules.goal.as_ref();
        goal.is_none_or(|goal| goal.is_met(self.rules.board(), position))
    }

    /// Whether `position` is won, lost or open. `None` means that a hook failed.
    fn outcome(&self, caches: &mut Caches, position: &Position) -> Option<Outcome> {
        // Testing the pattern records no reads, so its result must choose the tree.
        let tree = u32::from(self.matches_goal_pattern(position));
        let call_hook = || record_reads(|| self.rules.outcome(position));
        let result = caches.outcomes.get(tree, position, call_hook);
        self.answer_or_stop(result).copied()
    }

    /// Whether play can go on from `position`. It cannot if the game is lost, or a hook failed.
    fn can_play_on(
        &self,
        caches: &mut Caches,
        last_check: &mut Option<LossCheck>,
        position: &Position,
    ) -> bool {
        if let Some(check) = last_check
            && check.position == *position
        {
            return !check.is_lost;
        }
        let Some(outcome) = self.outcome(caches, position) else {
            return false;
        };
        let is_lost = outcome == Outcome::Lost;
        *last_check = Some(LossCheck {
            position: position.clone(),
            is_lost,
        });
        !is_lost
    }

    /// The position after `step`. `None` means that the step is illegal, or that a hook failed.
    fn after_step(&self, caches: &mut Caches, position: &Position, step: Step) -> Option<Position> {
        let rules = self.rules;
        let grab_index = rules.grabs.binary_search(&step.grab).ok()?;
        if rules.is_plain() {
            return self.answer_or_stop(rules.after(position, step))?;
        }
        let tree = grab_index * rules.board().directions().len() + step.direction.index();
        let call_hook = || record_reads(|| self.call_move_hook(position, step));
        let result = caches.steps.get(tree as u32, position, call_hook);
        let changes = self.answer_or_stop(result)?.as_ref()?;
        let mut next = position.clone();
        for change in changes {
            next.apply(change);
        }
        Some(next)
    }

    /// Asks the script what `step` changes. Once the search must stop, every step is illegal.
    fn call_move_hook(
        &self,
        position: &Position,
        step: Step,
    ) -> Result<Option<Changes>, Diagnostic> {
        if self.tracker.check().is_err() {
            return Ok(None);
        }
        let verdict = self.rules.judge(position, step)?;
        Ok(verdict.ok())
    }

    /// Checks the limits while one position is being expanded, and has led to `moves_found` others.
    ///
    /// A piece that changes things wherever it goes can make one expansion a search in itself.
    fn check_during_expansion<const W: usize>(&self, moves_found: usize) -> Result<(), StopReason> {
        // Each move holds a key too, in several collections with spare capacity.
        let move_bytes = 4 * size_of::<Key<W>>() + moves::walk_bytes_per_position(self.rules);
        self.tracker.check_with_pending(moves_found)?;
        self.tracker.check_memory(moves_found * move_bytes)
    }
}

impl<const W: usize> Space<W> for ScriptedSpace<'_> {
    fn key(&self, position: &Position) -> Key<W> {
        self.codec.encode(position)
    }

    fn position(&self, key: &Key<W>) -> Position {
        self.codec.decode(key)
    }

    fn expand(&self, key: &Key<W>, _: MoveTag, mut emit: impl FnMut(Key<W>, MoveTag)) {
        let caches = &mut *self.lock_caches();
        let can_be_lost = self.rules.lost_hook.is_some();
        let mut last_check = None;
        let take_step = |position: &Position, step: Step| {
            if can_be_lost && !self.can_play_on(caches, &mut last_check, position) {
                return None;
            }
            self.after_step(caches, position, step)
        };

        let mut moves_found: usize = 0;
        let visit = |found: Move| {
            emit(self.codec.encode(found.position()), NO_TAG);
            moves_found += 1;
            if moves_found.is_multiple_of(CHECK_INTERVAL)
                && let Err(reason) = self.check_during_expansion::<W>(moves_found)
            {
                return ControlFlow::Break(reason);
            }
            ControlFlow::Continue(())
        };

        let start = self.codec.decode(key);
        let flow = moves::for_each_move(
            self.rules,
            self.metric,
            &start,
            self.max_walk_len,
            take_step,
            visit,
        );
        match flow {
            ControlFlow::Break(reason) => self.tracker.stop(reason),
            ControlFlow::Continue(Listing::Partial) => self.tracker.stop(StopReason::LongMove),
            ControlFlow::Continue(Listing::Complete) => {}
        }
    }

    fn is_won(&self, key: &Key<W>) -> bool {
        let position = self.codec.decode(key);
        self.matches_goal_pattern(&position)
            && self.tracker.check().is_ok()
            && self.outcome(&mut self.lock_caches(), &position) == Some(Outcome::Won)
    }

    /// Adds up how far each target is from the nearest piece of its kind.
    fn estimate(&self, key: &Key<W>) -> u32 {
        let Some(goal) = &self.rules.goal else {
            return 0;
        };
        let board = self.rules.board();
        let placements = self.codec.decode(key).placements(board);
        goal.targets
            .iter()
            .map(|target| distance_to_nearest_piece(board, &placements, target) as u32)
            .sum()
    }

    fn is_scripted(&self) -> bool {
        true
    }
}

/// How many rows and columns lie between `target` and the nearest piece of its kind.
fn distance_to_nearest_piece(board: &Board, placements: &[Placement], target: &Target) -> usize {
    let kind = board[target.piece].kind;
    let to = &board[target.cells[0]];
    let mut nearest: Option<usize> = None;
    for (piece, cells) in board.pieces().zip(placements) {
        if board[piece].kind == kind
            && let Some(&cell) = cells.first()
        {
            let from = &board[cell];
            let distance = from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
            if nearest.is_none_or(|best| distance < best) {
                nearest = Some(distance);
            }
        }
    }
    nearest.unwrap_or(MISSING_PIECE_DISTANCE)
}
