//! Finds puzzles, modules and pictures by name, and loads puzzles.
//!
//! A [`Library`] searches a list of root folders, and then the files that are built into the
//! program, so a file on disk shadows a built-in one. Each load records the files that it looked at
//! in a [`FileDeps`], which can later tell whether the result is out of date.

mod browse;
mod bundle;
mod catalogue;
mod dependencies;
mod families;
mod folder;
mod formats;
mod generated_level;
mod head;
mod line_index;
mod listing;
mod modules;
mod open;
mod pack_cache;
pub mod pictures;
mod request;
mod resource_dir;
mod roots;
mod skipped_formats;
mod snapshot;
mod source;
mod text_contents;

pub use bundle::{BUNDLED_SCRIPT, Bundle};
pub use catalogue::{Catalogue, Collection, Place, Section, is_same_source};
pub use dependencies::{FileDeps, Freshness};
pub use generated_level::{GeneratedLevel, endless_name, endless_title, pack_of_endless};
pub use open::{Loaded, is_generated_name, possible_paths};
pub use request::Request;
pub use resource_dir::{ASSETS, FileOrigin, PUZZLES, SCRIPTS};
pub use roots::Library;
pub use snapshot::LARGEST_SCRIPT;
pub use source::PuzzleSource;
