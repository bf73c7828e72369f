//! Descriptions of a board's cells, directions, pieces and variables.

use super::{Cell, Direction, Kind, PieceId, Slot};
use crate::geometry::{Point, Rect};

/// The description of one cell of a board.
#[derive(Clone, Debug)]
pub struct CellInfo {
    /// The cell's name in scripts and in move notation, such as `r1c2`.
    pub id: String,
    /// The row in which the cell is printed when a position is written as text, counted from 0.
    pub row: usize,
    /// The column in which the cell is printed when a position is written as text, counted from 0.
    pub column: usize,
    /// Whether the cell is a wall, which no piece may cover.
    pub wall: bool,
    /// The polygon in which the cell is drawn.
    pub slot: Slot,
    /// The area by which a player grabs the cell, in board units. `None` means its slot.
    pub handle: Option<Rect>,
    /// The cell's neighbour in each of the board's directions, or `None` where it has none.
    pub links: Vec<Option<Cell>>,
    /// The neighbours that are behind a fence, with their directions. They are not in `links`.
    pub fences: Vec<(Direction, Cell)>,
}

impl CellInfo {
    /// The description of a cell that is only drawn. It has no id and no neighbours.
    pub fn for_display(row: usize, column: usize, slot: Slot, wall: bool) -> Self {
        Self {
            id: String::new(),
            row,
            column,
            wall,
            slot,
            handle: None,
            links: Vec::new(),
            fences: Vec::new(),
        }
    }
}

/// The description of one direction of a board, with the inputs that choose it.
#[derive(Clone, Debug)]
pub struct DirectionInfo {
    /// The direction's name in scripts and in move notation, such as `L` or `NE`.
    pub name: String,
    /// The key that takes a step in this direction, if there is one.
    pub key: Option<DirectionKey>,
    /// The way to swipe for this direction, as a vector of length 1. `None` means that no swipe
    /// chooses it.
    pub heading: Option<Point>,
    /// The mouse button whose click takes a step in this direction, if there is one.
    pub click: Option<MouseButton>,
}

/// A mouse button that a script can assign to a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    /// The primary mouse button.
    Left,
    /// The secondary mouse button.
    Right,
}

/// A key that a script can assign to a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectionKey {
    /// The up arrow key.
    Up,
    /// The down arrow key.
    Down,
    /// The left arrow key.
    Left,
    /// The right arrow key.
    Right,
    /// The key that types this character.
    Character(char),
    /// The key that lies where a US keyboard has this character, whatever it types.
    Position(char),
}

/// The description of one piece. Where the piece is belongs to the position.
#[derive(Clone, Debug)]
pub struct PieceInfo {
    /// The piece's name in scripts and in move notation, such as `A` or `15`.
    pub id: String,
    /// The group of pieces with which this one is interchangeable.
    pub kind: Kind,
    /// Whether the order of the piece's cells is part of the position.
    pub has_cell_order: bool,
}

impl PieceInfo {
    /// The description of a piece that is only drawn, and has the given index on its board.
    pub fn for_display(index: usize, id: String) -> Self {
        Self {
            id,
            kind: Kind::new(index),
            has_cell_order: false,
        }
    }
}

/// What a variable belongs to. A board lists its variables in the order of their owners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The variable is one of the script's `variables`.
    Board,
    /// The variable is a property of this piece.
    Piece(PieceId),
    /// The variable is a property of this cell.
    Cell(Cell),
    /// The variable is this cell's place, from 0, among the cells of a piece whose cells have an
    /// order. It is 0 while no such piece covers the cell.
    CellOrder(Cell),
    /// The variable is the state of the generator behind `board:random`.
    Chance,
}

/// The description of a whole number that is part of the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// What the variable belongs to.
    pub owner: Owner,
    /// The name under which the script declared the variable. One that the host has added has the
    /// name [`Variable::UNNAMED`].
    pub name: String,
}

impl Variable {
    /// The name of a variable that the host has added, and that its owner alone identifies.
    pub const UNNAMED: &str = "";
}
