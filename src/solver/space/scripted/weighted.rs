//! The scripted space as A* search sees it: in steps, with walks joined up and with a lower bound.

use std::cell::RefCell;

use super::codec::KeyContents;
use super::context::Context;
use super::expand::for_each_step;
use super::explorer::explore;
use super::lower_bound::LowerBound;
use super::threads::RulesByThread;
use super::walker::Walker;
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{Edge, WeightedSpace};
use crate::solver::tracker::Deadline;

const INCONSISTENT_BOUND: &str = "a step did what no earlier call of move allowed: a hook must \
    treat pieces of one kind alike, and keep nothing between calls";

/// A space whose edges are single steps, or the walks of a lone piece.
pub struct WeightedSteps<'a, 's> {
    context: &'a Context<'a>,
    rules: &'s RulesByThread<'a>,
    walker: Option<RefCell<Walker<'a>>>,
    lower_bound: Option<LowerBound>,
    /// The contents of the last key whose bound was asked for. Its memory is reused.
    contents: RefCell<KeyContents>,
}

impl<'a, 's> WeightedSteps<'a, 's> {
    /// Works until `deadline` at most to find a lower bound. `None` means that there is neither a
    /// bound nor a lone piece, so that breadth-first search would be as good.
    pub fn new(
        context: &'a Context<'a>,
        rules: &'s RulesByThread<'a>,
        deadline: Deadline,
    ) -> Option<Self> {
        let walker = Walker::new(context);
        let graph = if context.targets.is_empty() {
            None
        } else {
            explore(context, &mut rules.lock_first(), deadline)
        };
        if walker.is_none() && graph.is_none() {
            return None;
        }
        Some(Self {
            context,
            rules,
            walker: walker.map(RefCell::new),
            lower_bound: graph.map(|graph| LowerBound::new(context, &graph)),
            contents: RefCell::default(),
        })
    }
}

impl<const W: usize> WeightedSpace<W> for WeightedSteps<'_, '_> {
    fn add_edges(&self, key: &Key<W>, edges: &mut Vec<Edge<W>>) -> Result<(), StopReason> {
        let rules = &mut *self.rules.lock_first();
        if let Some(walker) = &self.walker {
            return walker.borrow_mut().add_edges(rules, key, edges);
        }
        for_each_step(self.context, rules, key, |_, successor| {
            edges.push(Edge {
                key: successor.key,
                length: 1,
            });
        })
    }

    fn is_won(&self, key: &Key<W>) -> Result<bool, StopReason> {
        let mut rules = self.rules.lock_first();
        rules.current.load(key);
        rules.is_won()
    }

    fn lower_bound(&self, key: &Key<W>) -> Option<u32> {
        let Some(lower_bound) = &self.lower_bound else {
            return Some(0);
        };
        let mut contents = self.contents.borrow_mut();
        self.context.codec.unpack(key, &mut contents);
        lower_bound.of(&contents.placements)
    }

    fn keys_between(&self, from: &Key<W>, to: &Key<W>) -> Result<Vec<Key<W>>, StopReason> {
        let Some(walker) = &self.walker else {
            return Ok(Vec::new());
        };
        let rules = &mut *self.rules.lock_first();
        walker.borrow_mut().keys_between(rules, from, to)
    }

    fn inconsistent_bound_error(&self) -> StopReason {
        let location = &self.context.rules().locations.moves;
        location.diagnostic(INCONSISTENT_BOUND).into()
    }
}
