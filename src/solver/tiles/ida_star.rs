//! IDA*: depth-first searches with a growing allowance of moves, cut short where the tables ask for more.

use super::cancel::{GoOn, Stopped, Watch};
use super::pattern_db::{Standing, Table};
use super::patterns::{MOST_TEAMS, Patterns};
use super::{PROVABLE_CELLS, Tiles};

/// The board must be solvable, or this would never end.
pub fn solve(tiles: &Tiles, patterns: &Patterns, go_on: GoOn) -> Option<Vec<u16>> {
    let view = |images: &[usize]| View::new(tiles, patterns, images);
    let plain = view(&Vec::from_iter(0..tiles.cells.len()));
    match tiles.grid().mirror(tiles.hole) {
        Some(images) => Search::run(tiles, patterns, [plain, view(&images)], go_on),
        None => Search::run(tiles, patterns, [plain], go_on),
    }
    .ok()
}

/// The board as it is, or in a mirror. Both take as many moves, but the same tables judge them differently.
struct View {
    images: [usize; PROVABLE_CELLS],
    /// For each tile, the team of its image.
    team_of: [usize; PROVABLE_CELLS],
    standings: [Standing; MOST_TEAMS],
}

impl View {
    fn new(tiles: &Tiles, patterns: &Patterns, images: &[usize]) -> Self {
        let mut view = Self {
            images: [0; _],
            team_of: [0; _],
            standings: Default::default(),
        };
        let mut places = vec![0; images.len()];
        for (tile, place) in tiles.places().into_iter().enumerate() {
            view.images[tile] = images[tile];
            view.team_of[tile] = patterns.team_of[images[tile]];
            places[images[tile]] = images[place];
        }
        for (standing, table) in view.standings.iter_mut().zip(&patterns.tables) {
            *standing = table.standing(tiles.grid(), &places, places[tiles.hole]);
        }
        view
    }

    fn estimate(&self) -> u32 {
        self.standings
            .iter()
            .map(|standing| standing.distance)
            .sum()
    }
}

/// The tile on each cell, four bits to a cell, with zeros under the hole.
#[derive(Clone, Copy)]
struct Position(u64);

impl Position {
    fn new(tiles: &Tiles) -> Self {
        let bits = |tile: u16| {
            if usize::from(tile) == tiles.hole {
                0
            } else {
                u64::from(tile)
            }
        };
        Self(
            tiles
                .cells
                .iter()
                .rev()
                .fold(0, |word, &tile| word << 4 | bits(tile)),
        )
    }

    fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 0xf) as usize
    }

    fn after(self, from: usize, to: usize) -> Self {
        let tile = self.tile(from) as u64;
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * to))
    }
}

struct Search<'a, const VIEWS: usize> {
    tables: &'a [Table],
    neighbours: &'a [Vec<usize>],
    views: [View; VIEWS],
    watch: Watch<'a>,
    /// Filled from the last move to the first, once a solution is found.
    path: Vec<u16>,
}

impl<const VIEWS: usize> Search<'_, VIEWS> {
    fn run(
        tiles: &Tiles,
        patterns: &Patterns,
        views: [View; VIEWS],
        go_on: GoOn,
    ) -> Result<Vec<u16>, Stopped> {
        let hole = tiles.places()[tiles.hole];
        let mut allowance = views.iter().map(View::estimate).fold(0, u32::max);
        let neighbours = &tiles.grid().neighbourhoods();
        let watch = Watch::over_search(go_on);
        let mut search = Search {
            tables: &patterns.tables,
            neighbours,
            views,
            watch,
            path: Vec::new(),
        };
        while !search.finishes(Position::new(tiles), hole, hole, allowance)? {
            // Estimates and solutions are all even or all odd.
            allowance += 2;
        }
        search.watch.ask()?;
        search.path.reverse();
        Ok(search.path)
    }

    /// No view's estimate is above `allowance`, so with no moves left every tile is home.
    fn finishes(
        &mut self,
        position: Position,
        hole: usize,
        behind: usize,
        allowance: u32,
    ) -> Result<bool, Stopped> {
        if allowance == 0 {
            return Ok(true);
        }
        // Every move is judged before any is followed, and without branching on the verdict, so that the
        // processor can wait for all their table entries at once.
        let mut moves = [(0, [Standing::default(); VIEWS]); 4];
        let mut promising = 0;
        for &from in &self.neighbours[hole] {
            if from != behind {
                let (standings, estimate) = self.judge(position.tile(from), from, hole);
                moves[promising] = (from, standings);
                promising += usize::from(estimate < allowance);
            }
        }
        self.watch.charge(self.neighbours[hole].len() - 1)?;
        for &(from, standings) in &moves[..promising] {
            let tile = position.tile(from);
            let before = self.exchange(tile, standings);
            if self.finishes(position.after(from, hole), from, hole, allowance - 1)? {
                self.path.push(from as u16);
                return Ok(true);
            }
            self.exchange(tile, before);
        }
        Ok(false)
    }

    /// Where a move leaves the tile's team in each view, and the highest estimate after it.
    fn judge(&self, tile: usize, from: usize, to: usize) -> ([Standing; VIEWS], u32) {
        let mut standings = [Standing::default(); VIEWS];
        let mut estimate = 0;
        for (view, after) in self.views.iter().zip(&mut standings) {
            let team = view.team_of[tile];
            let before = view.standings[team];
            *after = self.tables[team].after(before, view.images[from], view.images[to]);
            estimate = estimate.max(view.estimate() - before.distance + after.distance);
        }
        (standings, estimate)
    }

    fn exchange(&mut self, tile: usize, mut standings: [Standing; VIEWS]) -> [Standing; VIEWS] {
        for (view, standing) in self.views.iter_mut().zip(&mut standings) {
            std::mem::swap(&mut view.standings[view.team_of[tile]], standing);
        }
        standings
    }
}
