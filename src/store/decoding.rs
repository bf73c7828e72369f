//! Turns the bytes of a text file into a string, whichever editor saved it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The character that a byte-order mark stands for.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Ctrl+Z, with which DOS editors end a file.
pub const DOS_END_OF_FILE: char = '\u{1a}';

/// How many bytes the encoding detector is shown, counted from the first one that is not ASCII.
/// The detector is too slow to be shown the whole of a large file.
pub const SAMPLE_BYTES: usize = 1024;

/// How many ASCII bytes the detector needs before its sample, to judge the word that it begins in.
const CONTEXT_BYTES: usize = 2;

/// A web domain of Western Europe. It makes the detector prefer Windows-1252 when a file has too
/// few accented letters to tell one encoding from another.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes a text file in UTF-8, in UTF-16 with a byte-order mark, or in an older encoding such as
/// Windows-1252. Any byte-order mark is removed, and line ends stay as they are.
///
/// UTF-8 is borrowed, not copied. Bytes that make no sense become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let ascii_end = Encoding::ascii_valid_up_to(bytes);
    let sample_start = ascii_end.saturating_sub(CONTEXT_BYTES);
    let sample_end = bytes.len().min(ascii_end + SAMPLE_BYTES);

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[sample_start..sample_end], sample_end == bytes.len());
    let encoding = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);

    // A byte-order mark overrules the guess.
    let (text, _, _) = encoding.decode(bytes);
    text
}

/// Returns `text` with every line ending in `\n`, and without any Ctrl+Z at its end.
pub fn normalise_line_ends(text: &str) -> String {
    let text = text.trim_end_matches(DOS_END_OF_FILE);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}
