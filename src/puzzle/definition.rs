//! The `Puzzle` type, which holds everything that loading a script produces.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Appearance, Diagnostic, GeneratorHooks, Goal, Location, Looks, Metadata, Param, Rules, Shuffle,
    ShuffleMethod,
};
use crate::board::{Board, Position};

/// A script's `notation` function. It translates a word into moves in the usual notation, or
/// returns `None` if it does not know the word.
pub type NotationHook = Box<dyn Fn(&str) -> Result<Option<String>, Diagnostic> + Send + Sync>;

/// A function that loads a puzzle again into a separate Lua state, for use on another thread.
pub type Fork = Arc<dyn Fn() -> Result<Puzzle, Diagnostic> + Send + Sync>;

/// A solution that a script gives for its own puzzle.
pub struct StoredSolution {
    /// The moves that are meant to win from the default deal, as the script wrote them.
    pub moves: String,
    /// The place in the script where the moves are written.
    pub location: Location,
}

/// A loaded puzzle. Play does not change it: the state of a game is a `Position`.
pub struct Puzzle {
    /// The puzzle's title, par and other descriptive facts.
    pub metadata: Metadata,
    /// The puzzle's cells, directions, pieces and variables.
    pub board: Arc<Board>,
    /// The starting position as the script wrote it, before any shuffle.
    pub start: Position,
    /// The rules that say which steps are legal, and when the game is won or lost.
    pub rules: Rules,
    /// How a game is dealt. `None` means that every game begins from `start`.
    pub shuffle: Option<Shuffle>,
    /// How the script wants the puzzle to be drawn.
    pub looks: Looks,
    /// The names of the tags that the script gives to cells. It is empty unless the looks were
    /// read.
    pub tag_names: BTreeSet<String>,
    /// The choices that the puzzle offers the player, with their current values.
    pub params: Vec<Param>,
    /// The script's reader for moves in another notation, if it has one.
    pub notation: Option<NotationHook>,
    /// The script's `solution`, if it has one.
    pub solution: Option<StoredSolution>,
    /// What the script tells the generator of levels.
    pub generator: GeneratorHooks,
    /// Loads the same rules for another thread. `None` means that they cannot be loaded again.
    pub fork: Option<Fork>,
    /// Problems with the script that do not stop it from being played.
    pub warnings: Vec<Diagnostic>,
}

impl Puzzle {
    /// A puzzle that can only be drawn. It has no script, and nothing in it can be grabbed.
    pub fn for_display(
        board: Arc<Board>,
        start: Position,
        goal: Option<Goal>,
        looks: Looks,
    ) -> Self {
        Self {
            metadata: Metadata::default(),
            rules: Rules::for_display(board.clone(), goal),
            board,
            start,
            shuffle: None,
            looks,
            tag_names: BTreeSet::new(),
            params: Vec::new(),
            notation: None,
            solution: None,
            generator: GeneratorHooks::default(),
            fork: None,
            warnings: Vec::new(),
        }
    }

    /// The seed to deal with: the one that the player chose, or else the script's, or else
    /// `fallback`.
    pub fn seed(&self, chosen: Option<u64>, fallback: u64) -> u64 {
        let script_seed = self.shuffle.as_ref().and_then(|shuffle| shuffle.seed);
        chosen.or(script_seed).unwrap_or(fallback)
    }

    /// Whether `position` is plausible as a deal of this puzzle: every piece must cover as many
    /// cells as it does in `start`. If a script takes part in the shuffle, any position passes.
    pub fn could_deal(&self, position: &Position) -> bool {
        self.shuffle_can_resize_pieces()
            || position.piece_sizes(&self.board) == self.start.piece_sizes(&self.board)
    }

    /// Whether dealing runs a `shuffle` function or a `move` hook, which may do anything.
    fn shuffle_can_resize_pieces(&self) -> bool {
        let Some(shuffle) = &self.shuffle else {
            return false;
        };
        match shuffle.method {
            ShuffleMethod::Scripted(_) => true,
            ShuffleMethod::ChanceOnly => false,
            ShuffleMethod::Walk { .. } => !self.rules.is_plain(),
        }
    }

    /// Whether each game gets a new deal, which is so if the script shuffles without a fixed seed.
    pub fn deals_vary(&self) -> bool {
        self.shuffle
            .as_ref()
            .is_some_and(|shuffle| shuffle.seed.is_none())
    }

    /// The position from which every game begins, unless the player chooses a seed. `None` means
    /// that deals vary, or that the shuffle fails.
    pub fn usual_start(&self) -> Option<Position> {
        if self.deals_vary() {
            return None;
        }
        self.deal(self.seed(None, 0)).ok()
    }

    /// The position from which a game with this seed begins.
    pub fn deal(&self, seed: u64) -> Result<Position, Diagnostic> {
        match &self.shuffle {
            Some(shuffle) => shuffle.deal(&self.rules, &self.start, seed),
            None => Ok(self.start.clone()),
        }
    }

    /// How every piece and floor looks in `position`. This calls the script's `look` and `floor`.
    pub fn appearance(&self, position: &Position) -> Appearance {
        match &self.looks.hooks {
            Some(hooks) => (hooks.call)(self.rules.scratch_board(position)),
            None => self.looks.own.clone(),
        }
    }

    /// The appearance of `start`, for pictures that show no position of a game, such as the goal.
    /// It is worked out once.
    pub fn start_appearance(&self) -> &Appearance {
        let cached = &self.looks.at_start;
        cached.get_or_init(|| self.appearance(&self.start))
    }

    /// Whether the script lets the generator make a level that begins in `position`.
    pub fn accepts_start(&self, position: &Position) -> Result<bool, Diagnostic> {
        match &self.generator.accept {
            Some(hook) => hook(self.rules.scratch_board(position)),
            None => Ok(true),
        }
    }

    /// The winning position, or `None` unless there is a goal that gives every piece a place.
    pub fn solved(&self) -> Option<Position> {
        let goal = self.rules.goal.as_ref()?;
        goal.whole_position(&self.board, &self.start)
    }
}
