//! Describes the editor's widgets, and draws it.

use super::actions::is_enabled;
use super::layout::EditorLayout;
use crate::app::command::{Command, CommandSpec};
use crate::app::solvability::SolvabilityCheck;
use crate::app::view_context::ViewContext;
use crate::board::Cell;
use crate::edit::{EDGE_GRAB_DISTANCE, EditDrag, EditorModel, Layer, Tool};
use crate::geometry::{Color, Rect};
use crate::render::{BoardFrame, Drawing, Item, Outline, Px, palette};
use crate::ui::widgets::{Control, Stepper, StepperIcons, Widget, WidgetId};
use crate::ui::{Arrow, Column, rounded_rect};

/// A stepper that changes one side of the board, by doing what two of the arrow keys do.
pub struct SizeStepper {
    /// The stepper's id, whose name is also its caption.
    pub id: WidgetId,
    /// The arrow that removes a row or a column.
    pub shrink: Arrow,
    /// The arrow that adds a row or a column.
    pub grow: Arrow,
}

/// The stepper for the number of columns.
pub const COLUMNS: SizeStepper = SizeStepper {
    id: WidgetId::new("columns"),
    shrink: Arrow::Left,
    grow: Arrow::Right,
};
/// The stepper for the number of rows.
pub const ROWS: SizeStepper = SizeStepper {
    id: WidgetId::new("rows"),
    shrink: Arrow::Up,
    grow: Arrow::Down,
};

/// The parts of the editor that drawing needs.
pub struct EditorView<'a> {
    /// The layout that is being edited.
    pub model: &'a EditorModel,
    /// Where everything goes.
    pub layout: &'a EditorLayout,
    /// The puzzle's title.
    pub title: &'a str,
    /// The verdict on the layout, once it has been loaded.
    pub solvability: Option<&'a SolvabilityCheck>,
}

impl EditorView<'_> {
    /// The buttons and steppers of the panel.
    pub fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let layout = self.layout;
        let sketch = self.model.sketch();
        let mut widgets = vec![
            self.size_stepper(&COLUMNS, sketch.columns, layout.columns_stepper),
            self.size_stepper(&ROWS, sketch.rows(), layout.rows_stepper),
        ];
        if let Some(back) = view.command(Command::Back) {
            widgets.push(back.icon_button(layout.back, layout.style));
        }
        for &(command, rect) in &layout.buttons {
            if let Some(spec) = view.command(command) {
                let button = spec.widget(rect, layout.style, self.control_for(spec));
                widgets.push(button.enabled(is_enabled(command, self.model)));
            }
        }
        widgets
    }

    /// Draws the board and the panel.
    pub fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let layout = self.layout;
        let style = layout.style;
        let preview = &layout.preview;
        let frame = BoardFrame::at_rest(&preview.board, &preview.start, &preview.looks.own);
        let mut items = layout.board_view.draw(&frame);
        let hovered = view
            .pointer
            .and_then(|pointer| preview.board.cell_near(layout.board_view.to_board(pointer)));
        if self.model.layer == Layer::Slots {
            items.extend(self.draw_slots(hovered));
        } else if let Some(cell) = hovered {
            items.push(layout.board_view.ring_on(cell));
        }

        items.extend(Column::new(layout.heading, style).paragraph(
            style.heading(24.0),
            self.title,
            1,
        ));
        items.extend(view.draw_widgets(&self.widgets(view)));
        let mut footer = Column::new(layout.footer, style);
        items.extend(footer.paragraph(
            style.muted(12.5),
            advice(self.model.layer, self.model.tool),
            3,
        ));
        items.extend(footer.file_path(&self.model.document.path.to_string_lossy()));
        footer.skip(8.0);
        if let Some(solvability) = self.solvability {
            items.extend(solvability.draw(&mut footer, 3));
        }
        items
    }

    fn size_stepper(&self, stepper: &SizeStepper, value: usize, rect: Rect) -> Widget {
        let control = Control::Stepper(Stepper {
            value: value.to_string(),
            has_previous: is_enabled(Command::Arrow(stepper.shrink), self.model),
            has_next: is_enabled(Command::Arrow(stepper.grow), self.model),
            icons: StepperIcons::MinusPlus,
        });
        Widget::new(
            stepper.id,
            stepper.id.name,
            rect,
            self.layout.style,
            control,
        )
    }

    fn control_for(&self, spec: &'static CommandSpec) -> Control {
        // On the finish, the wall tool marks the cells that must end up empty.
        let label = match self.model.layer {
            Layer::Finish => spec.alternate_label(),
            Layer::Start | Layer::Slots => spec.label(),
        };
        match spec.command {
            Command::Layer(layer) => Control::Toggle {
                label,
                is_on: layer == self.model.layer,
            },
            Command::Tool(tool) => Control::Toggle {
                label,
                is_on: tool == self.model.tool,
            },
            _ => Control::Button(label),
        }
    }

    /// Draws a frame around every slot, and grips in the corners of the held or hovered one.
    fn draw_slots(&self, hovered: Option<Cell>) -> Vec<Item> {
        let board = &self.layout.preview.board;
        let mut items = Vec::new();
        for slot in self.model.sketch().all_slots() {
            items.push(self.draw_slot_frame(slot, palette::TEXT));
        }
        let held = self.model.drag.as_ref().and_then(EditDrag::slot);
        if let Some(slot) = held.or(hovered.map(|cell| board[cell].slot.bounds())) {
            let side = 0.7 * EDGE_GRAB_DISTANCE * board.unit();
            for corner in slot.inset(side / 2.0).corners() {
                let grip = self
                    .layout
                    .board_view
                    .on_screen(Rect::centred(corner, side, side));
                items.push(rounded_rect(grip, 2.0, palette::GOLD));
            }
            items.push(self.draw_slot_frame(slot, palette::GOLD));
        }
        items
    }

    fn draw_slot_frame(&self, slot: Rect, color: Color) -> Item {
        let rect = self.layout.board_view.on_screen(slot);
        let frame = Drawing::Border {
            outline: Outline::rect(Rect::new(0.0, 0.0, rect.width, rect.height), 0.0),
            color,
            width: (1.5 * self.layout.style.zoom).into(),
            dash: Px::default(),
        };
        frame.at(rect.origin())
    }
}

/// How to use a tool on a layer.
fn advice(layer: Layer, tool: Tool) -> &'static str {
    match (layer, tool) {
        (Layer::Slots, _) => "Drag a slot to move it, or its edge or corner to resize it.",
        (Layer::Start, Tool::Piece) => {
            "Drag from an empty cell for a new piece, or from a piece to add to it. Right-click deletes."
        }
        (Layer::Start, Tool::Wall) => "Drag to build walls, or from a wall to clear them.",
        (Layer::Start, Tool::Move) => "Drag a piece or a wall to wherever it fits.",
        (Layer::Start, Tool::Erase) => "Drag to rub out cells. Right-click deletes a whole piece.",
        (Layer::Finish, Tool::Piece | Tool::Move) => {
            "Drag a piece to where it must end up. Grey ones may end anywhere."
        }
        (Layer::Finish, Tool::Wall) => "Mark the cells that must end up empty.",
        (Layer::Finish, Tool::Erase) => "Click a piece to let it end anywhere.",
    }
}
