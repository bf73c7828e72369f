//! Lists the puzzles of a collection, and lists them again whenever its files change.

use std::path::PathBuf;

use crate::app::screen::Context;
use crate::app::task::{Task, flatten};
use crate::library::{Catalogue, Collection, FileDeps, Library, Section};
use crate::script::Diagnostics;

/// Stands in the library's catalogue for the card that asks for a picture. No listed file has this
/// name, because one that begins with `#` is hidden.
pub const OWN_PICTURE: &str = "#own-picture";

/// The names of the puzzles in a collection.
pub struct Listing {
    /// The names, by section.
    pub catalogue: Catalogue,
    /// The files and folders that the names were read from, or `None` if they have yet to be read.
    pub files: Option<FileDeps>,
}

impl Listing {
    /// Lists a collection. This reads the disk, so it is not for the window's thread.
    pub fn read(library: &Library, collection: Collection) -> Result<Self, Diagnostics> {
        let files = FileDeps::default();
        let catalogue = list_cards(library, collection, &files)?;
        Ok(Self {
            catalogue,
            files: Some(files),
        })
    }

    /// A folder that its gallery will list in the background, since it may have very many files.
    pub fn unread_folder(top: PathBuf) -> Self {
        Self {
            catalogue: Catalogue::of_unread_folder(top),
            files: None,
        }
    }
}

/// The catalogue of a collection. In the library's, the card for the player's own picture ends the
/// family of the puzzle that opens first.
fn list_cards(
    library: &Library,
    collection: Collection,
    files: &FileDeps,
) -> Result<Catalogue, Diagnostics> {
    let mut catalogue = library.catalogue(collection, files)?;
    if catalogue.collection == Collection::Library {
        let first_puzzle = library.first_puzzle().unwrap_or_default();
        let index = catalogue
            .place_of(&first_puzzle)
            .map_or(0, |place| place.section);
        if let Some(section) = catalogue.sections.get_mut(index) {
            let names = section.names().chain([OWN_PICTURE.to_owned()]).collect();
            *section = Section::listing(section.title.clone(), names);
        }
    }
    Ok(catalogue)
}

/// Waits for a collection's files to change, and then lists it again.
pub enum Relister {
    /// Waiting for a change.
    Watching(Task<()>),
    /// Listing the collection.
    Listing {
        /// The task that lists it.
        task: Task<Result<Catalogue, Diagnostics>>,
        /// The files that the task has read, whether or not it succeeds.
        files: FileDeps,
    },
}

impl Relister {
    /// Starts watching the files that `listing` was read from or, if it is unread, reading it.
    pub fn new(listing: &Listing, context: &mut Context) -> Self {
        match &listing.files {
            Some(files) => Self::Watching(context.watch(files.clone())),
            None => Self::start_listing(listing.catalogue.collection.clone(), context),
        }
    }

    /// How many files the listing that is under way has examined, or `None` if none is.
    pub fn examined_files(&self) -> Option<usize> {
        match self {
            Self::Watching(_) => None,
            Self::Listing { files, .. } => Some(files.examined_files()),
        }
    }

    /// Returns the new list of `collection`, or why there is none, if one has just been made.
    pub fn update(
        &mut self,
        collection: &Collection,
        context: &mut Context,
    ) -> Option<Result<Catalogue, Diagnostics>> {
        match self {
            Self::Watching(task) => {
                if task.poll() == Some(Ok(())) {
                    *self = Self::start_listing(collection.clone(), context);
                }
                None
            }
            Self::Listing { task, files } => {
                let result = task.poll()?;
                *self = Self::Watching(context.watch(files.clone()));
                Some(flatten(result, "the list of puzzles"))
            }
        }
    }

    fn start_listing(collection: Collection, context: &mut Context) -> Self {
        let library = context.env.library.clone();
        let files = FileDeps::default();
        let shared_files = files.clone();
        let task = context.spawn("relist", move || {
            list_cards(&library, collection, &shared_files)
        });
        Self::Listing { task, files }
    }
}
