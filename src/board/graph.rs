//! The board: the part of a puzzle that no move changes.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::OnceLock;

use super::{Cell, CellInfo, Direction, DirectionInfo, Owner, PieceId, PieceInfo, Seams, Variable};
use crate::geometry::{Point, Rect};

/// How far outside every slot a point may be and still pick a cell, as a fraction of `Board::unit`.
const PICK_TOLERANCE: f32 = 0.1;

/// Two patterns of cells are the same if they differ by less than this share of a cell.
const SHAPE_TOLERANCE: f32 = 0.1;

/// A link that leads into a cell, as seen from that cell.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The cell at which the link starts.
    pub from: Cell,
    /// The direction in which the link leaves `from`.
    pub direction: Direction,
}

/// A puzzle's cells, the links between them, and which pieces and variables exist. Index it with a
/// `Cell`, a `Direction` or a `PieceId` to get that part's description.
#[derive(Debug)]
pub struct Board {
    cells: Vec<CellInfo>,
    directions: Vec<DirectionInfo>,
    pieces: Vec<PieceInfo>,
    variables: Vec<Variable>,
    /// The links into each cell.
    arrivals: Vec<Vec<Arrival>>,
    pieces_by_id: HashMap<String, PieceId>,
    unit: f32,
    /// Only drawing needs the seams, so they are found on first use.
    seams: OnceLock<Seams>,
}

impl Board {
    /// Builds a board from its parts. Every cell must have one entry in `links` for each direction,
    /// and `variables` must be sorted by owner.
    pub fn new(
        cells: Vec<CellInfo>,
        directions: Vec<DirectionInfo>,
        pieces: Vec<PieceInfo>,
        variables: Vec<Variable>,
    ) -> Self {
        let mut pieces_by_id = HashMap::with_capacity(pieces.len());
        for (index, piece) in pieces.iter().enumerate() {
            pieces_by_id.insert(piece.id.clone(), PieceId::new(index));
        }
        Self {
            arrivals: find_arrivals(&cells),
            unit: median_slot_side(&cells),
            seams: OnceLock::new(),
            pieces_by_id,
            cells,
            directions,
            pieces,
            variables,
        }
    }

