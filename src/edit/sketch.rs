//! A layout as the editor sees it: two grids of marks, and perhaps a rectangle for each cell.

use crate::board::{Board, Cell, MAX_CELLS, Position};
use crate::geometry::Rect;
use crate::puzzle::Puzzle;

pub const EMPTY: char = '_';
pub const WALL: char = '+';
/// In a finish.
pub const ANYTHING: char = '.';

/// Every mark that can be a piece.
pub fn letters() -> impl Iterator<Item = char> + Clone {
    ('A'..='Z').chain('a'..='z').chain('0'..='9')
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub columns: usize,
    /// In reading order.
    pub start: Vec<char>,
    pub finish: Vec<char>,
    /// None for a grid of unit squares.
    pub slots: Option<Vec<Rect>>,
}

impl Sketch {
    /// `None` if there are more pieces than letters.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let board = &puzzle.board;
        let (marks, rows) = (marks(board)?, puzzle.start.rows(board));
        let (columns, size) = (rows.first()?.len(), rows.len() * rows.first()?.len());
        let place = |cell: Cell| board[cell].row * columns + board[cell].column;
        let mut finish = vec![ANYTHING; size];
        if let Some(goal) = &puzzle.rules.goal {
            goal.vacant
                .iter()
                .for_each(|&cell| finish[place(cell)] = EMPTY);
            goal.targets.iter().for_each(|it| {
                it.cells
                    .iter()
                    .for_each(|&cell| finish[place(cell)] = marks[it.piece.index()])
            });
        }
        let is_rectangle =
            |cell: Cell| board[cell].slot.points() == board[cell].slot.bounds().corners();
        let is_grid = board.cells().len() == size
            && board
                .cells()
                .all(|cell| place(cell) == cell.index() && is_rectangle(cell));
        let mut sketch = Self {
            columns,
            start: Self::marks_of(board, &puzzle.start)?,
            finish,
            slots: None,
        };
        let slots: Vec<Rect> = board
            .cells()
            .map(|cell| board[cell].slot.bounds())
            .collect();
        sketch.slots = (is_grid && slots != sketch.all_slots()).then_some(slots);
        (size <= MAX_CELLS).then_some(sketch)
    }

    pub fn marks_of(board: &Board, position: &Position) -> Option<Vec<char>> {
        let marks = marks(board)?;
        let mark = |id: &str| {
            board
                .piece_named(id)
                .map_or(if id == "_" { EMPTY } else { WALL }, |piece| {
                    marks[piece.index()]
                })
        };
        Some(
            position
                .rows(board)
                .concat()
                .into_iter()
                .map(mark)
                .collect(),
        )
    }

    pub fn rows(&self) -> usize {
        self.start.len() / self.columns
    }

    pub fn all_slots(&self) -> Vec<Rect> {
        let square = |cell: usize| {
            Rect::new(
                (cell % self.columns) as f32,
                (cell / self.columns) as f32,
                1.0,
                1.0,
            )
        };
        self.slots
            .clone()
            .unwrap_or_else(|| (0..self.start.len()).map(square).collect())
    }

    pub fn lines(&self, marks: &[char]) -> Vec<String> {
        marks.chunks(self.columns).map(String::from_iter).collect()
    }
}

/// Each piece's own id if all are single letters, and otherwise new ones.
fn marks(board: &Board) -> Option<Vec<char>> {
    let own = board.pieces().map(|piece| {
        board[piece]
            .id
            .parse()
            .ok()
            .filter(char::is_ascii_alphanumeric)
    });
    let new = || {
        Some(
            ('1'..='9')
                .chain(letters().take(52))
                .take(board.pieces().len())
                .collect::<Vec<_>>(),
        )
    };
    own.collect::<Option<_>>()
        .or_else(new)
        .filter(|marks| marks.len() == board.pieces().len())
}
