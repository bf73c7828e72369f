//! Everything that the editor knows about the file that is being edited.

use std::sync::Arc;

use super::document::{Document, LoadedLevel};
use super::drafts::DraftStore;
use super::history::{History, Version};
use super::layout::{Grid, Layout};
use super::open::OpenDocument;
use super::par::Pars;
use super::save::Saved;
use super::stroke::Stroke;
use super::text::{PuzzleText, Refusal};
use super::tools::Tools;
use crate::puzzle::Puzzle;
use crate::store::TextDraft;

/// A document with its unsaved edits, and what the designer has chosen to work with.
pub struct EditorModel {
    /// The file that is being edited.
    pub document: Document,
    /// The chosen tab, tool and mark.
    pub tools: Tools,
    /// The stroke that is under way. It becomes a version when it ends.
    pub stroke: Option<Stroke>,
    /// The open level as it was last loaded for drawing.
    pub shown: Arc<Puzzle>,
    /// The name of each field that `shown` has, whether that is written out or computed.
    pub field_names: Vec<String>,
    /// The par that a search has found for each level so far, by its `rules_hash`.
    pub pars: Pars,
    history: History,
    /// Whether the latest change was to the layout, and has not been loaded yet.
    is_change_unconfirmed: bool,
    drafts: DraftStore,
}

impl EditorModel {
    /// Starts editing a document. Edits that were left unsaved come back as one step to undo.
    pub fn new(opened: OpenDocument) -> Self {
        let first = Version {
            text: opened.document.saved.clone(),
            base: opened.document.saved.as_str().into(),
            level: opened.level,
            layout: opened.loaded.layout,
            is_layout_known: true,
        };
        let mut history = History::new(first.clone());
        if let Some(recovered) = opened.recovered {
            // A draft's levels may have other numbers than those of the file.
            let has_same_levels = recovered.text.level_count() == first.text.level_count();
            let level = if has_same_levels && !opened.document.is_new() {
                first.level
            } else {
                recovered.level
            };
            history.push(Version {
                base: recovered.base,
                ..first.with_text(recovered.text, level)
            });
        }
        Self {
            document: opened.document,
            tools: Tools::new(&first.layout),
            stroke: None,
            shown: opened.loaded.puzzle,
            field_names: opened.loaded.field_names,
            pars: Pars::new(),
            history,
            is_change_unconfirmed: false,
            drafts: opened.drafts,
        }
    }

    /// The present version, without the stroke that is under way.
    pub fn version(&self) -> &Version {
        &self.history.current
    }

    /// The open level's layout, with the changes of the stroke that is under way.
    pub fn layout(&self) -> &Layout {
        match &self.stroke {
            Some(stroke) => &stroke.layout,
            None => &self.version().layout,
        }
    }

    /// Whether the text differs from the one in the file.
    pub fn is_unsaved(&self) -> bool {
        self.version().text.as_str() != self.document.saved.as_str()
    }

    /// Whether saving would change the file, if only by bringing the open level's par up to date.
    pub fn has_something_to_save(&self) -> bool {
        let version = self.version();
        let par = self
            .pars
            .get(&version.text.rules_hash(version.level))
            .copied()
            .flatten();
        let has_better_par = par.is_some_and(|par| par.improves_on(&self.shown.metadata));
        self.is_unsaved()
            || self.document.is_new()
            || (has_better_par && version.text.script().is_ok())
    }

    /// Whether there is an earlier version.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a version that has been undone.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Gives the open level another layout, as a change that can be undone. Returns whether that
    /// has changed the text.
    pub fn change_layout(&mut self, layout: Layout) -> Result<bool, Refusal> {
        let version = self.version();
        let text = layout.write(&version.layout, &version.text, version.level)?;
        let has_changed = self.change(Version {
            text,
            layout,
            ..version.clone()
        });
        self.is_change_unconfirmed |= has_changed;
        Ok(has_changed)
    }

    /// Gives the file another text, as a change that can be undone. Returns whether it differs.
    pub fn change_text(&mut self, text: PuzzleText) -> bool {
        let level = self.version().level.min(text.level_count() - 1);
        self.change(self.version().with_text(text, level))
    }

    /// Makes `version` the present one, as a change that can be undone. Returns false, and changes
    /// nothing, if it has the same text and level.
    pub fn change(&mut self, version: Version) -> bool {
        let present = self.version();
        if version.text.as_str() == present.text.as_str() && version.level == present.level {
            return false;
        }
        self.navigate(|history| history.push(version));
        true
    }

    /// Goes back to the earlier version, if there is one.
    pub fn undo(&mut self) {
        self.navigate(History::undo);
    }

    /// Goes on to the version that was last undone, if there is one.
    pub fn redo(&mut self) {
        self.navigate(History::redo);
    }

    /// Opens the level that has this index.
    pub fn open_level(&mut self, level: usize) {
        self.navigate(|history| history.current = history.current.clone().at_level(level));
    }

    /// Takes the open level as it has been loaded, with any stroke that is under way.
    ///
    /// It is an error if the script has made something else of the latest change, which is undone.
    pub fn take_loaded(&mut self, loaded: LoadedLevel) -> Result<(), Refusal> {
        if self.stroke.is_none() {
            if self.is_change_unconfirmed && !loaded.layout.has_grids_of(self.layout()) {
                self.navigate(History::discard_current);
                return Err(Refusal::Overruled);
            }
            self.set_layout(loaded.layout);
        }
        self.shown = loaded.puzzle;
        self.field_names = loaded.field_names;
        Ok(())
    }

    /// Notes that the script fails on the open level. Its grids can still be edited as written.
    pub fn take_failure(&mut self) {
        let version = self.version();
        if !version.is_layout_known {
            self.set_layout(version.layout.as_written_in(&version.text, version.level));
        }
    }

    /// Takes the document as it is after a save, which may have changed the text a little.
    pub fn take_saved(&mut self, saved: Saved) {
        let base: Arc<str> = saved.document.saved.as_str().into();
        let old_base = self.version().base.clone();
        if saved.is_merged {
            self.pars.clear();
            // The other versions lack the change from disk, so saving one must merge again.
            let unmerged = self.version().text.as_str().into();
            self.history.rebase(&old_base, &unmerged);
        } else {
            self.history.rebase(&old_base, &base);
        }
        self.drafts.switch_to(&saved.document);
        self.document = saved.document;

        let text = self.document.saved.clone();
        let level = self.version().level.min(text.level_count() - 1);
        let version = Version {
            base,
            is_layout_known: !saved.is_merged,
            ..self.version().with_text(text, level)
        };
        self.navigate(|history| history.current = version);
    }

    /// Stores the unsaved edits so that they survive quitting, or forgets them if there are none.
    pub fn save_draft(&mut self) {
        let version = self.version();
        let draft = self.is_unsaved().then(|| TextDraft {
            path: self.document.path.clone(),
            base: version.base.to_string(),
            text: version.text.as_str().to_owned(),
            level: version.level,
        });
        self.drafts.save(draft);
    }

    fn set_layout(&mut self, layout: Layout) {
        if !self.version().is_layout_known {
            self.tools.earlier_marks = layout.start().map(Grid::marks_in_use).unwrap_or_default();
        }
        self.navigate(|history| {
            history.current.layout = layout;
            history.current.is_layout_known = true;
        });
    }

    /// Changes which version is the present one, and keeps the tools on the same layer.
    fn navigate(&mut self, change: impl FnOnce(&mut History)) {
        let old_layout = self.version().layout.clone();
        change(&mut self.history);
        self.tools.follow(&old_layout, &self.history.current.layout);
        self.is_change_unconfirmed = false;
    }
}
