//! What all the levels of one model have in common, and how an arrangement is laid over that to
//! give a level's grids.

use super::arrangement::{Arrangement, Item, ItemKind};
use crate::board::{Cell, PieceId, Position};
use crate::edit::{GridShape, Layout};
use crate::puzzle::{Brush, LayerRole, Mark, Puzzle};

/// The marks of each of a level's grids, in the order of its layers.
pub type Grids = Vec<Vec<Mark>>;

/// A model's layout without its items.
pub struct Background {
    /// The layers, with only the marks that every level has.
    layout: Layout,
    /// The index of each grid that differs between levels.
    pub varied_grids: Vec<usize>,
    /// The index of the grid of the start, if that is varied.
    start: Option<usize>,
    /// The index of the grid of the finish, if that is varied.
    finish: Option<usize>,
    /// The cell of the board that each mark belongs to, or `None` for one that has none.
    board_cells: Vec<Option<Cell>>,
}

impl Background {
    /// Takes the items out of the layout of `puzzle`. A layer other than the start is varied only
    /// if it may be, and has something on it.
    pub fn of(model: &Layout, puzzle: &Puzzle) -> Self {
        let mut varied_grids = Vec::new();
        for (index, grid) in model.grids.iter().enumerate() {
            if grid.layer.varies && !grid.marks_in_use().is_empty() {
                varied_grids.push(index);
            }
        }
        let varied_with = |role| {
            let index = model.index_with(role);
            index.filter(|index| varied_grids.contains(index))
        };
        let start = varied_with(LayerRole::Start);
        // A target is moved as a part of its piece.
        let finish = start.and(varied_with(LayerRole::Finish));
        varied_grids.retain(|&index| {
            model.grids[index].layer.role != LayerRole::Finish || Some(index) == finish
        });
        let mut background = Self {
            board_cells: model.shape.cells_on(&puzzle.board),
            layout: model.clone(),
            varied_grids,
            start,
            finish,
        };
        background.erase_items(model, puzzle);
        background
    }

    fn erase_items(&mut self, model: &Layout, puzzle: &Puzzle) {
        let model_grids = grids_of(model);
        let hole = self.hole_mark(&model_grids, puzzle);
        let own = self.read(&model_grids, puzzle);
        for index in 0..model.grids.len() {
            let grid = &mut self.layout.grids[index];
            let Some(blank) = grid.layer.blank.clone().or(hole.clone()) else {
                continue;
            };
            for item in &own.items {
                // A finish may repeat the walls of the start, which would stop those from moving.
                let repeats_wall =
                    item.kind == ItemKind::Wall && grid.layer.role == LayerRole::Finish;
                if item.grid == index || repeats_wall {
                    fill(&mut grid.marks, &item.cells, &blank);
                }
                if Some(index) == self.finish {
                    fill(&mut grid.marks, &item.target, &blank);
                }
            }
        }
    }

    /// The mark that the start has on a cell with no piece, for a layer that declares no blank.
    fn hole_mark(&self, grids: &Grids, puzzle: &Puzzle) -> Option<Mark> {
        let is_hole = |cell: Cell| !puzzle.board[cell].wall && puzzle.start.at(cell).is_none();
        let mut cells = self.board_cells.iter();
        let index = cells.position(|cell| cell.is_some_and(is_hole))?;
        Some(grids[self.start?][index].clone())
    }

    /// The rows that every grid has.
    pub fn shape(&self) -> &GridShape {
        &self.layout.shape
    }

    /// Whether the targets of pieces may be moved.
    pub fn has_varied_finish(&self) -> bool {
        self.finish.is_some()
    }

    /// The brush that paints an item, if any does.
    pub fn brush_of(&self, item: &Item) -> Option<&Brush> {
        self.layout.grids[item.grid].layer.brush_for(&item.mark)
    }

    /// The grids of the level that has `arrangement`.
    pub fn grids(&self, arrangement: &Arrangement) -> Grids {
        let mut grids = grids_of(&self.layout);
        for item in &arrangement.items {
            fill(&mut grids[item.grid], &item.cells, &item.mark);
            if let Some(finish) = self.finish {
                fill(&mut grids[finish], &item.target, &item.mark);
            }
        }
        grids
    }

