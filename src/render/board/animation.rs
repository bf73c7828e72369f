//! Where each piece is shown. A move changes the game at once, and the animation only follows it.

use std::collections::BTreeMap;

use super::piece_sprite::{PieceSprite, Pose};
use crate::board::{Board, PieceId, Placement, Position, Shift};
use crate::game::Motion;
use crate::geometry::Point;
use crate::puzzle::Puzzle;
use crate::tween::{Blend, Leg, Scheduler, Time, Timing};

/// How quickly a dragged piece catches up when it cannot stay under the pointer.
const CATCH_UP: Timing = Timing::ease_out(70);

/// A jump takes this many times as long as a move, because pieces go farther in it.
const JUMP_DURATION_FACTOR: u32 = 2;

/// The share of its size from which a piece appears, and to which it shrinks as it vanishes.
const VANISHED_SIZE: f32 = 0.4;

/// A path turns at a point if the cross product of its two directions there is more than this
/// share of the square of the piece's shorter side.
const MIN_TURN: f32 = 0.01;

/// Tweens the pieces of one board from each position to the next.
pub struct Animator {
    /// How fast tweens run, where 1 is the puzzle's own speed. With 0, nothing is animated.
    pub speed: f32,
    /// Each piece as it will be shown once its tweens are over, in the order of their ids.
    resting: Vec<PieceSprite>,
    scheduler: Scheduler<PieceId, Pose>,
}

/// The resting poses of a piece before and after it is given new cells.
#[derive(Clone, Copy)]
struct PoseChange {
    from: Pose,
    to: Pose,
}

impl Animator {
    /// Makes an animator whose pieces rest in `position`.
    pub fn new(board: &Board, position: &Position) -> Self {
        Self {
            speed: 1.0,
            resting: PieceSprite::all_at_rest(board, position),
            scheduler: Scheduler::default(),
        }
    }

    /// Every piece as it is shown at `now`, in the order of their ids.
    pub fn piece_sprites(&self, now: Time) -> Vec<PieceSprite> {
        let mut sprites = self.resting.clone();
        for sprite in &mut sprites {
            sprite.pose = self.shown_pose(sprite.piece, now);
        }
        sprites
    }

    /// When the last tween ends, which may be in the past.
    pub fn busy_until(&self) -> Time {
        self.scheduler.busy_until()
    }

    /// Starts to show `motion`, which has led to `position`.
    pub fn play(&mut self, puzzle: &Puzzle, motion: Motion, position: &Position, now: Time) {
        let mut timing = puzzle.looks.tween;
        match motion {
            Motion::Stages(stages) => self.play_stages(&puzzle.board, &stages, timing, now),
            Motion::Jump => {
                timing.duration *= JUMP_DURATION_FACTOR;
                self.settle(puzzle, position, timing, now);
            }
        }
    }

    /// Sends every piece straight to its place in `position`, unless it is headed there already.
    pub fn settle(&mut self, puzzle: &Puzzle, position: &Position, timing: Timing, now: Time) {
        let board = &puzzle.board;
        let timing = self.at_speed(timing);
        for (piece, cells) in board.pieces().zip(position.placements(board)) {
            let old_target = self.resting_pose(piece);
            let change = self.set_resting_cells(board, piece, &cells);
            if change.to == old_target {
                continue;
            }
            let leg = Leg {
                path: vec![change.to],
                start: now,
                timing,
            };
            self.scheduler.retarget(piece, change.from, [leg], now);
        }
    }

    /// Moves a piece by a small vector in board units and back, to show that it is blocked.
    pub fn nudge(&mut self, piece: PieceId, by: Point, timing: Timing, now: Time) {
        let resting = self.resting_pose(piece);
        let leg = Leg {
            path: vec![resting.shifted(by), resting],
            start: now,
            timing: self.at_speed(timing),
        };
        self.scheduler.retarget(piece, resting, [leg], now);
    }

    /// Holds a piece at the pose of `sprite` during a drag.
    ///
    /// A piece that is no more than `leeway` board units away is put there at once. Any other
    /// hurries there through the poses of `via`, so that it is never seen to cut through a corner.
    pub fn hold(
        &mut self,
        board: &Board,
        sprite: PieceSprite,
        via: &[Pose],
        leeway: f32,
        now: Time,
    ) {
        let piece = sprite.piece;
        let target = sprite.pose;
        let shown = self.shown_pose(piece, now);
        let old_target = self.resting_pose(piece);
        self.resting[piece.index()] = sprite;
        if target == old_target {
            return;
        }

        let offset = wrap_offset(board, shown, target);
        let start = shown.shifted(offset);
        // A piece that goes over an edge goes straight, and so has no waypoints.
        let mut waypoints = Vec::new();
        let mut has_corners_ahead = false;
        if offset == Point::default() {
            let corners_ahead = self.scheduler.corners_ahead(piece, now);
            has_corners_ahead = !corners_ahead.is_empty();
            waypoints = [corners_ahead, via].concat();
        }

        if has_corners_ahead || start.distance(target) > leeway {
            let leg = Leg {
                path: turning_points(start, &waypoints, target),
                start: now,
                timing: self.at_speed(CATCH_UP),
            };
            self.scheduler.restart(piece, start, [leg]);
        } else {
            self.scheduler.restart(piece, start, []);
        }
    }

