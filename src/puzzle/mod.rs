//! A loaded puzzle: its description, looks, rules and shuffle.
//!
//! A script's functions arrive here as plain closures, so nothing in this module knows Lua.

mod audit;
mod budget;
mod cancel;
mod diagnostic;
mod goal;
mod looks;
mod param;
mod picture;
mod random;
mod read_log;
mod rules;
mod scratch_board;
mod shuffle;
mod stepper;

use std::sync::Arc;

pub use audit::audit;
pub use budget::{Budget, BudgetKind};
pub use cancel::CancelToken;
pub use diagnostic::{Diagnostic, Location, printable};
pub use goal::{Goal, Target};
pub use looks::{Artwork, Backdrop, Decal, Look, Looks};
pub use param::{Param, ParamRange};
pub use picture::{Image, Picture, SMALLEST_TILE};
pub use random::Random;
pub use read_log::{BoardRead, record_reads};
pub use rules::{
    Changes, EstimateHook, HookLocations, MoveHook, Outcome, Refusal, Rules, TestHook, Verdict,
};
pub use scratch_board::ScratchBoard;
pub use shuffle::{DealHook, Method, Shuffle};
pub use stepper::{StepHook, Stepper};

use crate::board::{Board, Metric, Position};

/// What a player is told about a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub title: String,
    pub goal: Option<String>,
    pub creator: Option<String>,
    /// From 0 to 5 stars.
    pub difficulty: Option<u8>,
    pub metric: Metric,
    pub par: Option<u32>,
    /// Whether no solution is shorter than par.
    pub proven: bool,
    /// Paragraphs for the info panel.
    pub info: Vec<String>,
    /// The script that is in use.
    pub file: String,
    /// What opens it from any folder, and what would open it on another machine.
    pub address: String,
    pub public_name: String,
}

/// Turns a word into moves in the usual notation, if it knows the word.
pub type NotationHook = Box<dyn Fn(&str) -> Result<Option<String>, Diagnostic> + Send + Sync>;

pub type Fork = Arc<dyn Fn() -> Result<Puzzle, Diagnostic> + Send + Sync>;

pub struct Puzzle {
    pub metadata: Metadata,
    pub board: Arc<Board>,
    /// The layout as written, before any shuffle.
    pub start: Position,
    pub rules: Rules,
    pub shuffle: Option<Shuffle>,
    pub looks: Looks,
    pub params: Vec<Param>,
    /// Reads moves that are written in another way.
    pub notation: Option<NotationHook>,
    /// Moves that win from the usual deal, and where the script gives them.
    pub solution: Option<(String, Location)>,
    /// Loads the same rules into a Lua state of their own, for another thread.
    pub fork: Option<Fork>,
    /// What is amiss, but does not stop play.
    pub warnings: Vec<Diagnostic>,
}

impl Puzzle {
    /// One that is only to be drawn: nothing in it can be grabbed.
    pub fn for_display(board: Board, start: Position, goal: Goal, looks: Looks) -> Self {
        let (board, [can_step, moves, won, lost]) =
            (Arc::new(board), [""; 4].map(Location::whole_file));
        let (stepper, locations) = (
            Stepper::unhooked(board.clone()).into(),
            HookLocations {
                can_step,
                moves,
                won,
                lost,
            },
        );
        let (grabs, pushes, move_hook, won_hook, lost_hook, estimate_hook, budget) =
            Default::default();
        let rules = Rules {
            stepper,
            locations,
            goal: Some(goal),
            grabs,
            pushes,
            move_hook,
            won_hook,
            lost_hook,
            estimate_hook,
            budget,
        };
        let (metadata, shuffle, params, notation, solution, fork, warnings) = Default::default();
        Self {
            board,
            start,
            rules,
            looks,
            metadata,
            shuffle,
            params,
            notation,
            solution,
            fork,
            warnings,
        }
    }

    /// The seed to deal with: the player's choice, or else the script's, or else `fallback`.
    pub fn seed(&self, chosen: Option<u64>, fallback: u64) -> u64 {
        chosen
            .or(self.shuffle.as_ref().and_then(|shuffle| shuffle.seed))
            .unwrap_or(fallback)
    }

    /// Whether every piece has as many cells as it should. A script's own rules or shuffle may do anything.
    pub fn could_deal(&self, position: &Position) -> bool {
        let sizes = |position: &Position| {
            position
                .placements(&self.board)
                .into_iter()
                .map(|cells| cells.len())
        };
        let scripted = self
            .shuffle
            .as_ref()
            .is_some_and(|it| !self.rules.is_plain() || matches!(it.method, Method::Scripted(_)));
        scripted || sizes(position).eq(sizes(&self.start))
    }

    /// Whether the script wants a new board for each deal.
    pub fn deals_vary(&self) -> bool {
        self.shuffle
            .as_ref()
            .is_some_and(|shuffle| shuffle.seed.is_none())
    }

    /// The position that play begins from.
    pub fn deal(&self, seed: u64) -> Result<Position, Diagnostic> {
        match &self.shuffle {
            Some(shuffle) => shuffle.deal(&self.rules, &self.start, seed),
            None => Ok(self.start.clone()),
        }
    }

    /// The winning position, where the goal gives every piece a place.
    pub fn solved(&self) -> Option<Position> {
        self.rules
            .goal
            .as_ref()?
            .whole_position(&self.board, &self.start)
    }
}
