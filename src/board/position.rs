//! A position: where every piece is, and the value of every variable.

use super::{Board, Cell, Change, PieceId, Placement};

/// What `Position::occupants` holds for an empty cell. An `Option` would double a position's size.
const VACANT: PieceId = PieceId::new(u16::MAX as usize);

/// The whole state of a puzzle at one moment. It stores the occupant of each cell, so pieces cannot
/// overlap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The piece on each cell, or `VACANT`.
    occupants: Box<[PieceId]>,
    /// The value of each of `Board::variables`.
    values: Box<[i32]>,
}

impl Position {
    /// A position with no pieces on its cells, and with the given values for its variables.
    pub fn empty(cell_count: usize, values: Vec<i32>) -> Self {
        Self {
            occupants: vec![VACANT; cell_count].into(),
            values: values.into(),
        }
    }

    /// Builds a position from the id of the piece on each cell, with `None` for an empty cell.
    ///
    /// Returns `None` if that does not fit `board`: the number of cells or values is wrong, an id
    /// is unknown, or a piece is on a wall.
    pub fn from_ids(board: &Board, ids: &[Option<&str>], values: Vec<i32>) -> Option<Self> {
        if ids.len() != board.cells().len() || values.len() != board.variables().len() {
            return None;
        }
        let mut position = Self::empty(ids.len(), values);
        for (cell, id) in board.cells().zip(ids) {
            let Some(id) = id else {
                continue;
            };
            if board[cell].wall {
                return None;
            }
            let piece = board.piece_named(id)?;
            position.fill(&[cell], Some(piece));
        }
        Some(position)
    }

    /// The piece on `cell`, or `None` if the cell is empty or a wall.
    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        let occupant = self.occupants[cell.index()];
        if occupant == VACANT {
            None
        } else {
            Some(occupant)
        }
    }

    /// The id of the piece on `cell`, or `None` if the cell is empty or a wall.
    pub fn id_at<'a>(&self, board: &'a Board, cell: Cell) -> Option<&'a str> {
        let piece = self.at(cell)?;
        Some(&board[piece].id)
    }

    /// The cells that `piece` covers. There are none if it is off the board.
    pub fn cells_of(&self, piece: PieceId) -> Placement {
        let mut cells = Placement::new();
        self.visit_cells_of(piece, |cell| cells.push(cell));
        cells
    }

    /// Calls `visit` with each cell that has no piece on it, walls included, in ascending order.
    pub fn visit_vacant_cells(&self, visit: impl FnMut(Cell)) {
        self.visit_cells_of(VACANT, visit);
    }

    fn visit_cells_of(&self, piece: PieceId, mut visit: impl FnMut(Cell)) {
        const CHUNK_SIZE: usize = 32;
        for (chunk_index, chunk) in self.occupants.chunks(CHUNK_SIZE).enumerate() {
            // Unlike `contains`, this test has no branch and so is vectorised. That lets a large
            // board be skipped a chunk at a time.
            let has_piece = chunk
                .iter()
                .fold(false, |found, &occupant| found | (occupant == piece));
            if !has_piece {
                continue;
            }
            for (offset, &occupant) in chunk.iter().enumerate() {
                if occupant == piece {
                    visit(Cell::new(chunk_index * CHUNK_SIZE + offset));
                }
            }
        }
    }

    /// The cells of every piece, indexed by piece. This takes a single pass over the board.
    pub fn placements(&self, board: &Board) -> Vec<Placement> {
        let mut placements = vec![Placement::new(); board.pieces().len()];
        for cell in board.cells() {
            if let Some(piece) = self.at(cell) {
                placements[piece.index()].push(cell);
            }
        }
        placements
    }

    /// The number of cells that each piece covers.
    pub fn piece_sizes(&self, board: &Board) -> Vec<usize> {
        let placements = self.placements(board);
        placements.iter().map(|cells| cells.len()).collect()
    }

    /// A hash of the position that is the same in every run of the program.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = 1;
        for piece in &self.occupants {
            hash = mix_into_hash(hash, piece.index() as u64);
        }
        for &value in &self.values {
            hash = mix_into_hash(hash, value as u64);
        }
        hash
    }

    /// The value of the variable that has this index in `Board::variables`.
    pub fn value(&self, variable: usize) -> i32 {
        self.values[variable]
    }

    /// The values of all the variables, in the order of `Board::variables`.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// A position with the same pieces on the same cells, but with these values for its variables.
    pub fn with_values(&self, values: Vec<i32>) -> Self {
        Self {
            occupants: self.occupants.clone(),
            values: values.into(),
        }
    }

    /// Sets the variable that has this index in `Board::variables`.
    pub fn set_value(&mut self, variable: usize, value: i32) {
        self.values[variable] = value;
    }

    /// Puts `occupant` on each of `cells`, replacing whatever is there. `None` empties the cells.
    pub fn fill(&mut self, cells: &[Cell], occupant: Option<PieceId>) {
        for cell in cells {
            self.occupants[cell.index()] = occupant.unwrap_or(VACANT);
        }
    }

    /// Moves the pieces and sets the variables that `change` lists.
    pub fn apply(&mut self, change: &Change) {
        // All pieces are lifted before any is put down, since one may land where another was.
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

    /// The position as rows of piece ids, with `_` for an empty cell, and `+` for a wall or for a
    /// place where the board has no cell.
    pub fn rows<'a>(&self, board: &'a Board) -> Vec<Vec<&'a str>> {
        let mut height = 0;
        let mut width = 0;
        for cell in board.cells() {
            height = height.max(board[cell].row + 1);
            width = width.max(board[cell].column + 1);
        }

        let mut rows = vec![vec!["+"; width]; height];
        for cell in board.cells() {
            let info = &board[cell];
            if !info.wall {
                rows[info.row][info.column] = self.id_at(board, cell).unwrap_or("_");
            }
        }
        rows
    }
}

/// One round of a multiplicative hash.
fn mix_into_hash(hash: u64, word: u64) -> u64 {
    const ROTATION: u32 = 23;
    /// 2⁶⁴ divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    (hash.rotate_left(ROTATION) ^ word).wrapping_mul(MULTIPLIER)
}
