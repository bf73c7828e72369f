//! Paints a part of a picture at a given size.

use tiny_skia::{PixmapMut, Transform};

use crate::geometry::{Rect, Size};
use crate::panics::{self, Panicked};

/// Calls `paint` with a transparent canvas of `size` and the transform that makes `part` fill it.
/// Returns the canvas as rows of RGBA with premultiplied alpha.
pub fn try_paint_part(
    part: Rect,
    size: Size,
    paint: impl FnOnce(&mut PixmapMut, Transform),
) -> Result<Vec<[u8; 4]>, Panicked> {
    let mut pixels = transparent_pixels(size);
    let bytes = pixels.as_flattened_mut();
    if let Some(mut canvas) = PixmapMut::from_bytes(bytes, size.width, size.height) {
        let scale_x = size.width as f32 / part.width;
        let scale_y = size.height as f32 / part.height;
        let transform = Transform::from_scale(scale_x, scale_y).pre_translate(-part.x, -part.y);
        panics::catch(|| paint(&mut canvas, transform))?;
    }
    Ok(pixels)
}

/// Paints as [`try_paint_part`] does, but gives transparent pixels if `paint` panics. Some files
/// fail only at certain sizes, long after they were loaded, and the game must go on.
pub fn paint_part(
    part: Rect,
    size: Size,
    paint: impl FnOnce(&mut PixmapMut, Transform),
) -> Vec<[u8; 4]> {
    try_paint_part(part, size, paint).unwrap_or_else(|Panicked(_)| transparent_pixels(size))
}

fn transparent_pixels(size: Size) -> Vec<[u8; 4]> {
    vec![[0; 4]; size.width as usize * size.height as usize]
}
