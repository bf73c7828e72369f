//! Work that may take a script a whole second, and so is done off the window's thread.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::Event;
use crate::board::Position;
use crate::edit::Document;
use crate::edit::OpenDocument;
use crate::library::{Catalogue, Collection, FileDeps, Library, Request};
use crate::puzzle::Diagnostic;
use crate::script::Diagnostics;
use crate::session::Share;
use crate::session::{Seeds, Session};
use crate::store::Store;
use crate::tween::Time;

/// An errand that is over sooner than this is not mentioned.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// What an errand comes back with.
pub enum Report {
    Opened(Request, FileDeps, Box<Session>, Seeds),
    Listed(Catalogue, FileDeps),
    Document(Box<OpenDocument>),
    Saved(Box<Document>, String),
    /// A game on the editor's sketch.
    Trial(Request, Box<Session>),
    /// Nothing could be opened.
    Failed(Diagnostics),
    Dealt(Result<Position, Diagnostic>),
    /// The game under a script that has been saved.
    CarriedOver(Result<Box<Session>, Diagnostic>),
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
            Err(diagnostic) => Self::Failed(diagnostic.into()),
        }
    }

    pub fn open_with(
        library: &Library,
        store: Option<&Store>,
        request: Request,
        seeds: Seeds,
        share: Option<Share>,
    ) -> Self {
        let deps = FileDeps::default();
        let open = || {
            let volume = library.open(&request, &deps)?;
            if volume.is_pack() {
                return Ok(Self::list(library, Collection::Pack(volume.name)));
            }
            let sitting =
                Session::begin(volume.only_puzzle()?.into(), store, &seeds, share.as_ref())?;
            Ok(Self::Opened(request, deps, sitting.into(), seeds))
        };
        open().unwrap_or_else(Self::Failed)
    }

    pub fn list(library: &Library, collection: Collection) -> Self {
        let deps = FileDeps::default();
        library
            .catalogue(collection, &deps)
            .map_or_else(Self::Failed, |it| Self::Listed(it, deps))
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
