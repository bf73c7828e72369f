//! Widgets, layout, themes, key bindings, toasts and dialogs.

pub mod theme;
