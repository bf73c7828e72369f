//! How a script wants its puzzle to appear.

use super::Picture;
use crate::board::Rect;
use crate::tween::Timing;

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn with_alpha(self, alpha: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (alpha * 255.0) as u8])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel = |index: usize| {
            let (from, to) = (f32::from(self.0[index]), f32::from(other.0[index]));
            (from + (to - from) * share).round() as u8
        };
        Self(std::array::from_fn(channel))
    }

    /// A colour that can be read on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        let light = 0.299 * red + 0.587 * green + 0.114 * blue > 150.0;
        if light {
            self.mix(Self::BLACK, 0.76)
        } else {
            self.mix(Self::WHITE, 0.94)
        }
    }
}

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
pub enum Print {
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
    pub print: Option<Print>,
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
