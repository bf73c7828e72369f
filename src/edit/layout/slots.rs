//! The slots of a level, and the script's table that lists them.

use super::shape::GridShape;
use crate::board::{Cell, Slot};
use crate::edit::text::{FieldOwner, PuzzleText, Refusal, ScriptText, Written};
use crate::geometry::{Point, Rect};
use crate::puzzle::{Preview, ShapeKind};
use crate::script::FieldKey;

const FIELD: &str = "slots";

/// Where each cell of a board is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Slots {
    /// The slot of each cell of the board, as it was last loaded or has been dragged since.
    pub shapes: Vec<Slot>,
    /// Whether the script's `slots` has an entry for each cell.
    is_listed: Vec<bool>,
    /// Whether the slots can be changed. They cannot if the script computes them.
    pub is_editable: bool,
    /// The bounds of the board as it was last loaded.
    shown_bounds: Rect,
    /// Those bounds in the script's own units. A background picture can make the two differ.
    written_bounds: Rect,
}

/// Rounds a slot's coordinate or side to the three decimal places that are written to its file.
pub fn round_length(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0
}

impl Slots {
    /// Returns the slots of the level that `preview` shows and `text` spells out.
    pub fn of(preview: &Preview, text: &PuzzleText, level: usize) -> Self {
        let board = &preview.puzzle.board;
        let mut slots = Self {
            shapes: board.cells().map(|cell| board[cell].slot.clone()).collect(),
            is_listed: vec![false; board.cells().len()],
            is_editable: false,
            shown_bounds: board.bounds(),
            written_bounds: preview.unstretched_bounds,
        };
        let Ok(script) = text.script() else {
            return slots;
        };
        let owner = FieldOwner::Level(level);
        let path = FieldKey::parse_path(FIELD);
        slots.is_editable = match script.written(owner, &path) {
            Written::Absent => !preview.field_names.iter().any(|name| name == FIELD),
            Written::Literal(_) => true,
            Written::Computed => false,
        };
        if slots.is_editable {
            let keys = script.keys(owner, &path);
            for (index, is_listed) in slots.is_listed.iter_mut().enumerate() {
                *is_listed = keys.contains(&FieldKey::for_offset(index));
            }
        }
        slots
    }

    /// Moves and stretches the slot of a cell so that it has these bounds.
    pub fn set_bounds(&mut self, cell: Cell, bounds: Rect) {
        let slot = &self.shapes[cell.index()];
        let map_point = |&point| {
            Rect::centred(point, 0.0, 0.0)
                .mapped(slot.bounds(), bounds)
                .origin()
        };
        self.shapes[cell.index()] = if is_rectangle(slot) {
            bounds.into()
        } else {
            Slot::polygon(slot.points().iter().map(map_point).collect())
        };
        self.is_listed[cell.index()] = true;
        // A full list of rectangles lets new rows and columns follow on from it.
        if self.shapes.iter().all(is_rectangle) {
            self.is_listed.fill(true);
        }
    }

    /// Makes the slots these rectangles, one for each cell.
    pub fn set_all(&mut self, rectangles: impl Iterator<Item = Rect>) {
        self.shapes = rectangles.map(Slot::from).collect();
        self.is_listed = vec![true; self.shapes.len()];
    }

    /// Returns whether any listed slots can be renumbered when grids of this shape are resized.
    pub(super) fn can_follow(&self, shape: &GridShape) -> bool {
        !self.is_listed.contains(&true) || self.shapes.len() == shape.cell_count()
    }

    /// Renumbers the slots for a new shape. A full list of rectangles is extended to the new cells,
    /// which otherwise get the slots that their plugin gives them.
    pub(super) fn resize(&mut self, old: &GridShape, new: &GridShape) {
        if !self.is_listed.contains(&true) {
            return;
        }
        let is_extended = old.kind == ShapeKind::Rectangle && !self.is_listed.contains(&false);
        let mut shapes = Vec::new();
        let mut is_listed = Vec::new();
        for (cell, old_cell) in new.same_cells_in(old).into_iter().enumerate() {
            shapes.push(match old_cell {
                Some(old_cell) => self.shapes[old_cell].clone(),
                None if is_extended => self
                    .extended(old, cell % new.columns(), cell / new.columns())
                    .into(),
                None => Rect::new(0.0, 0.0, 1.0, 1.0).into(),
            });
            is_listed.push(old_cell.map_or(is_extended, |old_cell| self.is_listed[old_cell]));
        }
        self.shapes = shapes;
        self.is_listed = is_listed;
    }

    /// Returns `script` with these slots in place of `old`.
    pub(super) fn write(
        &self,
        old: &Self,
        script: &ScriptText,
        owner: FieldOwner,
    ) -> Result<ScriptText, Refusal> {
        let path = FieldKey::parse_path(FIELD);
        if !self.is_listed.contains(&true) {
            return script.without(owner, &path);
        }
        if self.is_listed != old.is_listed {
            return script.with_value(owner, &path, &self.table_code());
        }
        let mut script = script.clone();
        for (index, slot) in self.shapes.iter().enumerate() {
            if *slot != old.shapes[index] {
                let entry = [path[0].clone(), FieldKey::for_offset(index)];
                script = script.with_value(owner, &entry, &self.slot_code(slot))?;
            }
        }
        Ok(script)
    }

    /// Returns the slot at a column and a row beyond the grid, by repeating the nearest one.
    fn extended(&self, grid: &GridShape, column: usize, row: usize) -> Rect {
        let nearest_column = column.min(grid.columns() - 1);
        let nearest_row = row.min(grid.rows() - 1);
        let nearest = self.shapes[nearest_row * grid.columns() + nearest_column].bounds();
        nearest.shifted(Point::new(
            (column - nearest_column) as f32 * nearest.width,
            (row - nearest_row) as f32 * nearest.height,
        ))
    }

    /// Writes the listed slots as a Lua table, with one on each line.
    fn table_code(&self) -> String {
        let needs_keys = self.is_listed.contains(&false);
        let mut code = "{\n".to_owned();
        for (index, slot) in self.shapes.iter().enumerate() {
            if !self.is_listed[index] {
                continue;
            }
            code += "  ";
            if needs_keys {
                code += &format!("[{}] = ", index + 1);
            }
            code += &format!("{},\n", self.slot_code(slot));
        }
        code + "}"
    }

    fn slot_code(&self, slot: &Slot) -> String {
        let as_written = |rect: Rect| rect.mapped(self.shown_bounds, self.written_bounds);
        if is_rectangle(slot) {
            let rect = as_written(slot.bounds());
            let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(number_code);
            return format!("{{ x = {x}, y = {y}, width = {width}, height = {height} }}");
        }
        let point_code = |&point: &Point| {
            let Rect { x, y, .. } = as_written(Rect::centred(point, 0.0, 0.0));
            format!("{{ {}, {} }}", number_code(x), number_code(y))
        };
        let points: Vec<String> = slot.points().iter().map(point_code).collect();
        format!("{{ points = {{ {} }} }}", points.join(", "))
    }
}

fn is_rectangle(slot: &Slot) -> bool {
    slot.points() == slot.bounds().corners()
}

fn number_code(length: f32) -> String {
    // Adding zero turns -0 into 0.
    (round_length(length) + 0.0).to_string()
}
