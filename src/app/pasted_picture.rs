//! Saves a pasted picture as a file, so that its game can be resumed like any other.

use std::io::{self, Cursor};
use std::path::PathBuf;

use image::{ImageFormat, RgbaImage};

use crate::puzzle::{Diagnostic, Location};
use crate::store::{Store, files};

/// The name of a pasted picture's file, and so the title of its puzzle.
pub const NAME: &str = "Pasted picture";

/// Writes `picture` to a new file among the user's own, and returns its path.
pub fn save(picture: &RgbaImage, store: Option<&Store>) -> Result<PathBuf, Diagnostic> {
    let failure = |cause: String| Location::whole_file(NAME).diagnostic(cause);
    let Some(store) = store else {
        return Err(failure("there is no folder for your own files".into()));
    };
    let folder = store.folders.data.join("pictures");
    let path = files::unused_path(&folder, NAME, "png");
    let written = encode(picture).and_then(|bytes| files::create(&path, &bytes));
    match written {
        Ok(()) => Ok(path),
        Err(error) => Err(failure(format!(
            "it cannot be saved in {}: {error}",
            folder.display()
        ))),
    }
}

fn encode(picture: &RgbaImage) -> io::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let encoded = picture.write_to(&mut bytes, ImageFormat::Png);
    encoded.map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}
