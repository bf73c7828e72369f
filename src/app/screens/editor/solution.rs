//! Steps through the solution that the editor's search has found.

use std::sync::Arc;

use crate::board::{Counts, Position, Step};
use crate::game::{Game, Origin};
use crate::puzzle::{BudgetKind, Puzzle};
use crate::render::Animator;
use crate::tween::Time;

/// A solution, and how far it has been played.
pub struct SolutionPlayer {
    game: Game,
    /// Shows the moves.
    pub animator: Animator,
    /// The solution's steps, in groups that each count as one in the puzzle's metric.
    moves: Vec<Vec<Step>>,
}

impl SolutionPlayer {
    /// A player that is at the start of `steps`.
    pub fn new(
        puzzle: &Arc<Puzzle>,
        start: &Position,
        steps: &[Step],
        animation_speed: f32,
    ) -> Self {
        let mut moves: Vec<Vec<Step>> = Vec::new();
        let mut counts = Counts::default();
        for &step in steps {
            counts = counts.after(step);
            let number = counts.get(puzzle.metadata.metric) as usize;
            moves.resize(number, Vec::new());
            moves[number - 1].push(step);
        }
        let mut animator = Animator::new(puzzle.clone(), start);
        animator.speed = animation_speed;
        Self {
            game: Game::starting_from(start.clone(), Origin::Dealt, puzzle.clone()),
            animator,
            moves,
        }
    }

    /// The number of moves that have been played.
    pub fn moves_played(&self) -> usize {
        self.game.turns_done()
    }

    /// The number of moves in the solution.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Plays the next move, if there is one.
    pub fn step_forward(&mut self, now: Time) {
        let Some(steps) = self.moves.get(self.moves_played()) else {
            return;
        };
        let puzzle = self.game.puzzle().clone();
        let _budget = puzzle.rules.budget.open(BudgetKind::Input);
        let mut gesture = self.game.gesture();
        if gesture.follow(&puzzle.rules, steps.iter().copied()).is_ok()
            && let Ok(motion) = self.game.commit(gesture, now)
        {
            self.animator.play(motion, self.game.position(), now);
        }
    }

    /// Takes back the last move, if one has been played.
    pub fn step_back(&mut self, now: Time) {
        if let Some(motion) = self.game.undo(now) {
            self.animator.play(motion, self.game.position(), now);
        }
    }
}
