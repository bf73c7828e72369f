//! The scripted space itself, and the choice of how wide its keys are.

use super::classes::PieceClasses;
use super::context::SearchContext;
use super::estimate::estimate;
use super::expand::{MoveLister, for_each_step};
use super::layout::LayoutPlanner;
use super::threads::RulesByThread;
use super::weighted::WeightedSteps;
use crate::board::{Metric, Position};
use crate::solver::limits::StopReason;
use crate::solver::request::SearchRequest;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{Fact, MoveTag, NO_TAG, Space, SpaceVisitor, WeightedSpace};
use crate::solver::tracker::{Deadline, LimitTracker};

/// Runs `visitor` in the scripted space of a request, with the narrowest keys that are wide enough.
///
/// The search stops with [`StopReason::LongMove`] if one piece can reach more than `max_walk_len`
/// positions in one move.
pub fn visit<V: SpaceVisitor>(
    request: &SearchRequest,
    max_walk_len: usize,
    tracker: &LimitTracker,
    visitor: &V,
) -> Result<V::Output, StopReason> {
    let classes = PieceClasses::new(&request.puzzle.rules);
    let planner = LayoutPlanner::new(&request.puzzle.board, &classes, request.start);
    // Every search is compiled once for each width, so there are only a few.
    let visit_with_width = match planner.fewest_words() {
        ..=1 => visit_with_width::<V, 1>,
        2 => visit_with_width::<V, 2>,
        3..=4 => visit_with_width::<V, 4>,
        5..=16 => visit_with_width::<V, 16>,
        17..=128 => visit_with_width::<V, 128>,
        _ => return Err(StopReason::TooLarge),
    };
    visit_with_width(request, &planner, max_walk_len, tracker, visitor)
}

fn visit_with_width<V: SpaceVisitor, const W: usize>(
    request: &SearchRequest,
    planner: &LayoutPlanner,
    max_walk_len: usize,
    tracker: &LimitTracker,
    visitor: &V,
) -> Result<V::Output, StopReason> {
    let layout = planner.widest_layout_within(W);
    let context = SearchContext::new(request, planner.classes, layout, tracker);
    let space = ScriptedSpace {
        context: &context,
        rules: RulesByThread::new(&context),
        metric: request.metric,
        max_walk_len,
    };
    visitor.visit::<W>(&space)
}

struct ScriptedSpace<'a> {
    context: &'a SearchContext<'a>,
    rules: RulesByThread<'a>,
    metric: Metric,
    max_walk_len: usize,
}

impl<const W: usize> Space<W> for ScriptedSpace<'_> {
    fn key(&self, position: &Position) -> Key<W> {
        self.context.key(position)
    }

    fn position(&self, key: &Key<W>) -> Position {
        self.context.position(key)
    }

    fn expand(&self, key: &Key<W>, last_move: MoveTag, emit: impl FnMut(Key<W>, MoveTag)) {
        self.expand_on_thread(0, key, last_move, emit);
    }

    #[inline]
    fn expand_on_thread(
        &self,
        thread: usize,
        key: &Key<W>,
        _: MoveTag,
        mut emit: impl FnMut(Key<W>, MoveTag),
    ) -> usize {
        let rules = &mut *self.rules.lock(thread);
        rules.current.load(key);
        let calls_before = rules.hook_calls;
        let result = if self.metric == Metric::Steps {
            let grabs = &self.context.rules().grabs;
            for_each_step(self.context, rules, key, grabs, |_, next| {
                emit(next.key, NO_TAG)
            })
        } else {
            let lister = MoveLister::new(self.context, rules, self.metric, self.max_walk_len);
            lister.for_each_move(key, |next| emit(next, NO_TAG))
        };
        if let Err(reason) = result {
            self.context.tracker.stop(reason);
        }
        rules.hook_calls - calls_before
    }

    fn is_won(&self, key: &Key<W>) -> bool {
        if self.context.tracker.status().is_err() {
            return false;
        }
        let mut rules = self.rules.lock_first();
        rules.current.load(key);
        rules.is_won().unwrap_or_else(|reason| {
            self.context.tracker.stop(reason);
            false
        })
    }

    fn estimate(&self, key: &Key<W>) -> u32 {
        let mut rules = self.rules.lock_first();
        rules.current.load(key);
        estimate(self.context, &mut rules)
    }

    fn add_facts(&self, key: &Key<W>, facts: &mut Vec<Fact>) {
        let position = &mut self.rules.lock_first().current;
        position.load(key);
        position.add_facts(facts);
    }

    fn is_scripted(&self) -> bool {
        true
    }

    fn weighted(&self, deadline: Deadline) -> Option<Box<dyn WeightedSpace<W> + '_>> {
        if self.metric != Metric::Steps {
            return None;
        }
        let space = WeightedSteps::new(self.context, &self.rules, deadline)?;
        Some(Box::new(space))
    }
}
