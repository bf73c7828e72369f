//! Judges the open level in the background: whether it loads, and whether it can be solved.

use std::sync::Arc;

use super::solution::SolutionPlayer;
use crate::app::screen::Context;
use crate::app::solvability::{describe, fork_for_search, is_lost, verdict_limits};
use crate::app::task::{Task, flatten};
use crate::board::Position;
use crate::edit::{Document, Par, Version};
use crate::puzzle::{Advice, Diagnostic, Puzzle};
use crate::script::Diagnostics;
use crate::solver::{Limits, Progress, SearchOutcome, SearchRequest, SearchResult};

/// A level that has loaded, and the position that play would begin from.
#[derive(Clone)]
struct Playable {
    puzzle: Arc<Puzzle>,
    start: Position,
    is_lost: bool,
}

/// The verdict on one version of a level. Dropping it cancels its work.
pub struct LevelCheck {
    /// The `picture_hash` of the level that is being judged.
    pub picture_hash: u64,
    /// The `rules_hash` of that level.
    pub rules_hash: u64,
    /// What stops the level from being played or, if nothing does, its warnings.
    pub problems: Vec<Advice>,
    load: Option<Task<Result<Playable, Diagnostics>>>,
    playable: Option<Playable>,
    search: Option<Task<Result<SearchResult, Diagnostic>>>,
    /// The best result so far.
    result: Option<SearchResult>,
}

impl LevelCheck {
    /// Starts loading the open level of `version`.
    pub fn start(document: &Document, version: &Version, context: &mut Context) -> Self {
        let document = document.clone();
        let text = version.text.clone();
        let level = version.level;
        let load = move || {
            let puzzle = Arc::new(document.load(&text, level)?);
            let start = puzzle.deal(puzzle.seed(None, 0))?;
            Ok(Playable {
                is_lost: is_lost(&puzzle, &start),
                puzzle,
                start,
            })
        };
        Self {
            picture_hash: version.text.picture_hash(level),
            rules_hash: version.text.rules_hash(level),
            problems: Vec::new(),
            load: Some(context.spawn("load level", load)),
            playable: None,
            search: None,
            result: None,
        }
    }

    /// Takes any work that has finished, and starts the next. Returns whether there is a new
    /// result.
    ///
    /// The first search settles for any solution, so that there is soon something to show. If that
    /// is not proven to be the shortest, a second search looks for the proof.
    pub fn update(&mut self, context: &mut Context) -> bool {
        if let Some(loaded) = Task::take_finished(&mut self.load) {
            match flatten(loaded, "the level") {
                Ok(playable) => {
                    self.problems = playable.puzzle.warnings.iter().map(advice_for).collect();
                    self.playable = Some(playable);
                    self.start_search(false, context);
                }
                Err(errors) => self.problems = errors.0.iter().map(advice_for).collect(),
            }
        }
        let Some(searched) = Task::take_finished(&mut self.search) else {
            return false;
        };
        let result = match flatten(searched, "the level") {
            Ok(result) => result,
            Err(error) => {
                self.problems.insert(0, advice_for(&error));
                return false;
            }
        };
        if self.result.is_none()
            && matches!(result.outcome, SearchOutcome::Solved { optimal: false, .. })
        {
            self.start_search(true, context);
        }
        if self.is_improvement(&result) {
            self.result = Some(result);
        }
        true
    }

    /// The verdict in words, or `None` if there is none because of the problems.
    pub fn verdict(&self) -> Option<String> {
        let Some(result) = &self.result else {
            let is_working = self.load.is_some() || self.search.is_some();
            return is_working.then(|| "searching…".to_owned());
        };
        let playable = self.playable.as_ref()?;
        let mut verdict = describe(result, playable.puzzle.metadata.metric, playable.is_lost);
        if playable.puzzle.deals_vary() {
            verdict += ", for one deal";
        }
        if self.search.is_some() {
            verdict += "…";
        }
        Some(verdict)
    }

    /// The par that the level has been found to have, if any.
    pub fn par(&self) -> Option<Par> {
        Par::of(&self.playable.as_ref()?.puzzle, self.result.as_ref()?)
    }

    /// Whether a solution of at least one move has been found.
    pub fn has_solution(&self) -> bool {
        self.result
            .as_ref()
            .is_some_and(|result| !result.steps().is_empty())
    }

    /// A player for the solution that has been found, if one has.
    pub fn solution_player(&self, animation_speed: f32) -> Option<SolutionPlayer> {
        let Playable { puzzle, start, .. } = self.playable.as_ref()?;
        let steps = self.result.as_ref()?.steps();
        Some(SolutionPlayer::new(puzzle, start, steps, animation_speed))
    }

    fn start_search(&mut self, prove: bool, context: &mut Context) {
        if let Some(playable) = self.playable.clone() {
            let limits = verdict_limits(context);
            self.search = Some(context.spawn("verdict", move || search(&playable, prove, limits)));
        }
    }

    fn is_improvement(&self, result: &SearchResult) -> bool {
        let Some(playable) = &self.playable else {
            return true;
        };
        let Some(earlier) = &self.result else {
            return true;
        };
        let metric = playable.puzzle.metadata.metric;
        result.length(metric).is_some() && result.length(metric) <= earlier.length(metric)
    }
}

fn search(playable: &Playable, prove: bool, limits: Limits) -> Result<SearchResult, Diagnostic> {
    let puzzle = fork_for_search(&playable.puzzle)?;
    let request = SearchRequest {
        prove,
        ..SearchRequest::new(&puzzle, &playable.start)
    };
    Ok(request.solve(limits, &Progress::default()))
}

/// What the designer is told about an error or a warning. One that has no advice is the script's.
fn advice_for(diagnostic: &Diagnostic) -> Advice {
    if let Some(advice) = &diagnostic.advice {
        return Advice::clone(advice);
    }
    Advice {
        text: format!("In the script: {}", diagnostic.message),
        cell_ids: Vec::new(),
    }
}
