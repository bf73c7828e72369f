//! How a script wants its puzzle to be drawn.

use super::Picture;
use crate::geometry::{Color, Rect};
use crate::tween::Timing;

/// A rounded rectangle that is painted on a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    /// Where the decal is, in fractions of the piece's width and height.
    pub area: Rect,
    /// The shape of the decal's corners, from 0 for square corners to 1 for round ends.
    pub rounding: f32,
    /// The colour with which the decal is filled.
    pub color: Color,
}

/// A picture on a piece or on a cell's floor, and how it is fitted there.
#[derive(Clone, Debug, PartialEq)]
pub enum Artwork {
    /// A picture that is drawn as large as fits without distortion.
    Emblem(Picture),
    /// A piece's part of a larger picture. It fills the piece's bounds.
    Tile(Picture),
    /// A piece's part of a sheet of ready-drawn pieces. It fills the piece's bounds, and gets no
    /// bevel.
    Flat(Picture),
}

/// A picture that is drawn in place of the tray.
#[derive(Clone, Debug)]
pub struct Backdrop {
    /// The picture to draw behind the pieces.
    pub picture: Picture,
    /// The area that the picture covers, in board units.
    pub area: Rect,
}

/// The look of a piece or of a cell's floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The fill colour. `None` leaves it to the renderer.
    pub color: Option<Color>,
    /// The text that is written on the piece or floor, if any.
    pub label: Option<String>,
    /// The colour of the label. `None` picks one that is readable on the fill colour.
    pub label_color: Option<Color>,
    /// The shapes that are painted over the fill, in order.
    pub decals: Vec<Decal>,
    /// The picture on the piece or floor, if any.
    pub artwork: Option<Artwork>,
    /// The shape of the corners, from 0 for square corners to 1 for round ends. `None` leaves it to
    /// the renderer.
    pub rounding: Option<f32>,
    /// The fraction of a slot's side that is covered. `None` leaves it to the renderer.
    pub size: Option<f32>,
}

/// Everything that a script says about the appearance of its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// The look of each piece, indexed by piece.
    pub pieces: Vec<Look>,
    /// The look of each cell's floor, indexed by cell.
    pub floors: Vec<Look>,
    /// The colour of the tray's rim. `None` means the default colour.
    pub rim: Option<Color>,
    /// The colour of the tray's floor. `None` means the default colour.
    pub floor: Option<Color>,
    /// The picture that replaces the tray, if there is one.
    pub backdrop: Option<Backdrop>,
    /// The picture on the puzzle's card in the gallery. With `None`, the card shows the board.
    pub preview: Option<Picture>,
    /// The picture in the info panel, if there is one.
    pub info: Option<Picture>,
    /// Whether a piece that has a picture also shows its label, as a badge.
    pub numbers: bool,
    /// The duration and easing of a move's animation.
    pub tween: Timing,
    /// The variables that the player is shown.
    pub gauges: Vec<Gauge>,
}

/// A variable whose value is shown to the player, beside the counter and the clock.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// The variable's index in `Board::variables`.
    pub variable: usize,
    /// The text that is shown with the variable's value.
    pub caption: String,
}
