//! Work that may take a script a whole second, and so is done off the window's thread.

use std::collections::VecDeque;
use std::time::Duration;

use super::Event;
use crate::board::Position;
use crate::game::{Cut, Game};
use crate::library::{Footprint, Request};
use crate::puzzle::Fault;
use crate::script::Faults;
use crate::tween::Time;

/// An errand that is over sooner than this is not mentioned.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// What an errand comes back with.
pub enum Report {
    Opened(Request, Footprint, Result<Game, Faults>),
    Dealt(Result<Position, Fault>),
    /// The game under a script that has been saved.
    CarriedOver(Result<(Game, Option<Cut>), Fault>),
}

impl Report {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Opened(.., Err(_)) | Self::Dealt(Err(_)) | Self::CarriedOver(Err(_)))
    }
}

pub struct Errand {
    /// What to tell the player if it takes a while.
    pub doing: &'static str,
    pub work: Box<dyn FnOnce() -> Report + Send>,
}

impl Errand {
    pub fn new(doing: &'static str, work: impl FnOnce() -> Report + Send + 'static) -> Self {
        Self { doing, work: Box::new(work) }
    }
}

/// While an errand is out, the window goes on drawing. Input waits, so that it meets the board it was meant
/// for, and so that two threads never share a script.
pub struct Wait {
    pub doing: &'static str,
    pub noticeable_from: Time,
    pub events: VecDeque<Event>,
}

impl Wait {
    pub fn new(doing: &'static str, now: Time) -> Self {
        Self { doing, noticeable_from: now + NOTICEABLE, events: VecDeque::new() }
    }
}
