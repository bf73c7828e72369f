//! When each of the editor's commands can be used.

use crate::app::command::Command;
use crate::edit::{BoardSize, EditorModel, Layer};
use crate::ui::Arrow;

/// The size that an arrow key gives the board: right and down add, and left and up remove.
pub fn size_after(arrow: Arrow, model: &EditorModel) -> Option<BoardSize> {
    match arrow {
        Arrow::Left => model.size_changed_by(-1, 0),
        Arrow::Right => model.size_changed_by(1, 0),
        Arrow::Up => model.size_changed_by(0, -1),
        Arrow::Down => model.size_changed_by(0, 1),
    }
}

/// Whether a command would do anything. Its button is disabled, and its key ignored, if not.
pub fn is_enabled(command: Command, model: &EditorModel) -> bool {
    match command {
        Command::Layer(Layer::Slots) => !model.document.has_fixed_slots(),
        Command::Tool(_) => model.layer != Layer::Slots,
        Command::Arrow(arrow) => size_after(arrow, model).is_some(),
        Command::Undo => model.history.can_undo(),
        Command::Redo => model.history.can_redo(),
        Command::StartAsPlayed => model.usable_played_start().is_some(),
        Command::Save => model.is_unsaved() || !model.document.is_written(),
        _ => true,
    }
}
