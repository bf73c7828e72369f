//! The row above the cards that leads back to the last game, and to other recent puzzles.

use crate::app::command::Command;
use crate::app::environment::Environment;
use crate::app::view_context::ViewContext;
use crate::geometry::{Point, Rect};
use crate::puzzle::printable;
use crate::render::Item;
use crate::render::text::Anchor;
use crate::store::RecentPuzzle;
use crate::ui::widgets::{Control, Widget, WidgetId};

/// The name in the ids of the recent puzzles' buttons. The index is that in the list of them.
pub const RECENT_BUTTON: &str = "recent";

// These sizes are in points.
/// The height of the row, with the space below it.
pub const HEIGHT: f32 = 48.0;
const BUTTON_HEIGHT: f32 = 38.0;
const CONTINUE_WIDTH: f32 = 132.0;
const MAX_TITLE_WIDTH: f32 = 190.0;
const MAX_RECENT_WIDTH: f32 = 150.0;
const RECENT_PADDING: f32 = 12.0;
const GAP: f32 = 8.0;

const RECENT_CAPTION: &str = "RECENT";

/// The row, laid out.
#[derive(Default)]
pub struct ContinueBar {
    /// The text between the buttons.
    pub items: Vec<Item>,
    /// Continue, and then as many recent puzzles as fit.
    pub widgets: Vec<Widget>,
}

/// The puzzle that Continue leads to: the one in play, or else the latest of `recent`.
pub fn puzzle_to_continue<'a>(
    recent: &'a [RecentPuzzle],
    env: &'a Environment,
) -> Option<&'a RecentPuzzle> {
    let in_play = env.puzzle_in_play.as_ref();
    in_play.map(|in_play| &in_play.recent).or(recent.first())
}

impl ContinueBar {
    /// Lays the row out at the top of `area`. It is empty if there is nothing to continue.
    pub fn new(recent: &[RecentPuzzle], area: Rect, view: &ViewContext) -> Self {
        let mut bar = Self::default();
        let Some(last) = puzzle_to_continue(recent, view.env) else {
            return bar;
        };
        let style = view.env.viewport.style();
        let zoom = style.zoom;
        let gap = GAP * zoom;
        let height = (BUTTON_HEIGHT * zoom).round();
        let button_at = |left: f32, width: f32| Rect::new(left.round(), area.y, width, height);
        let text_start = |left: f32| Point::new(left, area.y + height / 2.0);

        let button = button_at(area.x, CONTINUE_WIDTH * zoom);
        if let Some(spec) = view.command(Command::Resume) {
            let control = Control::MainButton(spec.label());
            bar.widgets
                .push(spec.widget(button, style, control).focusable());
        }
        let title_style = style.heading(16.0);
        let title = title_style
            .wrap(&printable(&last.title), MAX_TITLE_WIDTH * zoom, 1)
            .concat();
        let title_left = button.right() + 1.5 * gap;
        let caption_left = title_left + title_style.width(&title) + 3.0 * gap;
        bar.items
            .push(title_style.write(title, Anchor::Start, text_start(title_left)));

        let mut left = caption_left + style.caption().width(RECENT_CAPTION) + gap;
        let others = recent.iter().enumerate();
        for (index, other) in others.filter(|(_, other)| other.source != last.source) {
            let label_style = style.plain(14.5);
            let label = label_style
                .wrap(&printable(&other.title), MAX_RECENT_WIDTH * zoom, 1)
                .concat();
            let rect = button_at(
                left,
                label_style.width(&label) + 2.0 * RECENT_PADDING * zoom,
            );
            if rect.right() > area.right() {
                break;
            }
            let id = WidgetId {
                name: RECENT_BUTTON,
                index,
            };
            bar.widgets
                .push(Widget::new(id, label, rect, style, Control::TextButton).focusable());
            left = rect.right() + gap;
        }
        if bar
            .widgets
            .iter()
            .any(|widget| widget.id.name == RECENT_BUTTON)
        {
            let start = text_start(caption_left);
            bar.items
                .push(style.caption().write(RECENT_CAPTION, Anchor::Start, start));
        }
        bar
    }
}
