//! What a drag does to a sketch, with each tool on each layer. Points are in the board's units.

use super::sketch::{ANYTHING, EMPTY, Sketch, WALL};
use super::{Layer, Tool};
use crate::board::Board;
use crate::geometry::{Point, Rect};

// In shares of a slot's side.
/// A press this near to an edge of a slot takes that edge.
pub const EDGE: f32 = 0.18;
const SNAP: f32 = 0.05;
const SMALLEST: f32 = 0.2;

enum Hold {
    Brush(char),
    /// Marks cells of the finish as having to be empty, or as not.
    Vacancy(char),
    Unaim,
    /// A piece or a wall, by one of its cells.
    Carry(usize),
    Aim(usize),
    /// With which of its left, top, right and bottom edges follow the pointer.
    Slot(usize, [bool; 4]),
}

pub struct EditDrag {
    hold: Hold,
    pressed_at: Point,
    last: Point,
    /// The sketch as the press found it, and as the drag has left it.
    before: Sketch,
    pub sketch: Sketch,
}

impl EditDrag {
    pub fn press(
        sketch: &Sketch,
        board: &Board,
        layer: Layer,
        tool: Tool,
        point: Point,
    ) -> Result<Option<Self>, &'static str> {
        let Some(cell) = board.cell_near(point).map(|cell| cell.index()) else {
            return Ok(None);
        };
        let hold = match (layer, tool, sketch.start[cell]) {
            (Layer::Slots, ..) => {
                let (slot, reach) = (sketch.all_slots()[cell], EDGE * board.unit());
                let edges = [
                    point.x - slot.x,
                    point.y - slot.y,
                    slot.right() - point.x,
                    slot.bottom() - point.y,
                ]
                .map(|it| it < reach);
                Hold::Slot(
                    cell,
                    if edges.contains(&true) {
                        edges
                    } else {
                        [true; 4]
                    },
                )
            }
            (Layer::Start, Tool::Piece, EMPTY | WALL) => Hold::Brush(
                sketch
                    .unused_letter()
                    .ok_or("There are no letters left for pieces.")?,
            ),
            (Layer::Start, Tool::Piece, piece) => Hold::Brush(piece),
            (Layer::Start, Tool::Wall, mark) => {
                Hold::Brush(if mark == WALL { EMPTY } else { WALL })
            }
            (Layer::Start, Tool::Erase, _) => Hold::Brush(EMPTY),
            (Layer::Start, Tool::Move, EMPTY) => return Ok(None),
            (Layer::Start, Tool::Move, _) => Hold::Carry(cell),
            (Layer::Finish, Tool::Piece | Tool::Move, _) => Hold::Aim(cell),
            (Layer::Finish, Tool::Wall, _) => Hold::Vacancy(if sketch.finish[cell] == EMPTY {
                ANYTHING
            } else {
                EMPTY
            }),
            (Layer::Finish, Tool::Erase, _) => Hold::Unaim,
        };
        let mut hand = Self {
            hold,
            pressed_at: point,
            last: point,
            before: sketch.clone(),
            sketch: sketch.clone(),
        };
        hand.move_to(board, point);
        Ok(Some(hand))
    }

    /// The slot that is held, where it is now.
    pub fn slot(&self) -> Option<Rect> {
        if let Hold::Slot(cell, _) = self.hold {
            Some(self.sketch.all_slots()[cell])
        } else {
            None
        }
    }

    /// A quick stroke misses no cell on its way.
    pub fn move_to(&mut self, board: &Board, point: Point) {
        let from = std::mem::replace(&mut self.last, point);
        if let Hold::Slot(cell, edges) = self.hold {
            return self.stretch(cell, edges, board.unit());
        }
        let parts = (((point - from).length() / board.unit() * 8.0) as usize + 1).min(1000);
        let points = (1..=parts).map(|part| from + (point - from) * (part as f32 / parts as f32));
        let mut cells: Vec<usize> = points
            .filter_map(|point| board.cell_near(point))
            .map(|cell| cell.index())
            .collect();
        cells.dedup();
        cells.into_iter().for_each(|cell| self.touch(cell));
    }

    fn touch(&mut self, cell: usize) {
        let mut afresh = self.before.clone();
        match self.hold {
            Hold::Brush(mark) => self.sketch.paint(cell, mark),
            Hold::Vacancy(mark) if self.sketch.start[cell] != WALL => {
                self.sketch.unaim(cell);
                self.sketch.finish[cell] = mark;
            }
            Hold::Unaim => self.sketch.unaim(cell),
            Hold::Carry(from) => {
                self.sketch = if afresh.carry(from, cell) {
                    afresh
                } else {
                    return;
                }
            }
            Hold::Aim(from) => {
                self.sketch = if afresh.aim(from, cell) {
                    afresh
                } else {
                    return;
                }
            }
            Hold::Vacancy(_) | Hold::Slot(..) => {}
        }
    }

    fn stretch(&mut self, cell: usize, [left, top, right, bottom]: [bool; 4], unit: f32) {
        let (by, mut slots) = (
            ((self.last - self.pressed_at) * (1.0 / (SNAP * unit))).round() * (SNAP * unit),
            self.before.all_slots(),
        );
        let span = |from: f32, length: f32, by: f32, near: bool, far: bool| match (near, far) {
            (true, true) => (from + by, length),
            (true, false) => (
                from + by.min(length - SMALLEST * unit),
                (length - by).max(SMALLEST * unit),
            ),
            (false, true) => (from, (length + by).max(SMALLEST * unit)),
            (false, false) => (from, length),
        };
        let old = slots[cell];
        let ((x, width), (y, height)) = (
            span(old.x, old.width, by.x, left, right),
            span(old.y, old.height, by.y, top, bottom),
        );
        let [x, y, width, height] =
            [x, y, width, height].map(|length| (length * 1000.0).round() / 1000.0);
        slots[cell] = Rect::new(x, y, width, height);
        self.sketch.slots = if by == Point::default() {
            self.before.slots.clone()
        } else {
            Some(slots)
        };
    }
}
