//! Draws the top of the panel: the puzzle's title, its creator and its difficulty.

use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::ui::{Column, difficulty};

/// A title that has more characters than this is set smaller.
const LONG_TITLE: usize = 15;

/// Draws the heading, with at most `max_lines` for each of the title and the creator.
pub fn draw(puzzle: &Puzzle, column: &mut Column, max_lines: usize) -> Vec<Item> {
    let metadata = &puzzle.metadata;
    let style = column.style;
    let title = metadata.numbered_title();
    let title_size = if title.chars().count() > LONG_TITLE {
        26.0
    } else {
        36.0
    };
    let creator = metadata.creator.as_deref().unwrap_or_default();
    let mut items = column.paragraph(style.heading(title_size), &title, max_lines);
    items.extend(column.paragraph(style.muted(13.5), creator, max_lines));
    if let Some(rating) = metadata.difficulty {
        let strip = column.take(21.0 * style.zoom);
        items.extend(difficulty::draw(rating, strip, 13.5, style));
    }
    items
}
