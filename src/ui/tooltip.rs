//! The name of a widget, which is shown beside it while the pointer is over it.

use super::{Viewport, rounded_rect};
use crate::geometry::{Point, Rect};
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Item, palette};

// These sizes are in points.
const HEIGHT: f32 = 26.0;
const PADDING: f32 = 10.0;
/// The space between a tooltip and its widget, or the edge of the window.
const GAP: f32 = 6.0;

/// Draws `text` below `widget` or, if there is no room there, above it.
pub fn draw_tooltip(viewport: Viewport, widget: Rect, text: &str) -> Item {
    let zoom = viewport.zoom();
    let room = viewport.rect().inset(GAP * zoom);
    let padding = 2.0 * PADDING * zoom;
    let style = Face::Plain.style(13.0 * zoom, palette::TEXT);
    let style = style.fitted(text, room.width - padding);
    let width = style.width(text) + padding;
    let height = HEIGHT * zoom;

    let mut top = widget.bottom() + GAP * zoom;
    if top + height > room.bottom() {
        top = widget.y - GAP * zoom - height;
    }
    let centred_left = widget.centre().x - width / 2.0;
    let left = centred_left.min(room.right() - width).max(room.x);

    let plate = Rect::new(0.0, 0.0, width, height);
    let parts = [
        rounded_rect(plate, 7.0 * zoom, palette::OVERLAY),
        style.write(text, Anchor::Middle, plate.centre()),
    ];
    Drawing::group(parts).at(Point::new(left, top))
}
