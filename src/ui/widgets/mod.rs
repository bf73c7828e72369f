//! Buttons, toggles, tabs, swatches, steppers, sliders, text fields and lists.
//!
//! A screen describes its widgets afresh whenever it is asked, as plain [`Widget`] values. A
//! [`WidgetState`] remembers which one is pressed or focused, and turns input into
//! [`WidgetEvent`]s. The screen applies each event to its own data.

mod draw;
mod state;
mod text_buffer;
mod text_field;
mod widget;

pub use draw::draw_widget;
pub use state::WidgetState;
pub use text_buffer::TextBuffer;
pub use text_field::TextField;
pub use widget::{
    Action, ButtonLabel, Control, Hit, List, ListItem, Part, Role, Stepper, StepperIcons, Swatch,
    Widget, WidgetEvent, WidgetId,
};
