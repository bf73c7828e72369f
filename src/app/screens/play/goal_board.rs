//! The picture of a puzzle's goal.

use std::sync::Arc;

use crate::board::Position;
use crate::geometry::Rect;
use crate::puzzle::{Goal, Puzzle};
use crate::render::{BoardFrame, BoardView, Drawing, Item};

/// A board that shows the goal, with what is on it.
pub struct GoalBoard {
    puzzle: Arc<Puzzle>,
    frame: BoardFrame,
    /// Whether this is the script's `goal_picture`, as opposed to the puzzle's own board.
    pub is_goal_picture: bool,
}

impl GoalBoard {
    /// The puzzle's goal picture, or else its own board with the targets filled. `None` means that
    /// it has neither a goal picture nor targets.
    pub fn of(puzzle: &Arc<Puzzle>) -> Option<Self> {
        if let Some(picture) = puzzle.goal_picture_for_display() {
            return Some(Self {
                frame: BoardFrame::at_rest(&picture.board, &picture.start, &picture.looks.own),
                puzzle: Arc::new(picture),
                is_goal_picture: true,
            });
        }
        let position = targets_filled(puzzle, puzzle.rules.goal.as_ref()?);
        Some(Self {
            frame: BoardFrame::at_rest(&puzzle.board, &position, puzzle.start_appearance()),
            puzzle: puzzle.clone(),
            is_goal_picture: false,
        })
    }

    /// The board's width divided by its height.
    pub fn aspect(&self) -> f32 {
        self.puzzle.board.bounds().aspect()
    }

    /// Draws the board as large as fits in `area`.
    pub fn draw(&self, area: Rect) -> Item {
        let mut view = BoardView::new(self.puzzle.clone(), area);
        view.shows_numbers = false;
        Drawing::group(view.draw(&self.frame)).at_origin()
    }
}

/// The position that has each target's piece on that target, and no other piece.
fn targets_filled(puzzle: &Puzzle, goal: &Goal) -> Position {
    let mut position = Position::empty(puzzle.board.cells().len(), Vec::new());
    for target in &goal.targets {
        position.fill(&target.cells, Some(target.piece));
    }
    position
}
