//! The app without a window, with a frame in memory. Its tasks run at once, on the calling thread.

use std::path::Path;
use std::time::Duration;

use slidebox::app::{App, Effect, Event, WatchRequest};
use slidebox::geometry::Size;
use slidebox::library::{Library, Request};
use slidebox::render::Offscreen;
use slidebox::store::{Folders, Store};
use slidebox::ui::{Arrow, Key};
use tempfile::TempDir;

/// Four arrows that take the hole of a tile puzzle round in a circle.
pub const CIRCLE: [Key; 4] = [
    Key::Arrow(Arrow::Up),
    Key::Arrow(Arrow::Left),
    Key::Arrow(Arrow::Down),
    Key::Arrow(Arrow::Right),
];

pub struct Harness {
    pub app: App,
    pub offscreen: Offscreen,
    pub store: Store,
    pub now: Duration,
    /// The app's latest request to watch files.
    pub watch: Option<WatchRequest>,
}

pub fn empty_folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

/// Writes a file in `folder`, and returns the name that opens it.
pub fn write(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

impl Harness {
    /// Opens `name` in a window of `size`, for a user whose own files are in `home`.
    pub fn open(home: &Path, name: &str, size: Size) -> Self {
        let store = Store::new(Folders {
            config: home.into(),
            data: home.into(),
        });
        let mut library = Library::new(Vec::new());
        library.data = Some(home.into());
        let mut app = App::new(library, 3).with_store(Some(store.clone()));
        app.open(Request::new(name), None).unwrap();
        let mut harness = Self {
            app,
            offscreen: Offscreen::default(),
            store,
            now: Duration::ZERO,
            watch: None,
        };
        harness.send(Event::Resized { size, scale: 1.0 });
        harness
    }

    pub fn send(&mut self, event: Event) {
        let mut jobs = Vec::new();
        for effect in self.app.handle(event, self.now) {
            match effect {
                Effect::Run(job) => jobs.push(job),
                Effect::Watch(request) => self.watch = Some(request),
                _ => {}
            }
        }
        for job in jobs {
            job.run();
            self.send(Event::Tick);
        }
    }

    pub fn key(&mut self, key: Key) {
        self.send(Event::Key(key.into()));
    }

    /// Advances the clock, and paints a frame.
    pub fn frame_after(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.offscreen.paint(self.app.scene(self.now));
    }
}
