//! The parts of a layout that are edited one at a time.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Start,
    Finish,
    Slots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Piece,
    Wall,
    Move,
    Erase,
}
