//! Small typed indices for the parts of a board.

/// The most cells, and the most pieces, that a board may have.
pub const MAX_CELLS: usize = 4096;

/// Defines a 16-bit index that cannot be mixed up with the other kinds of index.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            /// Wraps an index, which is counted from 0 and must fit in 16 bits.
            pub const fn new(index: usize) -> Self {
                Self(index as u16)
            }

            /// The index as a plain number, counted from 0.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type!(
    /// One place on a board. `board[cell]` describes it.
    Cell
);
index_type!(
    /// One piece, whether or not it is currently on the board. `board[piece]` describes it.
    PieceId
);
index_type!(
    /// One of the directions that a board defines. `board[direction]` describes it.
    Direction
);
index_type!(
    /// A group of interchangeable pieces. Its index is that of the first piece in the group.
    Kind
);
