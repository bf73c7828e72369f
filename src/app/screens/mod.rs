//! The screens. Each implements `Screen`, and has an entry in the table of commands that opens it.

mod dialog;
pub mod editor;
pub mod endless;
pub mod gallery;
pub mod goal;
pub mod help;
pub mod info;
pub mod new_puzzle;
pub mod play;
pub mod records;
pub mod settings;
mod top_bar;
