//! Compares what a search has found with the par that the puzzle claims.

use super::request::SearchRequest;
use super::result::{SearchOutcome, SearchResult};
use crate::puzzle::{Diagnostic, Metadata};

/// How a puzzle's par has been shown to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongPar {
    /// There is a shorter solution, of this length.
    Beaten(u32),
    /// The shortest solution is longer, and has this length.
    TooLow(u32),
    /// There is no solution at all.
    Unsolvable,
}

impl WrongPar {
    /// The warning for the author of the puzzle that has `metadata`.
    pub fn warning(self, metadata: &Metadata) -> Diagnostic {
        let metric = metadata.metric;
        let par = metric.phrase(metadata.par.unwrap_or_default());
        let fact = match self {
            Self::Beaten(length) => format!("it can be solved in {}", metric.phrase(length)),
            Self::TooLow(length) => format!("the shortest solution is {}", metric.phrase(length)),
            Self::Unsolvable => "it cannot be solved".to_owned(),
        };
        let message = format!("this puzzle's par is {par}, but {fact}");
        metadata.par_location.diagnostic(message)
    }
}

impl SearchRequest<'_> {
    /// How this request's `result` contradicts the puzzle's par, or `None` if it does not. A par is
    /// about the puzzle's own metric and its usual start, so other searches never contradict it.
    pub fn wrong_par(&self, result: &SearchResult) -> Option<WrongPar> {
        let metadata = &self.puzzle.metadata;
        let par = metadata.par?;
        let wrong_par = match (&result.outcome, result.length(metadata.metric)) {
            (_, Some(length)) if length < par => WrongPar::Beaten(length),
            (SearchOutcome::Solved { optimal: true, .. }, Some(length))
                if length > par && self.metric == metadata.metric =>
            {
                WrongPar::TooLow(length)
            }
            (SearchOutcome::Unsolvable(_), _) => WrongPar::Unsolvable,
            _ => return None,
        };
        let usual_start = self.puzzle.usual_start()?;
        (usual_start == *self.start).then_some(wrong_par)
    }
}
