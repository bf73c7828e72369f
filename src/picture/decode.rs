//! From the bytes of a PNG, JPEG, WebP, GIF, BMP or TIFF file to upright sRGB pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::color_profile::to_srgb;
use super::recognise::unsupported_format;
use crate::panics::{self, Panicked};

const MAX_MEGAPIXELS: u64 = 120;

/// The most memory that a decoder may ask for, in bytes.
const MAX_ALLOCATION: u64 = 1 << 30;

const CUT_SHORT: &str = "it is cut short";

/// Decodes a picture file, and turns the picture upright if the file says how. The format is told
/// from the bytes. An error is a clause to which the caller adds the file's name.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    if let Some(name) = unsupported_format(bytes) {
        return Err(format!(
            "Slidebox cannot read {name} pictures: save it as JPEG or PNG"
        ));
    }
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        _ => return Err("it is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture".into()),
    };
    match panics::catch(|| run_decoder(format, bytes)) {
        Ok(result) => result,
        Err(Panicked(_)) => Err("it is damaged in a way that the decoder cannot handle".into()),
    }
}

fn run_decoder(format: ImageFormat, bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_ALLOCATION);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;

    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg && is_cut_short_jpeg(bytes) {
        return Err(CUT_SHORT.into());
    }

    let orientation = decoder.orientation();
    let icc_profile = decoder.icc_profile();
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    if let Ok(Some(icc_profile)) = icc_profile {
        image = to_srgb(image, &icc_profile);
    }
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    let pixel_count = u64::from(width) * u64::from(height);
    if pixel_count > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!(
            "at {width}×{height} it is past the limit of {MAX_MEGAPIXELS} megapixels"
        ));
    }
    if pixel_count == 0 {
        return Err("it has no pixels".into());
    }
    Ok(())
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::IoError(_) => CUT_SHORT.into(),
        ImageError::Limits(_) => format!("it is past the limit of {MAX_MEGAPIXELS} megapixels"),
        ImageError::Unsupported(cause) => format!("{cause}: save it as JPEG or PNG"),
        other => format!("it is damaged or cut short ({})", other.to_string().trim()),
    }
}

/// Whether a JPEG file has no end marker after the start of its picture. The decoder reports no
/// error for such a file, and fills the missing part with grey.
///
/// The marker need not come last, because cameras add data of their own after the picture. A marker
/// within the headers does not count, because it only ends a thumbnail. The decoder tells the two
/// apart: it can read the headers from the bytes before the marker only if they end before it.
fn is_cut_short_jpeg(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    match memchr::memmem::rfind(bytes, &END_OF_IMAGE) {
        Some(last_marker) => JpegDecoder::new(Cursor::new(&bytes[..last_marker])).is_err(),
        None => true,
    }
}
