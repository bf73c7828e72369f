//! The parts of a board that never move: rim, floor, walls, and the marks of the goal.

use super::transform::{BoardTransform, CORNER, GAP};
use crate::board::Cell;
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Backdrop, Goal, Look, Target};
use crate::render::icon::Icon;
use crate::render::{Drawing, Item, Outline, palette};

pub fn under_pieces(fit: &BoardTransform) -> Item {
    let (board, looks) = (&fit.puzzle.board, &fit.puzzle.looks);
    let mut items = looks
        .backdrop
        .as_ref()
        .map_or_else(|| frame(fit), |it| backdrop(fit, it));
    for (cell, look) in board.cells().zip(&looks.floors) {
        let bare = board[cell].wall || looks.backdrop.is_some();
        if !bare || *look != Look::default() && (look.artwork.is_some() || !board[cell].wall) {
            items.extend(floor_of(fit, cell, look));
        }
    }
    match (&fit.puzzle.rules.goal, &looks.backdrop) {
        (Some(goal), Some(_)) => items.extend(dashes(fit, goal)),
        (Some(goal), None) => {
            items.extend(goal_on_floor(fit, goal));
            if let Some(gate) = gate(fit, goal) {
                items.extend(gate.into_iter().chain(dashes(fit, goal)));
            }
        }
        (None, _) => {}
    }
    Drawing::group(items).at(Point::default())
}

/// With no gate to point the way, the dashes must show even while other pieces lie on the targets.
pub fn over_pieces(fit: &BoardTransform) -> Vec<Item> {
    let goal = fit
        .puzzle
        .rules
        .goal
        .as_ref()
        .filter(|goal| fit.puzzle.looks.backdrop.is_none() && gate(fit, goal).is_none());
    let board = &fit.puzzle.board;
    let studs = board
        .cells()
        .filter_map(|cell| Some(stud(fit, board[cell].handle?)));
    goal.into_iter()
        .flat_map(|goal| dashes(fit, goal))
        .chain(studs)
        .collect()
}

/// A brass stud in the middle of a cell's handle.
fn stud(fit: &BoardTransform, handle: Rect) -> Item {
    let side = 0.2 * fit.unit;
    let outline = Outline::rect(Rect::centred(Point::default(), side, side), side);
    let shadow = Drawing::Shadow {
        outline: outline.clone(),
        color: Color::BLACK,
        blur: (0.2 * side).into(),
    };
    let parts = [
        shadow.at(Point::new(0.0, 0.1 * side)),
        Drawing::solid(outline, palette::GOLD, 0.14 * side).at(Point::default()),
    ];
    Drawing::group(parts).at(fit.on_screen(handle).centre())
}

/// A dashed line round each target, unless every piece has one or there are too many to tell apart.
fn dashes(fit: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let mark = |target: &Target| {
        let ((outline, rect), width) = (fit.outline(&target.cells), (0.03 * fit.unit).max(1.0));
        let line = |color, width: f32| {
            let (outline, dash) = (fit.rounded(&outline, 0.0), (0.085 * fit.unit).into());
            Drawing::Border {
                outline,
                color,
                width: width.into(),
                dash,
            }
            .at(Point::default())
        };
        let backing = line(Color::BLACK.with_alpha(0.55), 1.7 * width);
        Drawing::group([backing, line(palette::GOLD, width)]).at(rect.origin())
    };
    let whole = goal.targets.len() > 4 || goal.targets.len() > 1 && fit.puzzle.solved().is_some();
    goal.targets.iter().filter(|_| !whole).map(mark).collect()
}

/// Walls that have no picture of their own are hatched on it.
fn backdrop(fit: &BoardTransform, Backdrop { picture, area }: &Backdrop) -> Vec<Item> {
    let (board, floors) = (&fit.puzzle.board, &fit.puzzle.looks.floors);
    let bare = board
        .cells()
        .filter(|&cell| board[cell].wall && floors[cell.index()].artwork.is_none());
    let (walls, walls_at) = fit.outline(&bare.collect::<Vec<_>>());
    let area = fit.on_screen(*area);
    let picture = Drawing::picture(picture, area, Some(Outline::rect(area, 0.3 * fit.rim)));
    vec![
        picture.at(Point::default()),
        hatching(fit, &walls).at(walls_at.origin()),
    ]
}

fn hatching(fit: &BoardTransform, walls: &Outline) -> Drawing {
    let (color, spacing) = (Color::BLACK.with_alpha(0.3), (0.19 * fit.unit).into());
    Drawing::Hatch {
        outline: fit.rounded(walls, 0.06),
        color,
        spacing,
    }
}

/// Walls are left standing as part of the rim, and hatched, so that none can be taken for a piece.
fn frame(fit: &BoardTransform) -> Vec<Item> {
    let (board, looks) = (&fit.puzzle.board, &fit.puzzle.looks);
    let (rim, floor) = (
        looks.rim.unwrap_or(palette::RIM),
        looks.floor.unwrap_or(palette::FLOOR),
    );
    let (walls, open): (Vec<Cell>, Vec<Cell>) = board.cells().partition(|&cell| board[cell].wall);
    let [(walls, walls_at), (open, open_at), (whole, whole_at)] =
        [walls, open, board.cells().collect()].map(|cells| fit.outline(&cells));

    let outline = whole.styled(-fit.rim, CORNER * fit.unit + 0.8 * fit.rim);
    let (shade, blur) = (Color::BLACK.with_alpha(0.5), (0.8 * fit.rim).into());
    let shadow = Drawing::Shadow {
        outline: outline.clone(),
        color: shade,
        blur,
    };
    let solid = Drawing::Solid {
        outline,
        color: rim,
        bevel: (0.17 * fit.rim).into(),
        grain: true,
        patches: Vec::new(),
        print: None,
    };
    let lip = fit.rounded(&open, -1.5 * GAP);
    vec![
        shadow.at(whole_at.origin() + Point::new(0.0, 0.4 * fit.rim)),
        solid.at(whole_at.origin() + Point::new(0.0, 0.06 * fit.rim)),
        hatching(fit, &walls).at(walls_at.origin()),
        Drawing::Fill {
            outline: lip.clone(),
            color: Color::WHITE.with_alpha(0.2),
        }
        .at(open_at.origin() + Point::new(0.0, (0.05 * fit.rim).max(1.0))),
        Drawing::Recess {
            outline: lip,
            color: floor,
            depth: (0.14 * fit.unit).into(),
        }
        .at(open_at.origin()),
    ]
}