    /// Whether the board has all of an item's cells, and no mark that always stays is in its way.
    pub fn has_room_for(&self, item: &Item) -> bool {
        let is_marked = |cell: usize| {
            let mut others = self.layout.grids.iter();
            others.any(|grid| grid.layer.blank.is_some() && !grid.layer.is_blank(&grid.marks[cell]))
        };
        let is_free = |&cell: &usize| {
            let is_open = self.board_cells[cell].is_some() && !self.layout.is_wall(cell);
            is_open && !(item.kind == ItemKind::Wall && is_marked(cell))
        };
        item.cells.iter().all(is_free) && item.target.iter().all(is_free)
    }

    /// Lists the items of the level that has `grids`, and that has been loaded as `puzzle`.
    pub fn read(&self, grids: &Grids, puzzle: &Puzzle) -> Arrangement {
        let mut items = self
            .pieces(grids, puzzle, &puzzle.start)
            .unwrap_or_default();
        for &grid in &self.varied_grids {
            let layer = &self.layout.grids[grid].layer;
            for (cell, mark) in grids[grid].iter().enumerate() {
                let kind = match layer.brush_for(mark) {
                    Some(brush) if brush.is_wall => ItemKind::Wall,
                    _ if layer.role == LayerRole::Floor && !layer.is_blank(mark) => ItemKind::Floor,
                    _ => continue,
                };
                items.push(Item {
                    kind,
                    grid,
                    mark: mark.clone(),
                    cells: vec![cell],
                    target: Vec::new(),
                });
            }
        }
        Arrangement { items }
    }

    /// Does what [`Background::read`] does, with the pieces moved to where they are in `position`.
    /// Returns `None` if that has a piece on the board that the start lacks.
    pub fn read_at(
        &self,
        grids: &Grids,
        puzzle: &Puzzle,
        position: &Position,
    ) -> Option<Arrangement> {
        let mut arrangement = self.read(grids, puzzle);
        arrangement
            .items
            .retain(|item| item.kind != ItemKind::Piece);
        arrangement
            .items
            .extend(self.pieces(grids, puzzle, position)?);
        Some(arrangement)
    }

    /// The indices in the grids of some of the board's cells, in ascending order.
    pub fn indices_of(&self, puzzle: &Puzzle, cells: &[Cell]) -> Vec<usize> {
        let index_of = |&cell: &Cell| self.shape().index_of(&puzzle.board, cell);
        let mut indices: Vec<usize> = cells.iter().filter_map(index_of).collect();
        indices.sort_unstable();
        indices
    }

    /// The pieces of `position` as items. Returns `None` if one of them has no mark in the start.
    fn pieces(&self, grids: &Grids, puzzle: &Puzzle, position: &Position) -> Option<Vec<Item>> {
        let Some(grid) = self.start else {
            return Some(Vec::new());
        };
        let mut items = Vec::new();
        for piece in puzzle.board.pieces() {
            let cells = self.indices_of(puzzle, &position.cells_of(piece));
            if cells.is_empty() {
                continue;
            }
            let start_cells = self.indices_of(puzzle, &puzzle.start.cells_of(piece));
            items.push(Item {
                kind: ItemKind::Piece,
                grid,
                mark: grids[grid][*start_cells.first()?].clone(),
                cells,
                target: self.target_of(puzzle, piece),
            });
        }
        Some(items)
    }

    fn target_of(&self, puzzle: &Puzzle, piece: PieceId) -> Vec<usize> {
        let mut targets = puzzle.rules.goal.iter().flat_map(|goal| &goal.targets);
        match targets.find(|target| target.piece == piece) {
            Some(target) => self.indices_of(puzzle, &target.cells),
            None => Vec::new(),
        }
    }

    /// The field of a varied layer that is all blank in `grids`, if there is one. Such a level would
    /// not show a part of its rules.
    pub fn empty_layer(&self, grids: &Grids) -> Option<&str> {
        let layer_of = |grid: usize| &self.layout.grids[grid].layer;
        let is_empty =
            |&&grid: &&usize| grids[grid].iter().all(|mark| layer_of(grid).is_blank(mark));
        let &grid = self.varied_grids.iter().find(is_empty)?;
        Some(&layer_of(grid).field)
    }
}

/// The marks of each grid of a layout.
pub fn grids_of(layout: &Layout) -> Grids {
    layout.grids.iter().map(|grid| grid.marks.clone()).collect()
}

fn fill(marks: &mut [Mark], cells: &[usize], mark: &Mark) {
    for &cell in cells {
        marks[cell] = mark.clone();
    }
}
