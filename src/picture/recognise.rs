//! Tells pictures from other files, and names the formats that cannot be read.

use std::path::Path;

/// The formats that can be read, for messages.
pub const FORMAT_NAMES: &str = "PNG, JPEG, WebP, GIF, BMP, TIFF or SVG";

/// How many bytes from the start of a file [`has_signature`] needs.
pub const SIGNATURE_BYTES: u64 = 1024;

/// A file with one of these extensions is a picture, even if it is too damaged to look like one.
pub const EXTENSIONS: [&str; 9] = [
    "png", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff", "svg",
];

/// Whether a file's name ends in the extension of a supported picture format, in any case.
pub fn has_picture_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file that begins with these bytes is a picture, including one that cannot be read.
pub fn has_signature(start: &[u8]) -> bool {
    // Text can begin like a picture, as "BM" does, but has no zero bytes.
    if !start.contains(&0) {
        return is_markup(start) && memchr::memmem::find(start, b"<svg").is_some();
    }
    let is_readable = image::guess_format(start).is_ok_and(|format| format.reading_enabled());
    is_readable || unsupported_format(start).is_some()
}

/// Whether a file begins with a tag, as an SVG file does.
pub fn is_markup(bytes: &[u8]) -> bool {
    let byte_order_mark = "\u{feff}".as_bytes();
    let text = bytes.strip_prefix(byte_order_mark).unwrap_or(bytes);
    text.trim_ascii_start().starts_with(b"<")
}

/// The name of a file's format, if it is one in which phones and web sites store photographs but
/// which cannot be read.
pub fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    // Such a file begins with the length of its first box, the box's type, and a brand.
    let brand = bytes.get(4..12)?.strip_prefix(b"ftyp")?;
    match brand {
        b"avif" | b"avis" => Some("AVIF"),
        b"heic" | b"heix" | b"heim" | b"heis" | b"hevc" | b"hevx" | b"mif1" | b"msf1" => {
            Some("HEIC")
        }
        _ => None,
    }
}