    /// `timing` with its duration adjusted for the animator's speed.
    fn at_speed(&self, timing: Timing) -> Timing {
        let factor = if self.speed > 0.0 {
            1.0 / f64::from(self.speed)
        } else {
            0.0
        };
        Timing {
            duration: timing.duration.mul_f64(factor),
            ..timing
        }
    }

    fn resting_pose(&self, piece: PieceId) -> Pose {
        self.resting[piece.index()].pose
    }

    fn shown_pose(&self, piece: PieceId, now: Time) -> Pose {
        let tweened = self.scheduler.shown(piece, now);
        tweened.unwrap_or(self.resting_pose(piece))
    }

    /// Plays stages one after another, each for the duration of `timing`.
    fn play_stages(&mut self, board: &Board, stages: &[Vec<Shift>], timing: Timing, now: Time) {
        let timing = self.at_speed(timing);
        let mut routes: BTreeMap<PieceId, Route> = BTreeMap::new();
        let stages = stages.iter().filter(|shifts| !shifts.is_empty());
        for (stage, shifts) in (0..).zip(stages) {
            let start = now + timing.duration * stage;
            for shift in shifts {
                let change = self.set_resting_cells(board, shift.piece, &shift.to);
                let tweened = self.scheduler.shown(shift.piece, now);
                let route = routes
                    .entry(shift.piece)
                    .or_insert_with(|| Route::new(tweened.unwrap_or(change.from)));
                route.shift(wrap_offset(board, change.from, change.to));
                route.add(change.to, stage, start, timing);
            }
        }
        for (piece, route) in routes {
            self.scheduler.restart(piece, route.from, route.legs);
        }
    }

    /// Records that a piece will rest on `cells`, or will have vanished if there are none. Returns
    /// the poses between which to tween it.
    fn set_resting_cells(
        &mut self,
        board: &Board,
        piece: PieceId,
        cells: &Placement,
    ) -> PoseChange {
        let sprite = &mut self.resting[piece.index()];
        let mut from = sprite.pose;
        if !cells.is_empty() {
            *sprite = PieceSprite::at_rest(board, piece, cells.clone());
            if !from.is_visible() {
                // A new piece appears in place.
                from = vanished(sprite.pose);
            }
        } else if from.is_visible() {
            // The sprite keeps its old cells, which give it a shape while it fades out.
            sprite.pose = vanished(from);
        }
        PoseChange {
            from,
            to: sprite.pose,
        }
    }
}

/// The tweens of one piece during a move, with one leg for each stage in which it moves.
struct Route {
    from: Pose,
    legs: Vec<Leg<Pose>>,
    /// The number of the stage that the last leg belongs to, or `None` if there are no legs yet.
    last_stage: Option<u32>,
}

impl Route {
    fn new(from: Pose) -> Self {
        Self {
            from,
            legs: Vec::new(),
            last_stage: None,
        }
    }

    /// Continues the route to `pose`, during the stage that begins at `start`.
    fn add(&mut self, pose: Pose, stage: u32, start: Time, timing: Timing) {
        if self.last_stage == Some(stage)
            && let Some(leg) = self.legs.last_mut()
        {
            leg.path.push(pose);
            return;
        }
        self.legs.push(Leg {
            path: vec![pose],
            start,
            timing,
        });
        self.last_stage = Some(stage);
    }

    /// Moves the whole route so far by a vector.
    fn shift(&mut self, by: Point) {
        self.from = self.from.shifted(by);
        for leg in &mut self.legs {
            for pose in &mut leg.path {
                *pose = pose.shifted(by);
            }
        }
    }
}

/// The invisible pose from which a piece grows to `pose`, or to which it shrinks.
fn vanished(pose: Pose) -> Pose {
    Pose {
        presence: 0.0,
        ..pose.scaled(VANISHED_SIZE)
    }
}

/// How far to move `from` so that a straight line to `to` goes over an edge of a board that wraps.
/// It is zero unless that is the shorter way.
///
/// What lies beyond one edge is drawn inside the opposite one, so this move itself is not seen.
fn wrap_offset(board: &Board, from: Pose, to: Pose) -> Point {
    let start = from.rect.centre();
    let end = to.rect.centre();
    end - start - board.seams().travel(start, end)
}

/// The path from `start` through `via` to `end`, without the poses at which it goes straight on.
/// It does not include `start`.
fn turning_points(start: Pose, via: &[Pose], end: Pose) -> Vec<Pose> {
    let mut path: Vec<Pose> = Vec::new();
    for (index, &pose) in via.iter().enumerate() {
        let previous = path.last().unwrap_or(&start);
        let next = via.get(index + 1).unwrap_or(&end);
        let to_previous = previous.rect.centre() - pose.rect.centre();
        let to_next = next.rect.centre() - pose.rect.centre();
        let shorter_side = pose.rect.width.min(pose.rect.height);
        if to_previous.cross(to_next).abs() > MIN_TURN * shorter_side.powi(2) {
            path.push(pose);
        }
    }
    path.push(end);
    path
}
