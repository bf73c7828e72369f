//! The `Layout` type, and how it is read from a level that has been loaded.

use std::sync::Arc;

use super::shape::GridShape;
use super::slots::Slots;
use crate::board::Board;
use crate::edit::text::{GridText, Notation, PuzzleText, WrittenGrid};
use crate::puzzle::{Brush, Layer, LayerRole, Layers, Mark, Preview, Resize, ShapeKind};

/// One level, in the form that the editor changes. It need not be a valid puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The rows that every grid has.
    pub shape: GridShape,
    /// How the board gets another size.
    pub resize: Resize,
    /// A grid for each layer: first the start, then the finish, and then the others.
    pub grids: Vec<Grid>,
    /// Where the cells are drawn.
    pub slots: Slots,
}

/// The marks of one layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// What the plugin has declared about the layer.
    pub layer: Arc<Layer>,
    /// The mark of each cell.
    pub marks: Vec<Mark>,
    /// Whether the level has the layer's field. Painting on a layer that it lacks adds the field.
    pub is_given: bool,
    /// Whether the grid can be changed. It cannot if the script computes it.
    pub is_editable: bool,
}

impl Layout {
    /// Returns the layout of the level that `preview` shows. A layer can be edited if `text` spells
    /// out the very grid that the plugin has read, or if neither has such a grid.
    pub fn of(preview: &Preview, text: &PuzzleText, level: usize) -> Self {
        let shape = shape_of(&preview.layers, &preview.puzzle.board);
        let mut grids = Vec::new();
        for layer in &preview.layers.list {
            let notation = notation_of(layer, shape.kind);
            let rows = rows_of(layer, shape.kind);
            let is_editable = match text.grid(level, &layer.field, notation) {
                WrittenGrid::Absent => !layer.is_given,
                WrittenGrid::Rows(written) => written == rows,
                WrittenGrid::Escaped => true,
                WrittenGrid::Computed => false,
                WrittenGrid::Unsupported => continue,
            };
            grids.push(Grid {
                marks: fit_rows(&rows, &shape, layer),
                is_given: layer.is_given,
                is_editable,
                layer: Arc::new(layer.clone()),
            });
        }
        Self {
            slots: Slots::of(preview, text, level),
            resize: preview.layers.resize,
            shape,
            grids,
        }
    }

    /// Returns a layout with the same layers, and the grids that are written in `text`. It stands
    /// in for that of a level on which the script fails.
    pub fn as_written_in(&self, text: &PuzzleText, level: usize) -> Self {
        let mut layout = self.clone();
        for (index, grid) in layout.grids.iter_mut().enumerate() {
            let written = text.grid(level, &grid.layer.field, grid.notation(&self.shape));
            grid.is_editable = written != WrittenGrid::Computed;
            grid.is_given = written != WrittenGrid::Absent;
            let rows = match written {
                WrittenGrid::Rows(rows) => rows,
                _ => Vec::new(),
            };
            if index == 0 && !rows.is_empty() {
                layout.shape.row_lengths = rows.iter().map(Vec::len).collect();
            }
            grid.marks = fit_rows(&rows, &layout.shape, &grid.layer);
        }
        layout
    }

    /// Returns whether this layout, as it was loaded, has the size and the grids that were written.
    pub fn has_grids_of(&self, written: &Self) -> bool {
        let is_loaded = |grid: &Grid| {
            let loaded = self
                .index_of(&grid.layer.field)
                .map(|index| &self.grids[index]);
            loaded.is_some_and(|loaded| loaded.marks == grid.marks)
        };
        let mut written_grids = written
            .grids
            .iter()
            .filter(|grid| grid.is_given && grid.is_editable);
        self.shape == written.shape && written_grids.all(is_loaded)
    }

    /// Returns the index of the grid of a field such as `start`, if there is such a layer.
    pub fn index_of(&self, field: &str) -> Option<usize> {
        self.grids.iter().position(|grid| grid.layer.field == field)
    }

    /// Returns the index of the first grid that has this role, if any has.
    pub fn index_with(&self, role: LayerRole) -> Option<usize> {
        self.grids.iter().position(|grid| grid.layer.role == role)
    }

    /// Returns the grid that has the walls and the pieces, if there is one.
    pub fn start(&self) -> Option<&Grid> {
        Some(&self.grids[self.index_with(LayerRole::Start)?])
    }

