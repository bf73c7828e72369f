//! What a drag does to a sketch, with each tool on each layer. Points are in the board's units.

use super::layer::{Layer, Tool};
use super::sketch::{ANYTHING, EMPTY, Sketch, WALL, round_length};
use crate::board::Board;
use crate::geometry::{Point, Rect};

/// How near to a slot's edge a press must be to grab that edge, as a fraction of a cell's side.
pub const EDGE_GRAB_DISTANCE: f32 = 0.18;

/// The step by which a slot is moved or resized, as a fraction of a cell's side.
const SNAP: f32 = 0.05;

/// The shortest that a slot's side can be made, as a fraction of a cell's side.
const SHORTEST_SIDE: f32 = 0.2;

/// How many points of the pointer's path are looked at for each cell's side that it travels.
const SAMPLES_PER_CELL: f32 = 8.0;

/// The most points that are looked at for one movement of the pointer.
const MAX_SAMPLES: usize = 1000;

#[derive(Clone, Copy)]
enum DragKind {
    /// Sets each cell of the start that the pointer crosses to this mark.
    Paint(char),
    /// Sets each cell of the finish that the pointer crosses to `EMPTY` or `ANYTHING`.
    PaintFinish(char),
    /// Removes whatever the finish requires of each cell that the pointer crosses.
    EraseFinish,
    /// Moves the piece or wall that was grabbed by this cell of the start.
    MoveInStart(usize),
    /// Moves the target of the piece that was grabbed by this cell of the finish.
    MoveTarget(usize),
    /// Moves or resizes a slot.
    Slot(SlotGrip),
}

/// A slot that is being dragged, and which of its edges follow the pointer.
#[derive(Clone, Copy)]
struct SlotGrip {
    cell: usize,
    horizontal: HeldEdges,
    vertical: HeldEdges,
}

/// Which of a slot's two edges along one axis follow the pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HeldEdges {
    Neither,
    /// The left or top edge.
    Low,
    /// The right or bottom edge.
    High,
    Both,
}

/// A slot's extent along one axis.
#[derive(Clone, Copy)]
struct Extent {
    start: f32,
    length: f32,
}

/// A drag in progress in the editor.
pub struct EditDrag {
    kind: DragKind,
    pressed_at: Point,
    pointer: Point,
    sketch_at_press: Sketch,
    /// The sketch as the drag has changed it so far.
    pub sketch: Sketch,
}

impl EditDrag {
    /// Begins a drag at `point` of `board`, which is the board of the sketch's preview.
    ///
    /// Returns `None` if there is nothing there for the tool to act on. An error is a message for
    /// the player.
    pub fn press(
        sketch: &Sketch,
        board: &Board,
        layer: Layer,
        tool: Tool,
        point: Point,
    ) -> Result<Option<Self>, &'static str> {
        let Some(cell) = board.cell_near(point) else {
            return Ok(None);
        };
        let cell = cell.index();
        let kind = match layer {
            Layer::Start => match kind_on_start(sketch, tool, cell)? {
                Some(kind) => kind,
                None => return Ok(None),
            },
            Layer::Finish => kind_on_finish(sketch, tool, cell),
            Layer::Slots => {
                let slot = sketch.all_slots()[cell];
                DragKind::Slot(SlotGrip::new(cell, slot, point, board.unit()))
            }
        };
        let mut drag = Self {
            kind,
            pressed_at: point,
            pointer: point,
            sketch_at_press: sketch.clone(),
            sketch: sketch.clone(),
        };
        drag.move_to(board, point);
        Ok(Some(drag))
    }

    /// Returns where the slot that is being dragged is now, or `None` for any other kind of drag.
    pub fn slot(&self) -> Option<Rect> {
        match self.kind {
            DragKind::Slot(grip) => Some(self.sketch.all_slots()[grip.cell]),
            _ => None,
        }
    }

    /// Moves the pointer to `point`. However far that is, no cell on the way is missed.
    pub fn move_to(&mut self, board: &Board, point: Point) {
        let previous = self.pointer;
        self.pointer = point;
        if let DragKind::Slot(grip) = self.kind {
            self.drag_slot(grip, board.unit());
            return;
        }
        for cell in cells_along(board, previous, point) {
            self.enter_cell(cell);
        }
    }

    fn enter_cell(&mut self, cell: usize) {
        match self.kind {
            DragKind::Paint(mark) => self.sketch.paint(cell, mark),
            DragKind::PaintFinish(mark) => {
                if self.sketch.start[cell] != WALL {
                    self.sketch.clear_finish_at(cell);
                    self.sketch.finish[cell] = mark;
                }
            }
            DragKind::EraseFinish => self.sketch.clear_finish_at(cell),
            DragKind::MoveInStart(from) => {
                let mut moved = self.sketch_at_press.clone();
                if moved.move_in_start(from, cell) {
                    self.sketch = moved;
                }
            }
            DragKind::MoveTarget(from) => {
                let mut moved = self.sketch_at_press.clone();
                if moved.move_target(from, cell) {
                    self.sketch = moved;
                }
            }
            DragKind::Slot(_) => {}
        }
    }

    fn drag_slot(&mut self, grip: SlotGrip, cell_side: f32) {
        let step = SNAP * cell_side;
        let steps = ((self.pointer - self.pressed_at) * (1.0 / step)).round();
        let offset = steps * step;
        if offset == Point::default() {
            // A mere click must not turn a plain grid into a list of slots.
            self.sketch.slots = self.sketch_at_press.slots.clone();
            return;
        }
        let mut slots = self.sketch_at_press.all_slots();
        slots[grip.cell] = grip.dragged(slots[grip.cell], offset, SHORTEST_SIDE * cell_side);
        self.sketch.slots = Some(slots);
    }
}

