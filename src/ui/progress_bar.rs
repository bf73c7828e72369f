//! Draws how many puzzles of a pack or a group are solved, as a bar and as `7 / 20`.

use super::{UiStyle, rounded_rect};
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::text::Anchor;
use crate::session::SolvedCount;

// These sizes are in points.
const THICKNESS: f32 = 6.0;
const GAP: f32 = 9.0;

/// Draws the count at the right of `strip`, and the bar in the rest of it.
pub fn draw(progress: SolvedCount, strip: Rect, style: UiStyle) -> Vec<Item> {
    let text = format!("{} / {}", progress.solved, progress.total);
    let text_style = style.muted(12.0);
    let thickness = (THICKNESS * style.zoom).round();
    let length = (strip.width - text_style.width(&text) - GAP * style.zoom).max(thickness);
    let middle = strip.centre().y;
    let track = Rect::new(strip.x, middle - thickness / 2.0, length, thickness);

    let track_color = style.theme.button.with_alpha(0.16);
    let mut items = vec![rounded_rect(track, thickness, track_color)];
    if progress.solved > 0 {
        let share = progress.solved as f32 / progress.total as f32;
        let width = (share * length).max(thickness);
        let filled = Rect { width, ..track };
        items.push(rounded_rect(filled, thickness, style.theme.accent));
    }
    items.push(text_style.write(text, Anchor::End, Point::new(strip.right(), middle)));
    items
}
