//! Finds out how what a brush paints looks in play, by painting it and loading the result.

use std::sync::Arc;

use super::document::Document;
use super::history::Version;
use super::layout::Layout;
use crate::board::{Board, Cell, CellInfo, PieceId, PieceInfo, Position};
use crate::puzzle::{Appearance, Goal, LayerRole, Look, Looks, Mark, Puzzle, Target};

/// Returns a tiny puzzle that shows one cell with `mark` painted on a layer of the open level, or
/// `None` if the script fails on that. It runs the script, so it is not for the window's thread.
pub fn brush_sample(
    document: &Document,
    version: &Version,
    grid: usize,
    mark: &Mark,
) -> Option<Puzzle> {
    let mut layout = version.layout.clone();
    let cell = sample_cell(&layout, grid, mark)?;
    if layout.grids[grid].layer.role != LayerRole::Floor || layout.grids[grid].marks[cell] != *mark
    {
        for index in 0..layout.grids.len() {
            layout.delete(index, cell);
        }
        layout.paint(grid, cell, mark);
    }
    let text = layout
        .write(&version.layout, &version.text, version.level)
        .ok()?;
    let puzzle = document.preview(&text, version.level).ok()?.puzzle;
    let cell = layout.shape.cells_on(&puzzle.board)[cell]?;

    let layer = &layout.grids[grid].layer;
    let mut sample = Sample::of(&puzzle, cell, layer.role);
    if layer.shows_marks
        && sample.floor == Look::default()
        && (sample.piece.is_none() || sample.is_target)
    {
        sample.floor.label = Some(mark.to_string());
    }
    Some(sample.into_puzzle(&puzzle, cell))
}

/// Picks the last cell that has the least on it. One that has neighbours on its right and below it
/// is preferred, because a fence needs those.
///
/// A floor's look may depend on where else its mark is, so a cell that has the mark comes first.
fn sample_cell(layout: &Layout, grid: usize, mark: &Mark) -> Option<usize> {
    let shape = &layout.shape;
    let is_floor = layout.grids[grid].layer.role == LayerRole::Floor;
    (0..shape.cell_count()).rev().min_by_key(|&cell| {
        let needs_painting = !is_floor || layout.grids[grid].marks[cell] != *mark;
        let place = shape.place_of(cell);
        let is_on_edge = place.row.cast_unsigned() + 1 == shape.rows()
            || place.column.cast_unsigned() + 1 == shape.columns();
        let marked_layers = layout
            .grids
            .iter()
            .filter(|grid| !grid.layer.is_blank(&grid.marks[cell]));
        (needs_painting, is_on_edge, marked_layers.count())
    })
}

/// What one layer puts on one cell.
struct Sample {
    floor: Look,
    /// The look of the piece that starts on the cell, or that must end up there.
    piece: Option<Look>,
    is_target: bool,
    must_be_empty: bool,
}

impl Sample {
    fn of(puzzle: &Puzzle, cell: Cell, role: LayerRole) -> Self {
        let appearance = puzzle.start_appearance();
        let goal = puzzle
            .rules
            .goal
            .as_ref()
            .filter(|_| role == LayerRole::Finish);
        let target = goal.and_then(|goal| {
            goal.targets
                .iter()
                .find(|target| target.cells.contains(&cell))
        });
        let piece = match role {
            LayerRole::Start => puzzle.start.at(cell),
            LayerRole::Finish => target.map(|target| target.piece),
            LayerRole::Floor => None,
        };
        Self {
            floor: Look::clone(&appearance.floors[cell.index()]),
            piece: piece.map(|piece| Look::clone(&appearance.pieces[piece.index()])),
            is_target: target.is_some(),
            must_be_empty: goal.is_some_and(|goal| goal.vacant.contains(&cell)),
        }
    }

    /// Makes a puzzle of the cell alone, and of any neighbours that are behind its fences.
    fn into_puzzle(self, whole: &Puzzle, cell: Cell) -> Puzzle {
        let board = cut_out(&whole.board, cell);
        let only_cell = Cell::new(0);
        let only_piece = PieceId::new(0);
        let mut position = Position::empty(board.cells().len(), Vec::new());
        let mut goal = Goal::default();
        if self.is_target {
            goal.targets.push(Target {
                piece: only_piece,
                cells: [only_cell].into_iter().collect(),
            });
        } else if self.piece.is_some() {
            position.fill(&[only_cell], Some(only_piece));
        }
        if self.must_be_empty {
            goal.vacant.push(only_cell);
        }

        let mut floors = vec![self.floor];
        floors.resize(board.cells().len(), Look::default());
        let looks = Looks {
            own: Appearance::new(vec![self.piece.unwrap_or_default()], floors),
            rim: whole.looks.rim,
            floor: whole.looks.floor,
            ..Looks::default()
        };
        Puzzle::for_display(Arc::new(board), position, Some(goal), looks)
    }
}

/// Returns a board with one piece, whose cells are `cell` and then those behind its fences.
fn cut_out(board: &Board, cell: Cell) -> Board {
    let copy = |cell: Cell| CellInfo {
        links: vec![None; board.directions().len()],
        fences: Vec::new(),
        handle: None,
        ..board[cell].clone()
    };
    let mut cells = vec![copy(cell)];
    for &(direction, neighbour) in &board[cell].fences {
        // Fences on the other two sides belong to other cells' marks.
        if neighbour > cell {
            let index = Cell::new(cells.len());
            cells[0].fences.push((direction, index));
            cells.push(copy(neighbour));
        }
    }
    let directions = board.directions().map(|direction| board[direction].clone());
    let piece = PieceInfo::for_display(0, String::new());
    Board::new(cells, directions.collect(), vec![piece], Vec::new())
}
