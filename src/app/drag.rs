//! Turns the pointer's travel into steps. Points here are in the board's units.

use super::animation::Animator;
use crate::board::{Direction, Grab, PieceId, Point, Position, Step};
use crate::game::Gesture;
use crate::puzzle::{Fault, Puzzle};
use crate::render::{Figure, Pose};
use crate::tween::Time;

/// A press that strays less than this share of a slot is still a click.
const CLICK_SLOP: f32 = 0.18;

pub struct Drag {
    pub grab: Grab,
    pub gesture: Gesture,
    pressed_at: Point,
    pointer: Point,
    /// From the pointer to the centre of the piece it holds or, in a swipe, where the last step left off.
    anchor: Point,
    strayed: bool,
}

/// Pieces that are shown off their cells, and by how much.
type Leaning = Vec<(PieceId, Point)>;

/// One way that the held piece could go from where it is.
struct Opening {
    direction: Direction,
    gesture: Gesture,
    travel: Point,
    /// How far the pointer is pulling it that way.
    pull: f32,
}

impl Opening {
    fn offset(&self, pull: f32) -> Point {
        self.travel.normalized() * pull
    }
}

impl Drag {
    pub fn new(puzzle: &Puzzle, gesture: Gesture, grab: Grab, pointer: Point) -> Self {
        let anchor = match grab {
            Grab::Piece(piece) if puzzle.rules.is_plain() => {
                pose(puzzle, gesture.position(), piece).rect.centre() - pointer
            }
            _ => pointer,
        };
        Self { grab, gesture, pressed_at: pointer, pointer, anchor, strayed: false }
    }

    pub fn is_click(&self) -> bool {
        !self.strayed && self.gesture.trail().is_empty()
    }

    pub fn move_to(
        &mut self,
        puzzle: &Puzzle,
        pointer: Point,
        animator: &mut Animator,
        now: Time,
    ) -> Result<(), Fault> {
        let unit = puzzle.board.unit();
        let leeway = (1.5 * (pointer - self.pointer).length() + 0.02 * unit).min(0.5 * unit);
        self.strayed |= (pointer - self.pressed_at).length() > CLICK_SLOP * unit;
        self.pointer = pointer;
        let (Grab::Piece(piece), true) = (self.grab, puzzle.rules.is_plain()) else {
            return self.swipe(puzzle, animator, now);
        };
        let (via, leaning) = self.slide(puzzle, piece)?;
        for mut figure in Figure::all_at_rest(&puzzle.board, self.gesture.position()) {
            let lean = leaning.iter().find(|(other, _)| *other == figure.piece);
            figure.pose = figure.pose.shifted(lean.map(|&(_, offset)| offset).unwrap_or_default());
            let via = if figure.piece == piece { &via[..] } else { &[] };
            animator.hold(figure, via, leeway, now);
        }
        Ok(())
    }

    /// Steps while that brings the piece nearer to the pointer, one checked cell at a time, so that no
    /// flick can carry it through anything. Returns the places passed, and who leans how far from the last.
    fn slide(&mut self, puzzle: &Puzzle, piece: PieceId) -> Result<(Vec<Pose>, Leaning), Fault> {
        let mut via = vec![pose(puzzle, self.gesture.position(), piece)];
        loop {
            let mut openings = self.openings(puzzle, piece)?;
            // A hair over halfway, or rounding could send it to and fro for ever.
            let due = openings.iter().position(|opening| opening.pull > 0.501 * opening.travel.length());
            let Some(due) = due.filter(|_| via.len() <= puzzle.board.cells().len()) else {
                return Ok((via.split_off(usize::from(via.len() == 1)), self.lean(puzzle, &openings)?));
            };
            self.gesture.extend(openings.swap_remove(due).gesture);
            via.push(pose(puzzle, self.gesture.position(), piece));
        }
    }

    /// The ways that the pointer is pulling and the rules allow, the strongest pull first.
    fn openings(&self, puzzle: &Puzzle, piece: PieceId) -> Result<Vec<Opening>, Fault> {
        let centre = |position: &Position| pose(puzzle, position, piece).rect.centre();
        let here = centre(self.gesture.position());
        let mut openings = Vec::new();
        for direction in puzzle.board.directions() {
            if let Some(gesture) = self.attempt(puzzle, self.gesture.position(), direction)? {
                let travel = centre(gesture.position()) - here;
                let pull = (self.pointer + self.anchor - here).dot(travel.normalized());
                // A link that wraps round the board does not lead across it.
                let wraps = puzzle.board[direction].heading.is_some_and(|heading| heading.dot(travel) < 0.0);
                openings.extend((pull > 0.0 && !wraps).then_some(Opening {
                    direction,
                    gesture,
                    travel,
                    pull,
                }));
            }
        }
        openings.sort_by(|first, second| second.pull.total_cmp(&first.pull));
        Ok(openings)
    }

    /// In the open a piece follows the pointer freely. At a junction it keeps to one way, and slows as the
    /// pull of the other grows, so that it passes through the corner when that one takes over.
    fn lean(&self, puzzle: &Puzzle, openings: &[Opening]) -> Result<Leaning, Fault> {
        let Some(first) = openings.first() else { return Ok(Vec::new()) };
        let mut offset = first.offset(first.pull);
        if let Some(second) = openings.get(1) {
            let square = first.travel.normalized().dot(second.travel.normalized()).abs() < 0.01;
            let alone = openings.iter().all(|opening| opening.gesture.trail().steps().count() == 1);
            let free = square
                && alone
                && self.attempt(puzzle, first.gesture.position(), second.direction)?.is_some();
            offset = if free {
                offset + second.offset(second.pull)
            } else {
                first.offset(first.pull - second.pull)
            };
        }
        Ok(first.gesture.trail().shifts().map(|shift| (shift.piece, offset)).collect())
    }

    /// A `move` hook may do anything, so there is no path to follow: a stroke in a direction is a step.
    fn swipe(&mut self, puzzle: &Puzzle, animator: &mut Animator, now: Time) -> Result<(), Fault> {
        let (board, stroke) = (&puzzle.board, self.pointer - self.anchor);
        let headings =
            board.directions().filter_map(|direction| Some((direction, board[direction].heading?)));
        let best =
            headings.max_by(|(_, first), (_, second)| stroke.dot(*first).total_cmp(&stroke.dot(*second)));
        // The first step comes halfway across a slot, so another the same way lies a whole slot on.
        let last = self.gesture.trail().steps().last().map(|step| step.direction);
        let needed = |direction| board.unit() * if last == Some(direction) { 1.0 } else { 0.5 };
        let Some((direction, _)) =
            best.filter(|&(direction, heading)| stroke.dot(heading) > needed(direction))
        else {
            return Ok(());
        };
        self.anchor = self.pointer;
        if let Some(more) = self.attempt(puzzle, self.gesture.position(), direction)? {
            animator.play(puzzle, more.trail().motion(), more.position(), now);
            self.gesture.extend(more);
        }
        Ok(())
    }

    fn attempt(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        direction: Direction,
    ) -> Result<Option<Gesture>, Fault> {
        Ok(Gesture::pushing(&puzzle.rules, position, Step { grab: self.grab, direction })?.ok())
    }
}

fn pose(puzzle: &Puzzle, position: &Position, piece: PieceId) -> Pose {
    Pose::on(&puzzle.board, &position.cells_of(piece))
}
