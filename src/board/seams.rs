//! The geometry of links that wrap around the board. A piece that follows such a link leaves by one
//! edge while it enters by the opposite edge.

use super::{CellInfo, DirectionInfo};
use crate::geometry::{Point, Rect};

/// Two vectors of length 1 point the same way if their dot product is above this.
const PARALLEL_COSINE: f32 = 0.99;

/// A route over an edge must be shorter than this fraction of the direct one, so that rounding
/// errors do not decide a tie.
const SHORTCUT_RATIO: f32 = 0.999;

/// How far a point must be beyond the centre of an end slot to be crossing the edge, as a fraction
/// of the slot's width.
const CROSSING_TOLERANCE: f32 = 0.001;

/// Whether a link from the slot `from` to the slot `to` wraps around the board, which means that it
/// leads straight against the `heading` of its direction.
pub fn link_wraps(from: Rect, to: Rect, heading: Point) -> bool {
    let backwards = from.centre() - to.centre();
    backwards.normalized().dot(heading) > PARALLEL_COSINE
}

/// A straight line of cells whose two ends are linked to each other.
#[derive(Debug)]
struct WrappedLine {
    /// The bounds of the slot at which a piece enters after wrapping.
    first: Rect,
    /// The bounds of the slot from which a piece leaves when it wraps.
    last: Rect,
    /// One full trip around: the offset from `first` to where it would be if it came after `last`.
    period: Point,
}

impl WrappedLine {
    /// The line that runs from `first` to `last` along `heading`, which has length 1.
    fn new(first: Rect, last: Rect, heading: Point) -> Self {
        let extent = |slot: Rect| slot.width * heading.x.abs() + slot.height * heading.y.abs();
        let one_more_step = heading * extent(first).midpoint(extent(last));
        let span = last.centre() - first.centre();
        Self {
            first,
            last,
            period: span + one_more_step,
        }
    }

    /// Whether `point` is within half a slot of the line, which is taken to go on past its ends.
    fn contains(&self, point: Point) -> bool {
        let sideways = (point - self.first.centre()).cross(self.period.normalized());
        sideways.abs() < 0.5 * self.first.width.min(self.first.height)
    }

    /// The signed distance along the line from the centre of `slot` to `point`, in slot widths.
    fn distance_past(&self, slot: Rect, point: Point) -> f32 {
        (point - slot.centre()).dot(self.period.normalized()) / slot.width
    }
}

/// The places where a board's links wrap from one edge to the opposite edge.
#[derive(Debug)]
pub struct Seams {
    lines: Vec<WrappedLine>,
}

impl Seams {
    /// Finds the links that wrap.
    pub(super) fn find(cells: &[CellInfo], directions: &[DirectionInfo]) -> Self {
        let mut lines: Vec<WrappedLine> = Vec::new();
        for cell in cells {
            for (link, direction) in cell.links.iter().zip(directions) {
                let Some(neighbour) = link else {
                    continue;
                };
                let Some(heading) = direction.heading else {
                    continue;
                };
                let first = cells[neighbour.index()].slot.bounds();
                let last = cell.slot.bounds();
                let wraps = link_wraps(last, first, heading);
                // A line that wraps both ways is found twice, and one entry is enough.
                let is_reverse = |line: &WrappedLine| line.first == last && line.last == first;
                if wraps && !lines.iter().any(is_reverse) {
                    lines.push(WrappedLine::new(first, last, heading));
                }
            }
        }
        Self { lines }
    }

    /// The offset by which a piece travels from `from` to `to`, in board units. It leads over an
    /// edge of the board if that is shorter than going directly.
    pub fn travel(&self, from: Point, to: Point) -> Point {
        let direct = to - from;
        for line in &self.lines {
            if !line.contains(from) || !line.contains(to) {
                continue;
            }
            for wrapped in [direct + line.period, direct - line.period] {
                if wrapped.length() < SHORTCUT_RATIO * direct.length() {
                    return wrapped;
                }
            }
        }
        direct
    }

    /// For a piece centred on `point` that is crossing an edge, the offset to the part of it that
    /// shows at the opposite edge. `None` means that the piece is not crossing an edge.
    pub fn wrapped_copy_offset(&self, point: Point) -> Option<Point> {
        for line in &self.lines {
            if !line.contains(point) {
                continue;
            }
            if line.distance_past(line.first, point) < -CROSSING_TOLERANCE {
                return Some(line.period);
            }
            if line.distance_past(line.last, point) > CROSSING_TOLERANCE {
                return Some(line.period * -1.0);
            }
        }
        None
    }
}
