//! Completes the app's watch requests when their files have been saved. It has a thread of its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::watched_paths::{event_paths, lowercase, may_have_changed, nearest_folders};
use crate::app::WatchRequest;
use crate::library::Freshness;

/// One save is a burst of events. It is taken to be over after this long without one.
const QUIET_TIME: Duration = Duration::from_millis(10);
/// How long a file may stay empty or missing, or a burst go on, before that counts as the change.
const MAX_SAVE_TIME: Duration = Duration::from_millis(300);
/// How often files are compared where the system cannot watch them.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// What the watcher tells the shell.
#[derive(Debug)]
pub enum WatcherEvent {
    /// A request has been completed, so the app should be woken.
    FilesChanged,
    /// Something that the player should be told.
    Warning(String),
}

/// Takes the system watcher's events.
type EventHandler = Box<dyn FnMut(notify::Result<notify::Event>) + Send>;

enum Message {
    Watch(WatchRequest),
    FileEvent(notify::Event),
    Stop,
}

/// The handle of the watcher's thread, which ends when this is dropped.
pub struct FileWatcher(Sender<Message>);

impl FileWatcher {
    /// Starts the thread, with the system's own watcher. `report` is called on that thread.
    pub fn start(report: impl Fn(WatcherEvent) + Send + 'static) -> Self {
        // notify watches one folder for every 12 files that the process may open, which is only 21
        // folders by default. If the limit cannot be raised, files are polled past that many.
        #[cfg(target_os = "macos")]
        rlimit::increase_nofile_limit(10_240).ok();
        // Events for reading a file would wake an idle game, and comparing the files reads them.
        let writes = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_event_kinds(writes);
        Self::start_with(
            move |handler| RecommendedWatcher::new(handler, config),
            report,
        )
    }

    /// Starts the thread, with the watcher that `create` makes. If that fails, now or later, files
    /// are polled.
    pub fn start_with(
        create: impl FnOnce(EventHandler) -> notify::Result<RecommendedWatcher> + Send + 'static,
        report: impl Fn(WatcherEvent) + Send + 'static,
    ) -> Self {
        let (sender, messages) = mpsc::channel();
        let event_sender = sender.clone();
        let on_event: EventHandler = Box::new(move |event| {
            // An error may stand for lost events. An event with no paths has everything compared.
            event_sender
                .send(Message::FileEvent(event.unwrap_or_default()))
                .ok();
        });
        thread::spawn(move || {
            let mut thread = WatcherThread {
                system: None,
                folders: BTreeSet::new(),
                watches: Vec::new(),
                report: Box::new(report),
            };
            match create(on_event) {
                Ok(system) => thread.system = Some(system),
                Err(error) => thread.fall_back_to_polling(&error),
            }
            thread.run(&messages);
        });
        Self(sender)
    }

    /// Watches a request's files until they change or the request is cancelled.
    pub fn watch(&self, request: WatchRequest) {
        // The thread ends only when this handle is dropped.
        self.0.send(Message::Watch(request)).ok();
    }
}

impl Drop for FileWatcher {
    fn drop(&mut self) {
        self.0.send(Message::Stop).ok();
    }
}

/// One request that is being watched.
struct Watch {
    request: WatchRequest,
    /// The request's files as events will name them.
    paths: Vec<PathBuf>,
    /// Each of `paths` in lower case.
    lowercase_paths: Vec<PathBuf>,
    /// When the files are next compared with what was read. `None` waits for an event.
    check_at: Option<Instant>,
    /// When the save that is under way was first noticed.
    save_began: Option<Instant>,
}

impl Watch {
    /// Puts the next comparison off until the save has had time to finish.
    fn wait_for_quiet(&mut self) {
        let now = Instant::now();
        let began = *self.save_began.get_or_insert(now);
        self.check_at = Some((now + QUIET_TIME).min(began + MAX_SAVE_TIME));
    }

    /// Whether a save has been noticed, is over, and has changed something.
    fn has_finished_save(&self) -> bool {
        let Some(began) = self.save_began else {
            return false;
        };
        match self.request.files.freshness() {
            Freshness::Current => false,
            Freshness::Changed => true,
            Freshness::MaybeMidSave => began.elapsed() >= MAX_SAVE_TIME,
        }
    }
}

