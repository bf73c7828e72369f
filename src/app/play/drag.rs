//! Turns the pointer's travel into steps. Points here are in the board's units.
//!
//! Where a step carries the piece under the pointer to a neighbouring place, the piece follows the pointer.
//! A `move` hook may do anything else, and then a stroke along the direction's heading is a step.

use crate::board::{Board, Direction, Grab, PieceId, Position, Shift, Step};
use crate::game::Gesture;
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Puzzle};
use crate::render::Animator;
use crate::render::{PieceSprite, Pose};
use crate::tween::Time;

// In shares of a slot's side.
/// A press that strays less than this is still a click.
const CLICK_SLOP: f32 = 0.18;
/// A piece that a hook moves farther than this has not gone to a neighbouring place.
const NEIGHBOURING: f32 = 1.6;

pub struct Drag {
    pub grab: Grab,
    pub gesture: Gesture,
    /// The piece that was under the pointer.
    held: Option<PieceId>,
    pressed_at: Point,
    pointer: Point,
    /// Where the pointer would be if it pulled no way at all.
    rest: Point,
    strayed: bool,
}

/// Pieces that are shown off their cells, and by how much.
type Leaning = Vec<(PieceId, Point)>;

/// One step that could be taken from where things stand.
struct Opening {
    direction: Direction,
    gesture: Gesture,
    /// The pointer's way to it. Halfway along, the step is taken.
    travel: Point,
    /// Whether that is the way of the held piece too.
    follows: bool,
    /// How far the pointer has gone that way.
    pull: f32,
}

impl Drag {
    pub fn new(puzzle: &Puzzle, gesture: Gesture, grab: Grab, pointer: Point) -> Self {
        let held = puzzle
            .board
            .cell_near(pointer)
            .and_then(|cell| gesture.position().at(cell));
        Self {
            grab,
            gesture,
            held,
            pressed_at: pointer,
            pointer,
            rest: pointer,
            strayed: false,
        }
    }

    pub fn is_click(&self) -> bool {
        !self.strayed && self.gesture.step_log().is_empty()
    }

    pub fn move_to(
        &mut self,
        puzzle: &Puzzle,
        pointer: Point,
        animator: &mut Animator,
        now: Time,
    ) -> Result<(), Diagnostic> {
        let (board, unit) = (&puzzle.board, puzzle.board.unit());
        let leeway = (1.5 * (pointer - self.pointer).length() + 0.02 * unit).min(0.5 * unit);
        self.strayed |= (pointer - self.pressed_at).length() > CLICK_SLOP * unit;
        self.pointer = pointer;
        let (via, leaning) = self.advance(puzzle, animator, now)?;
        for mut figure in PieceSprite::all_at_rest(board, self.gesture.position()) {
            let lean = leaning.iter().find(|(other, _)| *other == figure.piece);
            figure.pose = figure
                .pose
                .shifted(lean.map(|&(_, offset)| offset).unwrap_or_default());
            let via = if Some(figure.piece) == self.held {
                &via[..]
            } else {
                &[]
            };
            if !figure.cells.is_empty() {
                animator.hold(board, figure, via, leeway, now);
            }
        }
        Ok(())
    }

    /// Steps while the pointer pulls far enough, one checked step at a time, so that no flick can carry a
    /// piece through anything. Returns the places that the held piece passed, and who leans how far.
    fn advance(
        &mut self,
        puzzle: &Puzzle,
        animator: &mut Animator,
        now: Time,
    ) -> Result<(Vec<Pose>, Leaning), Diagnostic> {
        let mut via = Vec::new();
        for _ in puzzle.board.cells() {
            let mut openings = self.openings(puzzle)?;
            // A hair over halfway, or rounding could send it to and fro for ever.
            let Some(due) = openings
                .iter()
                .position(|opening| opening.pull > 0.501 * opening.travel.length())
            else {
                return Ok((via, self.lean(puzzle, &openings)?));
            };
            let Opening {
                gesture,
                travel,
                follows,
                ..
            } = openings.swap_remove(due);
            if follows {
                let ends = [self.gesture.position(), gesture.position()]
                    .map(|it| self.held_pose(&puzzle.board, it));
                via.extend(
                    ends.into_iter()
                        .skip(usize::from(!via.is_empty()))
                        .flatten(),
                );
                self.rest = self.rest + travel;
            } else {
                animator.play(puzzle, gesture.step_log().motion(), gesture.position(), now);
                self.rest = self.pointer;
            }
            self.gesture.extend(gesture);
        }
        Ok((via, Leaning::new()))
    }

