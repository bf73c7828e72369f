//! Saves scenes as pictures, in the background.

use std::path::Path;
use std::time::SystemTime;

use super::environment::Environment;
use super::task::Task;
use crate::render::{Scene, export};
use crate::store::files;

/// The screenshots that are being saved.
#[derive(Default)]
pub struct Screenshots {
    /// Each task gives what to tell the player.
    tasks: Vec<Task<String>>,
}

impl Screenshots {
    /// Starts saving `scene` among the player's files. It does nothing if there is no store.
    pub fn start(&mut self, scene: Scene, env: &mut Environment) {
        let Some(store) = &env.store else {
            return;
        };
        let folder = store.folders.data.join("screenshots");
        let task = env.spawn("screenshot", move || save(scene, &folder));
        self.tasks.push(task);
    }

    /// What to tell the player about each screenshot that has been finished since the last call.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut messages = Vec::new();
        for task in std::mem::take(&mut self.tasks) {
            match task.poll() {
                Some(Ok(message)) => messages.push(message),
                Some(Err(error)) => messages.push(format!("⚠ {error}")),
                None => self.tasks.push(task),
            }
        }
        messages
    }
}

/// Paints `scene` into a new PNG file in `folder`, and returns what to tell the player.
fn save(scene: Scene, folder: &Path) -> String {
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