struct WatcherThread {
    /// The system's watcher. `None` while files are polled.
    system: Option<RecommendedWatcher>,
    /// The folders that `system` is watching.
    folders: BTreeSet<PathBuf>,
    watches: Vec<Watch>,
    report: Box<dyn Fn(WatcherEvent)>,
}

impl WatcherThread {
    fn run(&mut self, messages: &Receiver<Message>) {
        loop {
            let next_check = self.watches.iter().filter_map(|watch| watch.check_at).min();
            let message = match next_check {
                Some(time) => messages.recv_timeout(time.saturating_duration_since(Instant::now())),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Watch(request)) => self.watches.push(Watch {
                    request,
                    paths: Vec::new(),
                    lowercase_paths: Vec::new(),
                    check_at: Some(Instant::now()),
                    save_began: None,
                }),
                Ok(Message::FileEvent(event)) => self.note_event(&event),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
            self.watches.retain(|watch| !watch.request.is_cancelled());
            self.check_due_watches();
        }
    }

    fn note_event(&mut self, event: &notify::Event) {
        for watch in &mut self.watches {
            if may_have_changed(event, &watch.lowercase_paths) {
                watch.wait_for_quiet();
            }
        }
    }

    fn check_due_watches(&mut self) {
        let now = Instant::now();
        let is_due = |watch: &mut Watch| watch.check_at.is_some_and(|time| time <= now);
        let due: Vec<Watch> = self.watches.extract_if(.., is_due).collect();
        if due.is_empty() {
            return;
        }
        let mut has_rearmed = false;
        for mut watch in due {
            if watch.has_finished_save() {
                watch.request.complete();
                (self.report)(WatcherEvent::FilesChanged);
            } else {
                self.rearm(&mut watch);
                self.watches.push(watch);
                has_rearmed = true;
            }
        }
        // A completed request is soon followed by one for the same folders, so those stay watched.
        if has_rearmed {
            self.unwatch_unused_folders();
        }
    }

    /// Watches the folders that hold a request's files now, and sets the time of its next check.
    fn rearm(&mut self, watch: &mut Watch) {
        watch.paths = event_paths(&watch.request.files);
        watch.lowercase_paths = watch.paths.iter().map(|path| lowercase(path)).collect();
        if let Err(error) = self.watch_folders(&watch.paths) {
            self.fall_back_to_polling(&error);
        }
        // Comparing after the folders are watched leaves no moment in which a save goes unseen.
        if watch.request.files.freshness() == Freshness::Current {
            watch.save_began = None;
            watch.check_at = self
                .system
                .is_none()
                .then(|| Instant::now() + POLL_INTERVAL);
        } else {
            watch.wait_for_quiet();
        }
    }

    /// Watches folders rather than files, since a watch on a file ends when an editor saves by
    /// renaming. A folder that is watched already may have been replaced by another of its name.
    fn watch_folders(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        let Some(system) = &mut self.system else {
            return Ok(());
        };
        for folder in nearest_folders(paths) {
            if let Err(error) = system.watch(&folder, RecursiveMode::NonRecursive) {
                let is_out_of_watches = matches!(error.kind, notify::ErrorKind::MaxFilesWatch);
                let holds_a_file = paths
                    .iter()
                    .any(|path| path.parent() == Some(&folder) && path.exists());
                if is_out_of_watches || holds_a_file {
                    return Err(error);
                }
            }
            self.folders.insert(folder);
        }
        Ok(())
    }

    fn unwatch_unused_folders(&mut self) {
        let Some(system) = &mut self.system else {
            return;
        };
        let paths: Vec<&PathBuf> = self.watches.iter().flat_map(|watch| &watch.paths).collect();
        let needed = nearest_folders(paths);
        // A folder stays watched while a save under it is in progress, which may be replacing it.
        let is_saving = self.watches.iter().any(|watch| watch.save_began.is_some());
        if is_saving {
            return;
        }
        for folder in self
            .folders
            .extract_if(.., |folder| !needed.contains(folder))
        {
            // This fails if the folder has been removed, and then its watch has gone with it.
            system.unwatch(&folder).ok();
        }
    }

    fn fall_back_to_polling(&mut self, error: &notify::Error) {
        self.system = None;
        for watch in &mut self.watches {
            watch.check_at = Some(Instant::now());
        }
        let warning = format!(
            "Watching files failed, so they are polled four times a second instead: {error}"
        );
        (self.report)(WatcherEvent::Warning(warning));
    }
}
