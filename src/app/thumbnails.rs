//! Small pictures of puzzles, which are loaded and drawn in the background, one at a time.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use super::screen::Context;
use super::task::Task;
use crate::geometry::Rect;
use crate::puzzle::Puzzle;
use crate::render::{BoardFrame, BoardView, Drawing, DrawingRef};

/// What a screen wants a thumbnail of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ThumbnailKey {
    /// A hash of what the thumbnail stands for, such as the third level.
    subject: u64,
    /// A hash of everything else that its pixels depend on.
    version: u64,
}

impl ThumbnailKey {
    /// Returns the key of one version of a subject, drawn in `area`.
    pub fn new(subject: impl Hash, version: impl Hash, area: Rect) -> Self {
        let size = [area.width.to_bits(), area.height.to_bits()];
        Self {
            subject: hash_of(subject),
            version: hash_of((version, size)),
        }
    }
}

struct Thumbnail {
    version: u64,
    /// `None` if the puzzle could not be drawn.
    picture: Option<DrawingRef>,
}

struct Pending {
    key: ThumbnailKey,
    task: Task<Option<DrawingRef>>,
}

/// The thumbnails of one part of a screen.
#[derive(Default)]
pub struct Thumbnails {
    by_subject: HashMap<u64, Thumbnail>,
    pending: Option<Pending>,
}

impl Thumbnails {
    /// Returns the picture of a subject. An earlier version stands in until the present one is
    /// drawn.
    pub fn picture_of(&self, subject: impl Hash) -> Option<DrawingRef> {
        self.by_subject.get(&hash_of(subject))?.picture.clone()
    }

    /// Takes a finished thumbnail, forgets those that are not `wanted`, and starts on the first
    /// that is missing. `loader` is given its position in `wanted`, and returns the work that loads
    /// it.
    pub fn update<Load>(
        &mut self,
        wanted: &[ThumbnailKey],
        area: Rect,
        context: &mut Context,
        loader: impl FnOnce(usize) -> Load,
    ) where
        Load: FnOnce() -> Option<Arc<Puzzle>> + Send + 'static,
    {
        if let Some(pending) = self
            .pending
            .take()
            .filter(|pending| wanted.contains(&pending.key))
        {
            let Some(result) = pending.task.poll() else {
                self.pending = Some(pending);
                return;
            };
            let thumbnail = Thumbnail {
                version: pending.key.version,
                picture: result.ok().flatten(),
            };
            self.by_subject.insert(pending.key.subject, thumbnail);
        }
        self.by_subject
            .retain(|subject, _| wanted.iter().any(|key| key.subject == *subject));

        if let Some(index) = wanted.iter().position(|key| !self.has(key)) {
            let load = loader(index);
            let task = context.spawn("thumbnail", move || Some(draw(load()?, area)));
            self.pending = Some(Pending {
                key: wanted[index],
                task,
            });
        }
    }

    /// Stops drawing the thumbnail that is under way, if one is.
    pub fn pause(&mut self) {
        self.pending = None;
    }

    fn has(&self, key: &ThumbnailKey) -> bool {
        let thumbnail = self.by_subject.get(&key.subject);
        thumbnail.is_some_and(|thumbnail| thumbnail.version == key.version)
    }
}

fn draw(puzzle: Arc<Puzzle>, area: Rect) -> DrawingRef {
    let frame = BoardFrame::at_rest(&puzzle.board, &puzzle.start, puzzle.start_appearance());
    let mut view = BoardView::new(puzzle, area);
    view.shows_numbers = false;
    DrawingRef::from(Drawing::group(view.draw(&frame))).baked()
}

fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
