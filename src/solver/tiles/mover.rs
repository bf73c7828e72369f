//! Moving the hole and the tiles about a board of any size, round the tiles that are pinned.

use super::Tiles;
use super::grid::Grid;

pub struct Hand {
    grid: Grid,
    neighbours: Vec<Vec<usize>>,
    tiles: Vec<usize>,
    places: Vec<usize>,
    hole: usize,
    /// Where the hole has been, from its first cell on.
    trail: Vec<u16>,
    pub pinned: Vec<bool>,
    /// Scratch for `lead_hole`, which is called for every step of every tile. All `None` between calls.
    came_from: Vec<Option<usize>>,
    queue: Vec<usize>,
}

impl Hand {
    pub fn new(tiles: &Tiles) -> Self {
        let (grid, places) = (tiles.grid(), tiles.places());
        let hole = places[tiles.hole];
        Self {
            grid,
            neighbours: grid.neighbourhoods(),
            tiles: tiles.cells.iter().map(|&tile| usize::from(tile)).collect(),
            places,
            hole,
            trail: vec![hole as u16],
            pinned: vec![false; grid.area()],
            came_from: vec![None; grid.area()],
            queue: Vec::new(),
        }
    }

    pub fn hole(&self) -> usize {
        self.hole
    }

    pub fn tile(&self, cell: usize) -> usize {
        self.tiles[cell]
    }

    pub fn place(&self, tile: usize) -> usize {
        self.places[tile]
    }

    pub fn into_path(self) -> Vec<u16> {
        self.trail[1..].to_vec()
    }

    /// Slides the tile on `from` into the hole. A move that undoes the last one strikes it from the trail.
    pub fn slide(&mut self, from: usize) {
        self.places.swap(self.tiles[from], self.tiles[self.hole]);
        self.tiles.swap(from, self.hole);
        self.hole = from;
        match self.trail[..] {
            [.., behind, _] if usize::from(behind) == from => _ = self.trail.pop(),
            _ => self.trail.push(from as u16),
        }
    }

    /// Moves a tile towards `target` until it is on one of the `stops`. Each step is the one that the hole
    /// can serve soonest, which makes for zigzags, at three moves a step where a straight line takes five.
    pub fn carry(&mut self, tile: usize, target: usize, stops: &[usize]) -> Option<()> {
        let grid = self.grid;
        while !stops.contains(&self.place(tile)) {
            let place = self.place(tile);
            let distance = grid.distance(place, target);
            let mut ahead = grid
                .neighbours(place)
                .filter(|&cell| grid.distance(cell, target) < distance);
            let ahead = [ahead.next(), ahead.next()];
            self.lead_hole(place, |cell| ahead.contains(&Some(cell)))?;
            self.slide(place);
        }
        Some(())
    }

    /// Takes the hole the shortest way to a wanted cell, without passing through `spared`.
    pub fn lead_hole(&mut self, spared: usize, is_wanted: impl Fn(usize) -> bool) -> Option<()> {
        let end = self.explore(spared, is_wanted);
        let way: Vec<_> = std::iter::successors(end, |&cell| self.came_from[cell])
            .take_while(|&cell| cell != self.hole)
            .collect();
        self.queue
            .drain(..)
            .for_each(|cell| self.came_from[cell] = None);
        way.into_iter().rev().for_each(|cell| self.slide(cell));
        end.map(drop)
    }

    fn explore(&mut self, spared: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.queue.push(self.hole);
        self.came_from[self.hole] = Some(self.hole);
        let mut explored = 0;
        loop {
            let cell = *self.queue.get(explored)?;
            if is_wanted(cell) {
                return Some(cell);
            }
            for &next in &self.neighbours[cell] {
                if next != spared && !self.pinned[next] && self.came_from[next].is_none() {
                    self.came_from[next] = Some(cell);
                    self.queue.push(next);
                }
            }
            explored += 1;
        }
    }
}
