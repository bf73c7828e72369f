//! The thin shell around the app: the window, the clipboard, the file chooser, sound, the file
//! watcher and worker threads.

mod clipboard;
mod display;
mod error;
mod event_loop;
mod file_chooser;
mod input;
mod keyboard;
mod presenter;
mod sound;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod system_theme;
mod watched_paths;
mod watcher;
mod window;
mod workers;

pub use error::WindowError;
pub use event_loop::run;
pub use presenter::Renderer;
pub use watcher::{FileWatcher, WatcherEvent};
pub use workers::{MAX_WORKERS, WorkerPool};
