//! What the store's JSON files have in common: a version number, and one value on each line.

use std::io;

use serde::{Deserialize, Serialize};

/// Returns whether `json` is an object whose `version` is greater than `supported_version`.
pub fn is_newer(json: &[u8], supported_version: u32) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    match serde_json::from_slice::<Versioned>(json) {
        Ok(object) => object.version > u64::from(supported_version),
        Err(_) => false,
    }
}

/// Appends `value` to `bytes` as one line of JSON.
pub fn push_line(bytes: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *bytes, value)?;
    bytes.push(b'\n');
    Ok(())
}

/// Returns `bytes` up to and including its last newline. Whatever follows that is a torn line: it
/// is still being written, or a crash cut it off.
pub fn complete_lines(bytes: &[u8]) -> &[u8] {
    match memchr::memrchr(b'\n', bytes) {
        Some(last_newline) => &bytes[..=last_newline],
        None => &[],
    }
}

/// Splits `bytes` into lines, each with its newline.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}
