//! The parts that screens are built from: keys, themes, layout, widgets, toasts and dialogs.
//!
//! Nothing here knows a screen or a command.

pub mod error_banner;
mod keys;
mod layout;
pub mod modal;
mod style;
pub mod theme;
mod toast;
pub mod widgets;

pub use keys::{Arrow, Key, KeyPress, Modifiers, Shortcut};
pub use layout::{Column, SPACING};
pub use style::{UiStyle, Viewport, difficulty_stars, rounded_rect};
pub use toast::{Toast, draw_toast};
