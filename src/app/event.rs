//! What passes between the app and the shell around it.

use std::path::PathBuf;

use super::Report;
use super::gallery::Card;
use super::inquiry::Reply;
use crate::geometry::Point;
use crate::geometry::Size;
use crate::library::{Catalogue, Collection, FileDeps, Library, Loaded, Request};
use crate::puzzle::Puzzle;
use crate::script::Diagnostics;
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
    RightClick,
    /// Downwards, in lines.
    Scroll(f32),
    Dropped(PathBuf),
    FocusLost,
    FocusGained,
    /// Whether the desktop is dark.
    SystemTheme(bool),
    Pasted(String),
    /// With the window's size in points, if the player has changed it.
    Closing(Option<(u32, u32)>),
    Reloaded(Request, Box<Loaded>),
    Relisted(Collection, Result<Catalogue, Diagnostics>),
    Cards(Vec<Card>),
    /// An errand's number and its report, on the way to the app.
    Finished(u64, Box<Report>),
    /// The same on its way to a screen.
    Returned(Box<Report>),
    Replied(Reply),
    /// The time that the app asked to be woken at has come.
    Tick,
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
    Backspace,
    PageUp,
    PageDown,
    Home,
    End,
    F2,
    F5,
    F11,
    F12,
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

pub type Job = Box<dyn FnOnce() -> Event + Send>;

pub enum Effect {
    Window(WindowAction),
    /// To be done on another thread, and its result handed back.
    Run(Job),
    /// In place of whatever was watched before for the same subject.
    Watch(Vigil),
    Copy(String),
    /// The clipboard's text is wanted.
    Paste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Puzzle,
    Gallery,
}

/// Files to watch, and what to do, off the window's thread, when they change.
pub struct Vigil {
    pub subject: Subject,
    pub deps: FileDeps,
    pub renew: Box<dyn Fn() -> (FileDeps, Event) + Send>,
}

impl Vigil {
    pub fn over_puzzle(library: Library, request: Request, deps: FileDeps) -> Self {
        let renew = move || {
            let Loaded { puzzle, deps } = library.load(&request);
            // A shuffle that fails is a broken save, even if no deal is due.
            let puzzle = puzzle.and_then(|puzzle: Puzzle| {
                Ok(puzzle.deal(puzzle.seed(None, 0)).map(|_| puzzle)?)
            });
            (
                deps.clone(),
                Event::Reloaded(request.clone(), Loaded { puzzle, deps }.into()),
            )
        };
        Self {
            subject: Subject::Puzzle,
            deps,
            renew: Box::new(renew),
        }
    }

    pub fn over_gallery(library: Library, collection: Collection, deps: FileDeps) -> Self {
        let renew = move || {
            let deps = FileDeps::default();
            let catalogue = library.catalogue(collection.clone(), &deps);
            (deps, Event::Relisted(collection.clone(), catalogue))
        };
        Self {
            subject: Subject::Gallery,
            deps,
            renew: Box::new(renew),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowAction {
    ToggleFullScreen,
    LeaveFullScreen,
    /// In points.
    Resize(u32, u32),
    Quit,
}

/// The sooner is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
