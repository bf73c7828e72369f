//! Saves the scene as a picture, painted afresh off the window's thread.

use std::time::SystemTime;

use super::{App, Effect, Event};
use crate::render::export;
use crate::store::files;
use crate::tween::Time;

impl App {
    pub(super) fn take_screenshot(&mut self, now: Time) {
        let Some(folder) = self
            .store
            .as_ref()
            .map(|store| store.folders.data.join("screenshots"))
        else {
            return;
        };
        self.hint = None;
        let scene = self.scene(now);
        self.effects.push(Effect::Run(Box::new(move || {
            let path = folder.join(format!(
                "slidebox-{}.png",
                SystemTime::UNIX_EPOCH
                    .elapsed()
                    .unwrap_or_default()
                    .as_millis()
            ));
            Event::Notice(
                match export::png(scene).and_then(|bytes| files::replace(&path, &bytes)) {
                    Ok(()) => format!("Saved {}", path.display()),
                    Err(error) => format!("⚠ Cannot save {}: {error}", path.display()),
                },
            )
        })));
    }
}
