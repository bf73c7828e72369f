//! The animation of one piece, for as long as it stays on the board.

use std::sync::Arc;

use super::frame::PieceSprite;
use super::look_layers::{self, LookLayer};
use super::pose::Pose;
use crate::board::{Board, Cell, PieceId, Placement};
use crate::geometry::Point;
use crate::puzzle::Look;
use crate::tween::{Blend, Leg, Phase, Scheduler, Time, Timing, Transitions};

/// How quickly a dragged piece catches up when it cannot stay under the pointer.
pub const CATCH_UP: Timing = Timing::ease_out(70);

/// The share of its size from which a piece appears, and to which it shrinks as it vanishes.
const VANISHED_SIZE: f32 = 0.4;

/// A path turns at a point if the cross product of its two directions there is more than this
/// share of the square of the piece's shorter side.
const MIN_TURN: f32 = 0.01;

/// A distance of less than this share of a slot's side is only a rounding error.
const MIN_SLIDE: f32 = 0.01;

/// The stretch of time in which one stage of a move is shown.
#[derive(Clone, Copy)]
pub struct StageTime {
    /// The moment at which the move was made.
    pub now: Time,
    /// The moment at which the stage begins, which is `now` or later.
    pub start: Time,
    /// The stage's duration and easing.
    pub timing: Timing,
}

impl StageTime {
    /// The first stage of a move that is made at `now`.
    pub fn first(now: Time, timing: Timing) -> Self {
        Self {
            now,
            start: now,
            timing,
        }
    }

    /// The stage that begins when this one ends.
    pub fn next(self) -> Self {
        Self {
            start: self.start + self.timing.duration,
            ..self
        }
    }

    fn leg(self, path: Vec<Pose>) -> Leg<Pose> {
        Leg {
            path,
            start: self.start,
            timing: self.timing,
        }
    }
}

/// What a piece is drawn as, wherever it is shown.
#[derive(Clone, PartialEq)]
pub struct StyledShape {
    /// The cells whose slots give the piece its shape.
    pub cells: Placement,
    /// The look that the shape is given.
    pub look: Arc<Look>,
}

/// Where one piece is shown over time, and what it looks like.
pub struct PieceTrack {
    piece: PieceId,
    /// The pose that the piece has once its tweens are over.
    resting: Pose,
    poses: Scheduler<Pose>,
    /// The pose from which the next slide starts, if that is not `resting`.
    interrupted_at: Option<Pose>,
    shapes: Transitions<StyledShape>,
}

impl PieceTrack {
    /// The track of a piece that rests on the cells of `shape`.
    pub fn at_rest(board: &Board, piece: PieceId, shape: StyledShape) -> Self {
        Self {
            piece,
            resting: Pose::on(board, &shape.cells),
            poses: Scheduler::default(),
            interrupted_at: None,
            shapes: Transitions::new(shape),
        }
    }

    /// The track of a piece that appears at `entry` during `stage`, and ends as `shape`.
    pub fn entering(
        board: &Board,
        piece: PieceId,
        shape: StyledShape,
        entry: &[Cell],
        stage: StageTime,
    ) -> Self {
        let mut track = Self::at_rest(board, piece, shape);
        let at_entry = track.resting.centred_on(board.bounds_of(entry).centre());
        let from = vanished(at_entry).shifted(wrap_offset(board, at_entry, track.resting));
        track.poses.restart(from, [stage.leg(vec![track.resting])]);
        track
    }

    /// The piece that the track shows.
    pub fn piece(&self) -> PieceId {
        self.piece
    }

    /// The moment at which the piece stops moving and changing, which may be in the past.
    pub fn busy_until(&self) -> Time {
        self.poses.busy_until().max(self.shapes.busy_until())
    }

    /// Cancels the piece's slides. Its next slide, or its vanishing, starts from where it is shown
    /// at `now`. Until then it is shown where the cancelled slides would have ended.
    pub fn interrupt(&mut self, now: Time) {
        self.interrupted_at = self.poses.shown(now);
        self.poses = Scheduler::default();
    }

    /// Makes the piece slide on to `cells` during `stage`. Slides in one stage make one path.
    pub fn slide(&mut self, board: &Board, cells: &[Cell], stage: StageTime) {
        self.slide_to_pose(board, Pose::on(board, cells), stage);
    }

    /// Makes the piece vanish at `exit`. It does so during `stage` if it is there already, and
    /// otherwise slides there first.
    pub fn leave(&mut self, board: &Board, exit: &[Cell], stage: StageTime) {
        let at_exit = self.resting.centred_on(board.bounds_of(exit).centre());
        if self.resting.distance(at_exit) > MIN_SLIDE * board.unit() {
            self.slide_to_pose(board, at_exit, stage);
            self.vanish(stage.next());
        } else {
            self.vanish(stage);
        }
    }

    /// Makes the piece shrink and fade during `stage`, where its slides have taken it.
    pub fn vanish(&mut self, stage: StageTime) {
        self.tween_to(vanished(self.resting), stage);
    }

