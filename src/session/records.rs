//! Measures a recorded win, and finds its moves again.

use std::sync::Arc;

use super::share::Share;
use crate::board::Metric;
use crate::game::{Game, PlayedMoves};
use crate::puzzle::{Outcome, Puzzle};
use crate::store::{Store, Win};

/// The length of a won game in the given metric.
pub fn win_length(win: &Win, metric: Metric) -> u32 {
    match metric {
        Metric::Moves => win.moves,
        Metric::Slides => win.slides,
        Metric::Steps => win.steps,
    }
}

/// The moves of a win, if its attempt is still in the history of `game`. That is the only place
/// that has the moves of a win whose record names no replay.
pub fn moves_in_history(win: &Win, game: &Game) -> Option<PlayedMoves> {
    game.find_win(|counts, elapsed| {
        counts.moves == win.moves
            && counts.steps == win.steps
            && elapsed.as_millis() == u128::from(win.ms)
    })
}

/// A win of the puzzle of `game`, as a game of its own. `None` if its moves are lost, or do not win
/// under the puzzle's present rules. This runs the rules and reads the disk.
pub fn replay_win(win: &Win, game: &Game, store: Option<&Store>) -> Option<Game> {
    let stored_text = store.and_then(|store| store.replay(win));
    let moves = stored_text
        .and_then(|text| moves_in_text(&text, game.puzzle()))
        .or_else(|| moves_in_history(win, game))?;
    let replayed = Game::of_moves(game.puzzle().clone(), moves).ok()?;
    (replayed.outcome() == Outcome::Won).then_some(replayed)
}

fn moves_in_text(text: &str, puzzle: &Arc<Puzzle>) -> Option<PlayedMoves> {
    let share = Share::parse(text)?.ok()?;
    Some(share.play(puzzle.clone(), None).ok()?.played_moves())
}
