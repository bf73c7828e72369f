//! A loaded puzzle: its description, looks, rules and shuffle.
//!
//! A script's functions arrive here as plain closures, so nothing in this module knows Lua.

mod audit;
mod budget;
mod draft;
mod fault;
mod goal;
mod looks;
mod param;
mod picture;
mod random;
mod rules;
mod shuffle;
mod stepper;
mod witness;

use std::sync::Arc;

pub use audit::audit;
pub use budget::{Budget, Task};
pub use draft::Draft;
pub use fault::{Fault, Site, printable};
pub use goal::{Goal, Target};
pub use looks::{Backdrop, Color, Decal, Look, Looks, Print};
pub use param::{Offer, Param};
pub use picture::{Image, Picture, SMALLEST_TILE};
pub use random::Random;
pub use rules::{
    Effect, EstimateHook, HookSites, MoveHook, Outcome, Refusal, Rules, TestHook, Verdict,
};
pub use shuffle::{DealHook, Method, Shuffle};
pub use stepper::{StepHook, Stepper};
pub use witness::{Question, witnessed};

use crate::board::{Board, Metric, Position};

/// What a player is told about a puzzle.
#[derive(Clone, Debug, Default)]
pub struct About {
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
pub type NotationHook = Box<dyn Fn(&str) -> Result<Option<String>, Fault> + Send + Sync>;

pub type Twin = Arc<dyn Fn() -> Result<Puzzle, Fault> + Send + Sync>;

pub struct Puzzle {
    pub about: About,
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
    pub solution: Option<(String, Site)>,
    /// Loads the same rules into a Lua state of their own, for another thread.
    pub twin: Option<Twin>,
    /// What is amiss, but does not stop play.
    pub warnings: Vec<Fault>,
}

impl Puzzle {
    /// One that is only to be drawn: nothing in it can be grabbed.
    pub fn exhibit(board: Board, start: Position, goal: Goal, looks: Looks) -> Self {
        let (board, [can_step, moves, won, lost]) = (Arc::new(board), [""; 4].map(Site::whole));
        let (stepper, sites) = (
            Stepper::unhooked(board.clone()).into(),
            HookSites {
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
            sites,
            goal: Some(goal),
            grabs,
            pushes,
            move_hook,
            won_hook,
            lost_hook,
            estimate_hook,
            budget,
        };
        let (about, shuffle, params, notation, solution, twin, warnings) = Default::default();
        Self {
            board,
            start,
            rules,
            looks,
            about,
            shuffle,
            params,
            notation,
            solution,
            twin,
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

    /// Whether a game of one can be replayed on the other.
    pub fn has_same_layout(&self, other: &Self) -> bool {
        self.board.has_same_parts(&other.board) && self.start == other.start
    }

    /// Whether the script wants a new board for each deal.
    pub fn deals_vary(&self) -> bool {
        self.shuffle
            .as_ref()
            .is_some_and(|shuffle| shuffle.seed.is_none())
    }

    /// The position that play begins from.
    pub fn deal(&self, seed: u64) -> Result<Position, Fault> {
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
