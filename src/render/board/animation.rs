//! Where each piece is shown. The game has moved on already; this only follows it.

use std::collections::BTreeMap;

use super::{PieceSprite, Pose};
use crate::board::{Board, PieceId, Placement, Position, Shift};
use crate::game::Motion;
use crate::geometry::Point;
use crate::puzzle::Puzzle;
use crate::tween::{Blend, Leg, Scheduler, Time, Timing};

/// How quickly a dragged piece catches up when it cannot keep to the pointer.
const CATCH_UP: Timing = Timing::ease_out(70);
/// A piece that comes or goes does so from this share of its size.
const FAINT_SIZE: f32 = 0.4;

pub struct Animator {
    /// 0 for no animation at all.
    pub speed: f32,
    /// Each piece as it will be shown once its tweens are over.
    resting: Vec<PieceSprite>,
    scheduler: Scheduler<PieceId, Pose>,
}

impl Animator {
    pub fn new(board: &Board, position: &Position) -> Self {
        Self {
            speed: 1.0,
            resting: PieceSprite::all_at_rest(board, position),
            scheduler: Scheduler::default(),
        }
    }

    pub fn piece_sprites(&self, now: Time) -> Vec<PieceSprite> {
        self.resting
            .iter()
            .map(|figure| PieceSprite {
                pose: self.shown(figure.piece, now),
                ..figure.clone()
            })
            .collect()
    }

    pub fn busy_until(&self) -> Time {
        self.scheduler.busy_until()
    }

    /// Shows `motion`, which has led to `position`.
    pub fn play(&mut self, puzzle: &Puzzle, motion: Motion, position: &Position, now: Time) {
        let timing = puzzle.looks.tween;
        match motion {
            Motion::Stages(stages) => {
                self.play_stages(&puzzle.board, &stages, self.paced(timing), now)
            }
            // Pieces go farther than in a move, and are given longer.
            Motion::Jump => self.settle(
                puzzle,
                position,
                Timing {
                    duration: timing.duration * 2,
                    ..timing
                },
                now,
            ),
        }
    }

    /// Sends every piece that is not headed for its place in `position` straight there.
    pub fn settle(&mut self, puzzle: &Puzzle, position: &Position, timing: Timing, now: Time) {
        let timing = self.paced(timing);
        for (piece, cells) in puzzle
            .board
            .pieces()
            .zip(position.placements(&puzzle.board))
        {
            let (before, mut path) = (self.resting[piece.index()].pose, Vec::new());
            let from = self.extend(&puzzle.board, piece, &cells, &mut path);
            if self.resting[piece.index()].pose != before {
                self.scheduler.retarget(
                    piece,
                    from,
                    [Leg {
                        path,
                        start: now,
                        timing,
                    }],
                    now,
                );
            }
        }
    }

    /// A small bump, for a piece that cannot go where it was told to.
    pub fn nudge(&mut self, piece: PieceId, by: Point, timing: Timing, now: Time) {
        let (rest, timing) = (self.resting[piece.index()].pose, self.paced(timing));
        self.scheduler.retarget(
            piece,
            rest,
            [Leg {
                path: vec![rest.shifted(by), rest],
                start: now,
                timing,
            }],
            now,
        );
    }

    /// Holds a piece at `figure`'s pose for a drag. One that is no farther off than `leeway` is put there
    /// at once. Any other hurries there by way of `via`, so that it is never seen to cut through a corner.
    pub fn hold(
        &mut self,
        board: &Board,
        figure: PieceSprite,
        via: &[Pose],
        leeway: f32,
        now: Time,
    ) {
        let (piece, target) = (figure.piece, figure.pose);
        let shown = self.shown(piece, now);
        if std::mem::replace(&mut self.resting[piece.index()], figure).pose == target {
            return;
        }
        let lap = lap(board, shown, target);
        let shown = shown.shifted(lap);
        let (ahead, via) = if lap == Point::default() {
            (self.scheduler.corners_ahead(piece, now), via)
        } else {
            Default::default()
        };
        let leg = (!ahead.is_empty() || shown.distance(target) > leeway).then(|| Leg {
            path: turning_points(shown, &[ahead, via].concat(), target),
            start: now,
            timing: self.paced(CATCH_UP),
        });
        self.scheduler.restart(piece, shown, leg);
    }

