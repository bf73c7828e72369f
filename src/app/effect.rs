//! What the app asks of the shell.

use std::time::Duration;

use super::task::{Job, WatchRequest};
use crate::board::Sound;
use crate::geometry::Size;
use crate::tween::Time;

/// Something that the shell must do for the app.
pub enum Effect {
    /// Run a job on a worker thread, and then send `Event::Tick`.
    Run(Job),
    /// Watch files, and when they change, complete the request and send `Event::Tick`.
    Watch(WatchRequest),
    /// Put text on the clipboard.
    Copy(String),
    /// Read the clipboard, and send `Event::Pasted` or `Event::PastedPicture`. Input waits for that.
    Paste,
    /// Show the system's file chooser, and send the file as `Event::Dropped` if one is chosen.
    ChooseFile(FileKind),
    /// Play a sound, if there is anything to play it on.
    Sound(SoundRequest),
    /// Change or close the window.
    Window(WindowAction),
}

/// Which files the file chooser offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Every file, since a puzzle may be in any format.
    Any,
    /// Only pictures.
    Picture,
}

/// A sound to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundRequest {
    /// Which sound it is.
    pub sound: Sound,
    /// How long from now it begins.
    pub delay: Duration,
    /// The player's volume setting, from 0 to 1.
    pub volume: f32,
}

/// A change to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowAction {
    /// Enter full screen, or leave it.
    ToggleFullScreen,
    /// Leave full screen, if the window is in it.
    LeaveFullScreen,
    /// Give the window a new size, in points.
    Resize(Size),
    /// Close the window and end the program.
    Quit,
}

/// When the next frame is needed if no input arrives. Sooner compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wake {
    /// At the display's next refresh, because something is moving.
    NextFrame,
    /// At this time.
    At(Time),
    /// Not until there is input.
    Never,
}

/// The shape of the mouse pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    /// The usual arrow.
    Arrow,
    /// A pointing hand, over something that can be clicked.
    Pointer,
    /// A closed hand, while something is dragged.
    Grabbing,
    /// A text cursor, over a text field.
    Text,
}
