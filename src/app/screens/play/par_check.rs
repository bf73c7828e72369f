//! Finds out whether a puzzle's par is wrong, so that the panel does not vouch for one that is.

use crate::app::screen::Context;
use crate::app::solvability::SolvabilityCheck;
use crate::board::Position;
use crate::game::Game;
use crate::solver::WrongPar;

/// What has been found against the par of one version of a puzzle.
#[derive(Default)]
pub struct ParCheck {
    /// The search that tests the par of a puzzle that has just been opened.
    search: Option<SolvabilityCheck>,
    wrong_par: Option<WrongPar>,
}

impl ParCheck {
    /// Starts a search from the start of `game`, if its puzzle has a par that may be wrong. The
    /// pars of the built-in puzzles are tested with the program.
    pub fn start_search(&mut self, game: &Game, context: &mut Context) {
        let puzzle = game.puzzle();
        if puzzle.metadata.par.is_some() && !puzzle.metadata.is_built_in && !puzzle.deals_vary() {
            self.search = Some(SolvabilityCheck::start(puzzle, game.start(), context));
        }
    }

    /// How the par has been contradicted, or `None` if it has not.
    pub fn wrong_par(&self) -> Option<WrongPar> {
        self.wrong_par
    }

    /// Takes note of the results of this check's own search and of the search that followed a
    /// reload, and of the wins in `game`.
    pub fn update(&mut self, game: &Game, after_reload: Option<&SolvabilityCheck>) {
        if let Some(search) = &mut self.search {
            search.update();
        }
        let search = after_reload.or(self.search.as_ref());
        let puzzle = game.puzzle();
        // Dealing may be slow, so the start of a puzzle that shuffles is left to the search.
        let par_start = match puzzle.shuffle {
            Some(_) => search.and_then(SolvabilityCheck::par_start),
            None => Some(&puzzle.start),
        };
        let found_by_search = search.and_then(SolvabilityCheck::wrong_par);
        let found_by_win = par_start.and_then(|start| beaten_by_a_win(game, start));
        self.note(found_by_search.or(found_by_win));
    }

    /// Takes note of what some other search has found.
    pub fn note(&mut self, wrong_par: Option<WrongPar>) {
        self.wrong_par = self.wrong_par.or(wrong_par);
    }
}

/// Only the game's own wins count. A win in the records may have been made under other rules.
fn beaten_by_a_win(game: &Game, par_start: &Position) -> Option<WrongPar> {
    let par = game.puzzle().metadata.par?;
    let length = game.shortest_win_from(par_start)?;
    (length < par).then_some(WrongPar::Beaten(length))
}
