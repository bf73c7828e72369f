//! Draws the goal in the panel, in words and as a small picture.

use std::sync::Arc;

use super::goal_board::GoalBoard;
use crate::geometry::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::render::text::Anchor;
use crate::ui::Column;

/// A goal that has more characters than this is set smaller.
const LONG_GOAL: usize = 70;

// These sizes are in points.
const PADDING: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 18.0;
const THUMBNAIL_SIDE: f32 = 96.0;
/// A goal picture is larger than a thumbnail, because the board has no marks that show the same.
const GOAL_PICTURE_HEIGHT: f32 = 132.0;
/// A picture that would leave less width than this for the words goes above them.
const MIN_TEXT_WIDTH: f32 = 125.0;

/// In a tall window, the picture takes at most this share of the width.
const MAX_SHARE_BESIDE_HEADING: f32 = 0.42;

/// The goal as it has been drawn.
#[derive(Default)]
pub struct DrawnGoal {
    /// The card, the picture and the words.
    pub items: Vec<Item>,
    /// Where the picture is, in pixels, if there is one.
    pub picture_area: Option<Rect>,
}

/// Draws only the picture, at the top right of `column`, and narrows the column to leave it room.
pub fn draw_beside(puzzle: &Arc<Puzzle>, column: &mut Column) -> DrawnGoal {
    let Some(picture) = GoalBoard::of(puzzle) else {
        return DrawnGoal::default();
    };
    let zoom = column.style.zoom;
    let size = picture_size(&picture, MAX_SHARE_BESIDE_HEADING * column.next.width, zoom);
    let area = Rect::new(column.next.right() - size.x, column.next.y, size.x, size.y);
    column.next.width -= size.x + PADDING * zoom;
    DrawnGoal {
        items: vec![picture.draw(area)],
        picture_area: Some(area),
    }
}

/// Draws a card with the goal in words, and with the goal picture or a small board that has the
/// wanted pieces in place.
pub fn draw(puzzle: &Arc<Puzzle>, column: &mut Column) -> DrawnGoal {
    let style = column.style;
    let padding = PADDING * style.zoom;
    let caption_height = CAPTION_HEIGHT * style.zoom;
    let inner_width = column.next.width - 2.0 * padding;
    let picture = GoalBoard::of(puzzle);
    let picture_size = match &picture {
        Some(picture) => picture_size(picture, inner_width, style.zoom),
        None => Point::default(),
    };
    // The top left of the room for the words, from that of the picture.
    let text_offset = if picture.is_none() {
        Point::default()
    } else if inner_width - picture_size.x - padding < MIN_TEXT_WIDTH * style.zoom {
        Point::new(0.0, picture_size.y + padding)
    } else {
        Point::new(picture_size.x + padding, 0.0)
    };

    let text = goal_text(puzzle);
    let is_long = text.chars().count() > LONG_GOAL;
    let text_style = style.plain(if is_long { 13.0 } else { 15.0 });
    let lines = text_style.wrap(text, inner_width - text_offset.x, 8);
    let text_height = lines.len() as f32 * text_style.line_height() + caption_height;
    let least_height = picture_size.y.max(THUMBNAIL_SIDE * style.zoom);
    let card = column.take(least_height.max(text_offset.y + text_height) + 2.0 * padding);
    let inner = card.inset(padding);

    let mut items = vec![style.card(card)];
    let mut picture_area = None;
    if let Some(picture) = picture {
        let mut area = inner;
        if text_offset.y > 0.0 {
            area.height = picture_size.y;
        } else {
            area.width = picture_size.x;
        }
        items.push(picture.draw(area));
        picture_area = Some(area);
    }
    let left = inner.x + text_offset.x;
    let top = inner.centre().y + (text_offset.y - text_height) / 2.0;
    let caption_start = Point::new(left, top + 7.0 * style.zoom);
    items.push(style.caption().write("GOAL", Anchor::Start, caption_start));
    items.extend(text_style.paragraph(lines, Point::new(left, top + caption_height)));
    DrawnGoal {
        items,
        picture_area,
    }
}

/// The width and the height that the picture is given, in pixels.
fn picture_size(picture: &GoalBoard, max_width: f32, zoom: f32) -> Point {
    if !picture.is_goal_picture {
        return Point::new(THUMBNAIL_SIDE, THUMBNAIL_SIDE) * zoom;
    }
    let room = Rect::new(0.0, 0.0, max_width, GOAL_PICTURE_HEIGHT * zoom);
    let fitted = room.fitting(picture.aspect());
    Point::new(fitted.width, fitted.height)
}

/// The goal in words: the script's, or else a general description.
pub fn goal_text(puzzle: &Puzzle) -> &str {
    match (&puzzle.metadata.goal_text, &puzzle.rules.goal) {
        (Some(text), _) => text,
        (None, _) if puzzle.looks.goal_picture.is_some() => "Match the picture.",
        (None, Some(_)) if puzzle.solved().is_some() => "Put every piece in its place.",
        (None, Some(_)) => "Match the marks on the board.",
        (None, None) => "Find the winning position.",
    }
}