    /// The ways that the pointer is pulling and the rules allow, the strongest pull first.
    fn openings(&self, puzzle: &Puzzle) -> Result<Vec<Opening>, Diagnostic> {
        let (board, stroke) = (&puzzle.board, self.pointer - self.rest);
        let mut openings = Vec::new();
        for direction in board.directions() {
            let Some(gesture) = self.attempt(puzzle, self.gesture.position(), direction)? else {
                continue;
            };
            let carried = self.carried(puzzle, &gesture);
            let Some(travel) = carried.or_else(|| self.swipe(board, direction, stroke)) else {
                continue;
            };
            let (follows, pull) = (carried.is_some(), stroke.dot(travel.normalized()));
            openings.extend((pull > 0.0).then_some(Opening {
                direction,
                gesture,
                travel,
                follows,
                pull,
            }));
        }
        openings.sort_by(|first, second| second.pull.total_cmp(&first.pull));
        Ok(openings)
    }

    /// How `gesture` moves the held piece, if that is to a neighbouring place and no more.
    fn carried(&self, puzzle: &Puzzle, gesture: &Gesture) -> Option<Point> {
        let shift = gesture
            .step_log()
            .shifts()
            .find(|shift| Some(shift.piece) == self.held)?;
        let travel = travel(&puzzle.board, shift).filter(|travel| travel.length() > 0.0)?;
        let near =
            travel.length() < NEIGHBOURING * puzzle.board.unit() && !gesture.step_log().is_staged();
        (puzzle.rules.is_plain() || near).then_some(travel)
    }

    /// Twice the stroke that takes `direction`, if no other heading is nearer to the one being made.
    fn swipe(&self, board: &Board, direction: Direction, stroke: Point) -> Option<Point> {
        let heading = board[direction].heading?;
        let mut others = board.directions().filter_map(|other| board[other].heading);
        // The first step comes halfway across a slot, so another the same way lies a whole slot on.
        let again = self
            .gesture
            .step_log()
            .steps()
            .last()
            .is_some_and(|last| last.direction == direction);
        let length = board.unit() * if again { 2.0 } else { 1.0 };
        others
            .all(|other| stroke.dot(other) <= stroke.dot(heading))
            .then_some(heading * length)
    }

    /// In the open a piece follows the pointer freely. At a junction it keeps to one way, and slows as the
    /// pull of the other grows, so that it passes through the corner when that one takes over.
    fn lean(&self, puzzle: &Puzzle, openings: &[Opening]) -> Result<Leaning, Diagnostic> {
        let Some(first) = openings.first().filter(|first| first.follows) else {
            return Ok(Vec::new());
        };
        let (mut pull, mut aside) = (first.pull, Point::default());
        if let Some(second) = openings.get(1).filter(|second| second.follows) {
            let square = first
                .travel
                .normalized()
                .dot(second.travel.normalized())
                .abs()
                < 0.01;
            let alone = openings
                .iter()
                .all(|opening| opening.gesture.step_log().shifts().count() == 1);
            if square
                && alone
                && self
                    .attempt(puzzle, first.gesture.position(), second.direction)?
                    .is_some()
            {
                aside = second.travel.normalized() * second.pull;
            } else {
                pull -= second.pull;
            }
        }
        let share = pull / first.travel.length();
        let lean =
            |shift: &Shift| Some((shift.piece, travel(&puzzle.board, shift)? * share + aside));
        Ok(first.gesture.step_log().shifts().filter_map(lean).collect())
    }

    fn attempt(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        direction: Direction,
    ) -> Result<Option<Gesture>, Diagnostic> {
        Ok(Gesture::pushing(
            &puzzle.rules,
            position,
            Step {
                grab: self.grab,
                direction,
            },
        )?
        .ok())
    }

    fn held_pose(&self, board: &Board, position: &Position) -> Option<Pose> {
        self.held
            .map(|piece| Pose::on(board, &position.cells_of(piece)))
    }
}

/// `None` for a piece that comes onto the board or leaves it.
fn travel(board: &Board, Shift { from, to, .. }: &Shift) -> Option<Point> {
    let [start, end] = [from, to].map(|cells| board.bounds_of(cells).centre());
    (!from.is_empty() && !to.is_empty()).then(|| board.seams().travel(start, end))
}
