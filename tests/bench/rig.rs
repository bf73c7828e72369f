//! The headless app with a painter, for a user whose own folders are in a temporary one.

use std::path::PathBuf;
use std::time::Duration;

use slidebox::app::{App, Effect, Event, Key, Modifiers, Vigil};
use slidebox::geometry::Size;
use slidebox::library::{Library, Request};
use slidebox::render::Offscreen;
use slidebox::store::{Folders, Store};

pub struct Rig {
    pub app: App,
    pub offscreen: Offscreen,
    pub store: Store,
    pub now: Duration,
    pub vigil: Option<Vigil>,
}

pub fn folder_with(files: impl IntoIterator<Item = (String, String)>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files
        .into_iter()
        .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

impl Rig {
    pub fn open(data: PathBuf, name: &str, (width, height): (u32, u32)) -> Self {
        let store = Store::new(Folders {
            config: data.clone(),
            data,
        });
        let mut app = App::new(Library::new(Vec::new()), 3).with_store(Some(store.clone()));
        app.open(Request::new(name), None).unwrap();
        let (offscreen, now, size) = (Offscreen::default(), Duration::ZERO, Size { width, height });
        let mut rig = Self {
            app,
            offscreen,
            store,
            now,
            vigil: None,
        };
        rig.send(Event::Resized { size, scale: 1.0 });
        rig
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.app.handle(event, self.now) {
            match effect {
                Effect::Run(job) => self.send(job()),
                Effect::Watch(vigil) => self.vigil = Some(vigil),
                _ => {}
            }
        }
    }

    pub fn key(&mut self, key: Key) {
        self.send(Event::Key(key, Modifiers::default()));
    }

    pub fn frame(&mut self, after_milliseconds: u64) {
        self.now += Duration::from_millis(after_milliseconds);
        self.offscreen.paint(self.app.scene(self.now));
    }
}
