//! Where the player has only one piece to grab, most steps change nothing but where that piece is.
//! A walk to the next thing that the piece disturbs is then one edge, and the positions on the way
//! need not be stored.

use super::cached_rules::CachedRules;
use super::context::Context;
use super::placements::PlacementId;
use super::step_result::{ClassShift, StepResult};
use crate::board::{Grab, PieceId, Step};
use crate::solver::limits::StopReason;
use crate::solver::space::key::Key;

/// A shortest walk that ends with a win, or with a step that does more than move the piece.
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
pub struct Walker<'a> {
    context: &'a Context<'a>,
    piece: PieceId,
    /// The waypoints of the last key, the nearest first.
    waypoints: Vec<Waypoint>,
    /// For each placement, whether it is among `waypoints`.
    is_reached: Vec<bool>,
}

impl<'a> Walker<'a> {
    /// `None` means that the player can grab something other than one piece.
    pub fn new(context: &'a Context<'a>) -> Option<Self> {
        Some(Self {
            context,
            piece: context.walker()?,
            waypoints: Vec::new(),
            is_reached: Vec::new(),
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
            keys.push(self.key_at(from, index));
            index = self.waypoints[index].previous;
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
        let can_be_lost = !rules.is_safe_wherever(self.piece);
        let mut index = 0;
        while let Some(&waypoint) = self.waypoints.get(index) {
            rules.current.move_piece(self.piece, waypoint.placement);
            if index > 0 && rules.is_won()? {
                visit(Walk {
                    end: self.key_at(key, index),
                    length: waypoint.distance,
                    last_waypoint: waypoint.previous,
                });
            } else if !(can_be_lost && rules.is_lost()?) {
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
        let distance = self.waypoints[index].distance + 1;
        for direction in self.context.board().directions() {
            match rules.step(Step { grab, direction })? {
                StepResult::Illegal => {}
                &StepResult::Slide(placement) => self.add_if_new(Waypoint {
                    placement,
                    distance,
                    previous: index,
                }),
                StepResult::Effect(effect) => {
                    let before = self.key_at(key, index);
                    let codec = &self.context.codec;
                    visit(Walk {
                        end: codec.changed(&before, &effect.shifts, &effect.new_values),
                        length: distance,
                        last_waypoint: index,
                    });
                }
            }
        }
        Ok(())
    }

    fn start_at(&mut self, placement: PlacementId) {
        for waypoint in self.waypoints.drain(..) {
            self.is_reached[waypoint.placement.index()] = false;
        }
        self.add_if_new(Waypoint {
            placement,
            distance: 0,
            previous: 0,
        });
    }

    #[inline]
    fn add_if_new(&mut self, waypoint: Waypoint) {
        let index = waypoint.placement.index();
        if index >= self.is_reached.len() {
            self.is_reached.resize(index + 1, false);
        }
        if !self.is_reached[index] {
            self.is_reached[index] = true;
            self.waypoints.push(waypoint);
        }
    }

    /// The key of the waypoint at `index`, on a walk that started at `start`.
    #[inline]
    fn key_at<const W: usize>(&self, start: &Key<W>, index: usize) -> Key<W> {
        let shift = ClassShift {
            class: self.context.classes.class_of(self.piece),
            from: self.waypoints[0].placement,
            to: self.waypoints[index].placement,
        };
        self.context.codec.changed(start, &[shift], &[])
    }
}
