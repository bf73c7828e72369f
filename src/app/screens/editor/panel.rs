//! Describes the editor's widgets, and draws its panel.

use super::state::EditorScreen;
use crate::app::command::{Command, ScreenId};
use crate::app::screens::help;
use crate::app::view_context::ViewContext;
use crate::edit::{Grid, Tab, Tool};
use crate::geometry::Rect;
use crate::puzzle::{LayerRole, ShapeKind};
use crate::render::Item;
use crate::ui::widgets::{Control, Stepper, StepperIcons, Widget, WidgetId};
use crate::ui::{Arrow, Column, SPACING};

/// The name of every tab's widget. Its index is the tab's position.
pub const TAB: &str = "tab";

/// The width of the stepper for a piece's letter, in points.
const MARK_STEPPER_WIDTH: f32 = 128.0;

/// The room that the verdict leaves for the buttons that step through the solution, in points.
const SOLUTION_BUTTONS_WIDTH: f32 = 84.0;

/// A stepper whose two buttons run commands.
pub struct CommandStepper {
    /// The stepper's id, whose name is also its caption.
    pub id: WidgetId,
    /// The command of the button on the left.
    pub previous: Command,
    /// The command of the button on the right.
    pub next: Command,
    icons: StepperIcons,
}

const COLUMNS: CommandStepper = CommandStepper {
    id: WidgetId::new("columns"),
    previous: Command::Arrow(Arrow::Left),
    next: Command::Arrow(Arrow::Right),
    icons: StepperIcons::MinusPlus,
};
const ROWS: CommandStepper = CommandStepper {
    id: WidgetId::new("rows"),
    previous: Command::Arrow(Arrow::Up),
    next: Command::Arrow(Arrow::Down),
    icons: StepperIcons::MinusPlus,
};
const LETTER: CommandStepper = CommandStepper {
    id: WidgetId::new("letter"),
    previous: Command::StepMark { forward: false },
    next: Command::StepMark { forward: true },
    icons: StepperIcons::Arrows,
};

/// Every stepper of the panel.
pub const STEPPERS: [CommandStepper; 3] = [COLUMNS, ROWS, LETTER];

// Widgets.
impl EditorScreen {
    /// The tabs, brushes, levels, steppers and buttons.
    pub(super) fn all_widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = self.tabs();
        widgets.extend(self.palette.widgets(&self.model, &self.layout));
        widgets.extend(
            self.levels
                .widgets(self.model.version(), &self.layout, view),
        );
        widgets.extend(self.steppers());
        widgets.extend(self.buttons(view));
        widgets
    }

    fn tabs(&self) -> Vec<Widget> {
        let layout = self.model.layout();
        let mut widgets = Vec::new();
        for (index, (tab, &rect)) in Tab::all_of(layout)
            .into_iter()
            .zip(&self.layout.tabs)
            .enumerate()
        {
            let label = match tab {
                Tab::Layer(grid) => layout.grids[grid].layer.label.clone(),
                Tab::Slots => "Slots".to_owned(),
            };
            let control = Control::Tab {
                is_on: tab == self.model.tools.tab,
            };
            widgets.push(Widget::new(
                WidgetId { name: TAB, index },
                label,
                rect,
                self.layout.style,
                control,
            ));
        }
        widgets
    }

    fn steppers(&self) -> Vec<Widget> {
        let shape = &self.model.layout().shape;
        let mut widgets = Vec::new();
        if shape.kind != ShapeKind::List {
            widgets.push(self.stepper(
                &COLUMNS,
                shape.columns().to_string(),
                self.layout.columns_stepper,
            ));
            widgets.push(self.stepper(&ROWS, shape.rows().to_string(), self.layout.rows_stepper));
        }
        if let Some(rect) = self.letter_stepper_rect() {
            let letter = self.model.tools.chosen_mark.as_deref().unwrap_or("new");
            widgets.push(self.stepper(&LETTER, letter.to_owned(), rect));
        }
        widgets
    }

    fn stepper(&self, stepper: &CommandStepper, value: String, rect: Rect) -> Widget {
        let control = Control::Stepper(Stepper {
            value,
            has_previous: self.is_enabled(stepper.previous),
            has_next: self.is_enabled(stepper.next),
            icons: stepper.icons,
        });
        Widget::new(
            stepper.id,
            stepper.id.name,
            rect,
            self.layout.style,
            control,
        )
    }

    /// Where the stepper for a piece's letter is, if the chosen brush has several letters.
    fn letter_stepper_rect(&self) -> Option<Rect> {
        let width = (MARK_STEPPER_WIDTH * self.layout.style.zoom).round();
        self.is_enabled(LETTER.next).then_some(Rect {
            x: self.layout.advice.right() - width,
            width,
            ..self.layout.advice
        })
    }

    fn buttons(&self, view: &ViewContext) -> Vec<Widget> {
        let style = self.layout.style;
        let mut widgets = Vec::new();
        for &(command, rect) in &self.layout.text_buttons {
            if let Some(spec) = view.command(command) {
                let label = spec.label();
                let control = match command {
                    Command::Tool(tool) => Control::Toggle {
                        label,
                        is_on: tool == self.model.tools.tool,
                    },
                    _ => Control::Button(label),
                };
                widgets.push(
                    spec.widget(rect, style, control)
                        .enabled(self.is_enabled(command)),
                );
            }
        }
        for &(command, rect) in &self.layout.icon_buttons {
            if let Some(spec) = view.command(command) {
                widgets.push(
                    spec.icon_button(rect, style)
                        .enabled(self.is_enabled(command)),
                );
            }
        }
        if let Some(spec) = view
            .for_panel(ScreenId::ANY_FULL_SCREEN)
            .command(Command::Open(help::ID))
        {
            widgets.push(spec.icon_button(self.layout.help, style));
        }
        widgets
    }
}

