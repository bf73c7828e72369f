//! A picture made of pixels, kept at a few sizes so that it is smooth at any.

use image::{DynamicImage, RgbaImage, imageops};
use tiny_skia::{FilterQuality, Paint, Pattern, PixmapRef, SpreadMode, Transform};

use super::{Survey, painted};
use crate::geometry::Rect;
use crate::puzzle::Image;

/// No board is shown larger.
const LONGEST_SIDE: u32 = 2560;

pub struct Bitmap {
    bounds: Rect,
    /// With premultiplied alpha, each half the size of the one before. Never empty.
    levels: Vec<RgbaImage>,
}

impl Bitmap {
    pub fn new(image: &DynamicImage) -> Self {
        let mut largest = match image.width().max(image.height()) > LONGEST_SIDE {
            true => image.thumbnail(LONGEST_SIDE, LONGEST_SIDE).into_rgba8(),
            false => image.to_rgba8(),
        };
        for pixel in largest.pixels_mut().filter(|pixel| pixel[3] < 255) {
            (0..3).for_each(|at| {
                pixel[at] = (u16::from(pixel[at]) * u16::from(pixel[3]) / 255) as u8
            });
        }
        let half = |level: &RgbaImage| {
            let (width, height) = (level.width() / 2, level.height() / 2);
            (width.min(height) >= 32).then(|| imageops::thumbnail(level, width, height))
        };
        let bounds = Rect::new(0.0, 0.0, image.width() as f32, image.height() as f32);
        Self {
            bounds,
            levels: std::iter::successors(Some(largest), half).collect(),
        }
    }

    pub fn survey(&self) -> Survey<'_> {
        Survey::new(
            self.levels[0].as_chunks().0,
            self.levels[0].width() as usize,
            self.bounds,
        )
    }
}

impl Image for Bitmap {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]> {
        let wanted = self.bounds.width * width as f32 / part.width;
        let level = self
            .levels
            .iter()
            .rfind(|it| it.width() as f32 >= wanted)
            .unwrap_or(&self.levels[0]);
        let (across, down) = (
            self.bounds.width / level.width() as f32,
            self.bounds.height / level.height() as f32,
        );
        painted(part, [width, height], |canvas, transform| {
            let source = PixmapRef::from_bytes(level, level.width(), level.height());
            let whole = tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32);
            let Some((source, whole)) = source.zip(whole) else {
                return;
            };
            let placed = transform.pre_scale(across, down);
            let shader = Pattern::new(
                source,
                SpreadMode::Pad,
                FilterQuality::Bilinear,
                1.0,
                placed,
            );
            canvas.fill_rect(
                whole,
                &Paint {
                    shader,
                    ..Paint::default()
                },
                Transform::identity(),
                None,
            );
        })
    }

    fn frame(&self, aspect: f32, pad: f32) -> Rect {
        self.survey().frame(aspect, pad).0
    }
}
