//! Turns a script's `goal_picture` into a puzzle of its own, which can be drawn like any other.

use super::{Appearance, GoalPicture, Look, Looks, Puzzle};
use crate::board::{Board, CellInfo, PieceInfo, Position};
use crate::geometry::Rect;

impl Puzzle {
    /// A puzzle that starts as this one's goal picture shows, and cannot be played. `None` means
    /// that there is no goal picture.
    pub fn goal_picture_for_display(&self) -> Option<Self> {
        let picture = self.looks.goal_picture.as_ref()?;
        let board = board_of(picture);
        let mut position = Position::empty(picture.walls.len(), Vec::new());
        let mut piece_looks = Vec::new();
        for (copy, (original, cells)) in board.pieces().zip(&picture.pieces) {
            position.fill(cells, Some(copy));
            let at_start = &self.start_appearance().pieces[original.index()];
            let look = picture.looks.get(original).unwrap_or(at_start);
            piece_looks.push(look.clone());
        }

        let floor_looks = vec![Look::default(); picture.walls.len()];
        let looks = Looks {
            own: Appearance::new(piece_looks, floor_looks),
            rim: self.looks.rim,
            floor: self.looks.floor,
            ..Looks::default()
        };
        Some(Self::for_display(board.into(), position, None, looks))
    }
}

/// A board of unit squares, with one piece for each that the picture shows.
fn board_of(picture: &GoalPicture) -> Board {
    let mut cells = Vec::new();
    for (index, &wall) in picture.walls.iter().enumerate() {
        let row = index / picture.columns;
        let column = index % picture.columns;
        let slot = Rect::new(column as f32, row as f32, 1.0, 1.0);
        cells.push(CellInfo::for_display(row, column, slot.into(), wall));
    }
    let mut pieces = Vec::new();
    for index in 0..picture.pieces.len() {
        pieces.push(PieceInfo::for_display(index, index.to_string()));
    }
    Board::new(cells, Vec::new(), pieces, Vec::new())
}