// Drawing.
impl EditorScreen {
    /// Draws everything but the board.
    pub(super) fn draw_panel(&self, view: &ViewContext) -> Vec<Item> {
        let layout = &self.layout;
        let style = layout.style;
        let mut heading = Column::new(layout.heading, style);
        heading.skip(5.0);
        let mut items = heading.paragraph(style.heading(19.0), &self.model.shown.metadata.title, 1);
        items.extend(view.draw_widgets(&self.all_widgets(view)));

        let mut advice = Column::new(layout.advice, style);
        if let Some(stepper) = self.letter_stepper_rect() {
            advice.next.width -= stepper.width + SPACING * style.zoom;
        }
        items.extend(advice.paragraph(style.muted(12.0), &self.advice(), 3));
        items.extend(self.draw_verdict());

        let document = &self.model.document;
        let path = if document.is_new() {
            "not saved yet".into()
        } else {
            document.path.to_string_lossy()
        };
        items.extend(Column::new(layout.footer, style).file_path(&path));
        items
    }

    /// The verdict, and below it how far the solution has been played, or else the first problem.
    fn draw_verdict(&self) -> Vec<Item> {
        let style = self.layout.style;
        let mut column = Column::new(self.layout.verdict, style);
        column.next.width -= SOLUTION_BUTTONS_WIDTH * style.zoom;
        column.skip(4.0);
        let mut items = Vec::new();
        let mut lines_left = 5;
        if let Some(verdict) = self.verdict() {
            let is_solvable = self
                .check
                .as_ref()
                .is_some_and(|check| check.has_solution());
            let text_style = if is_solvable {
                style.accented(13.5)
            } else {
                style.bold(12.5)
            };
            items.extend(column.paragraph(text_style, &verdict, 3));
            column.skip(3.0);
            lines_left = 2;
        }
        if let Some(solution) = &self.solution {
            let progress = format!("{} of {}", solution.moves_played(), solution.move_count());
            items.extend(column.paragraph(style.plain(12.5), &progress, 1));
        } else if let Some(problem) = self.problems().first() {
            items.extend(column.paragraph(
                style.bold(12.5),
                &format!("⚠ {}", problem.text),
                lines_left,
            ));
        }
        items
    }

    /// How to use the chosen tool, or why the chosen tab cannot be edited.
    fn advice(&self) -> String {
        let layout = self.model.layout();
        let tools = &self.model.tools;
        if let Some(brush) = tools
            .brush(layout)
            .filter(|_| tools.grid(layout).is_some_and(|grid| grid.is_editable))
        {
            if brush.advice.is_empty() {
                return format!(
                    "{}: click or drag to paint. A right click deletes.",
                    brush.label
                );
            }
            return brush.advice.clone();
        }
        let advice = match tools.grid(layout) {
            _ if tools.tool == Tool::Look => "Click a piece to change its colour and its label.",
            Some(grid) => advice_on_layer(grid, tools.tool),
            None if !layout.slots.is_editable => {
                "These slots are not written out in a script, so they cannot be dragged."
            }
            None if layout.grids.is_empty() => {
                "The script computes its layout, so there is nothing to paint. Slots can be dragged."
            }
            None => "Drag a slot to move it, or its edge or corner to resize it.",
        };
        advice.to_owned()
    }
}

fn advice_on_layer(grid: &Grid, tool: Tool) -> &'static str {
    match (grid.layer.role, tool) {
        _ if !grid.is_editable => "The script computes this layer, so it cannot be edited here.",
        (LayerRole::Finish, Tool::Erase) => "Click a piece to let it end anywhere.",
        (LayerRole::Finish, _) => {
            "Drag a piece to where it must end up. Faint ones may end anywhere."
        }
        (_, Tool::Erase) => "Drag to rub out cells. A right click deletes a whole piece.",
        _ if grid.layer.blank.is_none() => "Drag one piece onto another to swap them.",
        _ => "Drag anything to wherever it fits.",
    }
}
