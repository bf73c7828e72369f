//! Starts or resumes a session, and carries it over a reload. Both can run a lot of Lua, so they
//! are meant to be done off the window's thread.

use std::sync::Arc;

use super::{Autosave, Seeds, Share};
use crate::board::notation;
use crate::game::{EarlyStop, Game, Origin, ReplayedGame};
use crate::puzzle::{BudgetKind, Diagnostic, Puzzle};
use crate::store::Store;
use crate::tween::Time;

/// A game that is ready to be played, with its autosave.
#[derive(Clone)]
pub struct Session {
    /// The game in progress.
    pub game: Game,
    /// What saves the game and records its wins.
    pub autosave: Autosave,
    /// A message that tells the player why their game could not be fully restored. `None` means
    /// that there is nothing to report.
    pub message: Option<String>,
}

impl Session {
    /// Resumes the saved game of `puzzle`, or deals a new game if there is none. A shared game, or
    /// a deal with a seed that the player chose, follows the saved game as a new attempt.
    pub fn begin(
        puzzle: Arc<Puzzle>,
        store: Option<&Store>,
        seeds: &Seeds,
        share: Option<&Share>,
    ) -> Result<Self, Diagnostic> {
        let opened = Autosave::open(store, &puzzle);
        let message = opened.saved_game.as_ref().and_then(explain_early_stop);
        let saved_game = opened.saved_game.map(|replayed| replayed.game);

        let game = if let Some(share) = share {
            share.play(puzzle, saved_game)?
        } else if let Some(mut game) = saved_game {
            if let Some(seed) = seeds.chosen {
                deal_chosen_seed(&mut game, seed)?;
            }
            game
        } else {
            seeds.first_game(puzzle)?
        };
        Ok(Self {
            game,
            autosave: opened.autosave,
            message,
        })
    }

    /// This session with its game replayed under `puzzle`, which is a reloaded version of the
    /// session's puzzle with the same layout. It is an error if the script fails on the current
    /// attempt.
    pub fn replayed(mut self, puzzle: Arc<Puzzle>, now: Time) -> Result<Self, Diagnostic> {
        // Replaying after a reload shares one Lua budget, because the new rules may loop. Resuming
        // a save has no overall limit, because its moves have been played before.
        let _budget = puzzle.rules.budget.open(BudgetKind::Load);
        let replayed = self.game.replayed(puzzle, now);
        if let Some(EarlyStop::Failed(error)) = replayed.stop {
            return Err(error);
        }
        self.autosave.follow_reload(&replayed.game, now);
        Ok(Self {
            message: explain_early_stop(&replayed),
            game: replayed.game,
            autosave: self.autosave,
        })
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        self.game.puzzle()
    }
}

/// Begins a new attempt of a saved game from the deal for a seed that the player has chosen.
fn deal_chosen_seed(game: &mut Game, seed: u64) -> Result<(), Diagnostic> {
    let dealt = game.puzzle().deal(seed)?;
    let origin = if game.puzzle().deals_vary() && game.has_played_from(&dealt) {
        Origin::Practice
    } else {
        Origin::Dealt
    };
    game.begin_attempt(origin, dealt, Time::ZERO);
    Ok(())
}

/// The message for a game that could not be replayed to its end, or `None` if it could.
fn explain_early_stop(replayed: &ReplayedGame) -> Option<String> {
    let board = &replayed.game.puzzle().board;
    match replayed.stop.as_ref()? {
        EarlyStop::Illegal(illegal) => {
            let step = notation::write(board, illegal.step);
            let reason = illegal.refusal.explain(board);
            Some(format!(
                "The game stops before {step}, which is now illegal: {reason}."
            ))
        }
        EarlyStop::Failed(error) => Some(format!(
            "⚠ The rest of your game is saved, and returns when the script is fixed: {error}"
        )),
    }
}
