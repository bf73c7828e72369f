//! Turns the pointer's travel into steps. Points here are in the board's units.
//!
//! Where a step carries the piece under the pointer to a neighbouring place, the piece follows the
//! pointer. A `move` hook may do anything else, and then a swipe along a direction is a step.

use crate::board::{Board, Direction, Grab, PieceId, Position, Shift, Step};
use crate::game::Gesture;
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Puzzle};
use crate::render::{Animator, PieceSprite, Pose};
use crate::tween::Time;

/// A press that moves less than this share of a slot's side is still a click.
const CLICK_TOLERANCE: f32 = 0.18;
/// A piece that a hook moves more than this many slots has not gone to a neighbouring place.
const MAX_NEIGHBOUR_DISTANCE: f32 = 1.6;
/// The share of a step's travel at which the step is taken. At exactly one half, rounding could
/// send a piece to and fro for ever.
const STEP_THRESHOLD: f32 = 0.501;

/// A press on the board that has not been released yet.
pub struct Drag {
    /// What the player has taken hold of.
    pub grab: Grab,
    /// The steps that the drag has made so far. They are not part of the game yet.
    pub gesture: Gesture,
    /// The piece that was under the pointer.
    held: Option<PieceId>,
    pressed_at: Point,
    pointer: Point,
    /// Where the pointer would be if it pulled in no direction.
    neutral: Point,
    has_moved: bool,
}

/// A step that the rules allow from the drag's present position, and that the pointer pulls toward.
struct Candidate {
    direction: Direction,
    gesture: Gesture,
    /// How far the pointer travels for the whole step.
    travel: Point,
    /// Whether the held piece travels the same way, and so can follow the pointer.
    follows_pointer: bool,
    /// How far the pointer has gone along `travel`.
    pull: f32,
}

/// A piece that is shown part of the way into a step that has not been taken yet.
struct PieceOffset {
    piece: PieceId,
    offset: Point,
}

/// What one movement of the pointer has done.
#[derive(Default)]
struct Advance {
    /// The places that the held piece passed through.
    path: Vec<Pose>,
    offsets: Vec<PieceOffset>,
}

impl Drag {
    /// Begins a drag at `pointer`. `gesture` is an empty one from the game's position.
    pub fn new(puzzle: &Puzzle, gesture: Gesture, grab: Grab, pointer: Point) -> Self {
        let cell = puzzle.board.cell_near(pointer);
        Self {
            grab,
            held: cell.and_then(|cell| gesture.position().at(cell)),
            gesture,
            pressed_at: pointer,
            pointer,
            neutral: pointer,
            has_moved: false,
        }
    }

    /// Whether releasing the button now would count as a click.
    pub fn is_click(&self) -> bool {
        !self.has_moved && self.gesture.step_log().is_empty()
    }

    /// Takes the steps that moving the pointer calls for, and shows the pieces following it.
    pub fn move_to(
        &mut self,
        puzzle: &Puzzle,
        pointer: Point,
        animator: &mut Animator,
        now: Time,
    ) -> Result<(), Diagnostic> {
        let unit = puzzle.board.unit();
        // A piece that lags by about as much as the pointer has just moved is put in place at once.
        let leeway = (1.5 * (pointer - self.pointer).length() + 0.02 * unit).min(0.5 * unit);
        if (pointer - self.pressed_at).length() > CLICK_TOLERANCE * unit {
            self.has_moved = true;
        }
        self.pointer = pointer;

        let advance = self.advance(puzzle, animator, now)?;
        for mut sprite in PieceSprite::all_at_rest(&puzzle.board, self.gesture.position()) {
            if sprite.cells.is_empty() {
                continue;
            }
            if let Some(moved) = advance
                .offsets
                .iter()
                .find(|moved| moved.piece == sprite.piece)
            {
                sprite.pose = sprite.pose.shifted(moved.offset);
            }
            let path = if Some(sprite.piece) == self.held {
                &advance.path[..]
            } else {
                &[]
            };
            animator.hold(&puzzle.board, sprite, path, leeway, now);
        }
        Ok(())
    }

    /// Takes steps while the pointer pulls far enough. Each is checked by the rules, so no flick
    /// can carry a piece through anything.
    fn advance(
        &mut self,
        puzzle: &Puzzle,
        animator: &mut Animator,
        now: Time,
    ) -> Result<Advance, Diagnostic> {
        let mut advance = Advance::default();
        // No path is longer than the board has cells, whatever a hook does.
        for _ in puzzle.board.cells() {
            let mut candidates = self.candidates(puzzle)?;
            let Some(due) = candidates.iter().position(Candidate::is_due) else {
                advance.offsets = self.offsets(puzzle, &candidates)?;
                break;
            };
            let step = candidates.swap_remove(due);
            if step.follows_pointer {
                if advance.path.is_empty() {
                    advance
                        .path
                        .extend(self.held_pose(&puzzle.board, self.gesture.position()));
                }
                advance
                    .path
                    .extend(self.held_pose(&puzzle.board, step.gesture.position()));
                self.neutral = self.neutral + step.travel;
            } else {
                animator.play(
                    puzzle,
                    step.gesture.step_log().motion(),
                    step.gesture.position(),
                    now,
                );
                self.neutral = self.pointer;
            }
            self.gesture.extend(step.gesture);
        }
        Ok(advance)
    }

