//! The rules as one thread of a search sees them: answers about a current position, which come from
//! decision trees where they can, and from the script's hooks where they must.

use std::collections::BTreeMap;

use super::context::SearchContext;
use super::decision_trees::{AnswerId, DecisionTrees, HookCall, TreeId};
use super::indexed_position::IndexedPosition;
use super::placements::PlacementId;
use super::step_result::{ClassShift, NewValue, StepChanges, StepResult};
use crate::board::{Grab, PieceId, Step};
use crate::puzzle::{BoardRead, Changes, Puzzle, Rules, record_reads};
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;

/// The trees of steps may take this fraction (one in so many) of the memory limit, over all
/// threads. So may the trees of `won` and `lost`.
const CACHE_MEMORY_DIVISOR: usize = 16;

/// The most memory that one set of trees may take, in bytes.
const MAX_CACHE_BYTES: usize = 128 << 20;

/// A hook that answers yes or no about a position.
#[derive(Clone, Copy)]
enum Test {
    Won,
    Lost,
}

impl Test {
    fn tree(self) -> TreeId {
        TreeId {
            group: 0,
            index: self as usize,
        }
    }
}

/// A legal step, as it applies to keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Successor<const W: usize> {
    /// The key of the position after the step.
    pub key: Key<W>,
    /// Where the grabbed piece is then. It is off the board if no piece was grabbed.
    pub grabbed_to: PlacementId,
}

/// Answers questions about `current`.
pub struct CachedRules<'a> {
    /// The position that is asked about.
    pub current: IndexedPosition<'a>,
    /// How many times a hook has been called.
    pub hook_calls: usize,
    context: &'a SearchContext<'a>,
    /// The puzzle in this thread's own Lua state. `None` means that it uses the context's.
    fork: Option<Puzzle>,
    /// There is a group of trees for grabbing each class of piece, one for grabbing cells, and one
    /// for grabbing the board.
    steps: DecisionTrees<StepResult>,
    tests: DecisionTrees<bool>,
}

impl<'a> CachedRules<'a> {
    /// Makes the rules for the first thread, with nothing cached.
    pub fn new(context: &'a SearchContext<'a>) -> Self {
        let limits = &context.tracker.limits;
        let share = limits.memory / CACHE_MEMORY_DIVISOR / limits.threads.max(1);
        let bytes = share.min(MAX_CACHE_BYTES);
        Self {
            current: IndexedPosition::new(context),
            hook_calls: 0,
            context,
            fork: None,
            steps: DecisionTrees::new(context.classes.indices().len() + 2, bytes),
            tests: DecisionTrees::new(1, bytes),
        }
    }

    /// A copy for another thread, which calls the hooks of `fork`.
    pub fn copy_for(&self, fork: Puzzle) -> Self {
        Self {
            current: self.current.clone(),
            hook_calls: 0,
            context: self.context,
            fork: Some(fork),
            steps: self.steps.clone(),
            tests: self.tests.clone(),
        }
    }

    /// What `step` does.
    #[inline(always)]
    pub fn step(&mut self, step: Step) -> Result<&StepResult, StopReason> {
        let tree = self.tree_of(step);
        let id = match self.steps.find(tree, &self.current) {
            Some(id) => id,
            None => self.ask_about_step(step)?,
        };
        Ok(self.steps.answer(id))
    }

    /// Where `step` leads, or `None` if it is illegal. `key` must be that of `current`.
    #[inline(always)]
    pub fn successor<const W: usize>(
        &mut self,
        key: &Key<W>,
        step: Step,
    ) -> Result<Option<Successor<W>>, StopReason> {
        let codec = &self.context.codec;
        let successor = match (self.step(step)?, step.grab) {
            (&StepResult::Slide(to), Grab::Piece(piece)) => Successor {
                key: codec.changed(key, &[self.shift_of(piece, to)], &[]),
                grabbed_to: to,
            },
            (StepResult::Other(changes), _) => Successor {
                key: codec.changed(key, &changes.shifts, &changes.new_values),
                grabbed_to: changes.grabbed_to,
            },
            _ => return Ok(None),
        };
        Ok(Some(successor))
    }

    /// Calls `visit` with each read on which the result of `step` depends. Returns whether that
    /// result is cached. If it is not, there may be more reads.
    pub fn visit_reads_of(&self, step: Step, visit: impl FnMut(BoardRead)) -> bool {
        let tree = self.tree_of(step);
        self.steps
            .find_with_reads(tree, &self.current, visit)
            .is_some()
    }

    /// The shift that takes `piece` from where it is now to the placement `to`.
    #[inline]
    pub fn shift_of(&self, piece: PieceId, to: PlacementId) -> ClassShift {
        ClassShift {
            class: self.context.classes.class_of(piece),
            from: self.current.placement_of(piece),
            to,
        }
    }

    /// Whether the position is won.
    #[inline]
    pub fn is_won(&mut self) -> Result<bool, StopReason> {
        if !self.current.matches_goal() {
            return Ok(false);
        }
        if self.context.rules().won_hook.is_none() {
            return Ok(true);
        }
        self.test(Test::Won)
    }

