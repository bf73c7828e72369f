//! The plain step: one piece follows the links of its cells, if the script's `can_step` allows it
//! and nothing is in the way.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::read_log::{BoardRead, log_read};
use super::{Diagnostic, Refusal};
use crate::board::{Board, Cell, Direction, Kind, PieceId, Placement, Position};
use crate::lock::lock;

/// A script's `can_step` function. It is given a piece, a direction and the cells on which the
/// piece would land, and says whether that step is allowed.
pub type StepHook =
    Box<dyn Fn(PieceId, Direction, &[Cell]) -> Result<bool, Diagnostic> + Send + Sync>;

/// A set of directions, with one bit for each. A board has at most 32 directions.
#[derive(Clone, Copy, PartialEq, Eq)]
struct DirectionSet(u32);

impl DirectionSet {
    const EMPTY: Self = Self(0);
    const ALL: Self = Self(u32::MAX);

    fn insert(&mut self, direction: Direction) {
        self.0 |= 1 << direction.index();
    }

    fn contains(self, direction: Direction) -> bool {
        self.0 & (1 << direction.index()) != 0
    }
}

/// Everything that the answers of `can_step` may depend on, apart from the direction.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CacheKey {
    kind: Kind,
    from: Placement,
}

/// The directions that `can_step` allows for each kind of piece in each placement.
type AnswerCache = FxHashMap<CacheKey, DirectionSet>;

/// Judges plain steps, and caches the answers of the script's `can_step` hook.
pub struct Stepper {
    board: Arc<Board>,
    can_step: Option<StepHook>,
    cache: Mutex<AnswerCache>,
}

impl Stepper {
    /// Creates a stepper, and asks `can_step` about every placement that the pieces of `start`
    /// could reach on an empty board. After that, the hook is called only for a piece that a script
    /// has put somewhere else.
    pub fn new(
        board: Arc<Board>,
        can_step: Option<StepHook>,
        start: &Position,
    ) -> Result<Self, Diagnostic> {
        let stepper = Self {
            board,
            can_step,
            cache: Mutex::default(),
        };
        if stepper.has_hook() {
            let placements = start.placements(&stepper.board);
            for (piece, cells) in stepper.board.pieces().zip(placements) {
                stepper.cache_reachable_placements(piece, cells)?;
            }
        }
        Ok(stepper)
    }

    /// A stepper for a puzzle that has no `can_step` hook.
    pub(super) fn without_hook(board: Arc<Board>) -> Self {
        Self {
            board,
            can_step: None,
            cache: Mutex::default(),
        }
    }

    /// The board on which the pieces step.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// Whether the script has a `can_step` hook.
    pub fn has_hook(&self) -> bool {
        self.can_step.is_some()
    }

    /// Where `piece` lands if it takes a step from the cells `from`, or why it cannot. `position`
    /// supplies the other pieces. The outer error is a failure of the `can_step` hook.
    pub fn step(
        &self,
        position: &Position,
        piece: PieceId,
        from: &Placement,
        direction: Direction,
    ) -> Result<Result<Placement, Refusal>, Diagnostic> {
        let to = match self.follow_links(from, direction) {
            Ok(to) => to,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if !self.allowed_directions(piece, from)?.contains(direction) {
            return Ok(Err(Refusal::Forbidden));
        }
        for &cell in &to {
            log_read(BoardRead::IsOccupied(cell));
            if let Some(occupant) = position.at(cell)
                && occupant != piece
            {
                return Ok(Err(Refusal::Blocked(occupant)));
            }
        }
        Ok(Ok(to))
    }

    /// Where a piece on the cells `from` would land on an empty board, ignoring `can_step`.
    fn follow_links(&self, from: &Placement, direction: Direction) -> Result<Placement, Refusal> {
        if from.is_empty() {
            return Err(Refusal::OffBoard);
        }
        let mut to = Placement::new();
        for &cell in from {
            if self.board.has_fence(cell, direction) {
                return Err(Refusal::Fence);
            }
            let next = self.board.neighbour(cell, direction).ok_or(Refusal::Edge)?;
            if self.board[next].wall {
                return Err(Refusal::Wall);
            }
            to.push(next);
        }
        to.sort_unstable();

        // Links that merge would shrink the piece, and a piece that fills a ring would not move.
        let would_shrink = to.windows(2).any(|pair| pair[0] == pair[1]);
        if would_shrink || to == *from {
            return Err(Refusal::Edge);
        }
        if self.board.has_fence_within(&to) {
            return Err(Refusal::Fence);
        }
        Ok(to)
    }

    /// The directions in which `can_step` lets `piece` leave `from`. The answer is cached.
    fn allowed_directions(
        &self,
        piece: PieceId,
        from: &Placement,
    ) -> Result<DirectionSet, Diagnostic> {
        let Some(can_step) = &self.can_step else {
            return Ok(DirectionSet::ALL);
        };
        let key = self.cache_key(piece, from);
        if let Some(&allowed) = self.lock_cache().get(&key) {
            return Ok(allowed);
        }
        let allowed = self.call_hook(can_step, piece, from)?;
        self.lock_cache().insert(key, allowed);
        Ok(allowed)
    }

    /// Calls `can_step` for each direction in which the links let `piece` leave `from`.
    fn call_hook(
        &self,
        can_step: &StepHook,
        piece: PieceId,
        from: &Placement,
    ) -> Result<DirectionSet, Diagnostic> {
        let mut allowed = DirectionSet::EMPTY;
        for direction in self.board.directions() {
            if let Ok(to) = self.follow_links(from, direction)
                && can_step(piece, direction, &to)?
            {
                allowed.insert(direction);
            }
        }
        Ok(allowed)
    }

    /// Repeats every cached call of `can_step`, and returns a piece for which an answer has
    /// changed. `None` means that all the answers are the same.
    pub(super) fn find_changed_answer(&self) -> Result<Option<PieceId>, Diagnostic> {
        let Some(can_step) = &self.can_step else {
            return Ok(None);
        };
        let cache = self.lock_cache().clone();
        let mut keys: Vec<&CacheKey> = cache.keys().collect();
        keys.sort();
        for key in keys {
            // A kind has the index of its first piece.
            let piece = PieceId::new(key.kind.index());
            if self.call_hook(can_step, piece, &key.from)? != cache[key] {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    /// Fills the cache for every placement that `piece` can reach from `start` on an empty board.
    fn cache_reachable_placements(
        &self,
        piece: PieceId,
        start: Placement,
    ) -> Result<(), Diagnostic> {
        let mut unvisited = vec![start];
        while let Some(from) = unvisited.pop() {
            let key = self.cache_key(piece, &from);
            if self.lock_cache().contains_key(&key) {
                continue;
            }
            let allowed = self.allowed_directions(piece, &from)?;
            for direction in self.board.directions() {
                if allowed.contains(direction)
                    && let Ok(to) = self.follow_links(&from, direction)
                {
                    unvisited.push(to);
                }
            }
        }
        Ok(())
    }

    fn cache_key(&self, piece: PieceId, from: &Placement) -> CacheKey {
        CacheKey {
            kind: self.board[piece].kind,
            from: from.clone(),
        }
    }

    fn lock_cache(&self) -> MutexGuard<'_, AnswerCache> {
        lock(&self.cache)
    }
}
