//! Turns a file's bytes into text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrules the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    }
}

/// The same without a copy where none is needed, for a pack may be large.
pub fn decode_owned(bytes: Vec<u8>) -> String {
    let is_plain = bytes.first().is_some_and(u8::is_ascii)
        && memchr::memchr3(b'\r', 0, 0x1a, &bytes).is_none();
    if is_plain {
        String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()))
    } else {
        decode(&bytes)
    }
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

/// How a file's text is stored, so that it can be stored the same way again.
#[derive(Clone, Copy, Debug)]
pub struct Storage(&'static Encoding);

impl Storage {
    /// The text exactly as it is, with its byte-order mark and its line ends, if nothing is lost that way.
    pub fn read(bytes: &[u8]) -> Option<(Self, String)> {
        let storage = Self(
            Encoding::for_bom(bytes)
                .map_or_else(|| guess_encoding(bytes), |(encoding, _)| encoding),
        );
        let text = storage.0.decode_without_bom_handling(bytes).0.into_owned();
        (storage.write(&text) == bytes).then_some((storage, text))
    }

    pub fn write(self, text: &str) -> Vec<u8> {
        match self.0 {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(text).0.into_owned(),
        }
    }
}
