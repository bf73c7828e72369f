//! The tiles split into teams, with a table each. A move belongs to one team, so their distances add up to
//! no more than the length of a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::PROVABLE_CELLS;
use super::cancel::{GoOn, Watch};
use super::grid::Grid;
use super::pattern_db::Table;
use super::ranking::LARGEST_TEAM;

pub const MOST_TEAMS: usize = PROVABLE_CELLS.div_ceil(LARGEST_TEAM);

pub struct Patterns {
    pub tables: Vec<Table>,
    /// For each tile, its team's place in `tables`.
    pub team_of: [usize; PROVABLE_CELLS],
}

impl Patterns {
    pub fn build(grid: Grid, hole: usize, go_on: GoOn) -> Option<Self> {
        let teams = teams(grid, hole);
        let mut team_of = [0; _];
        for (index, team) in teams.iter().enumerate() {
            team.iter().for_each(|&tile| team_of[tile] = index);
        }
        // The caller may say no only once, and every builder has to hear it.
        let stopped = AtomicBool::new(false);
        let go_on = |positions| {
            if !stopped.load(Relaxed) && !go_on(positions) {
                stopped.store(true, Relaxed);
            }
            !stopped.load(Relaxed)
        };
        let build = |team| Table::build(grid, hole, team, &mut Watch::over_building(&go_on)).ok();
        let tables = std::thread::scope(|scope| {
            let builders: Vec<_> = teams
                .into_iter()
                .map(|team| scope.spawn(|| build(team)))
                .collect();
            let tables = builders.into_iter().map(|builder| builder.join());
            tables
                .map(|table| table.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect::<Option<_>>()
        })?;
        Some(Self { tables, team_of })
    }

    pub fn bytes(grid: Grid, hole: usize) -> usize {
        teams(grid, hole)
            .iter()
            .map(|team| Table::bytes(grid, team.len()))
            .sum()
    }
}

/// Teams are compact, because a table only sees how teammates get in each other's way. The small team goes
/// where it was measured to cost least: far from the hole's goal on a square, and next to it otherwise.
///
/// ```text
/// c c c a      a a b b c
/// b b a a      a a b b c
/// b b a a      a a b b .
/// b b a .
/// ```
fn teams(grid: Grid, hole: usize) -> Vec<Vec<usize>> {
    let from_far_end = |line: usize, hole: usize, lines: usize| {
        if hole < lines / 2 {
            lines - 1 - line
        } else {
            line
        }
    };
    let is_square = grid.columns == grid.rows;
    let mut tiles: Vec<_> = (0..grid.area()).filter(|&tile| tile != hole).collect();
    tiles.sort_by_key(|&tile| {
        let column = from_far_end(grid.column(tile), grid.column(hole), grid.columns);
        let row = from_far_end(grid.row(tile), grid.row(hole), grid.rows);
        let is_set_aside = is_square && row == 0 && column + 1 < grid.columns;
        (
            !is_set_aside,
            if grid.columns >= grid.rows {
                (column, row)
            } else {
                (row, column)
            },
        )
    });
    if is_square {
        tiles.rchunks(LARGEST_TEAM).map(Vec::from).collect()
    } else {
        tiles.chunks(LARGEST_TEAM).map(Vec::from).collect()
    }
}
