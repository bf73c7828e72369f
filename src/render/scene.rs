//! What a frame shows, as plain values that can be compared from one frame to the next.

use super::area::Area;
use super::drawing::{Drawing, DrawingRef, GroupPart};
use super::px::Px;
use super::rotation::Rotation;
use super::sprite::SpritePlacement;
use crate::geometry::{Color, Point, Size};

/// Everything that one frame shows.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The size of the frame in pixels.
    pub size: Size,
    /// The colours at the top and at the bottom of the gradient behind the items.
    pub background: [Color; 2],
    /// The things to draw, from back to front.
    pub items: Vec<Item>,
}

/// A drawing at a place in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The drawing that the item shows.
    pub drawing: DrawingRef,
    /// Where the drawing's origin goes, in pixels. Whole pixels keep an unscaled sprite sharp.
    pub at: Point,
    /// How much the drawing is stretched from its origin, along each axis.
    pub scale: Point,
    /// How the drawing is rotated before it is stretched. The pivot is in its own coordinates.
    pub rotation: Rotation,
    /// The item's opacity, from 0 to 1.
    pub opacity: f32,
    /// The area outside which nothing of the item shows. `None` means no limit.
    pub clip: Option<Area>,
}

impl Item {
    /// The scale of an item that is shown at its drawing's own size.
    pub const UNSCALED: Point = SpritePlacement::UNSCALED;

    /// Where and how the item's sprite is drawn.
    pub(super) fn placement(&self) -> SpritePlacement {
        SpritePlacement {
            at: self.at,
            scale: self.scale,
            rotation: self.rotation,
            opacity: self.opacity,
            clip: self.clip,
        }
    }
}

impl DrawingRef {
    /// Makes an item that shows this drawing with its origin on the whole pixel nearest to `at`.
    pub fn at(&self, at: Point) -> Item {
        Item {
            drawing: self.clone(),
            at: at.round(),
            scale: Item::UNSCALED,
            rotation: Rotation::default(),
            opacity: 1.0,
            clip: None,
        }
    }
}

impl Drawing {
    /// Makes an item that shows this drawing with its origin on the whole pixel nearest to `at`.
    pub fn at(self, at: Point) -> Item {
        DrawingRef::from(self).at(at)
    }

    /// Makes an item that shows this drawing where its own coordinates say.
    pub fn at_origin(self) -> Item {
        self.at(Point::default())
    }

    /// Joins items into one drawing. Their positions are used, but not their scales, rotations,
    /// opacities or clips.
    pub fn group(items: impl IntoIterator<Item = Item>) -> Self {
        let parts = items.into_iter().map(|item| GroupPart {
            drawing: item.drawing,
            offset: Px::pair(item.at),
        });
        Self::Group(parts.collect())
    }
}
