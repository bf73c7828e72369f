//! A game with its save, made ready off the window's thread.

use std::sync::Arc;

use super::Seeds;
use super::Share;
use super::autosave::Autosave;
use crate::board::notation;
use crate::game::{Game, IllegalStep};
use crate::puzzle::{BudgetKind, Diagnostic, Puzzle};
use crate::store::Store;
use crate::tween::Time;

#[derive(Clone)]
pub struct Session {
    pub game: Game,
    pub autosave: Autosave,
    /// What the player should be told.
    pub note: Option<String>,
}

fn explain(puzzle: &Puzzle, IllegalStep { step, refusal }: IllegalStep) -> String {
    let (step, reason) = (
        notation::write(&puzzle.board, step),
        refusal.explain(&puzzle.board),
    );
    format!("The game stops before {step}, which is now illegal: {reason}.")
}

impl Session {
    /// Resumes the saved game, if there is one. A seed of the player's or a shared game follows it as a new attempt.
    pub fn begin(
        puzzle: Arc<Puzzle>,
        store: Option<&Store>,
        seeds: &Seeds,
        share: Option<&Share>,
    ) -> Result<Self, Diagnostic> {
        let (autosave, resumed) = Autosave::resume(store, &puzzle);
        let (saved, note) = match resumed {
            Ok(Some((game, cut))) => (Some(game), cut.map(|cut| explain(&puzzle, cut))),
            Ok(None) => (None, None),
            Err(diagnostic) => (
                None,
                Some(format!(
                    "⚠ The saved game is kept, but cannot be resumed: {diagnostic}"
                )),
            ),
        };
        let game = match (share, saved, seeds.chosen) {
            (Some(share), saved, _) => share.play(puzzle, saved)?,
            (None, Some(mut game), seed) => {
                seed.map(|seed| puzzle.deal(seed))
                    .transpose()?
                    .map(|dealt| game.redeal(dealt, Time::ZERO));
                game
            }
            (None, None, _) => seeds.first_game(puzzle)?,
        };
        Ok(Self {
            game,
            autosave,
            note,
        })
    }

    /// The same game under a script that has been saved.
    pub fn replayed(self, puzzle: Arc<Puzzle>, now: Time) -> Result<Self, Diagnostic> {
        // New rules are on trial, and have one allowance for it all. A save was played, and so has none.
        let _budget = puzzle.rules.budget.open(BudgetKind::Load);
        let (game, cut) = self.game.replayed(puzzle, now)?;
        Ok(Self {
            note: cut.map(|cut| explain(game.puzzle(), cut)),
            game,
            autosave: self.autosave,
        })
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        self.game.puzzle()
    }
}