fn floor_ink(fit: &BoardTransform, alpha: f32) -> Color {
    fit.puzzle
        .looks
        .floor
        .unwrap_or(palette::FLOOR)
        .ink()
        .with_alpha(alpha)
}

fn floor_of(fit: &BoardTransform, cell: Cell, look: &Look) -> Vec<Item> {
    let (outline, rect) = fit.outline(&[cell]);
    let shape = if look.rounding.or(look.size).is_some() {
        fit.shaped(&outline, look)
    } else {
        fit.rounded(&outline, 2.5 * GAP)
    };
    let tint = (shape, look.color.unwrap_or(floor_ink(fit, 0.04)));
    let patches = std::iter::once(tint).chain(fit.patches(look, rect));
    let mut items: Vec<Item> = patches
        .map(|(outline, color)| Drawing::Fill { outline, color }.at(rect.origin()))
        .collect();
    items.extend(
        fit.print(look, &outline, rect)
            .map(|print| print.at(rect.origin())),
    );
    let ink = look
        .label_color
        .or(look.color.map(Color::ink))
        .unwrap_or(floor_ink(fit, 0.5));
    items.extend(ghost_label(fit, look, &[cell], ink));
    items
}

fn ghost_label(fit: &BoardTransform, look: &Look, cells: &[Cell], color: Color) -> Option<Item> {
    // A letter says nothing of a piece that does not wear it.
    let is_worn = look.artwork.is_none() || fit.puzzle.looks.numbers;
    let label = look
        .label
        .as_ref()
        .filter(|label| is_worn || !label.contains(char::is_alphanumeric))?;
    let label = fit.label(label, cells, color, look.size);
    Some(
        label
            .drawing
            .at(label.at + fit.on_screen(fit.puzzle.board.bounds_of(cells)).origin()),
    )
}

/// Each target shows the label of the piece that belongs on it, and a cell that must end empty a cross.
fn goal_on_floor(fit: &BoardTransform, goal: &Goal) -> Vec<Item> {
    let (puzzle, mut items) = (&fit.puzzle, Vec::new());
    let partial = puzzle.solved().is_none();
    for target in &goal.targets {
        if partial {
            let (outline, rect) = fit.outline(&target.cells);
            let color = palette::GOLD.with_alpha(0.1);
            items.push(
                Drawing::Fill {
                    outline: fit.rounded(&outline, 0.0),
                    color,
                }
                .at(rect.origin()),
            );
        }
        let ink = if partial {
            palette::GOLD.with_alpha(0.2)
        } else {
            floor_ink(fit, 0.16)
        };
        items.extend(ghost_label(
            fit,
            &puzzle.looks.pieces[target.piece.index()],
            &target.cells,
            ink,
        ));
    }
    let cross = |&cell: &Cell| {
        let centre = fit.on_screen(puzzle.board[cell].slot.bounds()).centre();
        Icon::Cross
            .drawing(0.22 * fit.unit, palette::GOLD.with_alpha(0.4))
            .at(centre)
    };
    items.extend(goal.vacant.iter().filter(|_| partial).map(cross));
    items
}

/// A brass plate in the rim, where the only target lies flat against just one side of the board.
fn gate(fit: &BoardTransform, goal: &Goal) -> Option<[Item; 2]> {
    let ([target], board) = (&goal.targets[..], &fit.puzzle.board) else {
        return None;
    };
    let (rect, whole) = (
        fit.on_screen(board.bounds_of(&target.cells)),
        fit.on_screen(board.bounds()),
    );
    let sides = [
        (rect.x - whole.x, Point::new(-1.0, 0.0)),
        (whole.right() - rect.right(), Point::new(1.0, 0.0)),
        (rect.y - whole.y, Point::new(0.0, -1.0)),
        (whole.bottom() - rect.bottom(), Point::new(0.0, 1.0)),
    ];
    let touching: Vec<Point> = sides
        .iter()
        .filter(|(gap, _)| *gap < 0.5)
        .map(|&(_, way)| way)
        .collect();
    let square = target
        .cells
        .iter()
        .all(|&cell| board[cell].slot.area() > 0.99 * board[cell].slot.bounds().area());
    let ([way], true) = (&touching[..], square) else {
        return None;
    };
    let way = *way;

    let (depth, span) = if way.x == 0.0 {
        (rect.height, rect.width)
    } else {
        (rect.width, rect.height)
    };
    let centre = rect.centre() + way * ((depth + fit.rim + GAP * fit.unit) / 2.0);
    let (long, short) = ((span - 0.2 * fit.unit).max(0.0), 0.46 * fit.rim);
    let (width, height) = if way.x == 0.0 {
        (long, short)
    } else {
        (short, long)
    };
    let outline = Outline::rect(Rect::centred(Point::default(), width, height), short);
    let plate = Drawing::solid(outline, palette::GOLD, 0.1 * short);
    Some([
        plate.at(centre),
        Icon::Chevron(way)
            .drawing(0.95 * short, palette::GOLD.ink())
            .at(centre),
    ])
}
