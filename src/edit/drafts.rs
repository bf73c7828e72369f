//! Stores a document's unsaved edits as a draft, so that they survive quitting.

use super::document::{Document, EditTarget};
use super::sketch::Sketch;
use crate::geometry::Rect;
use crate::library::{Library, Request};
use crate::script::Diagnostics;
use crate::store::{Draft, Store, files};

/// Saves and recovers the draft of one document.
pub struct DraftStore {
    /// Where the draft is saved, or `None` if nothing is.
    store: Option<Store>,
    /// The name under which the draft is saved.
    name: String,
    /// A digest of the layout that the edits were made to.
    base_digest: String,
}

impl DraftStore {
    /// Returns the draft store for `document`. Without a `store`, it saves and recovers nothing.
    pub fn new(store: Option<Store>, document: &Document) -> Self {
        let base_digest = digest(document.as_saved());
        let mut name = match std::path::absolute(&document.request.name) {
            Ok(path) => path.display().to_string(),
            Err(_) => document.request.name.clone(),
        };
        // Many such documents may have the same path, so their layouts name them.
        if document.has_provisional_path() {
            name = format!("{name} {base_digest}");
        }
        Self {
            store,
            name,
            base_digest,
        }
    }

    /// Returns the layout that was left unsaved earlier, or `None` if there is no draft.
    ///
    /// If the file's layout has changed since then, `document` is marked as having diverged, so
    /// that saving it loses neither layout.
    pub fn recover(&mut self, document: &mut Document) -> Option<Sketch> {
        let draft = self.store.as_ref()?.draft(&self.name)?;
        let sketch = sketch_from_draft(&draft)?;
        document.has_diverged = draft.base != self.base_digest;
        self.base_digest = draft.base;
        Some(sketch)
    }

    /// Saves `sketch` as the document's draft, in the background. `None` deletes the draft.
    pub fn save(&self, sketch: Option<&Sketch>) {
        if let Some(store) = &self.store {
            let draft = sketch.map(|sketch| draft_from_sketch(sketch, &self.base_digest));
            store.save_draft(&self.name, draft);
        }
    }

    /// Deletes the draft once its edits are in `saved`, and stores drafts of that from now on.
    pub fn switch_to(&mut self, saved: &Document) {
        self.save(None);
        *self = Self::new(self.store.take(), saved);
    }
}

/// Returns the digest of a sketch's two grids. It is part of the stored format.
fn digest(sketch: &Sketch) -> String {
    let mut rows = sketch.lines(&sketch.start);
    rows.extend(sketch.lines(&sketch.finish));
    files::digest(&rows.join("/"))
}

fn sketch_from_draft(draft: &Draft) -> Option<Sketch> {
    let to_rect = |&[x, y, width, height]: &[f32; 4]| Rect::new(x, y, width, height);
    let slots = draft.slots.as_ref();
    Some(Sketch {
        columns: draft.start.first()?.len(),
        start: draft.start.concat().chars().collect(),
        finish: draft.finish.concat().chars().collect(),
        slots: slots.map(|slots| slots.iter().map(to_rect).collect()),
    })
}

fn draft_from_sketch(sketch: &Sketch, base_digest: &str) -> Draft {
    let to_array = |slot: &Rect| [slot.x, slot.y, slot.width, slot.height];
    let slots = sketch.slots.as_ref();
    Draft {
        base: base_digest.to_owned(),
        start: sketch.lines(&sketch.start),
        finish: sketch.lines(&sketch.finish),
        slots: slots.map(|slots| slots.iter().map(to_array).collect()),
    }
}

/// A document that is ready to be edited, with its draft.
pub struct OpenDocument {
    /// The puzzle's file.
    pub document: Document,
    /// Where the document's unsaved edits are stored.
    pub drafts: DraftStore,
    /// The layout that was left unsaved earlier, or `None` if there was no draft.
    pub recovered: Option<Sketch>,
    /// A message that tells the player where saves will go, or `None` if to the puzzle's own file.
    pub message: Option<String>,
}

impl OpenDocument {
    /// Opens the puzzle that `request` names, or an empty board if that is `None`. This reads
    /// files and waits for the store, so it must not run on the window's thread.
    pub fn read(
        library: &Library,
        store: Option<Store>,
        request: Option<Request>,
    ) -> Result<Self, Diagnostics> {
        let EditTarget {
            mut document,
            message,
        } = match request {
            Some(request) => Document::open(library, &request)?,
            None => EditTarget {
                document: Document::blank(library)?,
                message: None,
            },
        };
        let mut drafts = DraftStore::new(store, &document);
        let recovered = drafts.recover(&mut document);
        Ok(Self {
            document,
            drafts,
            recovered,
            message,
        })
    }
}
