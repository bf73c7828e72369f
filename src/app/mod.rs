//! The game without a window: input and time go in, and a scene and effects come out.
//!
//! [`App`] holds one stack of screens. It turns keys and clicks into commands by the table in
//! `commands`, and hands them to the top screen. Screens do slow work as tasks, which the shell
//! runs on other threads.

mod application;
mod command;
mod commands;
mod console;
mod effect;
mod environment;
mod event;
mod input_queue;
mod key_maps;
mod loader;
mod open;
mod pasted_picture;
mod routing;
mod screen;
pub mod screens;
mod screenshots;
mod scrolling;
mod solvability;
mod stack;
mod stack_entry;
mod task;
mod thumbnails;
mod view_context;

pub use application::App;
pub use command::{Command, CommandSpec, CommandTable, ScreenId};
pub use commands::command_table;
pub use effect::{Cursor, Effect, FileKind, SoundRequest, Wake, WindowAction};
pub use event::{Event, PointerEvent};
pub use screen::Screen;
pub use task::{Job, Task, TaskError, WatchRequest};
