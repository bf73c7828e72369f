//! Splits the tiles into groups, and builds a pattern database for each.
//!
//! Each move belongs to just one group, so the sum of the groups' distances is a lower bound on
//! the length of a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::board::MAX_PROVABLE_CELLS;
use super::cancel::{CancelPoll, ShouldContinue, Stopped};
use super::grid::Grid;
use super::pattern_db::PatternDatabase;
use super::ranking::MAX_GROUP_SIZE;

/// The most groups that the tiles of a board are split into.
pub const MAX_GROUPS: usize = MAX_PROVABLE_CELLS.div_ceil(MAX_GROUP_SIZE);

/// The pattern databases for one goal. Each tile is in exactly one of them.
pub struct PatternSet {
    /// The database of each group.
    pub databases: Vec<PatternDatabase>,
    /// For each tile, the index of its group in `databases`.
    pub group_of: [usize; MAX_PROVABLE_CELLS],
}

impl PatternSet {
    /// Builds the databases for a board whose hole must end on `hole_goal`, each on its own thread.
    pub fn build(
        grid: Grid,
        hole_goal: usize,
        should_continue: ShouldContinue,
    ) -> Result<Self, Stopped> {
        let groups = split_into_groups(grid, hole_goal);
        let mut group_of = [0; MAX_PROVABLE_CELLS];
        for (index, group) in groups.iter().enumerate() {
            for &tile in group {
                group_of[tile] = index;
            }
        }

        // The caller may say no only once, to one thread, and every thread has to stop.
        let is_stopped = AtomicBool::new(false);
        let should_all_continue = |positions: u64| {
            if !is_stopped.load(Relaxed) && !should_continue(positions) {
                is_stopped.store(true, Relaxed);
            }
            !is_stopped.load(Relaxed)
        };
        let databases = build_in_parallel(grid, hole_goal, groups, &should_all_continue)?;
        Ok(Self {
            databases,
            group_of,
        })
    }

    /// About the most memory that `build` needs, in bytes.
    pub fn bytes_for(grid: Grid, hole_goal: usize) -> usize {
        split_into_groups(grid, hole_goal)
            .iter()
            .map(|group| PatternDatabase::bytes_for(grid, group.len()))
            .sum()
    }
}

fn build_in_parallel(
    grid: Grid,
    hole_goal: usize,
    groups: Vec<Vec<usize>>,
    should_continue: ShouldContinue,
) -> Result<Vec<PatternDatabase>, Stopped> {
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for group in groups {
            threads.push(scope.spawn(move || {
                let mut poll = CancelPoll::for_building(should_continue);
                PatternDatabase::build(grid, hole_goal, group, &mut poll)
            }));
        }
        let mut databases = Vec::new();
        for thread in threads {
            match thread.join() {
                Ok(result) => databases.push(result?),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        Ok(databases)
    })
}

/// Splits the tiles into compact groups, because a database only knows how the tiles of its own
/// group get in each other's way.
///
/// The one small group goes where it was measured to cost least: far from the hole's goal on a
/// square board, and next to it on any other.
///
/// ```text
/// c c c a      a a b b c
/// b b a a      a a b b c
/// b b a a      a a b b .
/// b b a .
/// ```
fn split_into_groups(grid: Grid, hole_goal: usize) -> Vec<Vec<usize>> {
    let is_square = grid.columns == grid.rows;
    let mut tiles: Vec<usize> = (0..grid.area()).filter(|&tile| tile != hole_goal).collect();
    tiles.sort_by_key(|&tile| grouping_order(grid, hole_goal, tile));
    if is_square {
        tiles.rchunks(MAX_GROUP_SIZE).map(Vec::from).collect()
    } else {
        tiles.chunks(MAX_GROUP_SIZE).map(Vec::from).collect()
    }
}

/// Where a tile comes in the list that is cut into groups. Fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupingOrder {
    /// This is false for the tiles along the far row of a square, which therefore come first.
    is_in_main_part: bool,
    along_long_side: usize,
    along_short_side: usize,
}

fn grouping_order(grid: Grid, hole_goal: usize, tile: usize) -> GroupingOrder {
    let column = count_from_far_end(grid.column(tile), grid.column(hole_goal), grid.columns);
    let row = count_from_far_end(grid.row(tile), grid.row(hole_goal), grid.rows);
    let is_in_far_row = grid.columns == grid.rows && row == 0 && column + 1 < grid.columns;
    let is_wide = grid.columns >= grid.rows;
    GroupingOrder {
        is_in_main_part: !is_in_far_row,
        along_long_side: if is_wide { column } else { row },
        along_short_side: if is_wide { row } else { column },
    }
}

/// Renumbers a row or column so that 0 is at the end that is farther from `hole_line`.
fn count_from_far_end(line: usize, hole_line: usize, line_count: usize) -> usize {
    if hole_line < line_count / 2 {
        line_count - 1 - line
    } else {
        line
    }
}
