//! Turns the pointer's travel into steps. Points here are in the board's units.
//!
//! Where a step carries the piece under the pointer to a neighbouring place, the piece follows the
//! pointer. A `move` hook may do anything else, and then a swipe along a direction is a step.

use crate::board::{Board, Direction, Grab, PieceId, Position, Shift, Step};
use crate::game::Gesture;
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Puzzle, Refusal};
use crate::render::{Animator, DraggedPiece, Pose};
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
    /// The direction in which a refused step shows no message: its reason has been shown already,
    /// or the pointer is only following through after a swipe.
    silent_direction: Option<Direction>,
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
            silent_direction: None,
        }
    }

    /// Whether releasing the button now would count as a click.
    pub fn is_click(&self) -> bool {
        !self.has_moved && self.gesture.step_log().is_empty()
    }

    /// Takes the steps that moving the pointer calls for, and shows the pieces following it.
    /// Returns the script's reason for refusing a step that the pointer has newly pulled toward.
    pub fn move_to(
        &mut self,
        puzzle: &Puzzle,
        pointer: Point,
        animator: &mut Animator,
        now: Time,
    ) -> Result<Option<String>, Diagnostic> {
        let unit = puzzle.board.unit();
        // A piece that lags by about as much as the pointer has just moved is put in place at once.
        let leeway = (1.5 * (pointer - self.pointer).length() + 0.02 * unit).min(0.5 * unit);
        if (pointer - self.pressed_at).length() > CLICK_TOLERANCE * unit {
            self.has_moved = true;
        }
        self.pointer = pointer;

        let dragged = self.advance(puzzle, animator, now)?;
        animator.follow_drag(self.gesture.position(), &dragged, leeway, now);
        self.explain_refusal(puzzle)
    }

    /// The script's reason for refusing the step that the pointer has pulled far enough to take.
    fn explain_refusal(&mut self, puzzle: &Puzzle) -> Result<Option<String>, Diagnostic> {
        let board = &puzzle.board;
        let stroke = self.pointer - self.neutral;
        let pulls = board.directions().filter_map(|direction| {
            let pull = stroke.dot(board[direction].heading?);
            (pull > STEP_THRESHOLD * board.unit()).then_some((direction, pull))
        });
        let strongest = pulls.max_by(|(_, first), (_, second)| first.total_cmp(second));
        let Some((direction, _)) = strongest else {
            return Ok(None);
        };
        if self.silent_direction.replace(direction) == Some(direction) {
            return Ok(None);
        }
        let step = Step {
            grab: self.grab,
            direction,
        };
        let verdict = Gesture::pushing(&puzzle.rules, self.gesture.position(), step)?;
        Ok(verdict.err().and_then(Refusal::script_reason))
    }

    /// Takes steps while the pointer pulls far enough. Each is checked by the rules, so no flick
    /// can carry a piece through anything. Returns the pieces that follow the pointer.
    fn advance(
        &mut self,
        puzzle: &Puzzle,
        animator: &mut Animator,
        now: Time,
    ) -> Result<Vec<DraggedPiece>, Diagnostic> {
        let mut dragged = Vec::new();
        // The places that the held piece passes through.
        let mut path = Vec::new();
        // No path is longer than the board has cells, whatever a hook does.
        for _ in puzzle.board.cells() {
            let mut candidates = self.candidates(puzzle)?;
            let Some(due) = candidates.iter().position(Candidate::is_due) else {
                dragged = self.dragged_pieces(puzzle, &candidates)?;
                break;
            };
            let step = candidates.swap_remove(due);
            if step.follows_pointer {
                if path.is_empty() {
                    path.extend(self.held_pose(&puzzle.board, self.gesture.position()));
                }
                path.extend(self.held_pose(&puzzle.board, step.gesture.position()));
                self.neutral = self.neutral + step.travel;
                self.silent_direction = None;
            } else {
                animator.play(
                    step.gesture.step_log().motion(),
                    step.gesture.position(),
                    now,
                );
                self.neutral = self.pointer;
                self.silent_direction = Some(step.direction);
            }
            self.gesture.extend(step.gesture);
        }

        if let Some(held) = dragged
            .iter_mut()
            .find(|dragged| Some(dragged.piece) == self.held)
        {
            held.path = path;
        } else if let Some(piece) = self.held {
            let offset = Point::default();
            dragged.push(DraggedPiece {
                piece,
                offset,
                path,
            });
        }
        Ok(dragged)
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
        let is_near = travel.length() < MAX_NEIGHBOUR_DISTANCE * puzzle.board.unit();
        let is_simple = !log.is_staged() && !log.shifts().any(slides_off_board);
        (puzzle.rules.is_plain() || (is_near && is_simple)).then_some(travel)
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

    /// The pieces that the strongest candidate moves, each shown part of the way along its step.
    ///
    /// In the open a piece follows the pointer freely. At a junction it keeps to one direction, and
    /// slows as the pull of the other grows, so that it passes through the corner when that wins.
    fn dragged_pieces(
        &self,
        puzzle: &Puzzle,
        candidates: &[Candidate],
    ) -> Result<Vec<DraggedPiece>, Diagnostic> {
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
        let mut dragged = Vec::new();
        for shift in first.gesture.step_log().shifts() {
            if let Some(travel) = travel_of(&puzzle.board, shift) {
                dragged.push(DraggedPiece {
                    path: Vec::new(),
                    piece: shift.piece,
                    offset: travel * share + sideways,
                });
            }
        }
        Ok(dragged)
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
    if shift.exit_and_entry.is_some() {
        return None;
    }
    let start = board.bounds_of(&shift.from).centre();
    let end = board.bounds_of(&shift.to).centre();
    Some(board.seams().travel(start, end))
}

/// Whether a piece is seen to slide somewhere before it vanishes.
fn slides_off_board(shift: &Shift) -> bool {
    shift.exit_and_entry.is_some() && *shift.end_of_slide() != shift.from
}
