//! Recognises n-puzzles, which are distinct single tiles and one hole on a plain rectangle, and
//! translates between them and the much faster methods in `tiles`.

use super::limits::StopReason;
use super::request::SearchRequest;
use super::result::{SearchOutcome, UnsolvableReason};
use super::tiles::{Grid, TileBoard};
use super::tracker::{Deadline, LimitTracker};
use crate::board::{Board, Cell, Direction, Grab, Position, Step};
use crate::puzzle::{Goal, Rules};

/// A request for any solution spends this many phases on a shortest one. That includes building
/// the pattern databases, and the fallback takes almost no time.
const PHASES_FOR_SHORTEST: u64 = 3;

/// A position of a puzzle that has been recognised as an n-puzzle.
pub struct Rectangle {
    tiles: TileBoard,
    /// The puzzle's cells in reading order, which is how `tiles` numbers them.
    cells: Vec<Cell>,
}

impl Rectangle {
    /// Describes `start` as an n-puzzle, or returns `None` if the puzzle is anything else.
    pub fn recognise(rules: &Rules, start: &Position) -> Option<Self> {
        let board = rules.board();
        let goal = rules.goal.as_ref()?;
        if !has_free_distinct_tiles(rules, goal, start) {
            return None;
        }
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(|&cell| (board[cell].row, board[cell].column));
        let grid = grid_of(board, &cells)?;
        let solved = goal.whole_position(board, start)?;

        // The hole is treated as one more piece, numbered after the real ones.
        let hole = board.pieces().len();
        let occupant = |position: &Position, cell: Cell| match position.at(cell) {
            Some(piece) => piece.index(),
            None => hole,
        };
        let mut goal_cells = vec![0; cells.len()];
        for (index, &cell) in cells.iter().enumerate() {
            goal_cells[occupant(&solved, cell)] = index as u16;
        }
        let numbered_tiles = cells
            .iter()
            .map(|&cell| goal_cells[occupant(start, cell)])
            .collect();
        let tiles = TileBoard {
            grid,
            tiles: numbered_tiles,
            hole_goal: goal_cells[hole].into(),
        };
        Some(Self { tiles, cells })
    }

    /// Finds the shortest solution if the limits allow, and otherwise constructs a longer one.
    ///
    /// The request's metric makes no difference. With one hole, a tile that steps twice in a row
    /// has only stepped back, so the three metrics agree.
    pub fn solve(
        &self,
        request: &SearchRequest,
        tracker: &LimitTracker,
    ) -> Result<SearchOutcome, StopReason> {
        if !self.tiles.is_solvable() {
            return Ok(SearchOutcome::Unsolvable(UnsolvableReason::Parity));
        }
        let shortest = self.shortest_solution(request, tracker);
        let is_proven = shortest.is_some();
        let hole_path = shortest.unwrap_or_else(|| self.tiles.constructed_solution());
        let optimal = is_proven || hole_path.len() == self.tiles.manhattan_distance();
        match self.steps_along(request, &hole_path) {
            Some(steps) => Ok(SearchOutcome::Solved { steps, optimal }),
            None => Err(StopReason::TooLarge),
        }
    }

    /// The hole's path in a shortest solution, or `None` if the limits do not allow finding it.
    fn shortest_solution(
        &self,
        request: &SearchRequest,
        tracker: &LimitTracker,
    ) -> Option<Vec<u16>> {
        if !self.tiles.can_be_proven() {
            return None;
        }
        if tracker.check_memory(self.tiles.database_bytes()).is_err() {
            return None;
        }
        let deadline = if request.prove {
            Deadline::Never
        } else {
            Deadline::At(tracker.phase_length(request.longest_phase()) * PHASES_FOR_SHORTEST)
        };
        let should_continue = |positions: u64| {
            tracker.count(positions as usize).is_ok() && !tracker.is_past(deadline)
        };
        self.tiles.shortest_solution(&should_continue)
    }

    /// The steps that take the hole along `hole_path`, or `None` if the board does not allow them.
    fn steps_along(&self, request: &SearchRequest, hole_path: &[u16]) -> Option<Vec<Step>> {
        let board = &request.puzzle.board;
        let mut position = request.start.clone();
        let mut hole = board.cells().find(|&cell| position.at(cell).is_none())?;
        let mut steps = Vec::with_capacity(hole_path.len());
        for &index in hole_path {
            let from = self.cells[usize::from(index)];
            let piece = position.at(from)?;
            let direction = board[from].links.iter().position(|&to| to == Some(hole))?;
            steps.push(Step {
                grab: Grab::Piece(piece),
                direction: Direction::new(direction),
            });
            position.fill(&[hole], Some(piece));
            position.fill(&[from], None);
            hole = from;
        }
        Some(steps)
    }
}

/// Whether every cell but one holds a one-cell piece that moves freely, is of its own kind, and
/// has a target.
fn has_free_distinct_tiles(rules: &Rules, goal: &Goal, start: &Position) -> bool {
    let board = rules.board();
    let piece_count = board.pieces().len();
    let moves_freely =
        rules.is_tabulated() && !rules.stepper.has_hook() && rules.grabs.len() == piece_count;
    let has_one_hole = piece_count + 1 == board.cells().len();
    if !moves_freely || !has_one_hole || goal.targets.len() != piece_count {
        return false;
    }
    let are_distinct = board
        .pieces()
        .all(|piece| board[piece].kind.index() == piece.index());
    let are_single = start.placements(board).iter().all(|cells| cells.len() == 1);
    let targets_are_single = goal.targets.iter().all(|target| target.cells.len() == 1);
    are_distinct && are_single && targets_are_single
}

/// The size of the board, or `None` unless it is a rectangle of at least 2×2 with no walls, in
/// which each cell is linked to just the cells beside it. `cells` are in reading order.
fn grid_of(board: &Board, cells: &[Cell]) -> Option<Grid> {
    let first_row = board[*cells.first()?].row;
    let columns = cells
        .iter()
        .take_while(|&&cell| board[cell].row == first_row)
        .count();
    let grid = Grid {
        columns,
        rows: cells.len() / columns,
    };
    if grid.columns < 2 || grid.rows < 2 || grid.area() != cells.len() {
        return None;
    }
    for (index, &cell) in cells.iter().enumerate() {
        let mut beside: Vec<Cell> = grid.neighbours(index).map(|other| cells[other]).collect();
        beside.sort();
        let mut linked: Vec<Cell> = board[cell].links.iter().flatten().copied().collect();
        linked.sort();
        if board[cell].wall || beside != linked {
            return None;
        }
    }
    Some(grid)
}