    /// Every cell of the board in ascending order, walls included.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..self.cells.len()).map(Cell::new)
    }

    /// Every direction of the board in ascending order.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> + use<> {
        (0..self.directions.len()).map(Direction::new)
    }

    /// Every piece in ascending order, including any that are off the board.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PieceId> + use<> {
        (0..self.pieces.len()).map(PieceId::new)
    }

    /// The board's variables and the properties of its pieces and cells, in the order in which a
    /// position stores their values.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The index in `variables` of the one that has this owner and name, if there is one.
    pub fn find_variable(&self, owner: Owner, name: &str) -> Option<usize> {
        let variables = &self.variables;
        let first = variables.partition_point(|variable| variable.owner < owner);
        let offset = variables[first..]
            .iter()
            .take_while(|variable| variable.owner == owner)
            .position(|variable| variable.name == name)?;
        Some(first + offset)
    }

    /// The index in `variables` of the state of `board:random`. `None` means that the puzzle has no
    /// chance in it.
    pub fn chance_variable(&self) -> Option<usize> {
        self.find_variable(Owner::Chance, Variable::UNNAMED)
    }

    /// The index in `variables` of a cell's place in the order of its piece's cells. `None` means
    /// that no piece has such an order.
    pub fn cell_order_variable(&self, cell: Cell) -> Option<usize> {
        self.find_variable(Owner::CellOrder(cell), Variable::UNNAMED)
    }

    /// The cell with the given id, if there is one.
    pub fn cell_named(&self, id: &str) -> Option<Cell> {
        self.cells().find(|&cell| self[cell].id == id)
    }

    /// The direction with the given name, if there is one.
    pub fn direction_named(&self, name: &str) -> Option<Direction> {
        self.directions()
            .find(|&direction| self[direction].name == name)
    }

    /// The piece with the given id, if there is one.
    pub fn piece_named(&self, id: &str) -> Option<PieceId> {
        self.pieces_by_id.get(id).copied()
    }

    /// The cell that `cell` links to in `direction`, or `None` at an edge. It may be a wall.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self[cell].links[direction.index()]
    }

    /// Whether a fence is between `cell` and its neighbour in `direction`.
    pub fn has_fence(&self, cell: Cell, direction: Direction) -> bool {
        let mut fences = self[cell].fences.iter();
        fences.any(|&(side, _)| side == direction)
    }

    /// Whether a fence is between any two of `cells`, which must be in ascending order.
    pub fn has_fence_within(&self, cells: &[Cell]) -> bool {
        let mut fences = cells.iter().flat_map(|&cell| &self[cell].fences);
        fences.any(|(_, neighbour)| cells.binary_search(neighbour).is_ok())
    }

    /// Whether two lists of cells, each in ascending order, make the same pattern. Either measure
    /// will do: rows and columns, which suit uneven slots, or the slots, which suit offset rows.
    pub fn are_same_shape(&self, first: &[Cell], second: &[Cell]) -> bool {
        let on_grid = |cell: Cell| Point::new(self[cell].column as f32, self[cell].row as f32);
        let in_slots = |cell: Cell| self[cell].slot.bounds().centre() * (1.0 / self.unit);
        is_translation(first, second, on_grid) || is_translation(first, second, in_slots)
    }

    /// The places where links wrap from one edge of the board to the opposite edge.
    pub fn seams(&self) -> &Seams {
        self.seams
            .get_or_init(|| Seams::find(&self.cells, &self.directions))
    }

    /// The links that lead into `cell`.
    pub fn arrivals(&self, cell: Cell) -> &[Arrival] {
        &self.arrivals[cell.index()]
    }

    /// The cell whose slot contains `point`, or the last such cell if slots overlap. A point in a
    /// narrow gap between slots picks the nearest cell, and a point further away gives `None`.
    pub fn cell_near(&self, point: Point) -> Option<Cell> {
        let contains_point = |cell: &CellInfo| cell.slot.contains(point);
        if let Some(index) = self.cells.iter().rposition(contains_point) {
            return Some(Cell::new(index));
        }

        let point_as_rect = Rect::centred(point, 0.0, 0.0);
        let gap = |cell: Cell| self[cell].slot.bounds().gap_to(point_as_rect);
        let nearest = self
            .cells()
            .min_by(|&first, &second| gap(first).total_cmp(&gap(second)))?;
        if gap(nearest) < PICK_TOLERANCE * self.unit {
            Some(nearest)
        } else {
            None
        }
    }

    /// The shorter side of a typical slot, in board units. Margins, bevels and drag thresholds are
    /// scaled by it.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// The smallest rectangle that contains every slot, in board units.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.cells().flat_map(|cell| self.corners_of(cell)))
    }

    /// The smallest rectangle that contains the slots of `cells`, in board units.
    pub fn bounds_of(&self, cells: &[Cell]) -> Rect {
        Rect::around(cells.iter().flat_map(|&cell| self.corners_of(cell)))
    }

    /// Whether the positions and steps of this board mean the same on `other`.
    pub fn has_same_parts(&self, other: &Self) -> bool {
        let own_cells = self.cells.iter().map(|cell| (&cell.id, cell.wall));
        let other_cells = other.cells.iter().map(|cell| (&cell.id, cell.wall));
        let own_names = self.piece_and_direction_names();
        let other_names = other.piece_and_direction_names();
        own_cells.eq(other_cells) && own_names.eq(other_names)
    }

    fn corners_of(&self, cell: Cell) -> [Point; 4] {
        self[cell].slot.bounds().corners()
    }

    fn piece_and_direction_names(&self) -> impl Iterator<Item = &String> {
        let pieces = self.pieces.iter().map(|piece| &piece.id);
        let directions = self.directions.iter().map(|direction| &direction.name);
        pieces.chain(directions)
    }
}

/// For each cell, the links that lead into it.
fn find_arrivals(cells: &[CellInfo]) -> Vec<Vec<Arrival>> {
    let mut arrivals = vec![Vec::new(); cells.len()];
    for (cell_index, cell) in cells.iter().enumerate() {
        for (direction_index, link) in cell.links.iter().enumerate() {
            if let Some(neighbour) = link {
                arrivals[neighbour.index()].push(Arrival {
                    from: Cell::new(cell_index),
                    direction: Direction::new(direction_index),
                });
            }
        }
    }
    arrivals
}

/// The median of the slots' shorter sides, or 1 if there are no cells.
fn median_slot_side(cells: &[CellInfo]) -> f32 {
    let mut sides = Vec::with_capacity(cells.len());
    for cell in cells {
        let bounds = cell.slot.bounds();
        sides.push(bounds.width.min(bounds.height));
    }
    sides.sort_by(f32::total_cmp);
    sides.get(sides.len() / 2).copied().unwrap_or(1.0)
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

/// Whether one offset leads from each of `first` to the matching one of `second`. `place` says where
/// a cell is, in units of one cell.
fn is_translation(first: &[Cell], second: &[Cell], place: impl Fn(Cell) -> Point) -> bool {
    let pairs = first.iter().zip(second);
    let mut offsets = pairs.map(|(&from, &to)| place(to) - place(from));
    let first_offset = offsets.next().unwrap_or_default();
    first.len() == second.len()
        && offsets.all(|offset| (offset - first_offset).length() < SHAPE_TOLERANCE)
}
