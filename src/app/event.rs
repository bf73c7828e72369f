//! The input that the shell gives to the app. Sizes and points are in physical pixels, unless
//! their own comment says otherwise.

use std::path::PathBuf;

use image::RgbaImage;

use crate::geometry::{Point, Size};
use crate::ui::KeyPress;

/// Something that the player or the desktop has done, or time passing.
#[derive(Clone, Debug)]
pub enum Event {
    /// A key was pressed.
    Key(KeyPress),
    /// Text was typed that belongs to no key, such as a word from an input method.
    Typed(String),
    /// An input method is composing this text. It is empty once that is typed or abandoned.
    Composing(String),
    /// The mouse or a finger did something.
    Pointer(PointerEvent),
    /// The clipboard holds this text. It is the answer to `Effect::Paste`.
    Pasted(String),
    /// The clipboard holds this picture, and no text. It is the other answer to `Effect::Paste`.
    PastedPicture(RgbaImage),
    /// A file or a folder was dropped on the window, or picked in the file chooser.
    Dropped(PathBuf),
    /// The system has no file chooser. It is an answer to `Effect::ChooseFile`.
    NoFileChooser,
    /// The player has asked the desktop to close the window.
    CloseRequested,
    /// The window has a new size or scale.
    Resized {
        /// The window's inner size.
        size: Size,
        /// The display's scale factor.
        scale: f32,
    },
    /// The window has gained the keyboard focus.
    FocusGained,
    /// The window has lost the keyboard focus.
    FocusLost,
    /// The desktop's theme is known, or has changed.
    SystemTheme {
        /// Whether the desktop is dark.
        is_dark: bool,
    },
    /// The window is about to close.
    Closing {
        /// The window's width and height in points, if the player has changed them.
        resized_to: Option<Size>,
    },
    /// Time has passed. The shell sends it when the app asked to be woken, and when a task ends.
    Tick,
}

/// Something that the mouse or a finger has done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    /// The pointer has moved to this point.
    Moved(Point),
    /// The pointer has left the window.
    Left,
    /// The left button went down.
    Down,
    /// The left button went up.
    Up,
    /// The desktop has taken a touch away, so its press ends with neither a click nor a move.
    Cancelled,
    /// The right button went down.
    RightClick,
    /// The wheel was turned downwards by this many lines.
    Scroll(f32),
    /// A touchpad or a drag has scrolled downwards by this many pixels.
    ScrollPixels(f32),
}

impl Event {
    /// Whether this is the press of a key or of a mouse button, or stands for some keys.
    pub(super) fn is_press(&self) -> bool {
        match self {
            Self::Key(_) | Self::Typed(_) => true,
            Self::Pointer(event) => event.is_press(),
            _ => false,
        }
    }
}

impl PointerEvent {
    /// Whether this is the press of a mouse button.
    pub fn is_press(self) -> bool {
        matches!(self, Self::Down | Self::RightClick)
    }
}
