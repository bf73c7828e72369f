//! The marks that show a puzzle's goal on its board: labels on the floor, lines around the targets,
//! and the exit.

use super::exit::Exit;
use super::labels;
use super::transform::{BoardTransform, is_rectangle};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Goal, Look, Target};
use crate::render::drawing::Drawing;
use crate::render::icon::Icon;
use crate::render::palette;
use crate::render::px::Px;
use crate::render::scene::Item;

/// The dashed lines of more targets than this would run into one another, so those get a bracket at
/// each corner instead.
const MAX_DASHED_TARGETS: usize = 4;

/// Targets that cover more than this share of the open cells are too crowded for lines.
const CROWDED_SHARE: f32 = 0.5;

// In shares of a slot's side.
const DASH_WIDTH: f32 = 0.03;
const DASH_LENGTH: f32 = 0.085;
const BRACKET_INSET: f32 = 0.07;
const BRACKET_LENGTH: f32 = 0.16;
const CROSS_SIZE: f32 = 0.22;

/// The width of the dark line behind the dashes, as a multiple of their own.
const DASH_BACKING_WIDTH: f32 = 1.7;

const DASH_BACKING_COLOR: Color = Color::BLACK.with_alpha(0.55);
const TARGET_TINT: Color = palette::GOLD.with_alpha(0.1);
const TARGET_LABEL_COLOR: Color = palette::GOLD.with_alpha(0.2);
/// Among several targets, the label is what tells one from another.
const ONE_OF_SEVERAL_LABEL_COLOR: Color = palette::GOLD.with_alpha(0.65);
const CROSS_COLOR: Color = palette::GOLD.with_alpha(0.4);

/// The opacity of the labels on the floor when the targets fill most of the board.
const WHOLE_GOAL_LABEL_ALPHA: f32 = 0.3;

/// The size of a label on the floor when the targets fill most of the board, as a share of the size
/// of a piece's own. At full size, a hole would look like a dark tile.
const WHOLE_GOAL_LABEL_SIZE: f32 = 0.4;

/// The marks that lie under the pieces.
pub fn under_pieces(transform: &BoardTransform) -> Vec<Item> {
    let Some(goal) = &transform.puzzle.rules.goal else {
        return Vec::new();
    };
    if transform.puzzle.looks.backdrop.is_some() {
        return target_lines(transform, goal);
    }
    let mut items = if fills_board(transform, goal) {
        whole_goal_floor(transform, goal)
    } else {
        partial_goal_floor(transform, goal)
    };
    if let Some(exit) = Exit::find(transform, goal) {
        items.extend(exit.draw(transform));
        items.extend(target_lines(transform, goal));
    }
    items
}

/// The marks that lie over the pieces. With no exit or backdrop to show the way, the lines around the
/// targets must be seen even while other pieces lie on the targets.
pub fn over_pieces(transform: &BoardTransform) -> Vec<Item> {
    let Some(goal) = &transform.puzzle.rules.goal else {
        return Vec::new();
    };
    if transform.puzzle.looks.backdrop.is_some() || Exit::find(transform, goal).is_some() {
        return Vec::new();
    }
    target_lines(transform, goal)
}

/// Whether the floor has a small label on nearly every cell, as it does under numbered tiles.
pub fn has_label_on_most_cells(transform: &BoardTransform) -> bool {
    let goal = transform.puzzle.rules.goal.as_ref();
    goal.is_some_and(|goal| fills_board(transform, goal))
}

/// Where the labels of the targets are, in pixels.
pub fn label_areas(transform: &BoardTransform) -> Vec<Rect> {
    let Some(goal) = &transform.puzzle.rules.goal else {
        return Vec::new();
    };
    let is_small = fills_board(transform, goal);
    let mut areas = Vec::new();
    for target in &goal.targets {
        let look = label_look(transform, target, is_small);
        if labels::has_floor_label(transform, &look) {
            areas.extend(labels::label_area(transform, &look, &target.cells));
        }
    }
    areas
}

/// Whether the goal gives a place to every piece, and those places are most of the board.
fn fills_board(transform: &BoardTransform, goal: &Goal) -> bool {
    is_crowded(transform, goal) && transform.puzzle.solved().is_some()
}

fn is_crowded(transform: &BoardTransform, goal: &Goal) -> bool {
    let board = transform.board();
    let open_cells = board.cells().filter(|&cell| !board[cell].wall).count();
    let target_cells: usize = goal.targets.iter().map(|target| target.cells.len()).sum();
    target_cells as f32 > CROWDED_SHARE * open_cells as f32
}

