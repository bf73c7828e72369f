//! Descriptions of things to draw. They are plain values, so they can be the keys of a cache.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::area::Area;
use super::outline::Outline;
use super::px::Px;
use super::rotation::Rotation;
use super::sprite::Sprite;
use super::text_style::{Anchor, TextStyle};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::Picture;

/// A description of one sprite, in pixels from an origin of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    /// A shape in one flat colour.
    Fill {
        /// The shape to fill.
        outline: Outline,
        /// The colour of the shape.
        color: Color,
    },
    /// A line along an outline.
    Border {
        /// The outline on which the line is centred.
        outline: Outline,
        /// The colour of the line.
        color: Color,
        /// The thickness of the line.
        width: Px,
        /// The length of each dash and of each gap. With 0, the line is unbroken.
        dash: Px,
    },
    /// Diagonal stripes inside an outline.
    Hatch {
        /// The shape to fill with stripes.
        outline: Outline,
        /// The colour of the stripes.
        color: Color,
        /// The horizontal distance from one stripe to the next.
        spacing: Px,
    },
    /// A shape with blurred edges.
    Shadow {
        /// The shape that casts the shadow.
        outline: Outline,
        /// The colour of the shadow where it is darkest.
        color: Color,
        /// How far the blur spreads to either side of the outline.
        blur: Px,
    },
    /// A raised shape that is lit from the upper left, such as a piece.
    Solid {
        /// The shape as it is seen from above.
        outline: Outline,
        /// The colour of the face.
        color: Color,
        /// The width of the sloping edge.
        bevel: Px,
        /// Whether the face shows the grain of wood.
        grain: bool,
        /// Shapes that are painted on the face, each in its own colour.
        patches: Vec<(Outline, Color)>,
        /// A drawing that is painted on the face over the patches, if there is one.
        artwork: Option<DrawingRef>,
    },
    /// A picture, stretched to fill an area.
    Picture {
        /// The picture to show.
        picture: Picture,
        /// The pixels that the picture fills.
        area: Area,
        /// The outline to which the picture is clipped. With `None`, all of it shows.
        within: Option<Outline>,
    },
    /// A sunken shape that lies in the shade of its own edge, such as the floor of a tray.
    Recess {
        /// The shape as it is seen from above.
        outline: Outline,
        /// The colour of the floor where it is fully lit.
        color: Color,
        /// How far the shade reaches in from the edge.
        depth: Px,
    },
    /// Lines with round ends and round corners.
    Strokes {
        /// The points that each line passes through.
        lines: Vec<Vec<[Px; 2]>>,
        /// The colour of the lines.
        color: Color,
        /// The thickness of the lines.
        width: Px,
    },
    /// One line of text.
    Text {
        /// The characters to draw.
        text: String,
        /// The text's face, size and colour.
        style: TextStyle,
        /// The point of the text that lies on the origin.
        anchor: Anchor,
    },
    /// Another drawing, rotated.
    Rotated {
        /// The drawing to rotate.
        drawing: DrawingRef,
        /// The rotation, whose pivot is in the drawing's own coordinates.
        rotation: Rotation,
    },
    /// Several drawings that make one sprite, from back to front.
    Group(Vec<GroupPart>),
    /// A drawing that has been rasterized already.
    Baked(Baked),
}

impl Drawing {
    /// Makes a [`Drawing::Solid`] of one plain colour, with a sloping edge `bevel` pixels wide.
    pub fn solid(outline: Outline, color: Color, bevel: f32) -> Self {
        Self::Solid {
            outline,
            color,
            bevel: bevel.into(),
            grain: false,
            patches: Vec::new(),
            artwork: None,
        }
    }

    /// Makes a [`Drawing::Picture`] that fills `rect`, rounded to whole pixels.
    pub fn picture(picture: &Picture, rect: Rect, within: Option<Outline>) -> Self {
        let top_left = rect.origin().round();
        let bottom_right = Point::new(rect.right(), rect.bottom()).round();
        Self::Picture {
            picture: picture.clone(),
            area: Area::around(top_left, bottom_right),
            within,
        }
    }

    /// Every piece of text in the drawing, from back to front.
    /// Tests use this to read what is on screen.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Text { text, .. } => vec![text],
            Self::Baked(baked) => vec![&baked.text],
            Self::Rotated { drawing, .. } => drawing.texts(),
            Self::Group(parts) => parts.iter().flat_map(|part| part.drawing.texts()).collect(),
            _ => Vec::new(),
        }
    }
}

/// One of the drawings in a [`Drawing::Group`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct GroupPart {
    /// What the part shows.
    pub(super) drawing: DrawingRef,
    /// Where the drawing's origin lies in the group.
    pub(super) offset: [Px; 2],
}

/// The pixels and the text of a drawing whose description has been discarded.
#[derive(Debug)]
pub struct Baked {
    /// The hash of the original drawing, which stands for it in comparisons.
    hash: u64,
    /// The pixels that were made from the original drawing.
    pub(super) sprite: Arc<Sprite>,
    /// The original drawing's texts, separated by spaces.
    text: String,
}

impl Baked {
    /// Pairs a drawing with the sprite that was made from it.
    pub(super) fn new(original: &DrawingRef, sprite: Arc<Sprite>) -> Self {
        Self {
            hash: original.hash,
            sprite,
            text: original.texts().join(" "),
        }
    }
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

/// A shared [`Drawing`] with its hash, which makes it cheap to clone, hash and compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawingRef {
    hash: u64,
    drawing: Arc<Drawing>,
}

impl From<Drawing> for DrawingRef {
    fn from(drawing: Drawing) -> Self {
        Self {
            hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(&drawing),
            drawing: Arc::new(drawing),
        }
    }
}

impl DrawingRef {
    /// This drawing with `rotation` applied to it.
    pub fn rotated(self, rotation: Rotation) -> Self {
        if rotation.is_identity() {
            return self;
        }
        let drawing = self;
        Drawing::Rotated { drawing, rotation }.into()
    }
}

impl std::ops::Deref for DrawingRef {
    type Target = Drawing;

    fn deref(&self) -> &Drawing {
        &self.drawing
    }
}

impl Hash for DrawingRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}
