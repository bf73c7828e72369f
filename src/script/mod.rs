//! Runs a puzzle's script in a fresh, confined Lua state, and turns what it returns into a
//! [`Puzzle`](crate::puzzle::Puzzle).
//!
//! A load starts at [`Script::run`], or at [`Format::load`] for a file that is not Lua. From there:
//!
//! 1. `vm` runs the script in a `sandbox`, where plugins can call the `host_api`.
//! 2. `read` checks the table that the script returned, one `field` at a time. The `locator` finds
//!    the line of each field that is wrong.
//! 3. `hooks` wraps the script's functions as closures, which hand Lua a board from `board_api`.

mod bindings;
mod board_api;
mod defaults;
mod diagnostics;
mod error_collector;
mod field;
mod field_error;
mod field_key;
mod format;
mod hooks;
mod host_api;
mod inputs;
mod levels;
mod loaded;
mod locator;
mod overrides;
mod params;
mod random_calls;
mod read;
mod sandbox;
mod spelling;
mod tag_reads;
mod tokens;
mod value;
mod vm;
mod write;

pub use defaults::default_name;
pub use diagnostics::Diagnostics;
pub use field_key::FieldKey;
pub use format::{Excerpt, Format, FoundPuzzles};
pub use inputs::{Log, Params, PictureLoader, Resolver, Source, silent_log};
pub use loaded::{Script, ScriptForm};
pub use locator::{Constructors, FieldLine, SourceField, SourceTable, scan_constructors};
pub use overrides::{FieldValue, Overrides};
pub use sandbox::undeclared_globals;
pub use spelling::suggestion;
pub use tag_reads::find_tag_reads;
pub use tokens::{string_literals, string_literals_by_line};
pub use write::{PuzzleLiteral, key_text, quoted, write_script};
