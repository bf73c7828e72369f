//! Loads something again, on a thread of its own, whenever a file that it depends on is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::{Event, Vigil};
use crate::library::Freshness;

/// One save is a burst of events. It is taken to be over after this long a silence.
const QUIET: Duration = Duration::from_millis(10);
/// How long a file may stay empty or missing, or a burst go on, before that is believed.
const PATIENCE: Duration = Duration::from_millis(300);

/// As the name of a watched file, stands for every file in its folder.
const ANYTHING: &str = "*";

const POLL: Duration = Duration::from_millis(250);

pub type Forward = Box<dyn FnMut(notify::Result<notify::Event>) + Send>;

enum Signal {
    Touched(notify::Event),
    Stop,
}

/// Watches for as long as it is kept.
pub struct Watch(Sender<Signal>);

impl Watch {
    /// `post` is given the news of each load, and any trouble in watching.
    pub fn start(vigil: Vigil, post: impl Fn(Event) + Send + 'static) -> Self {
        Self::start_with(notify::recommended_watcher, vigil, post)
    }

    /// Looks at the files in turn if `watcher` fails, now or later.
    pub fn start_with(
        watcher: impl FnOnce(Forward) -> notify::Result<RecommendedWatcher> + Send + 'static,
        vigil: Vigil,
        post: impl Fn(Event) + Send + 'static,
    ) -> Self {
        let (sender, signals) = mpsc::channel();
        let touched = sender.clone();
        thread::spawn(move || {
            // An error may stand for events that were lost, so it is a reason to look too.
            let forward: Forward = Box::new(move |event| {
                drop(touched.send(Signal::Touched(event.unwrap_or_default())))
            });
            let watcher = watcher(forward)
                .inspect_err(|error| post(trouble(error)))
                .ok();
            Reloader {
                vigil,
                watcher,
                signals,
                folders: BTreeSet::new(),
            }
            .run(&post);
        });
        Self(sender)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

fn trouble(error: &notify::Error) -> Event {
    Event::Notice(format!(
        "Watching files failed, so they are polled four times a second instead: {error}"
    ))
}

struct Reloader {
    vigil: Vigil,
    /// None while polling.
    watcher: Option<RecommendedWatcher>,
    signals: Receiver<Signal>,
    folders: BTreeSet<PathBuf>,
}

impl Reloader {
    /// Returns `None` when it is told to stop.
    fn run(&mut self, post: &impl Fn(Event)) -> Option<()> {
        loop {
            let files = self.files();
            if let Err(error) = self.watch(&files) {
                self.watcher = None;
                post(trouble(&error));
            }
            // Comparing after the watches are set leaves no moment in which a save goes unseen.
            if self.vigil.deps.freshness() == Freshness::Current {
                self.await_change(
                    &files,
                    self.watcher.is_none().then(|| Instant::now() + POLL),
                )?;
            } else {
                self.await_end_of_save(&files)?;
                if self.vigil.deps.freshness() != Freshness::Current {
                    let (deps, news) = (self.vigil.renew)();
                    self.vigil.deps = deps;
                    post(news);
                }
            }
        }
    }

    /// Each file as events will name it and, if it is a link, those that it leads to, there or not.
    fn files(&self) -> Vec<PathBuf> {
        const MOST_LINKS: usize = 8;
        let target = |link: &PathBuf| in_real_folder(&link.parent()?.join(link.read_link().ok()?));
        let chain =
            |path: &PathBuf| std::iter::successors(in_real_folder(path), target).take(MOST_LINKS);
        let listed = self
            .vigil
            .deps
            .folders()
            .into_iter()
            .map(|folder| folder.join(ANYTHING));
        self.vigil
            .deps
            .paths()
            .into_iter()
            .chain(listed)
            .flat_map(|path| chain(&path))
            .collect()
    }

    /// Watches folders, since a watch on a file dies when an editor saves by renaming. For a folder that is
    /// not there yet, the nearest one above it will do.
    fn watch(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        let Some(watcher) = &mut self.watcher else {
            return Ok(());
        };
        let nearest = |file: &PathBuf| {
            file.ancestors()
                .skip(1)
                .find(|folder| folder.is_dir())
                .map(Path::to_owned)
        };
        let wanted: BTreeSet<PathBuf> = files.iter().filter_map(nearest).collect();
        for folder in self.folders.difference(&wanted) {
            // The watch on a folder that was removed has gone with it.
            let _ = watcher.unwatch(folder);
        }
        let mut result = Ok(());
        for folder in &wanted {
            // One that is watched already may have been replaced by another of its name.
            let watched = watcher.watch(folder, RecursiveMode::NonRecursive);
            let holds_a_file = || {
                files
                    .iter()
                    .any(|file| file.parent() == Some(folder) && file.exists())
            };
            let ran_out = matches!(&watched, Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch));
            if ran_out || watched.is_err() && holds_a_file() {
                result = watched;
            }
        }
        self.folders = wanted;
        result
    }

    fn await_end_of_save(&self, files: &[PathBuf]) -> Option<()> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            let busy = self.await_change(files, Some(Instant::now() + QUIET))?;
            if !busy && self.vigil.deps.freshness() != Freshness::MaybeMidSave {
                break;
            }
        }
        Some(())
    }

    /// Whether something happened to one of `files` before the deadline.
    fn await_change(&self, files: &[PathBuf], deadline: Option<Instant>) -> Option<bool> {
        loop {
            let signal = match deadline {
                Some(deadline) => self
                    .signals
                    .recv_timeout(
                        deadline
                            .checked_duration_since(Instant::now())
                            .unwrap_or_default(),
                    )
                    .ok(),
                None => Some(self.signals.recv().ok()?),
            };
            match signal {
                Some(Signal::Touched(event)) if concerns(&event, files) => return Some(true),
                Some(Signal::Touched(_)) => {}
                Some(Signal::Stop) => return None,
                None => return Some(false),
            }
        }
    }
}

fn concerns(event: &notify::Event, files: &[PathBuf]) -> bool {
    // Merely reading a file makes events, and that is the next thing this thread would do.
    let read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
    let leads_to_a_file = |path: &PathBuf| {
        files
            .iter()
            .any(|file| file.starts_with(path) || *file == path.with_file_name(ANYTHING))
    };
    !read && (event.paths.is_empty() || event.paths.iter().any(leads_to_a_file))
}

/// `path` with the links resolved in as many of its folders as exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let resolve = |folder: &Path| {
        Some(
            folder
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(folder).ok()?),
        )
    };
    path.ancestors().skip(1).find_map(resolve)
}
