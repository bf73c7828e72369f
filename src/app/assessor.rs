//! The verdict on a layout that has just changed: one line, from a search in the background.

use std::time::Duration;

use super::Order;
use super::inquiry::{self, Found, Inquiry, LIMITS, Reply};
use super::widgets::Column;
use crate::board::{Metric, Position};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::render::Item;
use crate::solver::{Limits, SearchOutcome, SearchRequest, SearchResult, StopReason, format_count};

const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Assessor {
    inquiry: Option<(Inquiry, Metric)>,
    line: Option<String>,
    is_good: bool,
}

impl Assessor {
    /// Calls off the search before.
    pub fn assess(&mut self, puzzle: &Puzzle, start: &Position) -> Order {
        let (fork, start) = (inquiry::fork(puzzle), start.clone());
        let (inquiry, order) = Inquiry::start(move |progress| {
            let solve = |puzzle| {
                SearchRequest {
                    prove: false,
                    ..SearchRequest::new(&puzzle, &start)
                }
                .solve(
                    Limits {
                        time: PATIENCE,
                        ..LIMITS
                    },
                    progress,
                )
            };
            fork().map_or_else(inquiry::failed, |puzzle| {
                Found::SearchResult(solve(puzzle), Vec::new())
            })
        });
        *self = Self {
            inquiry: Some((inquiry, puzzle.metadata.metric)),
            line: Some("searching…".into()),
            is_good: false,
        };
        order
    }

    pub fn object(&mut self, Diagnostic { message, .. }: &Diagnostic) {
        *self = Self {
            line: Some(message.clone()),
            ..Self::default()
        };
    }

    pub fn receive(&mut self, reply: &Reply) {
        if let Some((_, metric)) = self
            .inquiry
            .take_if(|(inquiry, _)| inquiry.is_answered_by(reply))
            && let Found::SearchResult(answer, _) = &reply.found
        {
            (self.line, self.is_good) =
                (Some(in_words(answer, metric)), !answer.steps().is_empty());
        }
    }

    pub fn awaits(&self, reply: &Reply) -> bool {
        self.inquiry
            .as_ref()
            .is_some_and(|(inquiry, _)| inquiry.is_answered_by(reply))
    }

    pub fn has_verdict(&self) -> bool {
        self.line.is_some()
    }

    pub fn draw(&self, column: &mut Column, max_lines: usize) -> Vec<Item> {
        let style = if self.is_good {
            column.skin.accented(13.5)
        } else {
            column.skin.bold(12.5)
        };
        column.paragraph(style, self.line.as_deref().unwrap_or_default(), max_lines)
    }
}

fn in_words(answer: &SearchResult, metric: Metric) -> String {
    let (length, positions) = (
        metric.phrase(answer.length(metric).unwrap_or(0)),
        format_count(answer.positions),
    );
    match &answer.outcome {
        SearchOutcome::Solved { steps, .. } if steps.is_empty() => "already solved".into(),
        SearchOutcome::Solved { optimal: true, .. } => format!("solvable in {length}"),
        SearchOutcome::Solved { .. } => format!("solvable in at most {length}"),
        SearchOutcome::Unsolvable(crate::solver::UnsolvableReason::Parity) => {
            "unsolvable: two tiles would have to be swapped".into()
        }
        SearchOutcome::Unsolvable(_) if answer.positions == 1 => {
            "unsolvable: nothing can move".into()
        }
        SearchOutcome::Unsolvable(_) => format!("unsolvable: all {positions} positions tried"),
        SearchOutcome::Unknown(StopReason::Script(diagnostic)) => format!("unknown: {diagnostic}"),
        SearchOutcome::Unknown(_) => format!("unknown: stopped after {positions} positions"),
    }
}
