//! What is to be seen, as plain values that can be compared from one frame to the next.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::raster::Sprite;
use super::rasterizer::Rasterizer;
use super::text::{Anchor, TextStyle};
use super::{Area, Outline};
use crate::geometry::Color;
use crate::geometry::Size;
use crate::geometry::{Point, Rect};
use crate::puzzle::Picture;

/// A length in sixteenths of a pixel, which unlike a float can be the key of a cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Px(i32);

impl Px {
    pub fn get(self) -> f32 {
        self.0 as f32 / 16.0
    }

    pub fn pair(point: Point) -> [Self; 2] {
        [point.x.into(), point.y.into()]
    }
}

impl From<f32> for Px {
    fn from(pixels: f32) -> Self {
        Self((pixels * 16.0).round() as i32)
    }
}

/// One picture, around an origin of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    Fill {
        outline: Outline,
        color: Color,
    },
    /// A line along an outline. A `dash` of 0 leaves it unbroken.
    Border {
        outline: Outline,
        color: Color,
        width: Px,
        dash: Px,
    },
    /// Diagonal stripes inside an outline.
    Hatch {
        outline: Outline,
        color: Color,
        spacing: Px,
    },
    Shadow {
        outline: Outline,
        color: Color,
        blur: Px,
    },
    /// Something raised and lit from above, with the grain of wood or patches of colour on its face.
    Solid {
        outline: Outline,
        color: Color,
        bevel: Px,
        grain: bool,
        patches: Vec<(Outline, Color)>,
        print: Option<DrawingRef>,
    },
    /// Stretched over `area`, and cut to an outline if there is one.
    Picture {
        picture: Picture,
        area: Area,
        within: Option<Outline>,
    },
    /// Something sunk, in the shade of its own edge.
    Recess {
        outline: Outline,
        color: Color,
        depth: Px,
    },
    Strokes {
        lines: Vec<Vec<[Px; 2]>>,
        color: Color,
        width: Px,
    },
    Text {
        text: String,
        style: TextStyle,
        anchor: Anchor,
    },
    /// Several drawings, each at an offset, baked into one.
    Group(Vec<(DrawingRef, [Px; 2])>),
    Baked(Baked),
}

/// A drawing of which only the pixels and the words are kept.
#[derive(Debug)]
pub struct Baked {
    hash: u64,
    pub(super) sprite: Arc<Sprite>,
    texts: String,
}

impl PartialEq for Baked {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Baked {}

impl Hash for Baked {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl Drawing {
    /// A `Solid` of one plain colour.
    pub fn solid(outline: Outline, color: Color, bevel: f32) -> Self {
        Self::Solid {
            outline,
            color,
            bevel: bevel.into(),
            grain: false,
            patches: Vec::new(),
            print: None,
        }
    }

    pub fn picture(picture: &Picture, rect: Rect, within: Option<Outline>) -> Self {
        let area = Area::around(
            rect.origin().round(),
            Point::new(rect.right(), rect.bottom()).round(),
        );
        Self::Picture {
            picture: picture.clone(),
            area,
            within,
        }
    }

    pub fn group(items: impl IntoIterator<Item = Item>) -> Self {
        Self::Group(
            items
                .into_iter()
                .map(|item| (item.drawing, Px::pair(item.at)))
                .collect(),
        )
    }

    /// All the text in it.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Text { text, .. } | Self::Baked(Baked { texts: text, .. }) => vec![text],
            Self::Group(parts) => parts.iter().flat_map(|(art, _)| art.texts()).collect(),
            _ => Vec::new(),
        }
    }

    pub fn at(self, at: Point) -> Item {
        DrawingRef::from(self).at(at)
    }
}

/// A drawing that is cheap to copy, hash and compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawingRef {
    hash: u64,
    drawing: Arc<Drawing>,
}

impl DrawingRef {
    /// Makes its pixels now, so that the window's thread need not.
    pub fn baked(&self) -> Self {
        Drawing::Baked(Baked {
            hash: self.hash,
            sprite: Rasterizer::default().bake(self),
            texts: self.drawing.texts().join(" "),
        })
        .into()
    }

    pub fn at(&self, at: Point) -> Item {
        Item {
            drawing: self.clone(),
            at: at.round(),
            scale: Item::UNSCALED,
            opacity: 1.0,
            clip: None,
        }
    }
}

impl std::ops::Deref for DrawingRef {
    type Target = Drawing;

    fn deref(&self) -> &Drawing {
        &self.drawing
    }
}

impl From<Drawing> for DrawingRef {
    fn from(drawing: Drawing) -> Self {
        Self {
            hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(&drawing),
            drawing: drawing.into(),
        }
    }
}

impl Hash for DrawingRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub drawing: DrawingRef,
    /// Where the drawing's origin goes. Whole pixels keep an unscaled sprite sharp.
    pub at: Point,
    pub scale: Point,
    pub opacity: f32,
    /// Nothing of it shows outside this.
    pub clip: Option<Area>,
}

impl Item {
    pub const UNSCALED: Point = Point::new(1.0, 1.0);
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub size: Size,
    /// The colours at the top and the bottom.
    pub background: [Color; 2],
    /// From back to front.
    pub items: Vec<Item>,
}
