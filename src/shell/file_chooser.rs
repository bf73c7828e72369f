//! The system's file chooser. It waits on a thread of its own, so that the game goes on drawing.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crate::app::FileKind;
use crate::picture;

/// How a request for a file has ended.
pub enum Choice {
    /// The player chose this file.
    File(PathBuf),
    /// The player closed the chooser.
    Cancelled,
    /// The system has no file chooser.
    Unavailable,
}

/// Shows one chooser at a time.
#[derive(Default)]
pub struct FileChooser {
    thread: Option<JoinHandle<()>>,
}

impl FileChooser {
    /// Shows the chooser, unless it is open already. `report` is called on another thread.
    pub fn open(&mut self, kind: FileKind, report: impl FnOnce(Choice) + Send + 'static) {
        if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            self.thread = Some(thread::spawn(move || report(choose(kind))));
        }
    }
}

fn choose(kind: FileKind) -> Choice {
    let dialog = match kind {
        FileKind::Any => rfd::FileDialog::new().set_title("Open a puzzle or a picture"),
        FileKind::Picture => rfd::FileDialog::new()
            .set_title("Choose a picture")
            .add_filter("Pictures", &picture_extensions()),
    };
    FAILURE_LOG.begin();
    match dialog.pick_file() {
        Some(path) => Choice::File(path),
        None if FAILURE_LOG.has_failed() => Choice::Unavailable,
        None => Choice::Cancelled,
    }
}

/// The extensions of pictures. Linux matches them by case, and cameras write them in capitals.
fn picture_extensions() -> Vec<String> {
    let extensions = picture::EXTENSIONS.iter();
    extensions
        .flat_map(|extension| [extension.to_string(), extension.to_uppercase()])
        .collect()
}

static FAILURE_LOG: FailureLog = FailureLog(AtomicBool::new(false));

/// Listens to rfd's log. rfd returns `None` both when the player cancels and when it finds no
/// chooser, and only its log tells the two apart.
struct FailureLog(AtomicBool);

impl FailureLog {
    fn begin(&'static self) {
        // This fails from the second time on, when the logger is in place already.
        log::set_logger(self).ok();
        log::set_max_level(log::LevelFilter::Error);
        self.0.store(false, Ordering::Relaxed);
    }

    fn has_failed(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("rfd")
    }

    /// Notes a failure of zenity, which is what rfd tries last, after the desktop portal.
    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}