    /// Returns whether the start has a wall on a cell.
    pub fn is_wall(&self, cell: usize) -> bool {
        let brush = self
            .start()
            .and_then(|start| start.layer.brush_for(&start.marks[cell]));
        brush.is_some_and(|brush| brush.is_wall)
    }

    /// Returns the brush that says what a mark of a grid is. The marks of a finish are those of
    /// the start's pieces.
    pub fn brush_of(&self, grid: usize, mark: &Mark) -> Option<&Brush> {
        let layer = &self.grids[grid].layer;
        match self.start() {
            Some(start) if layer.role == LayerRole::Finish => start.layer.brush_for(mark),
            _ => layer.brush_for(mark),
        }
    }

    /// Returns a grid as text, with its rows separated by slashes.
    pub fn grid_text(&self, grid: usize) -> String {
        let grid = &self.grids[grid];
        grid.notation(&self.shape)
            .on_one_line(&self.shape.split(&grid.marks))
    }
}

impl Grid {
    /// Returns each cell that has `mark`, in reading order.
    pub fn cells_with(&self, mark: &Mark) -> Vec<usize> {
        (0..self.marks.len())
            .filter(|&cell| self.marks[cell] == *mark)
            .collect()
    }

    /// Returns each different mark other than the blank one, in order of first appearance.
    pub fn marks_in_use(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for mark in &self.marks {
            if !self.layer.is_blank(mark) && !marks.contains(mark) {
                marks.push(mark.clone());
            }
        }
        marks
    }

    /// Sets the mark of one cell, and nothing else. A grid that cannot be edited stays as it is.
    pub fn set(&mut self, cell: usize, mark: &Mark) {
        if self.is_editable && self.marks[cell] != *mark {
            self.marks[cell] = mark.clone();
            self.is_given = true;
        }
    }

    /// Makes some cells blank, if the layer has a blank mark.
    pub fn clear(&mut self, cells: impl IntoIterator<Item = usize>) {
        if let Some(blank) = self.layer.blank.clone() {
            for cell in cells {
                self.set(cell, &blank);
            }
        }
    }

    /// Returns how the grid is written, on a board of this shape.
    pub fn notation(&self, shape: &GridShape) -> Notation {
        notation_of(&self.layer, shape.kind)
    }
}

fn notation_of(layer: &Layer, shape: ShapeKind) -> Notation {
    Notation {
        shape,
        is_spaced: layer.is_spaced,
        has_comments: false,
    }
}

fn rows_of(layer: &Layer, shape: ShapeKind) -> Vec<Vec<Mark>> {
    match &layer.text {
        Some(text) => GridText::new(text, notation_of(layer, shape)).rows(),
        None => Vec::new(),
    }
}

/// Returns the shape of the first layer's grid or, if there is no such grid, that of the board.
fn shape_of(layers: &Layers, board: &Board) -> GridShape {
    let rows = layers
        .list
        .first()
        .map(|layer| rows_of(layer, layers.shape));
    let row_lengths: Vec<usize> = rows.iter().flatten().map(Vec::len).collect();
    if !row_lengths.is_empty() && !row_lengths.contains(&0) {
        return GridShape {
            kind: layers.shape,
            row_lengths,
        };
    }
    let columns = board
        .cells()
        .map(|cell| board[cell].column + 1)
        .max()
        .unwrap_or(1);
    let rows = board
        .cells()
        .map(|cell| board[cell].row + 1)
        .max()
        .unwrap_or(1);
    if layers.shape == ShapeKind::Rectangle && columns * rows == board.cells().len() {
        return GridShape::rectangle(columns, rows);
    }
    GridShape {
        kind: ShapeKind::List,
        row_lengths: vec![board.cells().len()],
    }
}

/// Returns the marks of `rows`, cut down or filled up with blanks so that they have `shape`.
fn fit_rows(rows: &[Vec<Mark>], shape: &GridShape, layer: &Layer) -> Vec<Mark> {
    let blank = layer.blank.clone().unwrap_or_default();
    let mut marks = Vec::new();
    for (index, &length) in shape.row_lengths.iter().enumerate() {
        let mut row = rows.get(index).cloned().unwrap_or_default();
        row.resize(length, blank.clone());
        marks.extend(row);
    }
    marks
}
