//! Solves a board of any size the way a player does: one row or column at a time, closing in on
//! the hole's goal cell.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::board::TileBoard;
use super::cancel::Stopped;
use super::grid::Grid;
use super::ida_star;
use super::mover::{Stuck, TileMover};
use super::patterns::PatternSet;

/// An unsolved region of up to this many cells is finished by search. Any larger one is at least
/// four lines long, which leaves the hole a way around whichever tile is being moved.
const MAX_SEARCHED_CELLS: usize = 9;

/// Finds the cells that the hole moves to in some solution. It succeeds on every solvable board.
pub fn solve(board: &TileBoard) -> Result<Vec<u16>, Stuck> {
    let mut mover = TileMover::new(board);
    let mut unsolved = Region {
        grid: board.grid,
        columns: 0..board.grid.columns,
        rows: 0..board.grid.rows,
    };
    while unsolved.size().area() > MAX_SEARCHED_CELLS {
        let edge = unsolved.remove_edge(board.hole_goal);
        solve_edge(&mut mover, &edge)?;
    }
    solve_by_search(&mut mover, &unsolved, board.hole_goal)?;
    Ok(mover.into_path())
}

/// A rectangular part of the board.
struct Region {
    /// The size of the whole board.
    grid: Grid,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// The cells of the row or column at one edge of a region, and of the two lines next to it.
struct Edge {
    outer: Vec<usize>,
    middle: Vec<usize>,
    inner: Vec<usize>,
}

impl Region {
    fn size(&self) -> Grid {
        Grid {
            columns: self.columns.len(),
            rows: self.rows.len(),
        }
    }

    fn row_cells(&self, row: usize) -> Vec<usize> {
        let columns = self.columns.clone();
        columns.map(|column| self.grid.cell(column, row)).collect()
    }

    fn column_cells(&self, column: usize) -> Vec<usize> {
        let rows = self.rows.clone();
        rows.map(|row| self.grid.cell(column, row)).collect()
    }

    /// The region's cells in reading order.
    fn cells(&self) -> Vec<usize> {
        let rows = self.rows.clone();
        rows.flat_map(|row| self.row_cells(row)).collect()
    }

    /// Shortens the region's longer side by one line, at the end that is farther from `hole_goal`.
    fn remove_edge(&mut self, hole_goal: usize) -> Edge {
        if self.rows.len() >= self.columns.len() {
            let [outer, middle, inner] = remove_far_line(&mut self.rows, self.grid.row(hole_goal));
            Edge {
                outer: self.row_cells(outer),
                middle: self.row_cells(middle),
                inner: self.row_cells(inner),
            }
        } else {
            let hole_column = self.grid.column(hole_goal);
            let [outer, middle, inner] = remove_far_line(&mut self.columns, hole_column);
            Edge {
                outer: self.column_cells(outer),
                middle: self.column_cells(middle),
                inner: self.column_cells(inner),
            }
        }
    }
}

/// Removes the line that is farthest from `hole_line`. Returns it, and then the two next to it.
fn remove_far_line(lines: &mut Range<usize>, hole_line: usize) -> [usize; 3] {
    let first = lines.start;
    let last = lines.end - 1;
    if hole_line - first >= last - hole_line {
        lines.start += 1;
        [first, first + 1, first + 2]
    } else {
        lines.end -= 1;
        [last, last - 1, last - 2]
    }
}

/// Brings the tiles of the edge's outer line to their goal cells, and locks them.
///
/// The last tile cannot come in without moving the one before it. So those two are brought into a
/// window of 2×3 cells at the end of the line, and are rotated into place together.
///
/// ```text
/// 1 2 3 [. 4]      1 2 3 [4 5]
/// . . . [. 5]  ->  . . . [. .]
/// . . . [. .]      . . . [. .]
/// ```
fn solve_edge(mover: &mut TileMover, edge: &Edge) -> Result<(), Stuck> {
    // A tile has the number of its goal cell, so these are both tiles and cells.
    let pair_start = edge.outer.len() - 2;
    let before_corner = edge.outer[pair_start];
    let corner = edge.outer[pair_start + 1];

    for &tile in &edge.outer[..pair_start] {
        mover.move_tile(tile, tile, &[tile])?;
        mover.lock(tile);
    }
    if mover.cell_of(before_corner) != before_corner || mover.cell_of(corner) != corner {
        let window = [
            &edge.outer[pair_start..],
            &edge.middle[pair_start..],
            &edge.inner[pair_start..],
        ]
        .concat();
        mover.move_tile(before_corner, corner, &[corner])?;
        mover.lock(corner);
        let beside_corner = edge.middle[pair_start + 1];
        mover.move_tile(corner, beside_corner, &window)?;
        mover.move_hole(mover.cell_of(corner), |cell| window.contains(&cell))?;
        solve_pair(mover, [before_corner, corner], &window)?;
    }
    mover.lock(before_corner);
    mover.lock(corner);
    Ok(())
}

/// The cells of two tiles and of the hole, within a window.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WindowState {
    pair_cells: [usize; 2],
    hole: usize,
}

impl WindowState {
    /// The state after the tile on `from` has slid into the hole.
    fn after_slide(mut self, from: usize) -> Self {
        for cell in &mut self.pair_cells {
            if *cell == from {
                *cell = self.hole;
            }
        }
        self.hole = from;
        self
    }
}

/// Brings the two tiles of `pair` to their goal cells, by breadth-first search within `window`.
/// Both tiles and the hole must be in the window.
fn solve_pair(mover: &mut TileMover, pair: [usize; 2], window: &[usize]) -> Result<(), Stuck> {
    let start = WindowState {
        pair_cells: [mover.cell_of(pair[0]), mover.cell_of(pair[1])],
        hole: mover.hole(),
    };
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((state, hole_path)) = queue.pop_front() {
        if state.pair_cells == pair {
            for cell in hole_path {
                mover.slide(cell);
            }
            return Ok(());
        }
        for from in mover.grid().neighbours(state.hole) {
            let next = state.after_slide(from);
            if window.contains(&from) && seen.insert(next) {
                let mut longer_path = hole_path.clone();
                longer_path.push(from);
                queue.push_back((next, longer_path));
            }
        }
    }
    Err(Stuck)
}

/// Solves the last region in the fewest moves, as a small board of its own.
fn solve_by_search(mover: &mut TileMover, region: &Region, hole_goal: usize) -> Result<(), Stuck> {
    let cells = region.cells();
    let index_in_region = |cell: usize| cells.binary_search(&cell).map_err(|_| Stuck);
    let mut tiles = Vec::new();
    for &cell in &cells {
        tiles.push(index_in_region(mover.tile_on(cell))? as u16);
    }
    let small_board = TileBoard {
        grid: region.size(),
        tiles,
        hole_goal: index_in_region(hole_goal)?,
    };
    let Ok(hole_path) = shortest_without_cache(&small_board) else {
        return Err(Stuck);
    };
    for index in hole_path {
        mover.slide(cells[usize::from(index)]);
    }
    Ok(())
}

/// Databases this small take a few milliseconds to build. They are not cached, so that they do not
/// push out more expensive ones.
fn shortest_without_cache(board: &TileBoard) -> Result<Vec<u16>, Stopped> {
    let always_continue = |_positions: u64| true;
    let patterns = PatternSet::build(board.grid, board.hole_goal, &always_continue)?;
    ida_star::solve(board, &patterns, &always_continue)
}