    /// The steps that the pointer pulls toward and the rules allow, the strongest pull first.
    fn candidates(&self, puzzle: &Puzzle) -> Result<Vec<Candidate>, Diagnostic> {
        let stroke = self.pointer - self.neutral;
        let mut candidates = Vec::new();
        for direction in puzzle.board.directions() {
            let Some(gesture) = self.try_step(puzzle, self.gesture.position(), direction)? else {
                continue;
            };
            let held_travel = self.held_travel(puzzle, &gesture);
            let Some(travel) =
                held_travel.or_else(|| self.swipe_travel(&puzzle.board, direction, stroke))
            else {
                continue;
            };
            let pull = stroke.dot(travel.normalized());
            if pull > 0.0 {
                candidates.push(Candidate {
                    direction,
                    gesture,
                    travel,
                    follows_pointer: held_travel.is_some(),
                    pull,
                });
            }
        }
        candidates.sort_by(|first, second| second.pull.total_cmp(&first.pull));
        Ok(candidates)
    }

    /// How `gesture` moves the held piece, if that is to a neighbouring place and no farther.
    fn held_travel(&self, puzzle: &Puzzle, gesture: &Gesture) -> Option<Point> {
        let log = gesture.step_log();
        let shift = log.shifts().find(|shift| Some(shift.piece) == self.held)?;
        let travel = travel_of(&puzzle.board, shift).filter(|travel| travel.length() > 0.0)?;
        let is_near =
            travel.length() < MAX_NEIGHBOUR_DISTANCE * puzzle.board.unit() && !log.is_staged();
        (puzzle.rules.is_plain() || is_near).then_some(travel)
    }

    /// The travel of a swipe in `direction`, unless another direction is closer to `stroke`.
    fn swipe_travel(&self, board: &Board, direction: Direction, stroke: Point) -> Option<Point> {
        let heading = board[direction].heading?;
        let mut headings = board.directions().filter_map(|other| board[other].heading);
        if headings.any(|other| stroke.dot(other) > stroke.dot(heading)) {
            return None;
        }
        // The first step comes halfway across a slot, so another the same way lies a whole slot on.
        let last_step = self.gesture.step_log().steps().last();
        let is_repeated = last_step.is_some_and(|step| step.direction == direction);
        let slots = if is_repeated { 2.0 } else { 1.0 };
        Some(heading * (board.unit() * slots))
    }

    /// How far the pieces of the strongest candidate are shown toward it.
    ///
    /// In the open a piece follows the pointer freely. At a junction it keeps to one direction, and
    /// slows as the pull of the other grows, so that it passes through the corner when that wins.
    fn offsets(
        &self,
        puzzle: &Puzzle,
        candidates: &[Candidate],
    ) -> Result<Vec<PieceOffset>, Diagnostic> {
        let Some(first) = candidates.first().filter(|first| first.follows_pointer) else {
            return Ok(Vec::new());
        };
        let mut pull = first.pull;
        let mut sideways = Point::default();
        if let Some(second) = candidates.get(1).filter(|second| second.follows_pointer) {
            let are_perpendicular = first
                .travel
                .normalized()
                .dot(second.travel.normalized())
                .abs()
                < 0.01;
            let pushes_nothing = candidates.iter().all(Candidate::moves_one_piece);
            let is_in_the_open = are_perpendicular
                && pushes_nothing
                && self
                    .try_step(puzzle, first.gesture.position(), second.direction)?
                    .is_some();
            if is_in_the_open {
                sideways = second.travel.normalized() * second.pull;
            } else {
                pull -= second.pull;
            }
        }

        let share = pull / first.travel.length();
        let mut offsets = Vec::new();
        for shift in first.gesture.step_log().shifts() {
            if let Some(travel) = travel_of(&puzzle.board, shift) {
                offsets.push(PieceOffset {
                    piece: shift.piece,
                    offset: travel * share + sideways,
                });
            }
        }
        Ok(offsets)
    }

    /// The gesture of one step from `position`, or `None` if the rules refuse it.
    fn try_step(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        direction: Direction,
    ) -> Result<Option<Gesture>, Diagnostic> {
        let step = Step {
            grab: self.grab,
            direction,
        };
        Ok(Gesture::pushing(&puzzle.rules, position, step)?.ok())
    }

    fn held_pose(&self, board: &Board, position: &Position) -> Option<Pose> {
        Some(Pose::on(board, &position.cells_of(self.held?)))
    }
}

impl Candidate {
    fn is_due(&self) -> bool {
        self.pull > STEP_THRESHOLD * self.travel.length()
    }

    fn moves_one_piece(&self) -> bool {
        self.gesture.step_log().shifts().count() == 1
    }
}

/// How far a shift moves its piece. `None` for a piece that comes onto the board or leaves it.
fn travel_of(board: &Board, shift: &Shift) -> Option<Point> {
    if shift.from.is_empty() || shift.to.is_empty() {
        return None;
    }
    let start = board.bounds_of(&shift.from).centre();
    let end = board.bounds_of(&shift.to).centre();
    Some(board.seams().travel(start, end))
}
