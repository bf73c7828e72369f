//! Links that wrap round the board. A piece that takes one leaves by one edge as it enters by the other.

use super::{CellInfo, DirectionInfo};
use crate::geometry::{Point, Rect};

/// A line of cells whose ends are joined.
#[derive(Debug)]
struct Lane {
    /// The slots at its two ends.
    first: Rect,
    last: Rect,
    /// Once round, from `first` to where it would lie if it followed `last`.
    lap: Point,
}

impl Lane {
    fn holds(&self, point: Point) -> bool {
        let aside = (point - self.first.centre()).cross(self.lap.normalized());
        aside.abs() < 0.5 * self.first.width.min(self.first.height)
    }
}

#[derive(Debug)]
pub struct Seams(Vec<Lane>);

impl Seams {
    /// A link wraps if it leads straight against its direction's heading.
    pub(super) fn find(cells: &[CellInfo], directions: &[DirectionInfo]) -> Self {
        let mut lanes: Vec<Lane> = Vec::new();
        for cell in cells {
            for (link, direction) in cell.links.iter().zip(directions) {
                let (Some(link), Some(heading)) = (link, direction.heading) else {
                    continue;
                };
                let (first, last) = (cells[link.index()].slot.bounds(), cell.slot.bounds());
                let length = last.centre() - first.centre();
                let known = |lane: &Lane| (lane.first, lane.last) == (last, first);
                if length.normalized().dot(heading) > 0.99 && !lanes.iter().any(known) {
                    let across =
                        |slot: Rect| slot.width * heading.x.abs() + slot.height * heading.y.abs();
                    let lap = length + heading * across(first).midpoint(across(last));
                    lanes.push(Lane { first, last, lap });
                }
            }
        }
        Self(lanes)
    }

    /// The way from one point to another, over an edge if that is shorter.
    pub fn travel(&self, from: Point, to: Point) -> Point {
        let direct = to - from;
        let lanes = self
            .0
            .iter()
            .filter(|lane| lane.holds(from) && lane.holds(to));
        let mut laps = lanes.flat_map(|lane| [direct + lane.lap, direct - lane.lap]);
        laps.find(|way| way.length() < 0.999 * direct.length())
            .unwrap_or(direct)
    }

    /// If something centred on `point` is on its way over an edge, the offset to its part at the other one.
    pub fn echo(&self, point: Point) -> Option<Point> {
        self.0
            .iter()
            .filter(|lane| lane.holds(point))
            .find_map(|lane| {
                let past =
                    |end: Rect| (point - end.centre()).dot(lane.lap.normalized()) / end.width;
                match (past(lane.first), past(lane.last)) {
                    (first, _) if first < -0.001 => Some(lane.lap),
                    (_, last) if last > 0.001 => Some(lane.lap * -1.0),
                    _ => None,
                }
            })
    }
}
