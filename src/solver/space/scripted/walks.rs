//! Finds the walks of the only piece that can be grabbed.
//!
//! Most of its steps change nothing but where it is. A walk to the next thing that it disturbs is
//! then one edge, and the positions on the way need not be stored. A walk goes only from one single
//! cell to another, because a piece that changes its shape could have placements without end.

use super::cached_rules::CachedRules;
use super::context::SearchContext;
use super::placements::PlacementId;
use super::step_result::{ClassShift, StepResult};
use crate::board::{Cell, Grab, PieceId, Step};
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;

/// A shortest walk that ends with a win, or with a step that does more than move the piece to a
/// cell.
pub struct Walk<const W: usize> {
    /// The key of the position after the walk.
    pub end: Key<W>,
    /// How many steps the walk has.
    pub length: u32,
    /// The index of the waypoint from which the last step is taken.
    last_waypoint: usize,
}

/// A placement that the piece reaches with no other change to the position.
#[derive(Clone, Copy)]
struct Waypoint {
    placement: PlacementId,
    /// The fewest steps that lead here.
    distance: u32,
    /// The index of the waypoint before this one. The first has its own.
    previous: usize,
}

/// Finds the walks of the one piece that can be grabbed.
pub struct WalkFinder<'a> {
    context: &'a SearchContext<'a>,
    piece: PieceId,
    /// The waypoints of the last key, the nearest first.
    waypoints: Vec<Waypoint>,
    /// For each cell, whether the piece has stepped onto it since the first waypoint, or began
    /// there.
    is_reached: Vec<bool>,
}

impl<'a> WalkFinder<'a> {
    /// Prepares to find walks. `None` means that the puzzle has no walker.
    pub fn new(context: &'a SearchContext<'a>) -> Option<Self> {
        Some(Self {
            context,
            piece: context.walker()?,
            waypoints: Vec::new(),
            is_reached: vec![false; context.board().cells().len()],
        })
    }

    /// The keys that lie between the ends of the shortest walk from `from` to `to`. The current
    /// position of `rules` must have the key `from`.
    pub fn keys_between<const W: usize>(
        &mut self,
        rules: &mut CachedRules,
        from: &Key<W>,
        to: &Key<W>,
    ) -> Result<Vec<Key<W>>, StopReason> {
        let mut last_waypoints = Vec::new();
        self.for_each_walk(rules, from, |walk| {
            if walk.end == *to {
                last_waypoints.push(walk.last_waypoint);
            }
        })?;
        let mut keys = Vec::new();
        let mut index = last_waypoints.into_iter().min().unwrap_or(0);
        while index > 0 {
            let waypoint = self.waypoints[index];
            keys.push(self.key_with_piece_at(from, waypoint.placement));
            index = waypoint.previous;
        }
        keys.reverse();
        Ok(keys)
    }

    /// Calls `visit` with each walk from the current position of `rules`, whose key is `key`.
    #[inline]
    pub fn for_each_walk<const W: usize>(
        &mut self,
        rules: &mut CachedRules,
        key: &Key<W>,
        mut visit: impl FnMut(Walk<W>),
    ) -> Result<(), StopReason> {
        self.start_at(rules.current.placement_of(self.piece));
        let can_be_lost = !rules.cannot_be_lost_by_moving(self.piece);
        let mut index = 0;
        while let Some(&waypoint) = self.waypoints.get(index) {
            rules.current.move_piece(self.piece, waypoint.placement);
            if index > 0 && rules.is_won()? {
                visit(Walk {
                    end: self.key_with_piece_at(key, waypoint.placement),
                    length: waypoint.distance,
                    last_waypoint: waypoint.previous,
                });
                // No walk that is still to come is shorter, so none can lead to a sooner win.
                break;
            }
            if !(can_be_lost && rules.is_lost()?) {
                self.step_from(rules, key, index, &mut visit)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Tries each direction from the waypoint at `index`, where the piece must be.
    #[inline]
    fn step_from<const W: usize>(
        &mut self,
        rules: &mut CachedRules,
        key: &Key<W>,
        index: usize,
        visit: &mut impl FnMut(Walk<W>),
    ) -> Result<(), StopReason> {
        let grab = Grab::Piece(self.piece);
        let waypoint = self.waypoints[index];
        for direction in self.context.board().directions() {
            let end = match rules.step(Step { grab, direction })? {
                StepResult::Illegal => continue,
                &StepResult::Slide(placement) => match self.cell_of(placement) {
                    Some(cell) => {
                        self.reach(cell, placement, index);
                        continue;
                    }
                    None => self.key_with_piece_at(key, placement),
                },
                StepResult::Other(changes) => {
                    let before = self.key_with_piece_at(key, waypoint.placement);
                    let codec = &self.context.codec;
                    codec.changed(&before, &changes.shifts, &changes.new_values)
                }
            };
            visit(Walk {
                end,
                length: waypoint.distance + 1,
                last_waypoint: index,
            });
        }
        Ok(())
    }

    fn start_at(&mut self, placement: PlacementId) {
        self.is_reached.fill(false);
        if let Some(cell) = self.cell_of(placement) {
            self.is_reached[cell.index()] = true;
        }
        self.waypoints.clear();
        self.waypoints.push(Waypoint {
            placement,
            distance: 0,
            previous: 0,
        });
    }

    /// Notes a step onto `cell`, whose id is `placement`, from the waypoint at index `previous`.
    #[inline]
    fn reach(&mut self, cell: Cell, placement: PlacementId, previous: usize) {
        if !self.is_reached[cell.index()] {
            self.is_reached[cell.index()] = true;
            self.waypoints.push(Waypoint {
                placement,
                distance: self.waypoints[previous].distance + 1,
                previous,
            });
        }
    }

    #[inline]
    fn cell_of(&self, placement: PlacementId) -> Option<Cell> {
        placement.single_cell(self.is_reached.len())
    }

    /// The key that `start` becomes when the piece goes from the first waypoint to `placement`.
    #[inline]
    fn key_with_piece_at<const W: usize>(&self, start: &Key<W>, placement: PlacementId) -> Key<W> {
        let shift = ClassShift {
            class: self.context.classes.class_of(self.piece),
            from: self.waypoints[0].placement,
            to: placement,
        };
        self.context.codec.changed(start, &[shift], &[])
    }
}
