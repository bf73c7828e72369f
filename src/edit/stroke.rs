//! What one click or drag does to a layout, with each tool. Points are in the board's units.

use super::layout::Layout;
use super::slot_drag::SlotDrag;
use super::text::Refusal;
use super::tools::{Tab, Tool, Tools};
use crate::board::{Board, Cell};
use crate::geometry::Point;
use crate::puzzle::{Brush, Mark};

/// How many points of the pointer's path are looked at for each cell's side that it travels.
const SAMPLES_PER_CELL: f32 = 8.0;

/// The most points that are looked at for one movement of the pointer.
const MAX_SAMPLES: usize = 1000;

/// What a stroke does to each cell that it enters.
enum Action {
    /// The cell gets this mark.
    Paint(Mark),
    /// The cell gets this mark, and those that the stroke has left are as they were.
    Place(Mark),
    /// The cell gets one of this brush's marks that is not in use.
    PaintEach(Brush),
    /// The cell becomes blank.
    Erase,
    /// What was on this cell when the stroke began moves there, if it fits.
    Move(usize),
}

/// What a stroke is changing.
enum Subject {
    Grid { index: usize, action: Action },
    Slot(SlotDrag),
}

/// A click or a drag that is under way.
pub struct Stroke {
    subject: Subject,
    pressed_at: Point,
    pointer: Point,
    layout_at_press: Layout,
    /// The layout as the stroke has changed it so far.
    pub layout: Layout,
}

impl Stroke {
    /// Begins a stroke at `point` of `board`, which is the board that `layout` is shown on. Returns
    /// `None` if there is nothing there for the tool to act on.
    pub fn begin(
        layout: &Layout,
        board: &Board,
        tools: &Tools,
        point: Point,
    ) -> Result<Option<Self>, Refusal> {
        let Some(cell) = board.cell_near(point) else {
            return Ok(None);
        };
        let subject = match tools.tab {
            Tab::Slots if !layout.slots.is_editable => return Err(Refusal::Computed),
            Tab::Slots => {
                layout.slots.shapes.get(cell.index()).map(|slot| {
                    Subject::Slot(SlotDrag::new(cell, slot.bounds(), point, board.unit()))
                })
            }
            Tab::Layer(index) if !layout.grids[index].is_editable => return Err(Refusal::Computed),
            Tab::Layer(index) => match layout.shape.index_of(board, cell) {
                Some(cell) => {
                    action_at(layout, tools, cell)?.map(|action| Subject::Grid { index, action })
                }
                None => None,
            },
        };
        Ok(subject.map(|subject| {
            let mut stroke = Self {
                subject,
                pressed_at: point,
                pointer: point,
                layout_at_press: layout.clone(),
                layout: layout.clone(),
            };
            stroke.enter(board, cell, tools);
            stroke
        }))
    }

    /// Returns the cell whose slot is being dragged, or `None` for any other kind of stroke.
    pub fn dragged_slot(&self) -> Option<Cell> {
        match self.subject {
            Subject::Slot(drag) => Some(drag.cell),
            Subject::Grid { .. } => None,
        }
    }

    /// Moves the pointer to `point`. However far that is, no cell on the way is missed.
    pub fn move_to(&mut self, board: &Board, point: Point, tools: &Tools) {
        let previous = std::mem::replace(&mut self.pointer, point);
        if let Subject::Slot(drag) = self.subject {
            // A mere click must not turn a plain grid into a list of slots.
            self.layout.slots = self.layout_at_press.slots.clone();
            if let Some(bounds) = drag.bounds_after(point - self.pressed_at) {
                self.layout.slots.set_bounds(drag.cell, bounds);
            }
            return;
        }
        for cell in cells_entered(board, previous, point) {
            self.enter(board, cell, tools);
        }
    }

    /// Takes the stroke straight to a cell, and to no other on the way.
    pub fn enter(&mut self, board: &Board, cell: Cell, tools: &Tools) {
        let Subject::Grid { index, ref action } = self.subject else {
            return;
        };
        let Some(cell) = self.layout.shape.index_of(board, cell) else {
            return;
        };
        match action {
            Action::Paint(mark) => self.layout.paint(index, cell, mark),
            Action::Place(mark) => {
                self.layout = self.layout_at_press.clone();
                self.layout.paint(index, cell, mark);
            }
            Action::PaintEach(brush) => {
                let grid = &self.layout.grids[index];
                if !brush.marks.contains(&grid.marks[cell])
                    && let Some(mark) = tools.next_mark(brush, grid)
                {
                    self.layout.paint(index, cell, &mark);
                }
            }
            Action::Erase => self.layout.erase(index, cell),
            Action::Move(from) => {
                let mut moved = self.layout_at_press.clone();
                if moved.move_in(index, *from, cell) {
                    self.layout = moved;
                }
            }
        }
    }
}

/// Returns what a stroke does that begins on `cell`, or `None` if the tool makes no strokes.
fn action_at(layout: &Layout, tools: &Tools, cell: usize) -> Result<Option<Action>, Refusal> {
    let Some(grid) = tools.grid(layout) else {
        return Ok(None);
    };
    let Some(brush) = tools.brush(layout) else {
        return Ok(match tools.tool {
            Tool::Move => Some(Action::Move(cell)),
            Tool::Erase => Some(Action::Erase),
            Tool::Brush(_) | Tool::Look => None,
        });
    };
    let under = &grid.marks[cell];
    let has_one_mark = !brush.takes_unused_mark || tools.chosen_mark.is_some();
    let places_one_piece = brush.is_unique && has_one_mark;
    // A stroke from something that the brush has painted adds to that piece, or else takes it away.
    if brush.marks.contains(under) && tools.chosen_mark.is_none() && !places_one_piece {
        if brush.draws_shapes() {
            return Ok(Some(Action::Paint(under.clone())));
        }
        return Ok(Some(Action::Erase));
    }

    let mark = tools.next_mark(brush, grid).ok_or(Refusal::NoMarksLeft)?;
    Ok(Some(if places_one_piece {
        Action::Place(mark)
    } else if brush.is_unique {
        Action::PaintEach(brush.clone())
    } else {
        Action::Paint(mark)
    }))
}

/// Returns each cell that the straight line from `from` to `to` enters, in order.
fn cells_entered(board: &Board, from: Point, to: Point) -> Vec<Cell> {
    let travel = to - from;
    let length_in_cells = travel.length() / board.unit();
    let samples = ((length_in_cells * SAMPLES_PER_CELL) as usize + 1).min(MAX_SAMPLES);

    let mut cells = Vec::new();
    let mut last_cell = board.cell_near(from);
    for sample in 1..=samples {
        let cell = board.cell_near(from + travel * (sample as f32 / samples as f32));
        if cell != last_cell {
            cells.extend(cell);
            last_cell = cell;
        }
    }
    cells
}
