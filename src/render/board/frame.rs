//! Everything on a board that can change, as it is shown at one moment.

use std::sync::Arc;

use super::look_layers::LookLayer;
use super::pose::Pose;
use crate::board::{Board, Cell, PieceId, Placement, Position};
use crate::puzzle::{Appearance, Look};

/// A piece with the shape that it has on some cells, shown at a pose.
#[derive(Clone, Debug)]
pub struct PieceSprite {
    /// The piece that is shown.
    pub piece: PieceId,
    /// The cells whose slots give the piece its shape.
    pub cells: Placement,
    /// Where that shape is shown. It is stretched to fill the pose's bounds.
    pub pose: Pose,
    /// The look that the shape is given.
    pub layer: LookLayer,
}

impl PieceSprite {
    /// The sprite of a piece that rests on `cells`.
    pub fn at_rest(board: &Board, piece: PieceId, cells: Placement, look: &Arc<Look>) -> Self {
        Self {
            piece,
            pose: Pose::on(board, &cells),
            cells,
            layer: LookLayer::whole(look),
        }
    }
}

/// A look on the floor of a cell.
#[derive(Clone, Debug)]
pub struct FloorSprite {
    /// The cell whose floor is shown.
    pub cell: Cell,
    /// The look that the floor is given.
    pub layer: LookLayer,
}

/// The pieces and floors of a board at one moment. Each list runs from back to front. While a look
/// is changing, its piece or cell has several sprites in a row.
#[derive(Clone, Debug, Default)]
pub struct BoardFrame {
    /// The pieces that can be seen.
    pub pieces: Vec<PieceSprite>,
    /// The floors whose looks are not the default one.
    pub floors: Vec<FloorSprite>,
}

impl BoardFrame {
    /// The frame in which everything rests in `position`, and looks as `appearance` says.
    pub fn at_rest(board: &Board, position: &Position, appearance: &Appearance) -> Self {
        let mut frame = Self::default();
        for (piece, cells) in board.pieces().zip(position.placements(board)) {
            if !cells.is_empty() {
                let look = &appearance.pieces[piece.index()];
                frame
                    .pieces
                    .push(PieceSprite::at_rest(board, piece, cells, look));
            }
        }
        for (cell, look) in board.cells().zip(appearance.floors.iter()) {
            frame.add_floor(cell, LookLayer::whole(look));
        }
        frame
    }

    /// The frontmost sprite of `piece`, or `None` if the piece cannot be seen.
    pub fn sprite_of(&self, piece: PieceId) -> Option<&PieceSprite> {
        self.pieces.iter().rfind(|sprite| sprite.piece == piece)
    }

    /// Adds a layer to the floor of `cell`, unless it has the default look.
    pub(super) fn add_floor(&mut self, cell: Cell, layer: LookLayer) {
        if *layer.look != Look::default() {
            self.floors.push(FloorSprite { cell, layer });
        }
    }
}
