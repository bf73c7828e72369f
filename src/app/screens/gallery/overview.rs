//! What a gallery shows of the player's history besides its cards: the recent puzzles, and the
//! progress through each section. Both are read in the background.

use super::listing::OWN_PICTURE;
use crate::app::screen::Context;
use crate::app::task::Task;
use crate::library::{Catalogue, Collection, FileDeps, Library, Request};
use crate::puzzle::CancelToken;
use crate::session::SolvedCount;
use crate::store::{RecentPuzzle, Store};

/// Counting a section's puzzles means opening each of its files. A section that would take the
/// total past this gets no count.
const MAX_FILES_OPENED: usize = 500;

/// The player's history, as far as it has been read.
#[derive(Default)]
pub struct Overview {
    /// The puzzles that were opened most recently, the latest first.
    pub recent: Vec<RecentPuzzle>,
    /// The progress through each section. It is empty until it has been read.
    pub progress: Vec<Option<SolvedCount>>,
    reading_recent: Option<Task<Vec<RecentPuzzle>>>,
    reading_progress: Option<Task<Vec<Option<SolvedCount>>>>,
}

impl Overview {
    /// Starts reading everything afresh. Without a store there is nothing to read.
    pub fn refresh(&mut self, catalogue: &Catalogue, context: &mut Context) {
        let Some(store) = context.env.store.clone() else {
            return;
        };
        let recent_store = store.clone();
        self.reading_recent = Some(context.spawn("recent", move || recent_store.recent_puzzles()));

        let library = context.env.library.silenced();
        let sections = files_by_section(catalogue);
        let read = move || {
            let progress_through = |names: Vec<String>| progress_through(&names, &library, &store);
            sections
                .into_iter()
                .map(|names| names.map(progress_through))
                .collect()
        };
        self.reading_progress = Some(context.spawn("progress", read));
    }

    /// Takes whatever has been read since the last call.
    pub fn update(&mut self) {
        if let Some(recent) = Task::take_finished(&mut self.reading_recent) {
            self.recent = recent.unwrap_or_default();
        }
        if let Some(progress) = Task::take_finished(&mut self.reading_progress) {
            self.progress = progress.unwrap_or_default();
        }
    }
}

/// The names of the files whose puzzles make up each section, or `None` where there are too many.
fn files_by_section(catalogue: &Catalogue) -> Vec<Option<Vec<String>>> {
    if let Collection::Pack(name) = &catalogue.collection {
        return vec![Some(vec![name.clone()])];
    }
    let mut files_left = MAX_FILES_OPENED;
    let mut sections = Vec::new();
    for section in &catalogue.sections {
        if section.title.is_empty() || section.count > files_left {
            sections.push(None);
            continue;
        }
        files_left -= section.count;
        sections.push(Some(
            section.names().filter(|name| name != OWN_PICTURE).collect(),
        ));
    }
    sections
}

/// The progress through the puzzles of some files. A file that does not open is not counted.
fn progress_through(names: &[String], library: &Library, store: &Store) -> SolvedCount {
    let mut progress = SolvedCount::default();
    for name in names
        .iter()
        .take_while(|_| !CancelToken::is_current_cancelled())
    {
        if let Ok(source) = library.open(&Request::new(name), &FileDeps::default()) {
            progress += SolvedCount::of(&source, Some(store));
        }
    }
    progress
}
