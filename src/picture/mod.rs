//! Decoding pictures, and choosing the part of one to cut into tiles.

mod bitmap;
mod decode;
mod framing;
mod vector;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use bitmap::Bitmap;
pub use decode::decode;
pub use framing::{Basis, Survey};
use vector::Vector;

use crate::puzzle::{Image, Picture};

const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "svg"];

pub fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|own| {
        EXTENSIONS
            .iter()
            .any(|known| own.eq_ignore_ascii_case(known))
    })
}

/// A picture that is still in use is not decoded again, so that saving a script stays quick.
pub fn load(bytes: &[u8]) -> Result<Picture, String> {
    static IN_USE: Mutex<Vec<(u64, Weak<dyn Image>)>> = Mutex::new(Vec::new());
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    if let Some(image) = in_use()
        .iter()
        .filter(|(other, _)| *other == key)
        .find_map(|(_, it)| it.upgrade())
    {
        return Ok(Picture::new(image, key));
    }
    let image: Arc<dyn Image> = match Vector::recognises(bytes) {
        true => Arc::new(Vector::parse(bytes)?),
        false => Arc::new(Bitmap::new(&decode(bytes)?)),
    };
    let mut in_use = in_use();
    in_use.retain(|(_, image)| image.strong_count() > 0);
    in_use.push((key, Arc::downgrade(&image)));
    Ok(Picture::new(image, key))
}

/// Paints on a clear canvas, through the transform that makes `part` fill it.
fn painted(
    part: crate::geometry::Rect,
    [width, height]: [u32; 2],
    paint: impl FnOnce(&mut tiny_skia::PixmapMut, tiny_skia::Transform),
) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; width as usize * height as usize];
    if let Some(mut canvas) =
        tiny_skia::PixmapMut::from_bytes(pixels.as_flattened_mut(), width, height)
    {
        let scale = tiny_skia::Transform::from_scale(
            width as f32 / part.width,
            height as f32 / part.height,
        );
        paint(&mut canvas, scale.pre_translate(-part.x, -part.y));
    }
    pixels
}
