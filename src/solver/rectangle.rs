//! Recognises distinct tiles round one hole on a plain rectangle, for which there are far better methods.

use super::tiles::Tiles;
use super::{SearchOutcome, SearchRequest};
use crate::board::{Cell, Direction, Grab, Position, Step};
use crate::puzzle::Rules;
use crate::solver::limits::{Meter, StopReason};

pub struct Rectangle {
    tiles: Tiles,
    /// In reading order.
    cells: Vec<Cell>,
}

impl Rectangle {
    pub fn find(rules: &Rules, start: &Position) -> Option<Self> {
        let (board, goal) = (rules.board(), rules.goal.as_ref()?);
        let pieces = board.pieces().len();
        let plain =
            rules.is_tabulated() && !rules.stepper.has_hook() && rules.grabs.len() == pieces;
        let distinct = board
            .pieces()
            .all(|piece| board[piece].kind.index() == piece.index());
        if !plain || !distinct || pieces + 1 != board.cells().len() || goal.targets.len() != pieces
        {
            return None;
        }
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(|&cell| (board[cell].row, board[cell].column));
        let columns = cells
            .iter()
            .take_while(|&&cell| board[cell].row == board[cells[0]].row)
            .count();
        let rows = cells.len() / columns;
        let is_linked_as_a_grid = |(index, &cell): (usize, &Cell)| {
            let (left, right) = (
                (index % columns > 0).then(|| index - 1),
                (index % columns + 1 < columns).then_some(index + 1),
            );
            let around = [
                index.checked_sub(columns),
                left,
                right,
                Some(index + columns),
            ];
            let mut around: Vec<Cell> = around
                .into_iter()
                .filter_map(|index| cells.get(index?).copied())
                .collect();
            let mut linked: Vec<Cell> = board[cell].links.iter().flatten().copied().collect();
            [&mut around, &mut linked]
                .into_iter()
                .for_each(|cells| cells.sort());
            !board[cell].wall && around == linked
        };
        let single = start.placements(board).iter().all(|it| it.len() == 1)
            && goal.targets.iter().all(|it| it.cells.len() == 1);
        if !single
            || columns.min(rows) < 2
            || rows * columns != cells.len()
            || !cells.iter().enumerate().all(is_linked_as_a_grid)
        {
            return None;
        }
        let solved = goal.whole_position(board, start)?;
        let mut homes = vec![0; pieces + 1];
        let number =
            |position: &Position, cell| position.at(cell).map_or(pieces, |piece| piece.index());
        cells
            .iter()
            .zip(0..)
            .for_each(|(&cell, home)| homes[number(&solved, cell)] = home);
        let tiles = Tiles {
            columns,
            rows,
            cells: cells
                .iter()
                .map(|&cell| homes[number(start, cell)])
                .collect(),
            hole: homes[pieces].into(),
        };
        Some(Self { tiles, cells })
    }

    /// With one hole, a tile that steps twice has only stepped back, so the three metrics agree.
    pub fn solve(&self, problem: &SearchRequest, meter: &Meter) -> SearchOutcome {
        if !self.tiles.is_solvable() {
            return SearchOutcome::Unsolvable(super::UnsolvableReason::Parity);
        }
        let until = problem.time_for_proof(meter).saturating_mul(3);
        let go_on = |positions: u64| {
            meter.count(positions as usize).is_ok() && (problem.prove || meter.elapsed() < until)
        };
        let provable = self.tiles.can_be_proven() && meter.afford(self.tiles.table_bytes()).is_ok();
        let shortest = provable.then(|| self.tiles.shortest(&go_on)).flatten();
        let (proven, holes) = (
            shortest.is_some(),
            shortest.unwrap_or_else(|| self.tiles.constructed()),
        );
        let (optimal, steps) = (
            proven || holes.len() == self.distance_from_home(),
            self.steps(problem, &holes),
        );
        steps.map_or(SearchOutcome::Unknown(StopReason::TooLarge), |steps| {
            SearchOutcome::Solved { steps, optimal }
        })
    }

    /// Of all the tiles together. No solution is shorter.
    fn distance_from_home(&self) -> usize {
        let Tiles {
            columns,
            hole,
            ref cells,
            ..
        } = self.tiles;
        let tiles = cells
            .iter()
            .map(|&home| usize::from(home))
            .enumerate()
            .filter(|&(_, home)| home != hole);
        tiles
            .map(|(at, home)| {
                (at / columns).abs_diff(home / columns) + (at % columns).abs_diff(home % columns)
            })
            .sum()
    }

    fn steps(&self, problem: &SearchRequest, holes: &[u16]) -> Option<Vec<Step>> {
        let (board, mut position) = (&problem.puzzle.board, problem.start.clone());
        let mut hole = board.cells().find(|&cell| position.at(cell).is_none())?;
        let step = |&next: &u16| {
            let from = self.cells[usize::from(next)];
            let (piece, way) = (
                position.at(from)?,
                board[from].links.iter().position(|&to| to == Some(hole))?,
            );
            position.fill(&[std::mem::replace(&mut hole, from)], Some(piece));
            position.fill(&[from], None);
            Some(Step {
                grab: Grab::Piece(piece),
                direction: Direction::new(way),
            })
        };
        holes.iter().map(step).collect()
    }
}
