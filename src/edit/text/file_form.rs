//! How a text editor has stored a file, apart from its text.

use crate::store::decoding::{BYTE_ORDER_MARK, DOS_END_OF_FILE, decode};

/// A file's line ends, and the marks at its beginning and its end.
#[derive(Clone, Copy, Debug)]
pub struct FileForm {
    has_byte_order_mark: bool,
    line_end: &'static str,
    ends_in_control_z: bool,
}

impl FileForm {
    /// The form of a file that Slidebox makes.
    pub const PLAIN: Self = Self {
        has_byte_order_mark: false,
        line_end: "\n",
        ends_in_control_z: false,
    };

    /// Returns the form of a file that has these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let text = decode(bytes);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end));
        Self {
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK.to_string().as_bytes()),
            line_end: line_end.unwrap_or("\n"),
            ends_in_control_z: text.ends_with(DOS_END_OF_FILE),
        }
    }

    /// Returns `text` in this form, as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut encoded = text.replace('\n', self.line_end);
        if self.has_byte_order_mark {
            encoded.insert(0, BYTE_ORDER_MARK);
        }
        if self.ends_in_control_z {
            encoded.push(DOS_END_OF_FILE);
        }
        encoded.into_bytes()
    }
}
