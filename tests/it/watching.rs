//! The real file watcher notices a save, however it is made.

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use slidebox::app::Task;
use slidebox::library::{Freshness, Library, Request};
use slidebox::shell::{FileWatcher, WatcherEvent};

use crate::support::{Folder, blocks, png};

/// Only a test that has failed waits this long.
const DEADLINE: Duration = Duration::from_secs(30);

/// A puzzle that is loaded again whenever the watcher says that its files have changed.
struct WatchedPuzzle {
    library: Library,
    request: Request,
    watcher: FileWatcher,
    events: Receiver<WatcherEvent>,
    change: Option<Task<()>>,
}

impl WatchedPuzzle {
    fn new(folder: &Folder, request: Request) -> Self {
        let (sender, events) = mpsc::channel();
        let watcher = FileWatcher::start(move |event| {
            sender.send(event).ok();
        });
        Self::with_watcher(folder, request, watcher, events)
    }

    fn with_watcher(
        folder: &Folder,
        request: Request,
        watcher: FileWatcher,
        events: Receiver<WatcherEvent>,
    ) -> Self {
        let mut watched = Self {
            library: folder.library(),
            request,
            watcher,
            events,
            change: None,
        };
        watched.load_and_watch();
        watched
    }

    /// Returns the puzzle's title, or its errors.
    fn load_and_watch(&mut self) -> String {
        let loaded = self.library.load(&self.request);
        let (change, request) = Task::file_change(loaded.deps);
        self.change = Some(change);
        self.watcher.watch(request);
        match loaded.puzzle {
            Ok(puzzle) => puzzle.metadata.title,
            Err(errors) => errors.to_string(),
        }
    }

    /// Waits for a reload whose title or errors contain `text`, or for such a warning.
    #[track_caller]
    fn expect(&mut self, text: &str) {
        loop {
            let seen = match self.events.recv_timeout(DEADLINE) {
                Ok(WatcherEvent::FilesChanged) => {
                    assert_eq!(Task::take_finished(&mut self.change), Some(Ok(())));
                    self.load_and_watch()
                }
                Ok(WatcherEvent::Warning(warning)) => warning,
                Err(_) => panic!("no reload brought {text:?}"),
            };
            if seen.contains(text) {
                return;
            }
        }
    }
}

fn titled(title: &str) -> String {
    blocks("A_", ".A", &format!("title = '{title}'"))
}

#[test]
fn every_way_of_saving_is_noticed_again_and_again() {
    let folder = Folder::new();
    let path = folder.write("test.lua", titled("first"));
    let mut watched = WatchedPuzzle::new(&folder, folder.request("test.lua"));
    for round in 0..2 {
        fs::write(&path, titled(&format!("in place {round}"))).unwrap();
        watched.expect(&format!("in place {round}"));
        fs::rename(folder.write("test.tmp", titled("renamed over")), &path).unwrap();
        watched.expect("renamed over");
        fs::rename(&path, folder.path("test.lua~")).unwrap();
        fs::write(&path, titled("renamed away")).unwrap();
        watched.expect("renamed away");
        fs::remove_file(&path).unwrap();
        watched.expect("there is no such file");
    }
}

#[test]
fn modules_are_watched_even_while_they_are_missing_or_broken() {
    let folder = Folder::new();
    folder.write(
        "test.lua",
        blocks("A_", ".A", "title = require 'words.title'"),
    );
    let mut watched = WatchedPuzzle::new(&folder, folder.request("test.lua"));
    for (module, seen) in [
        ("return 'made'", "made"),
        ("return return", "title.lua:1"),
        ("return 'mended'", "mended"),
    ] {
        folder.write("words/title.lua", module);
        watched.expect(seen);
    }
    fs::remove_dir_all(folder.path("words")).unwrap();
    for title in ["remade", "saved again"] {
        folder.write("words/title.lua", format!("return '{title}'"));
        watched.expect(title);
    }
}

#[test]
fn a_new_file_that_shadows_a_built_in_one_is_noticed() {
    let folder = Folder::new();
    let mut watched = WatchedPuzzle::new(&folder, Request::new("fifteen"));
    folder.write(
        "scripts/rules/tiles.lua",
        format!("return function() {} end", titled("shadowed")),
    );
    watched.expect("shadowed");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_into_another_folder() {
    let folder = Folder::new();
    let elsewhere = Folder::new();
    let real = elsewhere.write("real.lua", titled("first"));
    std::os::unix::fs::symlink(&real, folder.path("link.lua")).unwrap();
    let mut watched = WatchedPuzzle::new(&folder, folder.request("link.lua"));
    for title in ["second", "third"] {
        elsewhere.write("real.lua", titled(title));
        watched.expect(title);
        fs::remove_file(&real).unwrap();
        watched.expect("there is no such file");
    }
}

#[test]
fn a_save_that_changes_nothing_is_no_reason_to_reload() {
    let folder = Folder::new();
    folder.write("test.lua", titled("first"));
    let files = folder.library().load(&folder.request("test.lua")).deps;
    for (text, freshness) in [
        (titled("first"), Freshness::Current),
        (String::new(), Freshness::MaybeMidSave),
        (titled("second"), Freshness::Changed),
    ] {
        folder.write("test.lua", text);
        assert_eq!(files.freshness(), freshness);
    }
}

#[test]
fn where_watching_fails_files_are_polled_and_the_player_is_told() {
    let folder = Folder::new();
    folder.write("test.lua", titled("First"));
    let (sender, events) = mpsc::channel();
    let broken = |_| Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch));
    let watcher = FileWatcher::start_with(broken, move |event| {
        sender.send(event).ok();
    });
    let mut watched =
        WatchedPuzzle::with_watcher(&folder, folder.request("test.lua"), watcher, events);
    watched.expect("polled");
    for title in ["Second", "Third"] {
        folder.write("test.lua", titled(title));
        watched.expect(title);
    }
}

#[test]
fn a_picture_and_an_ini_are_watched_through_a_checkout_of_many_files() {
    let folder = Folder::new();
    folder.write(
        "a.ini",
        "title:First\npieces:a.png\nstart:\nA_\nfinish:\n.A",
    );
    let mut watched = WatchedPuzzle::new(&folder, folder.request("a.ini"));
    folder.write("A.png", "");
    folder.write("a.png", png(20, 10, |_, _| [9; 4]));
    watched.expect("First");
    fs::remove_file(folder.path("a.ini")).unwrap();
    for number in 0..200 {
        folder.write(&format!("other-{number}.lua"), "");
    }
    folder.write("a.ini", "title:Second\nstart:\nA_\nfinish:\n.A");
    watched.expect("Second");
}

#[test]
fn a_second_request_in_the_same_folder_leaves_the_first_one_watched() {
    let folder = Folder::new();
    folder.write("a.lua", titled("first"));
    folder.write("b.lua", titled("other"));
    let mut watched = WatchedPuzzle::new(&folder, folder.request("a.lua"));
    let (other, request) = Task::file_change(folder.library().load(&folder.request("b.lua")).deps);
    watched.watcher.watch(request);
    folder.write("a.lua", titled("second"));
    watched.expect("second");
    assert_eq!(other.poll(), None);
    drop(other);
    folder.write("a.lua", titled("third"));
    watched.expect("third");
}
