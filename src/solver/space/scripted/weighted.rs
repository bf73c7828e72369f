//! The scripted space as A* search sees it: in steps, with walks joined up and with a lower bound.

use std::cell::RefCell;

use super::codec::KeyContents;
use super::context::SearchContext;
use super::expand::for_each_step;
use super::explorer::explore;
use super::lower_bound::LowerBound;
use super::step_graph::StepGraph;
use super::threads::RulesByThread;
use super::walks::WalkFinder;
use crate::board::Grab;
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{Edge, EdgePart, Expansion, WeightedSpace};
use crate::solver::tracker::Deadline;

const INCONSISTENT_BOUND: &str = "move has given answers that contradict each other: a hook must \
    treat pieces of one kind alike, and keep nothing between calls";

/// What the edges of a [`WeightedSteps`] are.
enum EdgeSource<'a> {
    /// The walks of the one piece that can be grabbed.
    Walks(RefCell<WalkFinder<'a>>),
    /// Single steps.
    Steps {
        /// The grabs that can move a piece whose kind has a target.
        grabs_that_move_targeted: Vec<Grab>,
        other_grabs: Vec<Grab>,
    },
}

/// A space whose edges are single steps, or the walks of a lone piece.
pub struct WeightedSteps<'a, 's> {
    context: &'a SearchContext<'a>,
    rules: &'s RulesByThread<'a>,
    source: EdgeSource<'a>,
    /// `None` means that the bound is always 0.
    lower_bound: Option<LowerBound>,
    /// The contents of the last key whose bound was asked for. Its memory is reused.
    contents: RefCell<KeyContents>,
}

impl<'a, 's> WeightedSteps<'a, 's> {
    /// Works until `deadline` at most to find a lower bound. `None` means that there is neither a
    /// bound nor a lone piece, so that breadth-first search would be as good.
    pub fn new(
        context: &'a SearchContext<'a>,
        rules: &'s RulesByThread<'a>,
        deadline: Deadline,
    ) -> Option<Self> {
        let graph = if context.targets.is_empty() {
            None
        } else {
            explore(context, &mut rules.lock_first(), deadline)
        };
        let source = match WalkFinder::new(context) {
            Some(finder) => EdgeSource::Walks(RefCell::new(finder)),
            None => EdgeSource::steps(context, graph.as_ref()?),
        };
        Some(Self {
            context,
            rules,
            source,
            lower_bound: graph.map(|graph| LowerBound::new(context, &graph, deadline)),
            contents: RefCell::default(),
        })
    }
}

impl EdgeSource<'_> {
    fn steps(context: &SearchContext, graph: &StepGraph) -> Self {
        let is_first = |grab: &Grab| match *grab {
            Grab::Piece(piece) => graph.can_move_targeted[context.classes.class_of(piece)],
            Grab::Cell(_) | Grab::Board => true,
        };
        let (grabs_that_move_targeted, other_grabs) =
            context.rules().grabs.iter().copied().partition(is_first);
        Self::Steps {
            grabs_that_move_targeted,
            other_grabs,
        }
    }
}

impl<const W: usize> WeightedSpace<W> for WeightedSteps<'_, '_> {
    fn expand(
        &self,
        key: &Key<W>,
        part: EdgePart,
        edges: &mut Vec<Edge<W>>,
    ) -> Result<Expansion, StopReason> {
        let rules = &mut *self.rules.lock_first();
        rules.current.load(key);
        if rules.is_won()? {
            return Ok(Expansion::Won);
        }
        let mut add_edge = |key: Key<W>, length: u32| {
            if let Some(lower_bound) = self.lower_bound(&key) {
                edges.push(Edge {
                    key,
                    length,
                    lower_bound,
                });
            }
        };
        match &self.source {
            EdgeSource::Walks(finder) => {
                let mut finder = finder.borrow_mut();
                finder.for_each_walk(rules, key, |walk| add_edge(walk.end, walk.length))?;
                Ok(Expansion::Complete)
            }
            EdgeSource::Steps {
                grabs_that_move_targeted,
                other_grabs,
            } => {
                let grabs = match part {
                    EdgePart::First => grabs_that_move_targeted,
                    EdgePart::Rest => other_grabs,
                };
                for_each_step(self.context, rules, key, grabs, |_, next| {
                    add_edge(next.key, 1)
                })?;
                if part == EdgePart::First && !other_grabs.is_empty() {
                    return Ok(Expansion::Partial);
                }
                Ok(Expansion::Complete)
            }
        }
    }

    #[inline]
    fn lower_bound(&self, key: &Key<W>) -> Option<u32> {
        let Some(lower_bound) = &self.lower_bound else {
            return Some(0);
        };
        let mut contents = self.contents.borrow_mut();
        self.context.codec.unpack(key, &mut contents);
        lower_bound.of(&contents.placements)
    }

    fn keys_between(&self, from: &Key<W>, to: &Key<W>) -> Result<Vec<Key<W>>, StopReason> {
        let EdgeSource::Walks(finder) = &self.source else {
            return Ok(Vec::new());
        };
        let rules = &mut *self.rules.lock_first();
        rules.current.load(from);
        finder.borrow_mut().keys_between(rules, from, to)
    }

    fn inconsistent_bound_error(&self) -> StopReason {
        let location = &self.context.rules().locations.moves;
        location.diagnostic(INCONSISTENT_BOUND).into()
    }
}