    fn paced(&self, timing: Timing) -> Timing {
        let stretch = if self.speed > 0.0 {
            1.0 / f64::from(self.speed)
        } else {
            0.0
        };
        Timing {
            duration: timing.duration.mul_f64(stretch),
            ..timing
        }
    }

    fn shown(&self, piece: PieceId, now: Time) -> Pose {
        self.scheduler
            .shown(piece, now)
            .unwrap_or(self.resting[piece.index()].pose)
    }

    fn play_stages(&mut self, board: &Board, stages: &[Vec<Shift>], timing: Timing, now: Time) {
        let mut plans: BTreeMap<PieceId, Plan> = BTreeMap::new();
        for (stage, number) in stages.iter().filter(|stage| !stage.is_empty()).zip(0..) {
            let start = now + timing.duration * number;
            for Shift { piece, to, .. } in stage {
                let mut path = Vec::new();
                let from = self.extend(board, *piece, to, &mut path);
                let shown = self.scheduler.shown(*piece, now).unwrap_or(from);
                let plan = plans.entry(*piece).or_insert(Plan {
                    from: shown,
                    legs: Vec::new(),
                    stage: number,
                });
                plan.shift(lap(board, from, path[0]));
                match plan.legs.last_mut().filter(|_| plan.stage == number) {
                    Some(leg) => leg.path.append(&mut path),
                    None => plan.legs.push(Leg {
                        path,
                        start,
                        timing,
                    }),
                }
                plan.stage = number;
            }
        }
        for (piece, Plan { from, legs, .. }) in plans {
            self.scheduler.restart(piece, from, legs);
        }
    }

    /// Brings a piece to rest on `cells` and adds that to its `path`. Returns the pose that it leaves.
    fn extend(
        &mut self,
        board: &Board,
        piece: PieceId,
        cells: &Placement,
        path: &mut Vec<Pose>,
    ) -> Pose {
        let faint = |pose: Pose| Pose {
            presence: 0.0,
            ..pose.scaled(FAINT_SIZE)
        };
        let figure = &mut self.resting[piece.index()];
        let mut from = figure.pose;
        if !cells.is_empty() {
            *figure = PieceSprite::at_rest(board, piece, cells.clone());
            from = if from.presence > 0.0 {
                from
            } else {
                faint(figure.pose)
            };
        } else if from.presence > 0.0 {
            // It keeps its cells, for the shape to fade out in.
            figure.pose = faint(from);
        }
        path.push(figure.pose);
        from
    }
}

/// The tweens of one piece, one for each stage in which it moves.
struct Plan {
    from: Pose,
    legs: Vec<Leg<Pose>>,
    /// The stage of the last leg.
    stage: u32,
}

impl Plan {
    fn shift(&mut self, by: Point) {
        let poses = self
            .legs
            .iter_mut()
            .flat_map(|leg| &mut leg.path)
            .chain([&mut self.from]);
        poses.for_each(|pose| *pose = pose.shifted(by));
    }
}

/// How far to move `from` so that a straight line to `to` goes over an edge, where that is the shorter way.
/// The renderer shows what lies beyond one edge inside the other, so the move itself is not seen.
fn lap(board: &Board, from: Pose, to: Pose) -> Point {
    let (from, to) = (from.rect.centre(), to.rect.centre());
    to - from - board.seams().travel(from, to)
}

/// The path from `start` through `via` to `end`, less the points at which it does not turn aside.
fn turning_points(start: Pose, via: &[Pose], end: Pose) -> Vec<Pose> {
    let mut path: Vec<Pose> = Vec::new();
    for (index, &pose) in via.iter().enumerate() {
        let (before, after) = (
            path.last().unwrap_or(&start),
            via.get(index + 1).unwrap_or(&end),
        );
        let [back, on] = [before, after].map(|other| other.rect.centre() - pose.rect.centre());
        if (back.x * on.y - back.y * on.x).abs()
            > 0.01 * pose.rect.width.min(pose.rect.height).powi(2)
        {
            path.push(pose);
        }
    }
    path.push(end);
    path
}
