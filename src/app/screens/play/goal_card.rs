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
const PADDING: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 18.0;
const THUMBNAIL_SIDE: f32 = 96.0;
/// A goal picture is larger than a thumbnail, because the board has no marks that show the same.
const GOAL_PICTURE_HEIGHT: f32 = 132.0;
/// A picture that would leave less width than this for the words goes above them.
const MIN_TEXT_WIDTH: f32 = 125.0;

/// Draws the goal in as little height as it can take. That is words alone, unless only a goal
/// picture shows what to do.
pub fn draw_compact(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    if puzzle.looks.goal_picture.is_some() {
        return draw(puzzle, column);
    }
    column.paragraph(column.style.plain(15.0), goal_text(puzzle), 3)
}

/// Draws a card with the goal in words, and with the goal picture or a small board that has the
/// wanted pieces in place.
pub fn draw(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    let style = column.style;
    let padding = PADDING * style.zoom;
    let caption_height = CAPTION_HEIGHT * style.zoom;
    let inner_width = column.next.width - 2.0 * padding;
    let picture = GoalBoard::of(puzzle);
    let picture_size = match &picture {
        Some(picture) => picture.size(inner_width, style.zoom),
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
    let text_style = style.plain(if text.len() > LONG_GOAL { 13.0 } else { 15.0 });
    let lines = text_style.wrap(text, inner_width - text_offset.x, 8);
    let text_height = lines.len() as f32 * text_style.line_height() + caption_height;
    let least_height = picture_size.y.max(THUMBNAIL_SIDE * style.zoom);
    let card = column.take(least_height.max(text_offset.y + text_height) + 2.0 * padding);
    let inner = card.inset(padding);

    let mut items = vec![style.card(card)];
    if let Some(picture) = picture {
        let mut area = inner;
        if text_offset.y > 0.0 {
            area.height = picture_size.y;
        } else {
            area.width = picture_size.x;
        }
        items.push(picture.draw(area));
    }
    let left = inner.x + text_offset.x;
    let top = inner.centre().y + (text_offset.y - text_height) / 2.0;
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
    is_goal_picture: bool,
}

impl GoalBoard {
    /// The puzzle's goal picture, or else its own board with the targets filled. `None` means that
    /// it has neither a goal picture nor targets.
    fn of(puzzle: &Arc<Puzzle>) -> Option<Self> {
        if let Some(picture) = puzzle.goal_picture_for_display() {
            return Some(Self {
                frame: BoardFrame::at_rest(&picture.board, &picture.start, &picture.looks.own),
                puzzle: Arc::new(picture),
                is_goal_picture: true,
            });
        }
        let position = targets_filled(puzzle, puzzle.rules.goal.as_ref()?);
        Some(Self {
            frame: BoardFrame::at_rest(&puzzle.board, &position, puzzle.start_appearance()),
            puzzle: puzzle.clone(),
            is_goal_picture: false,
        })
    }

    /// The width and the height that the board is given, in pixels.
    fn size(&self, max_width: f32, zoom: f32) -> Point {
        if !self.is_goal_picture {
            return Point::new(THUMBNAIL_SIDE, THUMBNAIL_SIDE) * zoom;
        }
        let room = Rect::new(0.0, 0.0, max_width, GOAL_PICTURE_HEIGHT * zoom);
        let fitted = room.fitting(self.puzzle.board.bounds().aspect());
        Point::new(fitted.width, fitted.height)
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
