//! Keeps the edits that have not been saved, so that they survive quitting.

use super::Document;
use super::sketch::Sketch;
use crate::geometry::Rect;
use crate::library::{Library, Request};
use crate::script::Diagnostics;
use crate::store::{Draft, Store, files};

pub struct DraftStore {
    store: Option<Store>,
    name: String,
    /// A digest of the layout that the edits were made to.
    base: String,
}

fn digest(sketch: &Sketch) -> String {
    files::digest(
        &[sketch.lines(&sketch.start), sketch.lines(&sketch.finish)]
            .concat()
            .join("/"),
    )
}

impl DraftStore {
    pub fn new(store: Option<Store>, document: &Document) -> Self {
        let (name, base) = (&document.request.name, digest(document.as_saved()));
        let path =
            std::path::absolute(name).map_or(name.clone(), |path| path.display().to_string());
        // Until it is written, many a layout is headed for the same file.
        Self {
            name: if document.is_written() {
                path
            } else {
                format!("{path} {base}")
            },
            store,
            base,
        }
    }

    /// The edits of an earlier sitting. If the file's layout has changed since, `document` will keep both.
    pub fn recover(&mut self, document: &mut Document) -> Option<Sketch> {
        let Draft {
            base,
            start,
            finish,
            slots,
        } = self.store.as_ref()?.draft(&self.name)?;
        document.has_diverged = base != self.base;
        self.base = base;
        let slots = slots.map(|slots| {
            slots
                .into_iter()
                .map(|[x, y, width, height]| Rect::new(x, y, width, height))
                .collect()
        });
        Some(Sketch {
            columns: start[0].len(),
            start: start.concat().chars().collect(),
            finish: finish.concat().chars().collect(),
            slots,
        })
    }

    /// `None` forgets them.
    pub fn keep(&self, sketch: Option<&Sketch>) {
        let slots = |sketch: &Sketch| {
            sketch.slots.as_ref().map(|slots| {
                slots
                    .iter()
                    .map(|it| [it.x, it.y, it.width, it.height])
                    .collect()
            })
        };
        let draft = sketch.map(|it| Draft {
            base: self.base.clone(),
            start: it.lines(&it.start),
            finish: it.lines(&it.finish),
            slots: slots(it),
        });
        self.store
            .iter()
            .for_each(|store| store.save_draft(&self.name, draft.clone()));
    }

    pub fn move_on_to(&mut self, saved: &Document) {
        self.keep(None);
        *self = Self::new(self.store.take(), saved);
    }
}

/// A document that is ready to be edited.
pub struct OpenDocument {
    pub document: Document,
    pub drafts: DraftStore,
    pub recovered: Option<Sketch>,
    pub note: Option<String>,
}

impl OpenDocument {
    /// With no request, an empty board.
    pub fn read(
        library: &Library,
        store: Option<Store>,
        request: Option<Request>,
    ) -> Result<Self, Diagnostics> {
        let (mut document, note) = request.map_or_else(
            || Ok((Document::blank(library)?, None)),
            |it| Document::open(library, &it),
        )?;
        let mut drafts = DraftStore::new(store, &document);
        Ok(Self {
            recovered: drafts.recover(&mut document),
            document,
            drafts,
            note,
        })
    }
}
