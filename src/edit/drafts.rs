//! Stores a document's unsaved edits as a draft, so that they survive quitting.

use std::sync::Arc;

use super::document::Document;
use super::grid_drafts::{self, DIGEST_LENGTH};
use super::layout::Layout;
use super::text::PuzzleText;
use crate::store::{Draft, GridDraft, Store, TextDraft, files};

/// Saves and recovers the draft of one document.
pub struct DraftStore {
    /// Where the draft is saved, or `None` if nothing is.
    store: Option<Store>,
    /// The name under which the draft is saved.
    name: String,
    /// The names of the stored drafts whose edits the editor has. Besides `name`, these may be
    /// drafts of version 1. No other draft is ever deleted.
    taken_over: Vec<String>,
    /// The text that a new puzzle's draft of version 1 was recovered as. Such a draft names no
    /// rules, so it is left as it is until that text is changed, in case it is opened with the
    /// right ones.
    unconverted_text: Option<String>,
}

/// Edits that were left unsaved.
pub struct Recovered {
    /// The file's text with the edits.
    pub text: PuzzleText,
    /// The text that the edits were made to. If the file no longer has it, saving must merge them.
    pub base: Arc<str>,
    /// The index of the level that was being edited.
    pub level: usize,
}

/// Returns whether a draft's name is that of a puzzle with no file. Such a name ends in a digest.
pub fn is_of_new_puzzle(name: &str) -> bool {
    name.rsplit_once(' ').is_some_and(|(_, last_word)| {
        last_word.len() == DIGEST_LENGTH && last_word.chars().all(|digit| digit.is_ascii_hexdigit())
    })
}

impl DraftStore {
    /// Returns the store of the draft with this name. Without a `store`, it does nothing.
    pub fn named(store: Option<Store>, name: String) -> Self {
        Self {
            store,
            name,
            taken_over: Vec::new(),
            unconverted_text: None,
        }
    }

    /// Returns the store of the draft of a document that has a file, or will have that very file.
    pub fn of_file(store: Option<Store>, document: &Document) -> Self {
        let path = std::path::absolute(&document.path).unwrap_or_else(|_| document.path.clone());
        Self::named(store, path.display().to_string())
    }

    /// Returns the store of the draft of a new puzzle, which is named by the text that it begins
    /// as.
    pub fn of_new_puzzle(store: Option<Store>, document: &Document) -> Self {
        Self::named(
            store,
            format!("new {}", files::digest(document.saved.as_str())),
        )
    }

    /// Returns the edits that were left unsaved, or `None` if there are none. `layout` is that of
    /// `level` as it was saved.
    pub fn recover(
        &mut self,
        document: &Document,
        level: usize,
        layout: &Layout,
    ) -> Option<Recovered> {
        let drafts = self.store.as_ref()?.drafts();
        let mut recovered = None;
        for named in drafts {
            let next = match &named.draft {
                Draft::Text(draft) if named.name == self.name => recover_text(document, draft),
                Draft::Text(_) => None,
                Draft::Grids(draft) => self
                    .level_of(&named.name, level, layout)
                    .and_then(|level| recover_grids(document, recovered.as_ref(), level, draft)),
            };
            let Some(next) = next else {
                continue;
            };
            if document.is_new() && matches!(named.draft, Draft::Grids(_)) {
                self.unconverted_text = Some(next.text.as_str().to_owned());
            }
            recovered = Some(next);
            self.taken_over.push(named.name);
        }
        recovered
    }

    /// Saves the document's draft, in the background. `None` deletes it.
    pub fn save(&mut self, draft: Option<TextDraft>) {
        let Some(store) = &self.store else {
            return;
        };
        if let Some(draft) = &draft
            && self.unconverted_text.as_ref() == Some(&draft.text)
        {
            return;
        }
        self.unconverted_text = None;
        let mut outdated = std::mem::take(&mut self.taken_over);
        if draft.is_some() {
            store.save_draft(&self.name, draft);
            outdated.retain(|name| *name != self.name);
            self.taken_over.push(self.name.clone());
        }
        for name in outdated {
            store.save_draft(&name, None);
        }
    }

    /// Deletes the draft once its edits are in `saved`, and stores drafts of that from now on.
    pub fn switch_to(&mut self, saved: &Document) {
        self.save(None);
        *self = Self::of_file(self.store.take(), saved);
    }

    /// Returns the level of this document that a draft of version 1 is about, or `None` if it is
    /// about another. Its name is the file's with any `#number`, or else ends in its layout's
    /// digest.
    fn level_of(&self, name: &str, open_level: usize, open_layout: &Layout) -> Option<usize> {
        match name.strip_prefix(&self.name) {
            Some("") => Some(0),
            Some(suffix) if !is_of_new_puzzle(name) => suffix
                .strip_prefix('#')?
                .parse::<usize>()
                .ok()?
                .checked_sub(1),
            _ => name
                .ends_with(&grid_drafts::digest(open_layout)?)
                .then_some(open_level),
        }
    }
}

/// Merges a draft's edits into the file's present text. If they conflict, it returns the draft's
/// text with its old base, so that saving finds the conflict.
fn recover_text(document: &Document, draft: &TextDraft) -> Option<Recovered> {
    let mut text = document.index(draft.text.clone()).ok()?;
    let mut base = draft.base.as_str();
    if base != document.saved.as_str()
        && let Some(merged) = document.merge(base, &text, &document.saved)
    {
        text = merged;
        base = document.saved.as_str();
    }
    Some(Recovered {
        level: draft.level.min(text.level_count() - 1),
        base: base.into(),
        text,
    })
}

/// Writes a draft of version 1 into one level of the text, on top of any `earlier` edits.
fn recover_grids(
    document: &Document,
    earlier: Option<&Recovered>,
    level: usize,
    draft: &GridDraft,
) -> Option<Recovered> {
    let text = earlier.map_or(&document.saved, |earlier| &earlier.text);
    let layout = document.preview(text, level).ok()?.layout;
    let has_same_base = grid_drafts::digest(&layout).is_some_and(|digest| digest == draft.base);
    let has_diverged = !document.is_new() && !has_same_base;
    let base = match earlier {
        // The text that the draft was made to is not known, and nothing merges with an empty one.
        _ if has_diverged => "".into(),
        Some(earlier) => earlier.base.clone(),
        None => document.saved.as_str().into(),
    };
    let text = match grid_drafts::apply(draft, &layout) {
        Some(changed) => changed.write(&layout, text, level).ok()?,
        None => grid_drafts::write_without_layers(draft, text, level)?,
    };
    Some(Recovered { text, base, level })
}