/// A small, faint label on each target.
fn whole_goal_floor(transform: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let floor_ink = transform.floor_color().readable_text_color();
    let color = floor_ink.with_alpha(WHOLE_GOAL_LABEL_ALPHA);
    goal.targets
        .iter()
        .filter_map(|target| target_label(transform, target, true, color))
        .collect()
}

/// A tint and a label on each target, and a cross on each cell that must end empty.
fn partial_goal_floor(transform: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let label_color = if goal.targets.len() > 1 {
        ONE_OF_SEVERAL_LABEL_COLOR
    } else {
        TARGET_LABEL_COLOR
    };
    let mut items = Vec::new();
    for target in &goal.targets {
        let region = transform.region(&target.cells);
        let tint = Drawing::Fill {
            outline: transform.rounded(&region.outline, 0.0),
            color: TARGET_TINT,
        };
        items.push(tint.at(region.bounds.origin()));
        if let Some(label) = target_label(transform, target, false, label_color) {
            items.push(label);
        }
    }
    for &cell in &goal.vacant {
        let cross = Icon::Cross.drawing(CROSS_SIZE * transform.slot_side, CROSS_COLOR);
        items.push(cross.at(transform.centre_on_screen(cell)));
    }
    items
}

/// The label of the piece that belongs on a target, if it has one.
fn target_label(
    transform: &BoardTransform,
    target: &Target,
    is_small: bool,
    color: Color,
) -> Option<Item> {
    let look = label_look(transform, target, is_small);
    let label = labels::floor_label(transform, &look, &target.cells, color)?;
    let origin = transform.bounds_on_screen(&target.cells).origin();
    Some(label.drawing.at(label.at + origin))
}

/// The look whose label is written on a target.
fn label_look(transform: &BoardTransform, target: &Target, is_small: bool) -> Look {
    let mut look = Look::clone(&transform.puzzle.looks.own.pieces[target.piece.index()]);
    if is_small {
        look.size = Some(WHOLE_GOAL_LABEL_SIZE);
    }
    look
}

/// The lines around each target, unless several targets fill the board.
fn target_lines(transform: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let count = goal.targets.len();
    if count > 1 && fills_board(transform, goal) {
        return Vec::new();
    }
    let draw = if count > MAX_DASHED_TARGETS {
        brackets
    } else {
        dashed_line
    };
    let targets = goal.targets.iter();
    targets.map(|target| draw(transform, target)).collect()
}

/// A bracket inside each corner of a target. A target that is not a rectangle has a dashed line.
fn brackets(transform: &BoardTransform, target: &Target) -> Item {
    if !is_rectangle(transform.board(), &target.cells) {
        return dashed_line(transform, target);
    }
    let region = transform.region(&target.cells);
    let inner = region
        .own_bounds()
        .inset(BRACKET_INSET * transform.slot_side);
    let length = BRACKET_LENGTH * transform.slot_side;
    let mut lines = Vec::new();
    for corner in inner.corners() {
        let inwards = inner.centre() - corner;
        let along = corner + Point::new(length.copysign(inwards.x), 0.0);
        let down = corner + Point::new(0.0, length.copysign(inwards.y));
        lines.push(vec![Px::pair(along), Px::pair(corner), Px::pair(down)]);
    }
    let width = (DASH_WIDTH * transform.slot_side).max(1.0);
    let stroke = |color: Color, width: f32| {
        let drawing = Drawing::Strokes {
            lines: lines.clone(),
            color,
            width: width.into(),
        };
        drawing.at_origin()
    };
    let backing = stroke(DASH_BACKING_COLOR, DASH_BACKING_WIDTH * width);
    Drawing::group([backing, stroke(palette::GOLD, width)]).at(region.bounds.origin())
}

fn dashed_line(transform: &BoardTransform, target: &Target) -> Item {
    let region = transform.region(&target.cells);
    let outline = transform.rounded(&region.outline, 0.0);
    let width = (DASH_WIDTH * transform.slot_side).max(1.0);
    let dash = (DASH_LENGTH * transform.slot_side).into();
    let backing = Drawing::Border {
        outline: outline.clone(),
        color: DASH_BACKING_COLOR,
        width: (DASH_BACKING_WIDTH * width).into(),
        dash,
    };
    let dashes = Drawing::Border {
        outline,
        color: palette::GOLD,
        width: width.into(),
        dash,
    };
    Drawing::group([backing.at_origin(), dashes.at_origin()]).at(region.bounds.origin())
}
