//! Where everything is, and the differences between one position and the next.

use smallvec::SmallVec;

use super::{Board, Cell, PieceId};

/// The cells under one piece, in ascending order. Empty while the piece is off the board.
pub type Placement = SmallVec<[Cell; 8]>;

const VACANT: PieceId = PieceId::new(u16::MAX as usize);

/// The whole state of a game at one moment. Storing the occupant of each cell leaves no way to overlap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    occupants: Box<[PieceId]>,
    /// One for each of `Board::variables`.
    values: Box<[i32]>,
}

impl Position {
    pub fn empty(cells: usize, values: Vec<i32>) -> Self {
        Self {
            occupants: vec![VACANT; cells].into(),
            values: values.into(),
        }
    }

    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        Some(self.occupants[cell.index()]).filter(|&piece| piece != VACANT)
    }

    pub fn cells_of(&self, piece: PieceId) -> Placement {
        let mut cells = Placement::new();
        self.each_cell_of(piece, |cell| cells.push(cell));
        cells
    }

    pub fn each_vacant_cell(&self, visit: impl FnMut(Cell)) {
        self.each_cell_of(VACANT, visit);
    }

    fn each_cell_of(&self, piece: PieceId, mut visit: impl FnMut(Cell)) {
        const RUN: usize = 32;
        for (number, run) in self.occupants.chunks(RUN).enumerate() {
            // Without a branch this test vectorises, so a large board is skimmed a run at a time.
            if run
                .iter()
                .fold(false, |found, &occupant| found | (occupant == piece))
            {
                let found = run
                    .iter()
                    .enumerate()
                    .filter(|&(_, &occupant)| occupant == piece);
                found.for_each(|(offset, _)| visit(Cell::new(number * RUN + offset)));
            }
        }
    }

    /// The cells of every piece, in one pass.
    pub fn placements(&self, board: &Board) -> Vec<Placement> {
        let mut placements = vec![Placement::new(); board.pieces().len()];
        for cell in board.cells() {
            if let Some(piece) = self.at(cell) {
                placements[piece.index()].push(cell);
            }
        }
        placements
    }

    /// A hash that is the same in every run.
    pub fn fingerprint(&self) -> u64 {
        let words = self
            .occupants
            .iter()
            .map(|piece| piece.index() as u64)
            .chain(self.values.iter().map(|&it| it as u64));
        words.fold(1, |hash: u64, word| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    pub fn value(&self, variable: usize) -> i32 {
        self.values[variable]
    }

    pub fn set_value(&mut self, variable: usize, value: i32) {
        self.values[variable] = value;
    }

    pub fn fill(&mut self, cells: &[Cell], occupant: Option<PieceId>) {
        for cell in cells {
            self.occupants[cell.index()] = occupant.unwrap_or(VACANT);
        }
    }

    pub fn apply(&mut self, change: &Change) {
        for shift in &change.shifts {
            self.fill(&shift.from, None);
        }
        for shift in &change.shifts {
            self.fill(&shift.to, Some(shift.piece));
        }
        for assignment in &change.assignments {
            self.set_value(assignment.variable, assignment.to);
        }
    }

    /// The id of the piece on each cell, or an empty text, and the variables.
    pub fn to_ids<'a>(&self, board: &'a Board) -> (Vec<&'a str>, &[i32]) {
        (
            board
                .cells()
                .map(|cell| self.at(cell).map_or("", |piece| &board[piece].id))
                .collect(),
            &self.values,
        )
    }

    /// `None` unless that is a position of this board.
    pub fn read(board: &Board, ids: &[impl AsRef<str>], values: Vec<i32>) -> Option<Self> {
        let fits = ids.len() == board.cells().len() && values.len() == board.variables().len();
        let mut position = fits.then(|| Self::empty(ids.len(), values))?;
        for (cell, id) in board
            .cells()
            .zip(ids)
            .filter(|(_, id)| !id.as_ref().is_empty())
        {
            position.fill(
                &[cell],
                Some(
                    board
                        .piece_named(id.as_ref())
                        .filter(|_| !board[cell].wall)?,
                ),
            );
        }
        Some(position)
    }

    /// Rows of piece ids, with `_` for an empty cell and `+` for a wall or no cell at all.
    pub fn rows<'a>(&self, board: &'a Board) -> Vec<Vec<&'a str>> {
        let height = board
            .cells()
            .map(|cell| board[cell].row + 1)
            .max()
            .unwrap_or(0);
        let width = board
            .cells()
            .map(|cell| board[cell].column + 1)
            .max()
            .unwrap_or(0);
        let mut rows = vec![vec!["+"; width]; height];
        for cell in board.cells().filter(|&cell| !board[cell].wall) {
            rows[board[cell].row][board[cell].column] =
                self.at(cell).map_or("_", |piece| &board[piece].id);
        }
        rows
    }
}

/// One piece going from one placement to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    pub piece: PieceId,
    pub from: Placement,
    pub to: Placement,
}

impl Shift {
    pub fn reversed(&self) -> Self {
        Self {
            piece: self.piece,
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub variable: usize,
    pub from: i32,
    pub to: i32,
}

/// What happens at one and the same moment. No piece or variable appears twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub shifts: SmallVec<[Shift; 1]>,
    pub assignments: Vec<Assignment>,
}

impl Change {
    pub fn reversed(&self) -> Self {
        let swap = |&Assignment { variable, from, to }| Assignment {
            variable,
            from: to,
            to: from,
        };
        Self {
            shifts: self.shifts.iter().map(Shift::reversed).collect(),
            assignments: self.assignments.iter().map(swap).collect(),
        }
    }
}
