//! What the editor's keys and buttons mean, and when each can be used.

use super::{Editor, panel};
use crate::app::{Key, Modifiers};
use crate::edit::{LONGEST_SIDE, Layer, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Layer(Layer),
    Tool(Tool),
    /// By columns and rows.
    Grow(isize, isize),
    Undo,
    Redo,
    UsePlayed,
    Harder,
    Try,
    Save,
    Leave,
}

impl Editor {
    pub(super) fn edit_for(
        &self,
        key: Key,
        Modifiers {
            control,
            shift,
            repeat,
        }: Modifiers,
    ) -> Option<Edit> {
        Some(match (key, control) {
            (Key::Character('z'), true) if !shift => Edit::Undo,
            (Key::Character('z' | 'y'), true) => Edit::Redo,
            _ if repeat => return None,
            (Key::Character('s'), true) => Edit::Save,
            (Key::Character(digit @ '1'..='4'), false) => {
                Edit::Tool(panel::TOOLS[digit as usize - '1' as usize])
            }
            (Key::Tab, _) if self.layer == Layer::Start => Edit::Layer(Layer::Finish),
            (Key::Tab, _) if self.layer == Layer::Finish && self.can(Edit::Layer(Layer::Slots)) => {
                Edit::Layer(Layer::Slots)
            }
            (Key::Tab, _) => Edit::Layer(Layer::Start),
            (Key::Left, _) => Edit::Grow(-1, 0),
            (Key::Right, _) => Edit::Grow(1, 0),
            (Key::Up, _) => Edit::Grow(0, -1),
            (Key::Down, _) => Edit::Grow(0, 1),
            (Key::Character('u'), false) => Edit::UsePlayed,
            (Key::Character('h'), false) => Edit::Harder,
            (Key::Character('e') | Key::Enter, false) => Edit::Try,
            (Key::Escape, _) => Edit::Leave,
            _ => return None,
        })
    }

    pub(super) fn grown(&self, columns: isize, rows: isize) -> Option<(usize, usize)> {
        let side = |side: usize, by| {
            side.checked_add_signed(by)
                .filter(|&new| new > 0 && new <= LONGEST_SIDE.max(side))
        };
        side(self.sketch().columns, columns).zip(side(self.sketch().rows(), rows))
    }

    pub(super) fn can(&self, edit: Edit) -> bool {
        let sorted = |marks: &[char]| {
            let mut marks = marks.to_vec();
            marks.sort_unstable();
            marks
        };
        let start = &self.sketch().start;
        match edit {
            Edit::Layer(Layer::Slots) => !self.document.has_fixed_slots(),
            Edit::Tool(_) => self.layer != Layer::Slots,
            Edit::Grow(columns, rows) => self.grown(columns, rows).is_some(),
            Edit::Undo => self.current > 0,
            Edit::Redo => self.current + 1 < self.history.len(),
            Edit::UsePlayed => self
                .played
                .as_ref()
                .is_some_and(|played| played != start && sorted(played) == sorted(start)),
            Edit::Save => self.is_unsaved() || !self.document.is_written(),
            _ => true,
        }
    }
}
