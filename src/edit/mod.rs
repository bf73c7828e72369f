//! The editor's model: the editable layout, the operations on it, and the rewriting of its file.
//! Nothing here draws.

mod document;
mod drafts;
mod drag;
mod history;
mod layer;
mod layout_text;
mod model;
mod new_script;
mod operations;
mod preview;
mod rewrite;
pub mod sketch;

pub use document::{Document, EditTarget, SavedDocument};
pub use drafts::{DraftStore, OpenDocument};
pub use drag::{EDGE_GRAB_DISTANCE, EditDrag};
pub use layer::{Layer, Tool};
pub use model::{BoardSize, EditorModel};
pub use operations::LONGEST_SIDE;
pub use preview::preview;
pub use sketch::Sketch;
