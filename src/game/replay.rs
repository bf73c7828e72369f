//! Plays moves that are given as text.

use std::sync::Arc;

use super::{Game, reach};
use crate::board::notation::{self, NotationError};
use crate::board::{Direction, Grab, Step};
use crate::puzzle::{BudgetKind, Diagnostic, Outcome, Puzzle};
use crate::tween::Time;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Unreadable(#[from] NotationError),
    #[error("move {number} is illegal at its step {place} ({step}): {reason}")]
    Illegal {
        number: usize,
        place: usize,
        step: String,
        reason: String,
    },
    #[error(transparent)]
    Script(#[from] Diagnostic),
}

type Wish = (Option<Grab>, Direction);

/// One word's steps. A word with no colon is the script's to explain.
fn read(puzzle: &Puzzle, word: &str, number: usize) -> Result<Vec<Wish>, ReplayError> {
    let hook = puzzle.notation.as_ref().filter(|_| !word.contains(':'));
    let moves = hook
        .map(|hook| hook(word))
        .transpose()?
        .flatten()
        .unwrap_or_else(|| word.into());
    let mut wishes = Vec::new();
    for text in moves.split_whitespace() {
        let (grab, path) = notation::parse_move(&puzzle.board, text)
            .map_err(|cause| NotationError::new(number, word, cause))?;
        wishes.extend(path.into_iter().map(|direction| (grab, direction)));
    }
    Ok(wishes)
}

impl Game {
    /// The game that the script's `solution` plays, if it has one.
    pub fn with_stored_solution(puzzle: &Arc<Puzzle>) -> Result<Option<Self>, Diagnostic> {
        let Some((moves, location)) = &puzzle.solution else {
            return Ok(None);
        };
        let mut game = Self::new(puzzle.clone(), puzzle.seed(None, 0))?;
        game.play_text(moves)
            .map_err(|error| location.diagnostic(format!("in solution, {error}")))?;
        if game.outcome() == Outcome::Won {
            Ok(Some(game))
        } else {
            Err(location.diagnostic("solution does not win"))
        }
    }

    /// Each step is a gesture of its own. It stops at the first that is illegal.
    pub fn play_text(&mut self, text: &str) -> Result<(), ReplayError> {
        let puzzle = self.puzzle.clone();
        let (rules, board) = (&puzzle.rules, &puzzle.board);
        let words = text
            .split_whitespace()
            .zip(1..)
            .map(|(word, number)| read(&puzzle, word, number));
        for (wishes, number) in words.collect::<Result<Vec<_>, _>>()?.into_iter().zip(1..) {
            for ((grab, direction), place) in wishes.into_iter().zip(1..) {
                let _budget = rules.budget.open(BudgetKind::Input);
                let illegal = |step, reason| ReplayError::Illegal {
                    number,
                    place,
                    step,
                    reason,
                };
                let movers = grab.map_or_else(
                    || reach::movers(rules, &self.position, direction),
                    |it| Ok(vec![it]),
                )?;
                let &[grab] = &movers[..] else {
                    let subject = if movers.is_empty() {
                        "nothing"
                    } else {
                        "more than one piece"
                    };
                    return Err(illegal(
                        board[direction].name.clone(),
                        format!("{subject} can go that way"),
                    ));
                };
                let mut gesture = self.gesture();
                (gesture.follow(rules, [Step { grab, direction }])?).map_err(
                    |(step, refusal)| illegal(notation::write(board, step), refusal.explain(board)),
                )?;
                self.commit(gesture, Time::ZERO)?;
            }
        }
        Ok(())
    }
}
