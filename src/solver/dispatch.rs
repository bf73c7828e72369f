//! Picks the fastest method that suits a puzzle's rules.

use super::limits::{Limits, Progress, StopReason};
use super::rectangle::Rectangle;
use super::request::SearchRequest;
use super::result::{SearchOutcome, SearchResult};
use super::search::enumerate::{Enumeration, Enumerator};
use super::search::survey::{
    HardestStart, HardestStartFinder, Measurement, Measurer, Survey, SurveyLimits, Surveyor,
};
use super::space::moves::{ANY_WALK_LEN, long_walk_len};
use super::space::tabulated::{self, PlacementGraph, Symmetry};
use super::space::{SpaceVisitor, scripted};
use super::strategy::Strategy;
use super::tracker::LimitTracker;
use crate::puzzle::Outcome;

impl SearchRequest<'_> {
    /// Searches for a solution within the limits of `tracker`. It stops with
    /// [`StopReason::LongMove`] if one piece can reach more than `max_walk_len` positions in a
    /// move.
    pub(super) fn search(&self, max_walk_len: usize, tracker: &LimitTracker) -> SearchResult {
        tracker.result_of(self.find_outcome(max_walk_len, tracker))
    }

    /// Visits every position that can be reached, to count them and to find the hardest start.
    pub fn enumerate(
        &self,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Enumeration, StopReason> {
        let tracker = LimitTracker::new(limits, progress);
        let enumerator = Enumerator {
            board: &self.puzzle.board,
            start: self.start,
            tracker: &tracker,
        };
        self.run_in_fastest_space(&enumerator, Symmetry::Ignore, ANY_WALK_LEN, &tracker)
            .map_err(|reason| tracker.reason_to_report(reason))
    }

    /// Finds a shortest solution of a small puzzle, and counts the positions on the way to it.
    pub fn measure(
        &self,
        survey_limits: SurveyLimits,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Survey<Measurement>, StopReason> {
        let tracker = LimitTracker::new(limits, progress);
        self.survey(&Measurer(self.surveyor(survey_limits, &tracker)), &tracker)
    }

    /// Looks for the hardest start among the positions that can be reached in a small puzzle.
    pub fn find_hardest_start(
        &self,
        survey_limits: SurveyLimits,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Survey<HardestStart>, StopReason> {
        let tracker = LimitTracker::new(limits, progress);
        let finder = HardestStartFinder(self.surveyor(survey_limits, &tracker));
        self.survey(&finder, &tracker)
    }

    fn surveyor<'a>(&'a self, limits: SurveyLimits, tracker: &'a LimitTracker) -> Surveyor<'a> {
        Surveyor {
            request: self,
            limits,
            tracker,
        }
    }

    fn survey<V: SpaceVisitor>(
        &self,
        visitor: &V,
        tracker: &LimitTracker,
    ) -> Result<V::Output, StopReason> {
        let max_walk_len = long_walk_len(&self.puzzle.board);
        self.run_in_fastest_space(visitor, Symmetry::Ignore, max_walk_len, tracker)
            .map_err(|reason| tracker.reason_to_report(reason))
    }

    fn find_outcome(
        &self,
        max_walk_len: usize,
        tracker: &LimitTracker,
    ) -> Result<SearchOutcome, StopReason> {
        let rules = &self.puzzle.rules;
        if rules.outcome(self.start)? == Outcome::Won {
            return Ok(SearchOutcome::Solved {
                steps: Vec::new(),
                optimal: true,
            });
        }
        if let Some(rectangle) = Rectangle::recognise(rules, self.start) {
            return rectangle.solve(self, tracker);
        }
        // A script's own estimate need not be the same for a position and its mirror image.
        let symmetry = if self.prove && rules.estimate_hook.is_none() {
            Symmetry::MergeMirrorImages
        } else {
            Symmetry::Ignore
        };
        let strategy = Strategy::new(self, tracker);
        self.run_in_fastest_space(&strategy, symmetry, max_walk_len, tracker)
    }

    /// Runs `visitor` in the tabulated space if that can hold the puzzle, or else the scripted one.
    fn run_in_fastest_space<V: SpaceVisitor>(
        &self,
        visitor: &V,
        symmetry: Symmetry,
        max_walk_len: usize,
        tracker: &LimitTracker,
    ) -> Result<V::Output, StopReason> {
        let rules = &self.puzzle.rules;
        if let Some(graph) = self.placement_graph()? {
            let setup = tabulated::Setup {
                rules,
                start: self.start,
                graph,
                metric: self.metric,
                symmetry,
            };
            if let Some(result) = tabulated::visit(setup, tracker, visitor) {
                return result;
            }
        }
        scripted::visit(self, max_walk_len, tracker, visitor)
    }

    /// The graph for a tabulated space, or `None` if this request cannot use one.
    fn placement_graph(&self) -> Result<Option<PlacementGraph>, StopReason> {
        let rules = &self.puzzle.rules;
        if !rules.is_tabulated() {
            return Ok(None);
        }
        let Some(graph) = PlacementGraph::build(rules, self.start)? else {
            return Ok(None);
        };
        // A known path may pass through placements that one-way steps have since made
        // unreachable. A graph that is built from the start position does not have those.
        if !self.known_path.is_empty() && !graph.is_reversible() {
            return Ok(None);
        }
        Ok(Some(graph))
    }
}
