//! The text of a puzzle's file, and changes to it that leave everything else as it was.
//!
//! Every line of such a text ends in `\n`. A [`FileForm`] turns it back into the file's own bytes.

mod file_form;
mod grid_text;
mod level_list;
mod lines_text;
mod lua_text;
mod merge;
mod puzzle_text;
mod refusal;
mod script_text;
mod string_literal;

pub use file_form::FileForm;
pub use grid_text::{GridText, Notation};
pub use lines_text::LinesText;
pub use merge::merge;
pub use puzzle_text::{PuzzleText, WrittenGrid};
pub use refusal::Refusal;
pub use script_text::{FieldOwner, ScriptText, Written};
pub use string_literal::StringLiteral;
