//! From the bytes of a PNG, JPEG, WebP, GIF or BMP file to upright pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

const MOST_MEGAPIXELS: u64 = 120;
const TRUNCATED: &str = "it is cut short";

pub fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled);
    let format = format.ok_or("it is not a PNG, JPEG, WebP, GIF or BMP picture")?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(1 << 30);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
        return Err(format!(
            "at {width}×{height} it is past the limit of {MOST_MEGAPIXELS} megapixels"
        ));
    } else if width == 0 || height == 0 {
        return Err("it has no pixels".into());
    } else if format == ImageFormat::Jpeg && !jpeg_ends(bytes) {
        return Err(TRUNCATED.into());
    }
    let orientation = decoder.orientation().ok();
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    orientation.inspect(|&orientation| image.apply_orientation(orientation));
    Ok(image)
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::IoError(_) => TRUNCATED.into(),
        ImageError::Limits(_) => format!("it is past the limit of {MOST_MEGAPIXELS} megapixels"),
        other => format!("it is damaged or cut short ({})", other.to_string().trim()),
    }
}

/// The decoder would fill a missing part with grey. Segments are stepped over, because a thumbnail in one
/// has an end marker of its own.
fn jpeg_ends(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff {
            1
        } else {
            2 + usize::from(u16::from_be_bytes([high, low]))
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_some()
}
