//! Saves a scene as a picture.

use std::path::Path;
use std::time::SystemTime;

use crate::render::{Scene, export};
use crate::store::files;

/// Paints `scene` into a new PNG file in `folder`, and returns what to tell the player.
pub fn save(scene: Scene, folder: &Path) -> String {
    let milliseconds = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis();
    let path = folder.join(format!("slidebox-{milliseconds}.png"));
    match export::png(scene).and_then(|bytes| files::replace(&path, &bytes)) {
        Ok(()) => format!("Saved {}", path.display()),
        Err(error) => format!("⚠ Cannot save {}: {error}", path.display()),
    }
}
