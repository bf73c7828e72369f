//! Work that may take a script a whole second, and so is done off the window's thread.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::Event;
use super::editor::Opened;
use super::play::{Seeds, Sitting};
use crate::board::Position;
use crate::library::{Catalogue, Collection, Document, Footprint, Library, Request, Share};
use crate::puzzle::Fault;
use crate::script::Faults;
use crate::store::Store;
use crate::tween::Time;

/// An errand that is over sooner than this is not mentioned.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// What an errand comes back with.
pub enum Report {
    Opened(Request, Footprint, Box<Sitting>, Seeds),
    Listed(Catalogue, Footprint),
    Document(Box<Opened>),
    Saved(Box<Document>, String),
    /// A game on the editor's sketch.
    Trial(Request, Box<Sitting>),
    /// Nothing could be opened.
    Failed(Faults),
    Dealt(Result<Position, Fault>),
    /// The game under a script that has been saved.
    CarriedOver(Result<Box<Sitting>, Fault>),
}

impl Report {
    /// A puzzle is resumed or dealt, and a shared game played. A folder or a pack is listed.
    pub fn open(library: &Library, store: Option<&Store>, request: Request, seeds: Seeds) -> Self {
        // An id comes first, and `./name` is the folder.
        if Path::new(&request.name).is_dir() && library.source(&request.name).is_err() {
            return Self::list(library, Collection::Folder(request.name.into()));
        }
        match Share::parse(&request.name).transpose() {
            Ok(share) => Self::open_with(
                library,
                store,
                share.as_ref().map_or(request, |it| it.request.clone()),
                seeds,
                share,
            ),
            Err(fault) => Self::Failed(fault.into()),
        }
    }

    pub fn open_with(
        library: &Library,
        store: Option<&Store>,
        request: Request,
        seeds: Seeds,
        share: Option<Share>,
    ) -> Self {
        let footprint = Footprint::default();
        let open = || {
            let volume = library.open(&request, &footprint)?;
            if volume.is_pack() {
                return Ok(Self::list(library, Collection::Pack(volume.name)));
            }
            let sitting =
                Sitting::begin(volume.only_puzzle()?.into(), store, &seeds, share.as_ref())?;
            Ok(Self::Opened(request, footprint, sitting.into(), seeds))
        };
        open().unwrap_or_else(Self::Failed)
    }

    pub fn list(library: &Library, collection: Collection) -> Self {
        let footprint = Footprint::default();
        library
            .catalogue(collection, &footprint)
            .map_or_else(Self::Failed, |it| Self::Listed(it, footprint))
    }

    pub fn is_failure(&self) -> bool {
        matches!(
            self,
            Self::Failed(_) | Self::Dealt(Err(_)) | Self::CarriedOver(Err(_))
        )
    }
}

pub struct Errand {
    /// What to tell the player if it takes a while.
    pub doing: &'static str,
    pub work: Box<dyn FnOnce() -> Report + Send>,
}

impl Errand {
    pub fn new(doing: &'static str, work: impl FnOnce() -> Report + Send + 'static) -> Self {
        Self {
            doing,
            work: Box::new(work),
        }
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
        Self {
            doing,
            noticeable_from: now + NOTICEABLE,
            events: VecDeque::new(),
        }
    }
}
