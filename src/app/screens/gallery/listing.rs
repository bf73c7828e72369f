//! Lists the puzzles of a collection, and lists them again whenever its files change.

use crate::app::screen::Context;
use crate::app::task::{Task, flatten};
use crate::library::{Catalogue, Collection, FileDeps, Library};
use crate::script::Diagnostics;

/// The names of the puzzles in a collection.
pub struct Listing {
    /// The names, by section.
    pub catalogue: Catalogue,
    /// The files and folders that the names were read from.
    pub files: FileDeps,
}

impl Listing {
    /// Lists a collection. This reads the disk, so it is not for the window's thread.
    pub fn read(library: &Library, collection: Collection) -> Result<Self, Diagnostics> {
        let files = FileDeps::default();
        let catalogue = library.catalogue(collection, &files)?;
        Ok(Self { catalogue, files })
    }
}

/// Waits for a collection's files to change, and then lists it again.
pub enum Relister {
    /// Waiting for a change.
    Watching(Task<()>),
    /// Listing the collection again.
    Listing {
        /// The task that lists it.
        task: Task<Result<Catalogue, Diagnostics>>,
        /// The files that the task has read, whether or not it succeeds.
        files: FileDeps,
    },
}

impl Relister {
    /// Starts watching the files that a listing was read from.
    pub fn new(files: FileDeps, context: &mut Context) -> Self {
        Self::Watching(context.watch(files))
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
                *self = Self::new(files.clone(), context);
                Some(flatten(result, "the list of puzzles"))
            }
        }
    }

    fn start_listing(collection: Collection, context: &mut Context) -> Self {
        let library = context.env.library.clone();
        let files = FileDeps::default();
        let shared_files = files.clone();
        let task = context.spawn("relist", move || {
            library.catalogue(collection, &shared_files)
        });
        Self::Listing { task, files }
    }
}
