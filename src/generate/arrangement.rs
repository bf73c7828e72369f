//! The part of a level that the generator varies, as a list of the things on its board.

use crate::puzzle::Mark;

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// A piece, as it stands at the start.
    Piece,
    /// A wall.
    Wall,
    /// Any other mark, such as a fence, an arrow or a key.
    Floor,
}

/// One thing on a board. Its cells are indices of marks in the level's grids, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    /// What the item is.
    pub kind: ItemKind,
    /// The index of the grid that has the item.
    pub grid: usize,
    /// The item's mark in that grid.
    pub mark: Mark,
    /// The cells that the item covers.
    pub cells: Vec<usize>,
    /// The cells on which a piece must end up. There are none if it may end up anywhere.
    pub target: Vec<usize>,
}

/// Everything that the generator has put on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// The items, in no particular order.
    pub items: Vec<Item>,
}

impl Item {
    /// Whether the item is a piece that must end up in a certain place.
    pub fn has_target(&self) -> bool {
        !self.target.is_empty()
    }

    /// Whether two items cannot be on one board, because both need some cell.
    pub fn collides_with(&self, other: &Self) -> bool {
        let excludes_others = self.kind == ItemKind::Wall || other.kind == ItemKind::Wall;
        if (excludes_others || self.grid == other.grid) && overlap(&self.cells, &other.cells) {
            return true;
        }
        overlap(&self.target, &other.target)
            || self.blocks_target(other)
            || other.blocks_target(self)
    }

    fn blocks_target(&self, piece: &Self) -> bool {
        self.kind == ItemKind::Wall && overlap(&self.cells, &piece.target)
    }
}

impl Arrangement {
    /// Whether any item of a grid has `mark`.
    pub fn has_mark(&self, grid: usize, mark: &Mark) -> bool {
        let mut items = self.items.iter();
        items.any(|item| item.grid == grid && item.mark == *mark)
    }

    /// Whether `item` can be added without removing another.
    pub fn has_room_for(&self, item: &Item) -> bool {
        !self.items.iter().any(|other| other.collides_with(item))
    }

    /// The same arrangement without `item`.
    pub fn without(&self, item: &Item) -> Self {
        let others = self.items.iter().filter(|other| *other != item);
        Self {
            items: others.cloned().collect(),
        }
    }
}

fn overlap(first: &[usize], second: &[usize]) -> bool {
    first.iter().any(|cell| second.contains(cell))
}
