//! The editor's layers and tools.

/// One of the parts of a layout, which are edited one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The start grid: the walls, and where each piece begins.
    Start,
    /// The finish grid: where pieces must end up, and which cells must be empty.
    Finish,
    /// The rectangle that each cell takes up on screen.
    Slots,
}

/// What a drag does in the editor. On the slots layer, every tool moves or resizes a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Draws a new piece or extends one. On the finish, it places a piece's target.
    Piece,
    /// Adds or removes walls. On the finish, it marks or unmarks cells that must be empty.
    Wall,
    /// Moves a piece or a wall. On the finish, it places a piece's target.
    Move,
    /// Empties cells. On the finish, it removes whatever is required of them.
    Erase,
}
