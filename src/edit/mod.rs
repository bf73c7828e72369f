//! The editor's model. Nothing here draws.
//!
//! What is edited is the text of a puzzle's file. Each change rewrites a few literals in it, and
//! the real script is then run with that text, so the editor shows what saving would give.
//!
//! - `text` finds and rewrites the fields of each level.
//! - `layout` is one level as grids of marks, and what painting, moving and resizing do to those.
//! - `document` loads a text in place of its file, and `save` writes it there.
//! - `model` holds the versions of the text, and what the designer has chosen to work with.

mod brush_sample;
mod details;
mod document;
mod drafts;
mod file_writing;
mod grid_drafts;
mod hardest_start;
mod history;
mod layout;
mod level_changes;
mod model;
mod open;
mod par;
mod save;
mod slot_drag;
mod stroke;
mod templates;
mod text;
mod tools;

pub use brush_sample::brush_sample;
pub use details::{Detail, DetailField, LookChange, check_look_is_editable, read_details};
pub use document::{Document, LoadedLevel};
pub use hardest_start::hardest_layout;
pub use history::Version;
pub use layout::{Grid, GridShape, Layout, Place, SizeChange};
pub use level_changes::LevelChange;
pub use model::EditorModel;
pub use open::OpenDocument;
pub use par::{Par, Pars};
pub use save::{SaveRequest, Saved};
pub use slot_drag::{EDGE_GRAB_DISTANCE, SlotNudge};
pub use stroke::Stroke;
pub use templates::{Template, TemplateKind, list_templates};
pub use text::{FieldOwner, PuzzleText, Refusal, ScriptText};
pub use tools::{Tab, Tool};
