//! Solving as a player does: a row or a column at a time, closing in on the hole's goal.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::grid::Grid;
use super::mover::Hand;
use super::patterns::Patterns;
use super::{Tiles, ida_star};

/// A region of this many cells is finished by search. Any larger one is at least four lines long, which
/// leaves the hole a way round whatever tile is being carried.
const LAST_REGION: usize = 9;

/// Finds a solution of every solvable board.
pub fn solve(tiles: &Tiles) -> Option<Vec<u16>> {
    let grid = tiles.grid();
    let mut hand = Hand::new(tiles);
    let (mut columns, mut rows) = (0..grid.columns, 0..grid.rows);
    while columns.len() * rows.len() > LAST_REGION {
        let lines = if rows.len() >= columns.len() {
            peel(&mut rows, grid.row(tiles.hole)).map(|row| {
                columns
                    .clone()
                    .map(|column| grid.cell(column, row))
                    .collect()
            })
        } else {
            peel(&mut columns, grid.column(tiles.hole))
                .map(|column| rows.clone().map(|row| grid.cell(column, row)).collect())
        };
        place_line(&mut hand, grid, &lines)?;
    }
    let region = Grid {
        columns: columns.len(),
        rows: rows.len(),
    };
    let cells: Vec<_> = rows
        .flat_map(|row| columns.clone().map(move |column| grid.cell(column, row)))
        .collect();
    finish(&mut hand, region, &cells, tiles.hole)?;
    Some(hand.into_path())
}

/// Takes off the line that is farthest from the hole's goal, and gives it with the two next to it.
fn peel(lines: &mut Range<usize>, hole: usize) -> [usize; 3] {
    let (first, last) = (lines.start, lines.end - 1);
    if hole - first >= last - hole {
        lines.start += 1;
        [first, first + 1, first + 2]
    } else {
        lines.end -= 1;
        [last, last - 1, last - 2]
    }
}

/// The last tile cannot come in without moving the one before, so the two are turned in together, in a
/// window at the end of the line.
///
/// ```text
/// 1 2 3 [. 4]      1 2 3 [4 5]
/// . . . [. 5]  ->  . . . [. .]
/// . . . [. .]      . . . [. .]
/// ```
fn place_line(hand: &mut Hand, grid: Grid, lines: &[Vec<usize>; 3]) -> Option<()> {
    let (singles, &pair @ [first, corner]) = lines[0].split_last_chunk()?;
    for &tile in singles {
        hand.carry(tile, tile, &[tile])?;
        hand.pinned[tile] = true;
    }
    if pair.map(|tile| hand.place(tile)) != pair {
        let window: Vec<_> = lines
            .iter()
            .flat_map(|line| &line[singles.len()..])
            .copied()
            .collect();
        hand.carry(first, corner, &[corner])?;
        hand.pinned[corner] = true;
        hand.carry(corner, *lines[1].last()?, &window)?;
        hand.lead_hole(hand.place(corner), |cell| window.contains(&cell))?;
        turn_in(hand, grid, pair, &window)?;
    }
    pair.into_iter().for_each(|tile| hand.pinned[tile] = true);
    Some(())
}

/// Breadth first over the places of the pair and the hole, all of which are in the window.
fn turn_in(hand: &mut Hand, grid: Grid, pair: [usize; 2], window: &[usize]) -> Option<()> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(pair.map(|tile| hand.place(tile)), hand.hole(), Vec::new())]);
    loop {
        let (places, hole, way) = queue.pop_front()?;
        if places == pair {
            way.into_iter().for_each(|cell| hand.slide(cell));
            return Some(());
        }
        for from in grid.neighbours(hole).filter(|cell| window.contains(cell)) {
            let places = places.map(|place| if place == from { hole } else { place });
            if seen.insert((places, from)) {
                queue.push_back((places, from, [&way[..], &[from]].concat()));
            }
        }
    }
}

/// Tables this small take a few milliseconds, and are kept out of the cache lest they push out dearer ones.
fn finish(hand: &mut Hand, region: Grid, cells: &[usize], hole: usize) -> Option<()> {
    let within = |cell| cells.binary_search(&cell).ok();
    let goals = cells
        .iter()
        .map(|&cell| Some(within(hand.tile(cell))? as u16))
        .collect::<Option<_>>()?;
    let rest = Tiles {
        columns: region.columns,
        rows: region.rows,
        cells: goals,
        hole: within(hole)?,
    };
    let patterns = Patterns::build(region, rest.hole, &|_| true)?;
    for cell in ida_star::solve(&rest, &patterns, &|_| true)? {
        hand.slide(cells[usize::from(cell)]);
    }
    Some(())
}
