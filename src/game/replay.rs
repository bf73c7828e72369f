//! Plays moves that are given as text.

use std::sync::Arc;

use super::{Game, Origin, PlayedMoves, reach};
use crate::board::notation::{self, NotationError};
use crate::board::{Direction, Grab, Step};
use crate::puzzle::{BudgetKind, Diagnostic, Outcome, Puzzle, StoredSolution};
use crate::tween::Time;

/// Why moves that were given as text could not all be played.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The text is not valid move notation for the puzzle.
    #[error(transparent)]
    Unreadable(#[from] NotationError),
    /// The rules do not allow one of the steps.
    #[error("move {number} is illegal at its step {step_number} ({step}): {reason}")]
    Illegal {
        /// The number of the move in the text, counted from 1.
        number: usize,
        /// The number of the step within its move, counted from 1.
        step_number: usize,
        /// The illegal step in move notation, or only its direction if no piece could be chosen.
        step: String,
        /// Why the step is illegal, in words for the player.
        reason: String,
    },
    /// One of the script's hooks failed.
    #[error(transparent)]
    Script(#[from] Diagnostic),
}

/// One step as the text gives it, with its place in the text for error messages.
struct WrittenStep {
    /// What to grab. `None` means the only thing that can go in that direction.
    grab: Option<Grab>,
    direction: Direction,
    /// The number of the move in the text, counted from 1.
    move_number: usize,
    /// The number of the step within its move, counted from 1.
    step_number: usize,
}

impl WrittenStep {
    fn illegal(&self, step: String, reason: String) -> ReplayError {
        ReplayError::Illegal {
            number: self.move_number,
            step_number: self.step_number,
            step,
            reason,
        }
    }
}

/// Reads the steps of all the moves in `text`.
fn parse_steps(puzzle: &Puzzle, text: &str) -> Result<Vec<WrittenStep>, ReplayError> {
    let mut steps = Vec::new();
    for (index, word) in text.split_whitespace().enumerate() {
        let move_number = index + 1;
        let mut step_number = 0;
        // The script may translate one word into several moves, which all get the word's number.
        let translation = translate_word(puzzle, word)?;
        for move_text in translation.as_deref().unwrap_or(word).split_whitespace() {
            let parsed = notation::parse_move(&puzzle.board, &puzzle.rules.grabs, move_text)
                .map_err(|cause| NotationError::new(move_number, word, cause))?;
            for direction in parsed.path {
                step_number += 1;
                steps.push(WrittenStep {
                    grab: parsed.grab,
                    direction,
                    move_number,
                    step_number,
                });
            }
        }
    }
    Ok(steps)
}

/// Asks the script's `notation` hook to translate a word that has no colon into the usual notation.
/// `None` means that the word is to be read as it is.
fn translate_word(puzzle: &Puzzle, word: &str) -> Result<Option<String>, Diagnostic> {
    match &puzzle.notation {
        Some(hook) if !word.contains(':') => hook(word),
        _ => Ok(None),
    }
}

impl Game {
    /// The game after the moves of the script's `solution`, or `None` if the script has none. It is
    /// an error if those moves do not win.
    pub fn with_stored_solution(puzzle: &Arc<Puzzle>) -> Result<Option<Self>, Diagnostic> {
        let Some(StoredSolution { moves, location }) = &puzzle.solution else {
            return Ok(None);
        };
        let mut game = Self::new(puzzle.clone(), puzzle.seed(None, 0))?;
        if let Err(error) = game.play_text(moves) {
            return Err(location.diagnostic(format!("in solution, {error}")));
        }
        if game.outcome() != Outcome::Won {
            return Err(location.diagnostic("solution does not win"));
        }
        Ok(Some(game))
    }

    /// A game of `moves`, in which each move is a turn or, under a `move` hook, each step is. It
    /// stops before the first turn that has a step which the rules refuse.
    pub fn of_moves(puzzle: Arc<Puzzle>, moves: PlayedMoves) -> Result<Self, Diagnostic> {
        let rules = &puzzle.rules;
        let mut game = Self::starting_from(moves.start, Origin::Shared, puzzle.clone());
        for steps in moves
            .steps
            .chunk_by(|step, next| rules.is_same_turn(step, next))
        {
            let mut gesture = game.gesture();
            if gesture.follow(rules, steps.iter().copied())?.is_err() {
                break;
            }
            game.commit(gesture, Time::ZERO)?;
        }
        Ok(game)
    }

    /// Plays the moves in `text`, with each step as a turn of its own. Play stops before the first
    /// illegal step. If any of the text is unreadable, nothing is played.
    pub fn play_text(&mut self, text: &str) -> Result<(), ReplayError> {
        for written in parse_steps(self.puzzle(), text)? {
            self.play_written_step(&written)?;
        }
        Ok(())
    }

    fn play_written_step(&mut self, written: &WrittenStep) -> Result<(), ReplayError> {
        let rules = &self.puzzle().rules;
        let _budget = rules.budget.open(BudgetKind::Input);
        let step = Step {
            grab: self.choose_grab(written)?,
            direction: written.direction,
        };
        let mut gesture = self.gesture();
        if let Err(illegal) = gesture.follow(rules, [step])? {
            let board = rules.board();
            let reason = illegal.refusal.explain(board);
            return Err(written.illegal(notation::write(board, illegal.step), reason));
        }
        self.commit(gesture, Time::ZERO)?;
        Ok(())
    }

    /// What the step names, or else the only thing that can go in its direction.
    fn choose_grab(&self, written: &WrittenStep) -> Result<Grab, ReplayError> {
        if let Some(grab) = written.grab {
            return Ok(grab);
        }
        let rules = &self.puzzle().rules;
        let movers = reach::movers(rules, self.position(), written.direction)?;
        let reason = match movers[..] {
            [grab] => return Ok(grab),
            [] => "nothing can go that way",
            _ => "more than one piece can go that way",
        };
        let direction_name = rules.board()[written.direction].name.clone();
        Err(written.illegal(direction_name, reason.into()))
    }
}
