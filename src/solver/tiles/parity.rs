//! The parity test, which tells the solvable half of all arrangements from the other half.

use super::board::TileBoard;

/// Whether a well-formed board can be solved.
///
/// A move swaps the contents of two cells and takes the hole one step. So the number of swaps that
/// sort the board, and the number of steps that take the hole to its goal, must be both even or
/// both odd. If no side is shorter than 2, that is also enough.
pub fn is_solvable(board: &TileBoard) -> bool {
    let mut cells = board.cells_by_tile();
    let hole_steps = board.grid.distance(cells[board.hole_goal], board.hole_goal);
    let mut swaps = 0;
    for tile in 0..cells.len() {
        while cells[tile] != tile {
            let cell = cells[tile];
            cells.swap(tile, cell);
            swaps += 1;
        }
    }
    swaps % 2 == hole_steps % 2
}
