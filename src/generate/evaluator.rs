//! Loads and searches one layout after another on one thread, and counts the work that this takes.
//!
//! The generator divides its effort by that count and never by the clock, which is why a seed gives
//! the same levels on every computer.

use std::sync::atomic::Ordering::Relaxed;

use super::background::Grids;
use super::error::ModelError;
use super::run::{Interruption, Run};
use crate::board::Position;
use crate::puzzle::Puzzle;
use crate::script::Script;
use crate::solver::{
    Finding, HardestStart, INSTRUCTIONS_PER_WORK, Measurement, SearchRequest, StopReason, Survey,
    SurveyLimits,
};

/// About how much work one core does in a second.
pub const WORK_PER_SECOND: u64 = 40_000_000;

/// What loading a layout costs for each cell, besides the script's own instructions.
const LOAD_WORK_PER_CELL: u64 = 200;

/// What loading a layout in a new Lua state and with its looks costs.
const FULL_LOAD_WORK: u64 = WORK_PER_SECOND / 200;

/// A layout that has been loaded.
pub struct Loaded {
    /// The layout's puzzle.
    pub puzzle: Puzzle,
    /// The position in which play begins.
    pub start: Position,
}

/// Loads and searches the layouts of one model, in a Lua state of its own.
pub struct Evaluator<'a> {
    /// The run that the evaluator is a part of.
    pub run: &'a Run<'a>,
    script: Script,
    /// How much work the evaluator has done.
    pub work: u64,
}

impl<'a> Evaluator<'a> {
    /// Starts the model's script.
    pub fn new(run: &'a Run<'a>) -> Result<Self, Interruption> {
        run.check()?;
        Ok(Self {
            run,
            script: run.model.start_script().map_err(ModelError::from)?,
            work: 0,
        })
    }

    /// Loads the rules of a layout. Returns `None` if the script reports a problem with it.
    pub fn load(&mut self, grids: &Grids) -> Result<Option<Loaded>, Interruption> {
        self.run.check()?;
        self.run.status.layouts.fetch_add(1, Relaxed);
        let instructions_before = self.script.instructions_run();
        let puzzle = self.run.model.load_quickly(&self.script, grids);
        let loaded = puzzle.and_then(|puzzle| self.deal(puzzle));
        let instructions = self.script.instructions_run() - instructions_before;
        let cell_count = self.run.model.background.shape().cell_count() as u64;
        self.work += instructions / INSTRUCTIONS_PER_WORK + LOAD_WORK_PER_CELL * cell_count;
        Ok(loaded)
    }

    /// Loads the rules of the model itself.
    pub fn load_model(&self) -> Result<Puzzle, ModelError> {
        Ok(self.script.puzzle(self.run.model.level, None)?)
    }

    /// Loads a layout as the game would. Returns `None` if the script reports a problem with it.
    pub fn load_as_played(&mut self, grids: &Grids) -> Result<Option<Loaded>, Interruption> {
        self.work += FULL_LOAD_WORK;
        let puzzle = self.run.model.load(grids);
        self.run.check()?;
        Ok(puzzle?.and_then(|puzzle| self.deal(puzzle)))
    }

    /// Finds the start of a puzzle. Returns `None` if the script does not accept that.
    fn deal(&self, puzzle: Puzzle) -> Option<Loaded> {
        let obstacles = &self.run.obstacles;
        let start = puzzle.usual_start()?;
        match puzzle.accepts_start(&start) {
            Ok(true) => {
                obstacles.any_accepted.store(true, Relaxed);
                return Some(Loaded { puzzle, start });
            }
            Ok(false) => obstacles.any_refused.store(true, Relaxed),
            Err(error) => {
                obstacles.hook_error.get_or_init(|| error);
            }
        }
        None
    }

    /// Finds a shortest solution of a layout, and counts the positions on the way to it.
    pub fn measure(
        &mut self,
        loaded: &Loaded,
        limits: SurveyLimits,
    ) -> Result<Survey<Measurement>, Interruption> {
        let request = self.request(loaded);
        let result = request.measure(limits, self.run.search_limits(), self.run.progress);
        self.account_for(result, limits)
    }

    /// Looks for the hardest start that can be reached from that of a layout.
    pub fn find_hardest_start(
        &mut self,
        loaded: &Loaded,
        limits: SurveyLimits,
    ) -> Result<Survey<HardestStart>, Interruption> {
        let request = self.request(loaded);
        let result =
            request.find_hardest_start(limits, self.run.search_limits(), self.run.progress);
        self.account_for(result, limits)
    }

    fn request<'l>(&self, loaded: &'l Loaded) -> SearchRequest<'l> {
        SearchRequest {
            metric: self.run.model.metric,
            ..SearchRequest::new(&loaded.puzzle, &loaded.start)
        }
    }

    /// Counts the work of a search. One that has failed counts as having run out of work.
    fn account_for<T>(
        &mut self,
        result: Result<Survey<T>, StopReason>,
        limits: SurveyLimits,
    ) -> Result<Survey<T>, Interruption> {
        self.run.check()?;
        let survey = result.unwrap_or_else(|reason| {
            if let StopReason::Script(error) = reason {
                self.run.obstacles.hook_error.get_or_init(|| error);
            }
            Survey {
                finding: Finding::Unknown,
                work: limits.work,
            }
        });
        self.work += survey.work;
        Ok(survey)
    }
}
