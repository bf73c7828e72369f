//! Draws the links of a board as lines that run in grooves, for a script that has `link_lines`.

use std::collections::BTreeMap;

use super::transform::BoardTransform;
use crate::board::Board;
use crate::geometry::{Color, Point};
use crate::render::drawing::Drawing;
use crate::render::px::Px;
use crate::render::scene::Item;

// In shares of a slot's side.
const LINE_WIDTH: f32 = 0.09;
const GROOVE_WIDTH: f32 = 0.2;
const ARROWHEAD_SIZE: f32 = 0.11;
/// A line runs from the edge of one slot to the edge of another, but is at least this long.
const MIN_LENGTH: f32 = 0.25;

/// The least width of a line, in pixels.
const MIN_LINE_WIDTH: f32 = 1.0;

/// A link that is drawn.
pub struct LinkLine {
    /// The middle of the cell at which the link starts, in pixels.
    from: Point,
    /// The middle of the cell at which the link ends, in pixels.
    to: Point,
    color: Color,
    /// Whether no link leads back.
    is_one_way: bool,
}

/// One line for each pair of open cells that a link of a drawn direction joins. A link that wraps
/// round the board has none.
pub fn find(transform: &BoardTransform) -> Vec<LinkLine> {
    let board = transform.board();
    let mut lines = BTreeMap::new();
    for (direction, color) in board.directions().zip(&transform.puzzle.looks.link_colors) {
        let Some(color) = *color else {
            continue;
        };
        for cell in board.cells().filter(|&cell| !board[cell].wall) {
            let Some(other) = board.neighbour(cell, direction) else {
                continue;
            };
            let [from, to] = [cell, other].map(|end| board[end].slot.bounds().centre());
            if board[other].wall || from == to || wraps(board, from, to) {
                continue;
            }
            let pair = [cell.min(other), cell.max(other)];
            lines.entry(pair).or_insert(LinkLine {
                from: transform.point_on_screen(from),
                to: transform.point_on_screen(to),
                color,
                is_one_way: !board[other].links.contains(&Some(cell)),
            });
        }
    }
    lines.into_values().collect()
}

fn wraps(board: &Board, from: Point, to: Point) -> bool {
    board.seams().travel(from, to) != to - from
}

impl LinkLine {
    /// The corners of the groove in which the line runs, clockwise and in pixels from `origin`.
    pub fn groove(&self, transform: &BoardTransform, origin: Point) -> Vec<[Px; 2]> {
        let side = self.heading().perpendicular() * (GROOVE_WIDTH * transform.slot_side / 2.0);
        let corners = [
            self.from - side,
            self.to - side,
            self.to + side,
            self.from + side,
        ];
        corners.map(|corner| Px::pair(corner - origin)).into()
    }

    /// The line, with an arrowhead halfway along it if it is one-way.
    pub fn draw(&self, transform: &BoardTransform) -> Item {
        let heading = self.heading();
        let span = self.to - self.from;
        let side = transform.slot_side;
        let length = (span.length() - side).max(MIN_LENGTH * side);
        let gap = heading * ((span.length() - length) / 2.0);
        let mut lines = vec![vec![Px::pair(gap), Px::pair(span - gap)]];
        if self.is_one_way {
            let size = ARROWHEAD_SIZE * side;
            let tip = span * 0.5 + heading * (size / 2.0);
            let base = tip - heading * size;
            let sideways = heading.perpendicular() * size;
            lines.push([base + sideways, tip, base - sideways].map(Px::pair).into());
        }
        let drawing = Drawing::Strokes {
            lines,
            color: self.color,
            width: (LINE_WIDTH * side).max(MIN_LINE_WIDTH).into(),
        };
        drawing.at(self.from)
    }

    fn heading(&self) -> Point {
        (self.to - self.from).normalized()
    }
}