/// Returns the kind of drag that begins on `cell` of the start, or `None` if none does.
fn kind_on_start(
    sketch: &Sketch,
    tool: Tool,
    cell: usize,
) -> Result<Option<DragKind>, &'static str> {
    let kind = match (tool, sketch.start[cell]) {
        (Tool::Piece, EMPTY | WALL) => match sketch.unused_piece_mark() {
            Some(new_piece) => DragKind::Paint(new_piece),
            None => return Err("There are no letters left for pieces."),
        },
        (Tool::Piece, piece) => DragKind::Paint(piece),
        (Tool::Wall, WALL) | (Tool::Erase, _) => DragKind::Paint(EMPTY),
        (Tool::Wall, _) => DragKind::Paint(WALL),
        (Tool::Move, EMPTY) => return Ok(None),
        (Tool::Move, _) => DragKind::MoveInStart(cell),
    };
    Ok(Some(kind))
}

fn kind_on_finish(sketch: &Sketch, tool: Tool, cell: usize) -> DragKind {
    match tool {
        Tool::Piece | Tool::Move => DragKind::MoveTarget(cell),
        Tool::Wall if sketch.finish[cell] == EMPTY => DragKind::PaintFinish(ANYTHING),
        Tool::Wall => DragKind::PaintFinish(EMPTY),
        Tool::Erase => DragKind::EraseFinish,
    }
}

/// Returns the index of each cell that the straight line from `from` to `to` enters, in order.
fn cells_along(board: &Board, from: Point, to: Point) -> Vec<usize> {
    let travel = to - from;
    let length_in_cells = travel.length() / board.unit();
    let samples = ((length_in_cells * SAMPLES_PER_CELL) as usize + 1).min(MAX_SAMPLES);

    let mut cells = Vec::new();
    for sample in 1..=samples {
        let point = from + travel * (sample as f32 / samples as f32);
        if let Some(cell) = board.cell_near(point) {
            cells.push(cell.index());
        }
    }
    cells.dedup();
    cells
}

impl SlotGrip {
    /// Grabs the edges of `slot` that are near `point` or, if none is, the whole slot.
    fn new(cell: usize, slot: Rect, point: Point, cell_side: f32) -> Self {
        let reach = EDGE_GRAB_DISTANCE * cell_side;
        let horizontal = HeldEdges::near(point.x - slot.x, slot.right() - point.x, reach);
        let vertical = HeldEdges::near(point.y - slot.y, slot.bottom() - point.y, reach);
        if horizontal == HeldEdges::Neither && vertical == HeldEdges::Neither {
            return Self {
                cell,
                horizontal: HeldEdges::Both,
                vertical: HeldEdges::Both,
            };
        }
        Self {
            cell,
            horizontal,
            vertical,
        }
    }

    /// Returns `slot` with the held edges moved by `offset`, but no side below `shortest`.
    fn dragged(self, slot: Rect, offset: Point, shortest: f32) -> Rect {
        let across = Extent {
            start: slot.x,
            length: slot.width,
        };
        let down = Extent {
            start: slot.y,
            length: slot.height,
        };
        let across = self.horizontal.dragged(across, offset.x, shortest);
        let down = self.vertical.dragged(down, offset.y, shortest);
        Rect::new(
            round_length(across.start),
            round_length(down.start),
            round_length(across.length),
            round_length(down.length),
        )
    }
}

impl HeldEdges {
    /// Returns the edges that are within `reach`, given how far inside each of them a press is.
    fn near(distance_to_low: f32, distance_to_high: f32, reach: f32) -> Self {
        let is_near_low = distance_to_low < reach;
        let is_near_high = distance_to_high < reach;
        if is_near_low && is_near_high {
            Self::Both
        } else if is_near_low {
            Self::Low
        } else if is_near_high {
            Self::High
        } else {
            Self::Neither
        }
    }

    fn dragged(self, extent: Extent, offset: f32, shortest: f32) -> Extent {
        let Extent { start, length } = extent;
        match self {
            Self::Neither => extent,
            Self::Low => Extent {
                start: start + offset.min(length - shortest),
                length: (length - offset).max(shortest),
            },
            Self::High => Extent {
                start,
                length: (length + offset).max(shortest),
            },
            Self::Both => Extent {
                start: start + offset,
                length,
            },
        }
    }
}
