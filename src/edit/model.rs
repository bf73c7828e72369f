//! Everything that the editor knows about the layout that is being edited.

use super::history::SketchHistory;
use super::{Document, DraftStore, EditDrag, LONGEST_SIDE, Layer, OpenDocument, Sketch, Tool};

/// A document with its unsaved edits, and the layer and tool that the player has chosen.
pub struct EditorModel {
    /// The file that the layout comes from and is saved to.
    pub document: Document,
    /// The layout's versions.
    pub history: SketchHistory,
    /// The layer that is being edited.
    pub layer: Layer,
    /// The tool that a drag uses.
    pub tool: Tool,
    /// The drag that is under way. It becomes a version when it ends.
    pub drag: Option<EditDrag>,
    /// The position that the player had reached on coming from a game, as a start grid.
    pub played_start: Option<Vec<char>>,
    drafts: DraftStore,
}

/// A board's size, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    /// The number of columns.
    pub columns: usize,
    /// The number of rows.
    pub rows: usize,
}

impl EditorModel {
    /// Starts editing a document. Edits that were left unsaved come back as one step to undo.
    pub fn new(opened: OpenDocument) -> Self {
        let mut history = SketchHistory::new(opened.document.as_saved().clone());
        if let Some(recovered) = opened.recovered {
            history.push(recovered);
        }
        Self {
            document: opened.document,
            history,
            layer: Layer::Start,
            tool: Tool::Piece,
            drag: None,
            played_start: None,
            drafts: opened.drafts,
        }
    }

    /// The layout, with the changes of a drag that is under way.
    pub fn sketch(&self) -> &Sketch {
        match &self.drag {
            Some(drag) => &drag.sketch,
            None => self.history.current(),
        }
    }

    /// Whether the layout differs from the one in the file.
    pub fn is_unsaved(&self) -> bool {
        self.sketch() != self.document.as_saved()
    }

    /// Stores the unsaved edits so that they survive quitting, or forgets them if there are none.
    pub fn save_draft(&self) {
        let unsaved = self.is_unsaved().then(|| self.sketch());
        self.drafts.save(unsaved);
    }

    /// Takes the document as it is after a save.
    pub fn mark_saved(&mut self, document: Document) {
        self.drafts.switch_to(&document);
        self.document = document;
    }

    /// The layer that follows the present one, going round. Slots that a script computes are
    /// skipped.
    pub fn next_layer(&self) -> Layer {
        match self.layer {
            Layer::Start => Layer::Finish,
            Layer::Finish if !self.document.has_fixed_slots() => Layer::Slots,
            Layer::Finish | Layer::Slots => Layer::Start,
        }
    }

    /// The board's size with columns and rows added or, if negative, removed. `None` if the board
    /// would be empty, or would grow past the editor's limit.
    pub fn size_changed_by(&self, columns: isize, rows: isize) -> Option<BoardSize> {
        let changed = |side: usize, by: isize| {
            let allowed = 1..=LONGEST_SIDE.max(side);
            side.checked_add_signed(by)
                .filter(|side| allowed.contains(side))
        };
        Some(BoardSize {
            columns: changed(self.sketch().columns, columns)?,
            rows: changed(self.sketch().rows(), rows)?,
        })
    }

    /// `played_start`, if it is another arrangement of the pieces that the start has now.
    pub fn usable_played_start(&self) -> Option<&[char]> {
        let played_start = self.played_start.as_ref()?;
        let start = &self.sketch().start;
        (played_start != start && sorted(played_start) == sorted(start)).then_some(played_start)
    }
}

fn sorted(marks: &[char]) -> Vec<char> {
    let mut marks = marks.to_vec();
    marks.sort_unstable();
    marks
}
