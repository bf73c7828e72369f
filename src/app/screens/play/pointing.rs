//! Finds what the pointer is on. Points here are in the board's units.

use crate::board::{Board, Cell, Direction, Grab, MouseButton, Position};
use crate::geometry::Point;
use crate::puzzle::Rules;

/// What a press at `point` would take hold of in `position`.
pub fn grab_at(rules: &Rules, position: &Position, point: Point) -> Option<Grab> {
    let board = rules.board();
    let cell = board.cell_near(point)?;
    // A cell that has a handle is grabbed only by that.
    let cell_without_handle = board[cell].handle.is_none().then_some(cell);
    let grabbed_cell = cell_with_handle_at(board, point).or(cell_without_handle);
    let choices = [
        position.at(cell).map(Grab::Piece),
        grabbed_cell.map(Grab::Cell),
        Some(Grab::Board),
    ];
    choices
        .into_iter()
        .flatten()
        .find(|&grab| rules.can_grab(position, grab))
}

/// The direction that the puzzle gives to a click of `button`.
pub fn direction_of_click(board: &Board, button: MouseButton) -> Option<Direction> {
    board
        .directions()
        .find(|&direction| board[direction].click == Some(button))
}

/// The cell whose handle is under `point`. Where handles overlap, the nearest wins.
fn cell_with_handle_at(board: &Board, point: Point) -> Option<Cell> {
    let distances = board.cells().filter_map(|cell| {
        let handle = board[cell].handle.filter(|handle| handle.contains(point))?;
        Some((cell, (handle.centre() - point).length()))
    });
    let (cell, _) = distances.min_by(|(_, first), (_, second)| first.total_cmp(second))?;
    Some(cell)
}
