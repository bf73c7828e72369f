//! The part of a puzzle that no move changes: cells, the links between them, and which pieces exist.

use std::collections::HashMap;
use std::ops::Index;

use super::{Seams, Slot};
use crate::geometry::{Point, Rect};

/// The most cells, and the most pieces, that a board may have.
pub const MAX_CELLS: usize = 4096;

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u16)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type!(
    /// One place on a board.
    Cell
);
index_type!(
    /// One piece, whether or not it is on the board just now.
    PieceId
);
index_type!(
    /// One of the ways to go that a board names.
    Direction
);
index_type!(
    /// Pieces of one kind are interchangeable.
    Kind
);

#[derive(Clone, Debug)]
pub struct CellInfo {
    pub id: String,
    /// Where the cell is printed when a position is written as rows, counted from 0.
    pub row: usize,
    pub column: usize,
    pub wall: bool,
    pub slot: Slot,
    /// Where the cell is grabbed, if not by its slot.
    pub handle: Option<Rect>,
    /// The neighbour in each direction.
    pub links: Vec<Option<Cell>>,
}

#[derive(Clone, Debug)]
pub struct DirectionInfo {
    pub name: String,
    pub key: Option<DirectionKey>,
    /// The way to swipe for it, at length 1.
    pub heading: Option<Point>,
    /// The mouse button whose click takes it.
    pub click: Option<Button>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectionKey {
    Up,
    Down,
    Left,
    Right,
    Character(char),
}

#[derive(Clone, Debug)]
pub struct PieceInfo {
    pub id: String,
    pub kind: Kind,
}

/// A number that is part of the position: a piece's property or, with no owner, the script's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub owner: Option<PieceId>,
    pub name: String,
}

#[derive(Debug)]
pub struct Board {
    cells: Vec<CellInfo>,
    directions: Vec<DirectionInfo>,
    pieces: Vec<PieceInfo>,
    variables: Vec<Variable>,
    arrivals: Vec<Vec<(Cell, Direction)>>,
    pieces_by_id: HashMap<String, PieceId>,
    unit: f32,
    seams: Seams,
}

impl Board {
    pub fn new(
        cells: Vec<CellInfo>,
        directions: Vec<DirectionInfo>,
        pieces: Vec<PieceInfo>,
        variables: Vec<Variable>,
    ) -> Self {
        let mut arrivals = vec![Vec::new(); cells.len()];
        for (from, cell) in cells.iter().enumerate() {
            for (direction, to) in cell.links.iter().enumerate() {
                if let Some(to) = to {
                    arrivals[to.index()].push((Cell::new(from), Direction::new(direction)));
                }
            }
        }
        let bounds = cells.iter().map(|cell| cell.slot.bounds());
        let mut sides: Vec<f32> = bounds.map(|rect| rect.width.min(rect.height)).collect();
        sides.sort_by(f32::total_cmp);
        let unit = sides.get(sides.len() / 2).copied().unwrap_or(1.0);
        let seams = Seams::find(&cells, &directions);
        let pieces_by_id = pieces
            .iter()
            .enumerate()
            .map(|(index, it)| (it.id.clone(), PieceId::new(index)))
            .collect();
        Self {
            cells,
            directions,
            pieces,
            variables,
            arrivals,
            pieces_by_id,
            unit,
            seams,
        }
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..self.cells.len()).map(Cell::new)
    }

    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> + use<> {
        (0..self.directions.len()).map(Direction::new)
    }

    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PieceId> + use<> {
        (0..self.pieces.len()).map(PieceId::new)
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn cell_named(&self, id: &str) -> Option<Cell> {
        self.cells().find(|&cell| self[cell].id == id)
    }

    pub fn direction_named(&self, name: &str) -> Option<Direction> {
        self.directions()
            .find(|&direction| self[direction].name == name)
    }

    pub fn piece_named(&self, id: &str) -> Option<PieceId> {
        self.pieces_by_id.get(id).copied()
    }

    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self[cell].links[direction.index()]
    }

    pub fn seams(&self) -> &Seams {
        &self.seams
    }

    /// The links that lead into `cell`.
    pub fn arrivals(&self, cell: Cell) -> &[(Cell, Direction)] {
        &self.arrivals[cell.index()]
    }

    /// The cell whose slot holds `point`, the later one if two do. A point in a narrow gap between slots
    /// counts for the nearest.
    pub fn cell_near(&self, point: Point) -> Option<Cell> {
        let gap = |cell: &Cell| {
            self[*cell]
                .slot
                .bounds()
                .gap_to(Rect::centred(point, 0.0, 0.0))
        };
        let nearest = || {
            self.cells()
                .min_by(|first, second| gap(first).total_cmp(&gap(second)))
        };
        let inside = self
            .cells
            .iter()
            .rposition(|cell| cell.slot.contains(point))
            .map(Cell::new);
        inside.or_else(|| nearest().filter(|cell| gap(cell) < 0.1 * self.unit))
    }

    /// The side of a typical slot, which gives margins, bevels and drag thresholds their scale.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(
            self.cells
                .iter()
                .flat_map(|cell| cell.slot.bounds().corners()),
        )
    }

    pub fn bounds_of(&self, cells: &[Cell]) -> Rect {
        Rect::around(
            cells
                .iter()
                .flat_map(|&cell| self[cell].slot.bounds().corners()),
        )
    }

    /// Whether positions and steps of one board mean the same on the other.
    pub fn has_same_parts(&self, other: &Self) -> bool {
        fn names(board: &Board) -> impl Iterator<Item = &String> {
            let directions = board.directions.iter().map(|direction| &direction.name);
            board.pieces.iter().map(|piece| &piece.id).chain(directions)
        }
        let [own, others] =
            [self, other].map(|board| board.cells.iter().map(|cell| (&cell.id, cell.wall)));
        own.eq(others) && names(self).eq(names(other)) && self.variables == other.variables
    }
}

impl Index<Cell> for Board {
    type Output = CellInfo;

    fn index(&self, cell: Cell) -> &CellInfo {
        &self.cells[cell.index()]
    }
}

impl Index<Direction> for Board {
    type Output = DirectionInfo;

    fn index(&self, direction: Direction) -> &DirectionInfo {
        &self.directions[direction.index()]
    }
}

impl Index<PieceId> for Board {
    type Output = PieceInfo;

    fn index(&self, piece: PieceId) -> &PieceInfo {
        &self.pieces[piece.index()]
    }
}
