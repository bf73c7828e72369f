//! Scripts whose looks follow the position, and ways to see what is on screen.

use slidebox::render::{Offscreen, PieceSprite};

use crate::support::{Player, blocks};

/// Makes a piece's label the number of its column.
pub const LABEL_IS_COLUMN: &str =
    "look = function(board, piece) return { label = board:where(piece)[1].column } end,";

/// Makes a piece paint each cell that it leaves green.
pub const PAINTS_FLOOR: &str = "cell_properties = { paint = 0 },
    move = function(board, piece, way)
      local from = board:where(piece)[1]
      if board:step(piece, way) then board:set_property(from, 'paint', 1) end
    end,
    floor = function(board, cell)
      if board:property(cell, 'paint') == 1 then return { color = '#00ff00' } end
    end,";

pub const GREEN: [u8; 3] = [0, 255, 0];

/// A block puzzle that is never won, whose stages take 100 ms at a steady speed.
pub fn endless(start: &str, fields: &str) -> String {
    let common = "won = function() return false end, tween = { duration = 100, easing = 'linear' }";
    blocks(start, "", &format!("{common}, {fields}"))
}

/// The colour on screen at a place on the board.
pub fn color_at(player: &Player, spot: (f32, f32)) -> [u8; 3] {
    let mut offscreen = Offscreen::default();
    offscreen.paint(player.scene());
    let frame = offscreen.frame();
    let point = player.spot(spot);
    let [red, green, blue, _] =
        frame.pixels[point.y as usize * frame.area.width() + point.x as usize];
    [red, green, blue]
}

/// The sprites that show the piece with this id, from back to front.
pub fn sprites_of(player: &Player, id: &str) -> Vec<PieceSprite> {
    let piece = player.game().puzzle().board.piece_named(id).unwrap();
    let mut sprites = player.play().board_frame(player.now).pieces;
    sprites.retain(|sprite| sprite.piece == piece);
    sprites
}

/// The labels that the piece with this id shows, from back to front.
pub fn labels_of(player: &Player, id: &str) -> Vec<String> {
    let sprites = sprites_of(player, id);
    let labels = sprites
        .iter()
        .filter_map(|sprite| sprite.layer.look.label.clone());
    labels.collect()
}
