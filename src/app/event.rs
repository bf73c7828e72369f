//! What passes between the app and the shell around it.

use crate::board::Point;
use crate::puzzle::Puzzle;
use crate::render::Size;
use crate::script::Faults;
use crate::tween::Time;

/// Sizes and points are in physical pixels.
pub enum Event {
    Resized {
        size: Size,
        scale: f32,
    },
    Key(Key, Modifiers),
    PointerMoved(Point),
    PointerDown,
    PointerUp,
    PointerLeft,
    FocusLost,
    Reloaded(Result<Box<Puzzle>, Faults>),
    /// Something that the player should know.
    Notice(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Tab,
    Enter,
    Escape,
    F11,
    /// In lower case.
    Character(char),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Control, or Command on a Mac.
    pub control: bool,
    pub shift: bool,
    /// The key is being held down, and this is not its first press.
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    ToggleFullScreen,
    LeaveFullScreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    NextFrame,
    At(Time),
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Arrow,
    Pointer,
    Grabbing,
}