    /// How many reads the `won` hook makes of the position, as far as that is cached.
    pub fn reads_of_won(&self) -> usize {
        let mut count = 0;
        self.tests
            .find_with_reads(Test::Won.tree(), &self.current, |_| count += 1);
        count
    }

    /// Whether the `lost` hook is true. A search goes no further from there even if the position
    /// is also won, or a counter such as fuel would fall without end.
    #[inline]
    pub fn is_lost(&mut self) -> Result<bool, StopReason> {
        if self.context.rules().lost_hook.is_none() {
            return Ok(false);
        }
        self.test(Test::Lost)
    }

    /// Whether the position is known not to be lost, wherever `piece` might be put.
    pub fn cannot_be_lost_by_moving(&self, piece: PieceId) -> bool {
        if self.context.rules().lost_hook.is_none() {
            return true;
        }
        let own_kind = self.context.board()[piece].kind;
        let mut depends_on_piece = false;
        let answer = self
            .tests
            .find_with_reads(Test::Lost.tree(), &self.current, |read| {
                depends_on_piece |= match read {
                    BoardRead::IsOccupied(_) | BoardRead::At(_) => true,
                    BoardRead::HasKind(_, kind) => kind == own_kind,
                    BoardRead::Where(other) => other == piece,
                    BoardRead::Value(_) => false,
                };
            });
        !depends_on_piece && answer.is_some_and(|id| !self.tests.answer(id))
    }

    #[inline]
    fn tree_of(&self, step: Step) -> TreeId {
        let classes = self.context.classes;
        let class_count = classes.indices().len();
        let direction_count = self.context.board().directions().len();
        let tree = |group: usize, place: usize| TreeId {
            group,
            index: place * direction_count + step.direction.index(),
        };
        match step.grab {
            Grab::Piece(piece) => {
                let placement = self.current.placement_of(piece);
                tree(classes.class_of(piece), placement.index())
            }
            Grab::Cell(cell) => tree(class_count, cell.index()),
            Grab::Board => tree(class_count + 1, 0),
        }
    }

    #[inline]
    fn test(&mut self, test: Test) -> Result<bool, StopReason> {
        let cached = self.tests.find(test.tree(), &self.current);
        let id = match cached {
            Some(id) => id,
            None => self.ask_about_test(test)?,
        };
        Ok(*self.tests.answer(id))
    }

    #[cold]
    fn ask_about_test(&mut self, test: Test) -> Result<AnswerId, StopReason> {
        self.count_hook_call()?;
        let position = self.current.position();
        let (answer, reads) = record_reads(|| match test {
            Test::Won => self.own_rules().is_won(position),
            Test::Lost => self.own_rules().is_lost(position),
        })?;
        let call = HookCall {
            answer,
            answer_bytes: 0,
            reads,
            known_piece: None,
        };
        Ok(self.tests.insert(test.tree(), &self.current, call))
    }

    #[cold]
    fn ask_about_step(&mut self, step: Step) -> Result<AnswerId, StopReason> {
        self.count_hook_call()?;
        let position = self.current.position();
        let (verdict, reads) = record_reads(|| self.own_rules().judge(position, step))?;
        let grabbed = match step.grab {
            Grab::Piece(piece) => Some(piece),
            Grab::Cell(_) | Grab::Board => None,
        };
        let answer = match verdict {
            Ok(changes) => self.result_of(&changes, grabbed),
            Err(_) => StepResult::Illegal,
        };
        let call = HookCall {
            answer_bytes: answer.heap_bytes(),
            answer,
            reads,
            known_piece: grabbed,
        };
        Ok(self.steps.insert(self.tree_of(step), &self.current, call))
    }

    /// Fails if the search must stop. A hook may be slow, so the clock is read before each call.
    fn count_hook_call(&mut self) -> Result<(), StopReason> {
        self.hook_calls += 1;
        self.context.tracker.check()
    }

    fn own_rules(&self) -> &Rules {
        &self.fork.as_ref().unwrap_or(self.context.puzzle).rules
    }

    /// Adds up the stages of a legal step.
    fn result_of(&self, stages: &Changes, grabbed: Option<PieceId>) -> StepResult {
        let mut last_placements = BTreeMap::new();
        let mut last_values = BTreeMap::new();
        for stage in stages {
            for shift in &stage.shifts {
                last_placements.insert(shift.piece, self.context.placements.id_of(&shift.to));
            }
            for assignment in &stage.assignments {
                last_values.insert(assignment.variable, assignment.to);
            }
        }
        last_placements.retain(|&piece, to| *to != self.current.placement_of(piece));
        last_values.retain(|&variable, value| *value != self.current.position().value(variable));

        let grabbed_to = match grabbed {
            Some(piece) => match last_placements.get(&piece) {
                Some(&to) if last_placements.len() == 1 && last_values.is_empty() => {
                    return StepResult::Slide(to);
                }
                Some(&to) => to,
                None => self.current.placement_of(piece),
            },
            None => PlacementId::OFF_BOARD,
        };
        let shifts = last_placements.into_iter();
        let new_values = last_values.into_iter();
        StepResult::Other(Box::new(StepChanges {
            shifts: shifts.map(|(piece, to)| self.shift_of(piece, to)).collect(),
            new_values: new_values
                .map(|(variable, value)| NewValue { variable, value })
                .collect(),
            grabbed_to,
        }))
    }
}
