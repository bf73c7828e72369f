//! Pictures as a puzzle refers to them. Decoding is done by the top-level `picture` module.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::geometry::Rect;

/// The shortest side that a tile may have, in the pixels of its image. A bitmap that would give
/// smaller tiles is not cut.
pub const SMALLEST_TILE: f32 = 4.0;

/// A decoded image file, either a bitmap or a vector drawing.
pub trait Image: Send + Sync {
    /// The whole image in its own pixels, as a rectangle whose origin is 0, 0.
    fn bounds(&self) -> Rect;

    /// Renders `part` of the image at `width` by `height` pixels. The result is RGBA with
    /// premultiplied alpha, row by row.
    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]>;

    /// The part of the image to cut tiles from. It is `aspect` times as wide as it is high, and
    /// `pad` times as large as the image's subject if there is room.
    fn frame(&self, aspect: f32, pad: f32) -> Rect;

    /// Whether the image stays sharp at any size, as a vector drawing does.
    fn is_scalable(&self) -> bool {
        false
    }
}

/// A rectangular part of an image. Pictures that compare equal look the same.
#[derive(Clone)]
pub struct Picture {
    /// The whole image.
    pub image: Arc<dyn Image>,
    /// The part of the image that is shown, in the image's pixels.
    pub part: Rect,
    content_hash: u64,
}

/// What two pictures must have in common to be equal.
#[derive(PartialEq, Hash)]
struct PictureKey {
    content_hash: u64,
    /// The picture's `part`, as bits because floats cannot be hashed.
    part_bits: [u32; 4],
}

impl Picture {
    /// A picture of the whole of `image`. `content_hash` identifies the contents of its file.
    pub fn new(image: Arc<dyn Image>, content_hash: u64) -> Self {
        Self {
            part: image.bounds(),
            image,
            content_hash,
        }
    }

    /// A picture of another part of the same image. `part` is in the pixels of the whole image.
    pub fn cut(&self, part: Rect) -> Self {
        Self {
            part,
            ..self.clone()
        }
    }

    fn key(&self) -> PictureKey {
        PictureKey {
            content_hash: self.content_hash,
            part_bits: [
                self.part.x.to_bits(),
                self.part.y.to_bits(),
                self.part.width.to_bits(),
                self.part.height.to_bits(),
            ],
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "Picture({:x}, {:?})",
            self.content_hash, self.part
        )
    }
}
