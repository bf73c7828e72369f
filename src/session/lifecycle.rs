//! Starts or resumes a session, and carries it over a reload. Both can run a lot of Lua, so they
//! are meant to be done off the window's thread.

use std::sync::Arc;

use super::{Autosave, Seeds, Share};
use crate::board::notation;
use crate::game::{Game, ReplayedGame};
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
        let mut saved_game = None;
        let mut message = None;
        match opened.saved_game {
            Ok(Some(replayed)) => {
                message = explain_early_stop(&replayed);
                saved_game = Some(replayed.game);
            }
            Ok(None) => {}
            Err(diagnostic) => {
                message = Some(format!(
                    "⚠ The saved game is kept, but cannot be resumed: {diagnostic}"
                ));
            }
        }

        let game = if let Some(share) = share {
            share.play(puzzle, saved_game)?
        } else if let Some(mut game) = saved_game {
            if let Some(seed) = seeds.chosen {
                game.redeal(puzzle.deal(seed)?, Time::ZERO);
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
    /// session's puzzle with the same layout.
    pub fn replayed(self, puzzle: Arc<Puzzle>, now: Time) -> Result<Self, Diagnostic> {
        // Replaying after a reload shares one Lua budget, because the new rules may loop. Resuming
        // a save has no overall limit, because its moves have been played before.
        let _budget = puzzle.rules.budget.open(BudgetKind::Load);
        let replayed = self.game.replayed(puzzle, now)?;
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

/// The message for a game that stopped before an illegal step, or `None` if it did not.
fn explain_early_stop(replayed: &ReplayedGame) -> Option<String> {
    let illegal = replayed.illegal_step.as_ref()?;
    let board = &replayed.game.puzzle().board;
    let step = notation::write(board, illegal.step);
    let reason = illegal.refusal.explain(board);
    Some(format!(
        "The game stops before {step}, which is now illegal: {reason}."
    ))
}