    /// Sends the piece straight to `cells`, unless it is headed there already.
    pub fn settle(&mut self, board: &Board, cells: &[Cell], stage: StageTime) {
        let target = Pose::on(board, cells);
        if target != self.resting {
            self.poses
                .retarget(self.resting, [stage.leg(vec![target])], stage.now);
            self.resting = target;
        }
    }

    /// Moves the piece by a small vector in board units and back.
    pub fn nudge(&mut self, by: Point, stage: StageTime) {
        let leg = stage.leg(vec![self.resting.shifted(by), self.resting]);
        self.poses.retarget(self.resting, [leg], stage.now);
    }

    /// Holds the piece at `target` during a drag.
    ///
    /// A piece that is no more than `leeway` board units away is put there at once. Any other
    /// hurries there during `stage` through the poses of `via`, so that it is never seen to cut
    /// through a corner.
    pub fn hold(
        &mut self,
        board: &Board,
        target: Pose,
        via: &[Pose],
        leeway: f32,
        stage: StageTime,
    ) {
        if target == self.resting {
            return;
        }
        let shown = self.shown_pose(stage.now);
        self.resting = target;

        let offset = wrap_offset(board, shown, target);
        let start = shown.shifted(offset);
        // A piece that goes over an edge goes straight, and so has no waypoints.
        let mut waypoints = Vec::new();
        let mut has_corners_ahead = false;
        if offset == Point::default() {
            let corners_ahead = self.poses.corners_ahead(stage.now);
            has_corners_ahead = !corners_ahead.is_empty();
            waypoints = [corners_ahead, via].concat();
        }

        if has_corners_ahead || start.distance(target) > leeway {
            let path = turning_points(start, &waypoints, target);
            self.poses.restart(start, [stage.leg(path)]);
        } else {
            self.poses.restart(start, []);
        }
    }

    /// Makes the piece change into `shape` during `stage`.
    pub fn change_shape(&mut self, shape: StyledShape, stage: StageTime) {
        self.shapes
            .change(shape, stage.start, stage.timing, stage.now);
    }

    /// Makes the piece be `shape` at once.
    pub fn replace_shape(&mut self, shape: StyledShape) {
        self.shapes = Transitions::new(shape);
    }

    /// The look that the piece has once its changes are over.
    pub fn last_look(&self) -> &Arc<Look> {
        &self.shapes.last().look
    }

    /// Adds the sprites that show the piece at `now`. There are none if it cannot be seen.
    pub fn add_sprites(&self, board: &Board, now: Time, sprites: &mut Vec<PieceSprite>) {
        let pose = self.shown_pose(now);
        if !pose.is_visible() {
            return;
        }
        let sprite = |shape: &StyledShape, pose: Pose, layer: LookLayer| PieceSprite {
            piece: self.piece,
            cells: shape.cells.clone(),
            pose,
            layer,
        };
        match self.shapes.phase(now) {
            Phase::Still(shape) => sprites.push(sprite(shape, pose, LookLayer::whole(&shape.look))),
            Phase::Changing { from, to, progress } if is_reshaped(board, from, to) => {
                let layers = look_layers::cross_fade(&from.look, &to.look, progress);
                for (shape, layer) in [from, to].into_iter().zip(layers) {
                    // Neither shape is stretched. They move only if they turn into one another.
                    let mut own_pose = Pose::on(board, &shape.cells);
                    own_pose.presence = pose.presence;
                    if from.look.angle != to.look.angle {
                        own_pose = own_pose.centred_on(pose.rect.centre());
                    }
                    sprites.push(sprite(shape, own_pose, layer));
                }
            }
            Phase::Changing { from, to, progress } => {
                for layer in look_layers::between(&from.look, &to.look, progress) {
                    sprites.push(sprite(to, pose, layer));
                }
            }
        }
    }

    fn shown_pose(&self, now: Time) -> Pose {
        self.poses.shown(now).unwrap_or(self.resting)
    }

    fn slide_to_pose(&mut self, board: &Board, target: Pose, stage: StageTime) {
        let offset = wrap_offset(board, self.resting, target);
        self.poses.map(|pose| pose.shifted(offset));
        self.interrupted_at = self.interrupted_at.map(|pose| pose.shifted(offset));
        self.resting = self.resting.shifted(offset);
        self.tween_to(target, stage);
    }

    fn tween_to(&mut self, target: Pose, stage: StageTime) {
        let from = self.interrupted_at.take().unwrap_or(self.resting);
        self.poses.append(from, stage.leg(vec![target]));
        self.resting = target;
    }
}

/// Whether a piece bends or turns into another shape, which stretching one sprite would not show.
fn is_reshaped(board: &Board, from: &StyledShape, to: &StyledShape) -> bool {
    if board.are_same_shape(&from.cells, &to.cells) {
        return false;
    }
    let keeps_a_cell = from
        .cells
        .iter()
        .any(|cell| to.cells.binary_search(cell).is_ok());
    keeps_a_cell || from.look.angle != to.look.angle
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
