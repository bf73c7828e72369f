//! The parts that screens are built from: keys, themes, layout, widgets, toasts and dialogs.
//!
//! Nothing here knows a screen or a command.

pub mod difficulty;
pub mod error_banner;
mod key_press;
mod keys;
mod layout;
pub mod medals;
pub mod modal;
pub mod progress_bar;
mod style;
pub mod theme;
mod toast;
mod tooltip;
pub mod widgets;
pub mod wording;

pub use key_press::KeyPress;
pub use keys::{Arrow, Key, Modifiers, Shortcut};
pub use layout::{Column, SPACING};
pub use style::{UiStyle, Viewport, rounded_rect};
pub use toast::{Toast, draw_toast};
pub use tooltip::draw_tooltip;
