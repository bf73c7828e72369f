//! The grids that make up a level, and what can be painted on each, as a plugin declares them.

use std::sync::Arc;

/// What a grid has for one cell. It is one character, unless the grid's marks are separated by
/// spaces.
pub type Mark = Arc<str>;

/// All the layers of a level.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// How the marks of every layer map to cells.
    pub shape: ShapeKind,
    /// How the board gets another size.
    pub resize: Resize,
    /// The layers: first the start, then the finish, and then the others.
    pub list: Vec<Layer>,
}

/// How the marks of a grid map to the cells of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeKind {
    /// The rows are equally long, and a mark belongs to the cell that has its row and column.
    #[default]
    Rectangle,
    /// The rows are centred on one another, and each mark is two columns wide.
    Staggered,
    /// There is a mark for each cell, in the order of the board's cells.
    List,
}

/// How a board gets another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resize {
    /// The board has the size of its grids.
    #[default]
    Grids,
    /// The fields `columns` and `rows` give the size, unless there is a start grid.
    Fields,
    /// The size cannot be changed.
    Never,
}

/// What a layer says about the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerRole {
    /// The layer has the walls, and says where the pieces begin.
    Start,
    /// The layer says where pieces must end up, with the marks that they have in the start.
    Finish,
    /// The layer is about the cells themselves.
    #[default]
    Floor,
}

/// One grid of a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// The field that holds the grid, such as `start` or `tags.gate`.
    pub field: String,
    /// What the editor calls the layer.
    pub label: String,
    /// What the layer says about the pieces.
    pub role: LayerRole,
    /// Whether the generator of levels may change the layer.
    pub varies: bool,
    /// The mark of a cell with nothing on it. With `None`, marks can only change places.
    pub blank: Option<Mark>,
    /// Whether the marks are separated by spaces, and so may have several characters.
    pub is_spaced: bool,
    /// Whether the editor writes the marks on the cells, because play may not show them.
    pub shows_marks: bool,
    /// What can be painted on the layer.
    pub brushes: Vec<Brush>,
    /// Whether the level has the layer's field.
    pub is_given: bool,
    /// The grid as the plugin read it, or the one that it used in its place. `None` is all blank.
    pub text: Option<String>,
}

/// Something that can be painted on a layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brush {
    /// What the editor calls the brush.
    pub label: String,
    /// A sentence about what the brush paints. It may be empty.
    pub advice: String,
    /// The marks that the brush paints. There is only one, unless `takes_unused_mark`.
    pub marks: Vec<Mark>,
    /// Whether each thing that the brush paints takes one of its marks that is not in use.
    pub takes_unused_mark: bool,
    /// Whether each mark may be on only one cell.
    pub is_unique: bool,
    /// Whether the brush paints walls, on which no other layer has anything.
    pub is_wall: bool,
    /// What the brush paints over certain marks, in place of its own.
    pub combinations: Vec<Combination>,
}

/// The mark that a brush leaves on a cell that had a certain other mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Combination {
    /// The mark that the cell had.
    pub under: Mark,
    /// The mark that the cell gets.
    pub result: Mark,
}

impl Layer {
    /// Returns the first brush that paints `mark`, if any does.
    pub fn brush_for(&self, mark: &Mark) -> Option<&Brush> {
        self.brushes.iter().find(|brush| brush.marks.contains(mark))
    }

    /// Returns whether `mark` is that of a cell with nothing on it.
    pub fn is_blank(&self, mark: &Mark) -> bool {
        self.blank.as_ref() == Some(mark)
    }
}

impl Brush {
    /// Returns whether all the cells that have one of the brush's marks are one piece.
    pub fn draws_shapes(&self) -> bool {
        self.takes_unused_mark && !self.is_unique
    }

    /// Returns whether each of the brush's marks stands for one piece, and not for a sort of thing.
    pub fn names_pieces(&self) -> bool {
        self.takes_unused_mark || self.is_unique
    }
}
