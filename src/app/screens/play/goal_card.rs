//! Draws the goal in the panel, in words and as a small picture.

use std::sync::Arc;

use crate::board::Position;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Goal, Puzzle};
use crate::render::text::Anchor;
use crate::render::{BoardFrame, BoardView, Drawing, Item};
use crate::ui::Column;

/// A goal that has more characters than this is set smaller.
const LONG_GOAL: usize = 70;

// These sizes are in points.
const THUMBNAIL_SIDE: f32 = 96.0;
/// A goal picture is larger, because the board has no marks that show the same.
const GOAL_PICTURE_SIDE: f32 = 124.0;

/// Draws the goal in as little height as it can take. That is words alone, unless only a goal
/// picture shows what to do.
pub fn draw_compact(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    if puzzle.looks.goal_picture.is_some() {
        return draw(puzzle, column);
    }
    column.paragraph(column.style.plain(15.0), goal_text(puzzle), 3)
}

/// Draws a card with the goal in words, beside the goal picture or a small board with the wanted
/// pieces in place.
pub fn draw(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    let style = column.style;
    let padding = 14.0 * style.zoom;
    let caption_height = 18.0 * style.zoom;
    let picture_side = match puzzle.looks.goal_picture {
        Some(_) => GOAL_PICTURE_SIDE * style.zoom,
        None => THUMBNAIL_SIDE * style.zoom,
    };
    let picture = GoalBoard::of(puzzle);
    let indent = if picture.is_some() {
        picture_side + padding
    } else {
        0.0
    };

    let text = goal_text(puzzle);
    let text_style = style.plain(if text.len() > LONG_GOAL { 13.0 } else { 15.0 });
    let lines = text_style.wrap(text, column.next.width - 2.0 * padding - indent, 8);
    let text_height = lines.len() as f32 * text_style.line_height() + caption_height;
    let card = column.take(picture_side.max(text_height) + 2.0 * padding);
    let inner = card.inset(padding);

    let mut items = vec![style.card(card)];
    if let Some(picture) = picture {
        items.push(picture.draw(Rect {
            width: picture_side,
            ..inner
        }));
    }
    let left = inner.x + indent;
    let top = inner.centre().y - text_height / 2.0;
    let caption_start = Point::new(left, top + 7.0 * style.zoom);
    items.push(style.caption().write("GOAL", Anchor::Start, caption_start));
    items.extend(text_style.paragraph(lines, Point::new(left, top + caption_height)));
    items
}

fn goal_text(puzzle: &Puzzle) -> &str {
    match (&puzzle.metadata.goal_text, &puzzle.rules.goal) {
        (Some(text), _) => text,
        (None, _) if puzzle.looks.goal_picture.is_some() => "Match the picture.",
        (None, Some(_)) if puzzle.solved().is_some() => "Put every piece in its place.",
        (None, Some(_)) => "Match the marks on the board.",
        (None, None) => "Find the winning position.",
    }
}

/// A board that shows the goal, with what is on it.
struct GoalBoard {
    puzzle: Arc<Puzzle>,
    frame: BoardFrame,
}

impl GoalBoard {
    /// The puzzle's goal picture, or else its own board with the targets filled. `None` means that
    /// it has neither a goal picture nor targets.
    fn of(puzzle: &Arc<Puzzle>) -> Option<Self> {
        if let Some(picture) = puzzle.goal_picture_for_display() {
            return Some(Self {
                frame: BoardFrame::at_rest(&picture.board, &picture.start, &picture.looks.own),
                puzzle: Arc::new(picture),
            });
        }
        let position = targets_filled(puzzle, puzzle.rules.goal.as_ref()?);
        Some(Self {
            frame: BoardFrame::at_rest(&puzzle.board, &position, puzzle.start_appearance()),
            puzzle: puzzle.clone(),
        })
    }

    fn draw(self, area: Rect) -> Item {
        let mut view = BoardView::new(self.puzzle, area);
        view.shows_numbers = false;
        Drawing::group(view.draw(&self.frame)).at_origin()
    }
}

/// The position that has each target's piece on that target, and no other piece.
fn targets_filled(puzzle: &Puzzle, goal: &Goal) -> Position {
    let mut position = Position::empty(puzzle.board.cells().len(), Vec::new());
    for target in &goal.targets {
        position.fill(&target.cells, Some(target.piece));
    }
    position
}
