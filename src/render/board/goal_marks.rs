//! The marks that show a puzzle's goal on its board: labels on the floor, lines around the targets,
//! and the exit.

use super::looks;
use super::transform::{BoardTransform, PIECE_GAP};
use crate::board::{Board, Cell};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Goal, Target};
use crate::render::drawing::Drawing;
use crate::render::icon::Icon;
use crate::render::outline::Outline;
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
/// How much shorter the exit's plate is than the side of the target.
const EXIT_SHORTFALL: f32 = 0.2;

/// The width of the dark line behind the dashes, as a multiple of their own.
const DASH_BACKING_WIDTH: f32 = 1.7;

/// The thickness of the exit's plate, as a share of the rim's width.
const EXIT_THICKNESS: f32 = 0.46;

// In shares of the thickness of the exit's plate.
const EXIT_BEVEL: f32 = 0.1;
const EXIT_CHEVRON_SIZE: f32 = 0.95;

/// A target touches a side of the board if it is less than this many pixels from it.
const TOUCHING_DISTANCE: f32 = 0.5;

/// A slot is a rectangle if it covers more than this share of its bounds.
const RECTANGLE_FILL: f32 = 0.99;

const DASH_BACKING_COLOR: Color = Color::BLACK.with_alpha(0.55);
const TARGET_TINT: Color = palette::GOLD.with_alpha(0.1);
const TARGET_LABEL_COLOR: Color = palette::GOLD.with_alpha(0.2);
/// Among several targets, the label is what tells one from another.
const ONE_OF_SEVERAL_LABEL_COLOR: Color = palette::GOLD.with_alpha(0.65);
const CROSS_COLOR: Color = palette::GOLD.with_alpha(0.4);

/// The opacity of the labels on the floor when the targets fill most of the board.
const WHOLE_GOAL_LABEL_ALPHA: f32 = 0.16;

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

/// A faint label on each target.
fn whole_goal_floor(transform: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let floor_ink = transform.floor_color().readable_text_color();
    let color = floor_ink.with_alpha(WHOLE_GOAL_LABEL_ALPHA);
    goal.targets
        .iter()
        .filter_map(|target| target_label(transform, target, color))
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
        if let Some(label) = target_label(transform, target, label_color) {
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
fn target_label(transform: &BoardTransform, target: &Target, color: Color) -> Option<Item> {
    let look = &transform.puzzle.looks.own.pieces[target.piece.index()];
    let label = looks::floor_label(transform, look, &target.cells, color)?;
    let origin = transform.bounds_on_screen(&target.cells).origin();
    Some(label.drawing.at(label.at + origin))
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

/// Whether the slots of `cells` fill their bounds.
fn is_rectangle(board: &Board, cells: &[Cell]) -> bool {
    let area: f32 = cells.iter().map(|&cell| board[cell].slot.area()).sum();
    area > RECTANGLE_FILL * board.bounds_of(cells).area()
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

/// A brass plate in the rim, which shows where a piece is to leave the board.
struct Exit {
    /// The bounds of the target beside the exit, in pixels.
    target: Rect,
    side: Side,
}

impl Exit {
    /// The goal's exit. There is one only if the goal has a single target, and that lies flat
    /// against exactly one side of the board.
    fn find(transform: &BoardTransform, goal: &Goal) -> Option<Self> {
        let [target] = goal.targets.as_slice() else {
            return None;
        };
        let board = transform.board();
        let has_straight_sides = target
            .cells
            .iter()
            .all(|&cell| is_rectangle(board, &[cell]));
        if !has_straight_sides {
            return None;
        }

        let target = transform.bounds_on_screen(&target.cells);
        let whole = transform.on_screen(board.bounds());
        let touched_sides: Vec<Side> = Side::ALL
            .into_iter()
            .filter(|side| side.distance(target, whole) < TOUCHING_DISTANCE)
            .collect();
        match touched_sides[..] {
            [side] => Some(Self { target, side }),
            _ => None,
        }
    }

    /// The plate, with a chevron that points outwards.
    fn draw(&self, transform: &BoardTransform) -> Vec<Item> {
        let thickness = EXIT_THICKNESS * transform.rim_width;
        let shortfall = EXIT_SHORTFALL * transform.slot_side;
        let target_depth;
        let rect;
        match self.side {
            Side::Top | Side::Bottom => {
                let length = (self.target.width - shortfall).max(0.0);
                rect = Rect::centred(Point::default(), length, thickness);
                target_depth = self.target.height;
            }
            Side::Left | Side::Right => {
                let length = (self.target.height - shortfall).max(0.0);
                rect = Rect::centred(Point::default(), thickness, length);
                target_depth = self.target.width;
            }
        }

        let outwards = self.side.outwards();
        let distance = (target_depth + transform.rim_width + PIECE_GAP * transform.slot_side) / 2.0;
        let centre = self.target.centre() + outwards * distance;

        let outline = Outline::rect(rect, thickness);
        let plate = Drawing::solid(outline, palette::GOLD, EXIT_BEVEL * thickness);
        let chevron = Icon::Chevron(outwards).drawing(
            EXIT_CHEVRON_SIZE * thickness,
            palette::GOLD.readable_text_color(),
        );
        vec![plate.at(centre), chevron.at(centre)]
    }
}

/// One side of the board.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The vector of length 1 that points out of the board through this side.
    fn outwards(self) -> Point {
        match self {
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
            Self::Top => Point::new(0.0, -1.0),
            Self::Bottom => Point::new(0.0, 1.0),
        }
    }

    /// How far `inner` is from this side of `outer`.
    fn distance(self, inner: Rect, outer: Rect) -> f32 {
        match self {
            Self::Left => inner.x - outer.x,
            Self::Right => outer.right() - inner.right(),
            Self::Top => inner.y - outer.y,
            Self::Bottom => outer.bottom() - inner.bottom(),
        }
    }
}
