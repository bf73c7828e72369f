//! The row at the top of a full screen that lists or replays things: a back button and a title.

use crate::app::command::Command;
use crate::app::view_context::ViewContext;
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::text::{Anchor, TextStyle};
use crate::ui::widgets::Widget;
use crate::ui::{UiStyle, Viewport};

// These sizes are in points.
/// The height of the bar, with the space above and below its buttons.
pub const HEIGHT: f32 = 76.0;
/// The space to the left and to the right of the bar, and of what is under it.
pub const MARGIN: f32 = 30.0;
const TOP: f32 = 20.0;
const BUTTON_SIDE: f32 = 40.0;
const BUTTON_GAP: f32 = 8.0;
/// The sizes at which a title is tried, until one fits.
const TITLE_SIZES: [f32; 3] = [27.0, 20.0, 15.0];

/// The buttons at both ends of the bar, and the room between them.
pub struct TopBar {
    /// The back button, and then the screen's toolbar from left to right.
    pub buttons: Vec<Widget>,
    /// What is left for the title and anything else, in pixels.
    pub middle: Rect,
    style: UiStyle,
}

impl TopBar {
    /// Lays the bar out, with buttons for `extra_commands` before the screen's toolbar.
    pub fn new(view: &ViewContext, extra_commands: &[Command]) -> Self {
        let viewport = view.env.viewport;
        let style = viewport.style();
        let zoom = style.zoom;
        let side = BUTTON_SIDE * zoom;
        let square_at = |x: f32| Rect::new(x.round(), (TOP * zoom).round(), side, side);
        let back = square_at(MARGIN * zoom);
        let mut buttons = Vec::new();
        if let Some(spec) = view.command(Command::Back) {
            buttons.push(spec.icon_button(back, style));
        }

        let extras = extra_commands
            .iter()
            .filter_map(|&command| view.command(command));
        let toolbar: Vec<_> = extras
            .chain(view.env.commands.toolbar(view.screen))
            .collect();
        let pitch = (BUTTON_SIDE + BUTTON_GAP) * zoom;
        let toolbar_width = toolbar.len() as f32 * pitch - BUTTON_GAP * zoom;
        let toolbar_left = viewport.rect().width - MARGIN * zoom - toolbar_width;
        for (index, spec) in toolbar.into_iter().enumerate() {
            buttons.push(spec.icon_button(square_at(toolbar_left + index as f32 * pitch), style));
        }

        let left = back.right() + 2.0 * BUTTON_GAP * zoom;
        let right = toolbar_left.round() - BUTTON_GAP * zoom;
        let middle = Rect {
            x: left,
            width: (right - left).max(0.0),
            ..back
        };
        Self {
            buttons,
            middle,
            style,
        }
    }

    /// Greys out the button of a command.
    pub fn disable(&mut self, command: Command, view: &ViewContext) {
        let name = view.command(command).map(|spec| spec.name);
        for button in &mut self.buttons {
            if Some(button.id.name) == name {
                button.is_enabled = false;
            }
        }
    }

    /// Draws as much of `title` as fits in the middle of the bar.
    pub fn draw_title(&self, title: &str) -> Item {
        let [styles @ .., smallest] = TITLE_SIZES.map(|size| self.style.heading(size));
        let fits = |style: &TextStyle| style.width(title) <= self.middle.width;
        let style = styles.into_iter().find(fits).unwrap_or(smallest);
        let line = style.wrap(title, self.middle.width, 1).concat();
        let start = Point::new(self.middle.x, self.middle.centre().y);
        style.write(line, Anchor::Start, start)
    }
}

/// The part of the window under the bar and between the margins, in pixels.
pub fn area_below(viewport: Viewport) -> Rect {
    let zoom = viewport.zoom();
    let inner = viewport.rect().inset((MARGIN * zoom).round());
    let top = (HEIGHT * zoom).round();
    Rect {
        y: top,
        height: (inner.bottom() - top).max(0.0),
        ..inner
    }
}
