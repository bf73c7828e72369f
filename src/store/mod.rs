//! The user's saved games, records, drafts and settings. `docs/storage.md` has the file formats.
//!
//! Writes happen in order on a background thread. Most reads first wait for that thread, so they
//! must not be made on the window's thread.

pub mod decoding;
mod drafts;
pub mod files;
mod folders;
mod handle;
mod identity;
mod journal;
mod journal_file;
mod journal_header;
mod journal_line;
mod journal_search;
mod json;
mod key_bindings;
mod last;
mod recent;
mod record_cache;
mod records;
mod settings;
mod settings_file;
mod warnings;
mod writer;

pub use drafts::{Draft, GridDraft, NamedDraft, TextDraft};
pub use folders::Folders;
pub use handle::Store;
pub use identity::{Identity, SaveKey};
pub use journal::Journal;
pub use journal_line::{JournalLine, LineKind};
pub use journal_search::StoredJournal;
pub use key_bindings::{KeyBinding, KeyBindings};
pub use last::LastPuzzle;
pub use recent::RecentPuzzle;
pub use record_cache::Win;
pub use settings::{MAX_VOLUME, MoveKeys, Setting, Settings, SettingsMistake, ThemeChoice};
