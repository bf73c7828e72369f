//! A sketch: a layout as the editor sees it, with two grids and perhaps a rectangle for each cell.
//!
//! A grid has one character, called a mark, for each cell. A piece's mark is a letter or a digit.

use crate::board::{Board, Cell, MAX_CELLS, Position};
use crate::geometry::Rect;
use crate::puzzle::{Goal, Puzzle};

/// The mark of an empty cell. In a finish, the cell must be empty for the puzzle to be won.
pub const EMPTY: char = '_';

/// The mark of a wall.
pub const WALL: char = '+';

/// The mark of a cell of the finish that may hold anything.
pub const ANYTHING: char = '.';

/// Returns every mark that can stand for a piece, in the order in which new pieces get them.
pub fn piece_marks() -> impl Iterator<Item = char> {
    ('A'..='Z').chain('a'..='z').chain('0'..='9')
}

/// Returns whether `mark` stands for a piece.
pub fn is_piece(mark: char) -> bool {
    mark.is_ascii_alphanumeric()
}

/// Returns whether `character` can stand for a cell in a grid.
pub fn is_mark(character: char) -> bool {
    is_piece(character) || [EMPTY, WALL, ANYTHING].contains(&character)
}

/// Returns the index of each cell of `grid` that has `mark`, in reading order.
pub fn cells_with(grid: &[char], mark: char) -> Vec<usize> {
    (0..grid.len()).filter(|&cell| grid[cell] == mark).collect()
}

/// Rounds a slot's coordinate or side to the three decimal places that are written to its file.
pub fn round_length(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

/// A puzzle's layout, in the form that the editor changes. It need not be a valid puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// The number of cells in each row.
    pub columns: usize,
    /// The mark of each cell of the start, in reading order.
    pub start: Vec<char>,
    /// The mark of each cell of the finish, in reading order.
    pub finish: Vec<char>,
    /// The slot of each cell, in reading order, or `None` if they form a grid of unit squares.
    pub slots: Option<Vec<Rect>>,
}

impl Sketch {
    /// Returns the sketch of a puzzle, or `None` if it has too many pieces or too large a grid.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let board = &puzzle.board;
        let columns = puzzle.start.rows(board).first()?.len();
        let start = Self::marks_of(board, &puzzle.start)?;
        if start.len() > MAX_CELLS {
            return None;
        }
        let mut sketch = Self {
            columns,
            finish: vec![ANYTHING; start.len()],
            start,
            slots: None,
        };
        if let Some(goal) = &puzzle.rules.goal {
            sketch.copy_goal(board, goal, &marks_for_pieces(board)?);
        }
        sketch.copy_slots(board);
        Some(sketch)
    }

    /// Returns the grid of marks for a position, or `None` if there are more pieces than marks.
    pub fn marks_of(board: &Board, position: &Position) -> Option<Vec<char>> {
        let mark_of_piece = marks_for_pieces(board)?;
        let mut grid = Vec::new();
        for id in position.rows(board).into_iter().flatten() {
            grid.push(match board.piece_named(id) {
                Some(piece) => mark_of_piece[piece.index()],
                None if id == "_" => EMPTY,
                None => WALL,
            });
        }
        Some(grid)
    }

    /// Returns the number of rows in the sketch's grids.
    pub fn rows(&self) -> usize {
        self.start.len() / self.columns
    }

    /// Returns the slot of each cell, in reading order, even if they are all unit squares.
    pub fn all_slots(&self) -> Vec<Rect> {
        if let Some(slots) = &self.slots {
            return slots.clone();
        }
        let mut squares = Vec::new();
        for cell in 0..self.start.len() {
            let column = cell % self.columns;
            let row = cell / self.columns;
            squares.push(Rect::new(column as f32, row as f32, 1.0, 1.0));
        }
        squares
    }

    /// Splits `grid`, which is the sketch's start or its finish, into one string for each row.
    pub fn lines(&self, grid: &[char]) -> Vec<String> {
        grid.chunks(self.columns).map(String::from_iter).collect()
    }

    /// Returns the index in the sketch's grids of a cell of `board`.
    fn grid_index(&self, board: &Board, cell: Cell) -> usize {
        board[cell].row * self.columns + board[cell].column
    }

    fn copy_goal(&mut self, board: &Board, goal: &Goal, mark_of_piece: &[char]) {
        for &cell in &goal.vacant {
            let index = self.grid_index(board, cell);
            self.finish[index] = EMPTY;
        }
        for target in &goal.targets {
            for &cell in &target.cells {
                let index = self.grid_index(board, cell);
                self.finish[index] = mark_of_piece[target.piece.index()];
            }
        }
    }

    /// Takes the board's slots, if they are a full grid of rectangles other than unit squares.
    fn copy_slots(&mut self, board: &Board) {
        if board.cells().len() != self.start.len() {
            return;
        }
        let mut slots = Vec::new();
        for cell in board.cells() {
            let shape = &board[cell].slot;
            let is_rectangle = shape.points() == shape.bounds().corners();
            if !is_rectangle || self.grid_index(board, cell) != cell.index() {
                return;
            }
            slots.push(shape.bounds());
        }
        if slots != self.all_slots() {
            self.slots = Some(slots);
        }
    }
}

/// Returns a mark for each piece of `board`: its id if every id is a mark, and otherwise a new one.
/// Returns `None` if there are too many pieces.
fn marks_for_pieces(board: &Board) -> Option<Vec<char>> {
    let own_marks: Vec<char> = board
        .pieces()
        .filter_map(|piece| board[piece].id.parse().ok())
        .filter(|&mark| is_piece(mark))
        .collect();
    let piece_count = board.pieces().len();
    if own_marks.len() == piece_count {
        return Some(own_marks);
    }

    // Digits come first, so that numbered tiles keep their numbers as far as they can.
    let available = ('1'..='9').chain('A'..='Z').chain('a'..='z');
    let new_marks: Vec<char> = available.take(piece_count).collect();
    if new_marks.len() < piece_count {
        return None;
    }
    Some(new_marks)
}
