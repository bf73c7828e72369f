//! How a script wants its puzzle to appear.

use super::Picture;
use crate::geometry::{Color, Rect};
use crate::tween::Timing;

/// A rounded rectangle painted on a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    /// In shares of the piece's width and height.
    pub area: Rect,
    /// From 0 for square corners to 1 for round ends.
    pub rounding: f32,
    pub color: Color,
}

/// A picture on a piece or a floor.
#[derive(Clone, Debug, PartialEq)]
pub enum Artwork {
    /// As large as fits without distortion.
    Emblem(Picture),
    /// The piece's share of a larger picture, which fills its bounds.
    Tile(Picture),
    /// The same, of a picture in which pieces are drawn already and need no bevel.
    Flat(Picture),
}

/// A picture in place of the tray.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub picture: Picture,
    /// In the board's units.
    pub area: Rect,
}

/// The look of a piece, or of the floor of a cell. What is left out is the renderer's to choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub color: Option<Color>,
    pub label: Option<String>,
    pub label_color: Option<Color>,
    pub decals: Vec<Decal>,
    pub artwork: Option<Artwork>,
    /// From 0 for square corners to 1 for round ends.
    pub rounding: Option<f32>,
    /// The share of a slot's side that it covers.
    pub size: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// By piece.
    pub pieces: Vec<Look>,
    /// By cell.
    pub floors: Vec<Look>,
    pub rim: Option<Color>,
    pub floor: Option<Color>,
    pub backdrop: Option<Backdrop>,
    pub preview: Option<Picture>,
    pub info: Option<Picture>,
    /// Whether a piece with a picture wears its label as a badge.
    pub numbers: bool,
    pub tween: Timing,
    /// The variables that the player is shown, with their captions.
    pub gauges: Vec<(usize, String)>,
}
