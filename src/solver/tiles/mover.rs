//! Moves the hole and single tiles around a board of any size, avoiding the cells that are locked.

use super::board::TileBoard;
use super::grid::Grid;

/// The error of a construction that could not go on. It does not occur on a solvable board.
pub struct Stuck;

/// A board on which tiles are being moved, with a record of the moves.
pub struct TileMover {
    grid: Grid,
    neighbours: Vec<Vec<usize>>,
    /// The tile on each cell.
    tiles: Vec<usize>,
    /// The cell of each tile.
    cells_by_tile: Vec<usize>,
    hole: usize,
    /// The cells that the hole has been on, including its first.
    hole_path: Vec<u16>,
    /// For each cell, whether routes for the hole must avoid it.
    is_locked: Vec<bool>,
    /// Working memory for `move_hole`, which runs for every step of every tile and so should not
    /// allocate it. Between calls, every entry is `None`.
    came_from: Vec<Option<usize>>,
    /// More working memory for `move_hole`. Between calls, it is empty.
    queue: Vec<usize>,
}

impl TileMover {
    /// Starts from `board`, with no cells locked.
    pub fn new(board: &TileBoard) -> Self {
        let grid = board.grid;
        let hole = board.hole();
        Self {
            grid,
            neighbours: grid.neighbour_lists(),
            tiles: board.tiles.iter().map(|&tile| usize::from(tile)).collect(),
            cells_by_tile: board.cells_by_tile(),
            hole,
            hole_path: vec![hole as u16],
            is_locked: vec![false; grid.area()],
            came_from: vec![None; grid.area()],
            queue: Vec::new(),
        }
    }

    /// The size of the board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The cell that the hole is on.
    pub fn hole(&self) -> usize {
        self.hole
    }

    /// The tile that is on `cell`.
    pub fn tile_on(&self, cell: usize) -> usize {
        self.tiles[cell]
    }

    /// The cell that `tile` is on.
    pub fn cell_of(&self, tile: usize) -> usize {
        self.cells_by_tile[tile]
    }

    /// Makes `move_tile` and `move_hole` leave `cell` alone from now on. `slide` can still use it.
    pub fn lock(&mut self, cell: usize) {
        self.is_locked[cell] = true;
    }

    /// The cells that the hole has moved to, in order.
    pub fn into_path(self) -> Vec<u16> {
        self.hole_path[1..].to_vec()
    }

    /// Slides the tile on `from` into the hole. If that undoes the last move, neither is recorded.
    pub fn slide(&mut self, from: usize) {
        self.cells_by_tile
            .swap(self.tiles[from], self.tiles[self.hole]);
        self.tiles.swap(from, self.hole);
        self.hole = from;
        if let [.., previous_hole, _] = self.hole_path[..]
            && usize::from(previous_hole) == from
        {
            self.hole_path.pop();
        } else {
            self.hole_path.push(from as u16);
        }
    }

    /// Moves `tile` towards the cell `target`, until it is on one of the cells `stops`.
    ///
    /// Each step is the one for which the hole can get into place soonest. That makes the tile
    /// zigzag, at three moves for each step where a straight line takes five.
    pub fn move_tile(&mut self, tile: usize, target: usize, stops: &[usize]) -> Result<(), Stuck> {
        let grid = self.grid;
        while !stops.contains(&self.cell_of(tile)) {
            let tile_cell = self.cell_of(tile);
            let distance = grid.distance(tile_cell, target);
            // At most two neighbours are nearer to the target: one in the row, one in the column.
            let mut nearer = grid
                .neighbours(tile_cell)
                .filter(|&cell| grid.distance(cell, target) < distance);
            let first = nearer.next();
            let second = nearer.next();
            self.move_hole(tile_cell, |cell| {
                Some(cell) == first || Some(cell) == second
            })?;
            self.slide(tile_cell);
        }
        Ok(())
    }

    /// Moves the hole by the shortest route to a cell for which `is_destination` is true. The route
    /// avoids the cell `avoided` as well as the locked ones.
    pub fn move_hole(
        &mut self,
        avoided: usize,
        is_destination: impl Fn(usize) -> bool,
    ) -> Result<(), Stuck> {
        let destination = self.search_from_hole(avoided, is_destination);
        let reversed_route = destination.map(|cell| self.route_back_from(cell));
        for cell in self.queue.drain(..) {
            self.came_from[cell] = None;
        }
        let Some(reversed_route) = reversed_route else {
            return Err(Stuck);
        };
        for &cell in reversed_route.iter().rev() {
            self.slide(cell);
        }
        Ok(())
    }

    /// Searches breadth first for the nearest destination. It fills `came_from` for every cell that
    /// it reaches, and leaves those cells in `queue`.
    fn search_from_hole(
        &mut self,
        avoided: usize,
        is_destination: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.queue.push(self.hole);
        self.came_from[self.hole] = Some(self.hole);
        let mut visited = 0;
        while let Some(&cell) = self.queue.get(visited) {
            if is_destination(cell) {
                return Some(cell);
            }
            for &next in &self.neighbours[cell] {
                if next != avoided && !self.is_locked[next] && self.came_from[next].is_none() {
                    self.came_from[next] = Some(cell);
                    self.queue.push(next);
                }
            }
            visited += 1;
        }
        None
    }

    /// The cells that the last search went through, from `destination` back to just after the hole.
    fn route_back_from(&self, destination: usize) -> Vec<usize> {
        let mut route = Vec::new();
        let mut cell = destination;
        while cell != self.hole
            && let Some(previous) = self.came_from[cell]
        {
            route.push(cell);
            cell = previous;
        }
        route
    }
}
