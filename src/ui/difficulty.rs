//! Shows a puzzle's difficulty as a word beside a coloured dot, which cannot be taken for a score.

use super::{UiStyle, rounded_rect};
use crate::geometry::{Color, Point, Rect};
use crate::render::Item;
use crate::render::text::Anchor;

/// How one difficulty is shown.
struct Rating {
    name: &'static str,
    color: Color,
}

/// The ratings for the difficulties from 0 to 5.
const RATINGS: [Rating; 6] = [
    rating("Very easy", 0x4fb8d8),
    rating("Easy", 0x4fb878),
    rating("Medium", 0xe0b93c),
    rating("Hard", 0xea8a3c),
    rating("Very hard", 0xe0503f),
    rating("Extreme", 0xa86ae0),
];

const fn rating(name: &'static str, color: u32) -> Rating {
    Rating {
        name,
        color: Color::hex(color),
    }
}

fn rating_of(difficulty: u8) -> &'static Rating {
    &RATINGS[usize::from(difficulty).min(RATINGS.len() - 1)]
}

/// The word for a difficulty from 0 to 5.
pub fn name(difficulty: u8) -> &'static str {
    rating_of(difficulty).name
}

/// Draws a difficulty at the left of `strip`, in text that is `size` points high.
pub fn draw(difficulty: u8, strip: Rect, size: f32, style: UiStyle) -> [Item; 2] {
    let rating = rating_of(difficulty);
    let diameter = (0.7 * size * style.zoom).round();
    let middle = strip.centre().y;
    let dot = Rect::new(strip.x, middle - diameter / 2.0, diameter, diameter);
    let text_start = Point::new(dot.right() + 0.6 * diameter, middle);
    [
        rounded_rect(dot, diameter, rating.color),
        style
            .muted(size)
            .write(rating.name, Anchor::Start, text_start),
    ]
}
