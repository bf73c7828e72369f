//! What best-first search needs to know about a puzzle, from either kind of space.

use std::rc::Rc;

use crate::puzzle::Rules;
use crate::solver::limits::StopReason;
use crate::solver::space::{EdgePart, Expansion, Fact, Key, Space, WeightedSpace};
use crate::solver::tracker::LimitTracker;

/// A space as best-first search sees it. It has the edges of the weighted view, if there is one.
pub struct BestFirstSpace<'a, S, const W: usize> {
    /// The space that is searched.
    pub space: &'a S,
    /// The weighted view of `space`, if there is one.
    pub weighted: Option<Rc<dyn WeightedSpace<W> + 'a>>,
    /// The rules, whose `estimate` hook is used if they have one.
    pub rules: &'a Rules,
    /// The tracker that holds the search to its limits.
    pub tracker: &'a LimitTracker<'a>,
}

impl<S: Space<W>, const W: usize> BestFirstSpace<'_, S, W> {
    /// The keys that are one edge from `key`.
    pub fn neighbours(&self, key: &Key<W>) -> Result<Vec<Key<W>>, StopReason> {
        let Some(weighted) = &self.weighted else {
            return Ok(self.space.neighbours(key));
        };
        let mut edges = Vec::new();
        if weighted.expand(key, EdgePart::First, &mut edges)? == Expansion::Partial {
            weighted.expand(key, EdgePart::Rest, &mut edges)?;
        }
        Ok(edges.iter().map(|edge| edge.key).collect())
    }

    /// Whether `key` is a winning position.
    pub fn is_won(&self, key: &Key<W>) -> bool {
        self.space.is_won(key)
    }

    /// Adds each simple fact about `key` to `facts`.
    pub fn add_facts(&self, key: &Key<W>, facts: &mut Vec<Fact>) {
        self.space.add_facts(key, facts);
    }

    /// Guesses how far `key` is from a win. `None` means that it can never be won.
    pub fn estimate(&self, key: &Key<W>) -> Result<Option<u32>, StopReason> {
        let lower_bound = match &self.weighted {
            Some(weighted) => weighted.lower_bound(key),
            None => Some(0),
        };
        let Some(lower_bound) = lower_bound else {
            return Ok(None);
        };
        if self.rules.estimate_hook.is_some() {
            self.tracker.check()?;
            return Ok(Some(self.rules.estimate(&self.space.position(key))?));
        }
        // The bound knows the walls, and the space's guess knows which targets are still open.
        Ok(Some(lower_bound + self.space.estimate(key)))
    }

    /// Turns a path along edges into one whose keys are one move apart.
    pub fn path_of_moves(&self, path: Vec<Key<W>>) -> Result<Vec<Key<W>>, StopReason> {
        match &self.weighted {
            Some(weighted) => weighted.path_of_moves(&path),
            None => Ok(path),
        }
    }
}
