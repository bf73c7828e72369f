//! Turns a file's bytes into text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrules the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // A script begins with an ASCII character, which UTF-16 pads with a zero.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
