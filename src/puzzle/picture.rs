//! A picture, as far as a puzzle needs to know it. Decoding is not this module's business.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::geometry::Rect;

/// In pixels a side. A picture that gives smaller tiles is not cut.
pub const SMALLEST_TILE: f32 = 4.0;

pub trait Image: Send + Sync {
    /// In its own pixels, from the origin.
    fn bounds(&self) -> Rect;
    /// `part` of it at the given size, in rows of RGBA with premultiplied alpha.
    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]>;
    /// The part to cut tiles from, which is `aspect` times as wide as it is high.
    fn frame(&self, aspect: f32, pad: f32) -> Rect;

    fn is_scalable(&self) -> bool {
        false
    }
}

/// A part of an image. Equal ones look the same.
#[derive(Clone)]
pub struct Picture {
    pub image: Arc<dyn Image>,
    pub part: Rect,
    /// Stands for the contents of the file.
    key: u64,
}

impl Picture {
    pub fn new(image: Arc<dyn Image>, key: u64) -> Self {
        Self {
            part: image.bounds(),
            image,
            key,
        }
    }

    pub fn cut(&self, part: Rect) -> Self {
        Self {
            part,
            ..self.clone()
        }
    }

    fn identity(&self) -> (u64, [u32; 4]) {
        (
            self.key,
            [self.part.x, self.part.y, self.part.width, self.part.height].map(f32::to_bits),
        )
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture({:x}, {:?})", self.key, self.part)
    }
}
