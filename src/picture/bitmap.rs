//! A picture made of pixels, stored at a few sizes so that it is smooth at any size.

use image::{DynamicImage, RgbaImage, imageops};
use tiny_skia::{FilterQuality, Paint, Pattern, PixmapMut, PixmapRef, SpreadMode, Transform};

use super::canvas::paint_part;
use super::framing::SubjectFinder;
use crate::geometry::{Rect, Size};
use crate::puzzle::Image;

/// A picture with a side of more pixels than this is scaled down. No board is shown larger.
const MAX_SIDE: u32 = 2560;

/// No smaller copy is made that would have a side of fewer pixels than this.
const MIN_MIPMAP_SIDE: u32 = 32;

/// A decoded picture that is ready to be painted at any size.
pub struct Bitmap {
    /// The bounds of the original picture, in its own pixels.
    bounds: Rect,
    /// Copies with premultiplied alpha, each half the size of the one before. There is at least
    /// one.
    mipmaps: Vec<RgbaImage>,
}

impl Bitmap {
    /// Makes a bitmap from a decoded picture.
    pub fn new(image: &DynamicImage) -> Self {
        let mut largest = if image.width().max(image.height()) > MAX_SIDE {
            image.thumbnail(MAX_SIDE, MAX_SIDE).into_rgba8()
        } else {
            image.to_rgba8()
        };
        premultiply_alpha(&mut largest);
        Self {
            bounds: Rect::new(0.0, 0.0, image.width() as f32, image.height() as f32),
            mipmaps: std::iter::successors(Some(largest), halved).collect(),
        }
    }

    /// The bitmap's pixels, for finding its subject and its blank parts.
    pub fn subject_finder(&self) -> SubjectFinder<'_> {
        let largest = &self.mipmaps[0];
        let (pixels, _) = largest.as_chunks();
        SubjectFinder::new(pixels, largest.width() as usize, self.bounds)
    }

    /// The smallest copy that is at least `width` pixels wide, or else the largest.
    fn mipmap_for(&self, width: f32) -> &RgbaImage {
        self.mipmaps
            .iter()
            .rfind(|mipmap| mipmap.width() as f32 >= width)
            .unwrap_or(&self.mipmaps[0])
    }
}

impl Image for Bitmap {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]> {
        let mipmap = self.mipmap_for(self.bounds.width * width as f32 / part.width);
        let scale_x = self.bounds.width / mipmap.width() as f32;
        let scale_y = self.bounds.height / mipmap.height() as f32;
        paint_part(part, Size { width, height }, |canvas, transform| {
            fill_with_image(canvas, mipmap, transform.pre_scale(scale_x, scale_y));
        })
    }

    fn frame(&self, aspect: f32, pad: f32) -> Rect {
        let (frame, _) = self.subject_finder().frame(aspect, pad);
        frame
    }
}

fn premultiply_alpha(image: &mut RgbaImage) {
    for pixel in image.pixels_mut() {
        let [red, green, blue, alpha] = &mut pixel.0;
        if *alpha == u8::MAX {
            continue;
        }
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
}

/// A copy at half the size, or `None` if that would be too small to be of use.
fn halved(image: &RgbaImage) -> Option<RgbaImage> {
    let width = image.width() / 2;
    let height = image.height() / 2;
    if width.min(height) < MIN_MIPMAP_SIDE {
        return None;
    }
    Some(imageops::thumbnail(image, width, height))
}

/// Fills the whole canvas with `image`, placed by `transform`. Its edge pixels continue outwards.
fn fill_with_image(canvas: &mut PixmapMut, image: &RgbaImage, transform: Transform) {
    let Some(source) = PixmapRef::from_bytes(image, image.width(), image.height()) else {
        return;
    };
    let width = canvas.width() as f32;
    let height = canvas.height() as f32;
    let Some(whole) = tiny_skia::Rect::from_xywh(0.0, 0.0, width, height) else {
        return;
    };
    let opacity = 1.0;
    let shader = Pattern::new(
        source,
        SpreadMode::Pad,
        FilterQuality::Bilinear,
        opacity,
        transform,
    );
    let paint = Paint {
        shader,
        ..Paint::default()
    };
    canvas.fill_rect(whole, &paint, Transform::identity(), None);
}
