//! A footprint is the cells that a team stands on, with the room between them in which the hole is shut.
//! It does not say which tile is which, nor where in its room the hole is: other tiles move for free.
//!
//! ```text
//! a # b b      Six tiles that leave three rooms, and so three footprints.
//! # b b b
//! b b # #
//! b # c #
//! ```

use super::cancel::{Stopped, Watch};
use super::grid::Grid;
use super::ranking::Jump;

/// One bit for each cell.
pub type Cells = u16;

/// Six tiles stand on sixteen cells in 8,008 ways, and none of them leaves more than six rooms.
pub type Footprint = u16;

/// Finding a footprint takes about as long as filling this many table entries.
const EFFORT: usize = 40;

/// A tile of the team sliding into the hole's room.
#[derive(Clone, Copy)]
pub struct Slide {
    pub onto: Footprint,
    pub jump: Jump,
}

pub struct Footprints {
    grid: Grid,
    /// The team's cells and the hole's room, for each footprint.
    outlines: Vec<(Cells, Cells)>,
    /// For each set of as many cells as the team has tiles, its row in `by_hole`.
    rows: Vec<u16>,
    by_hole: Vec<[Footprint; Cells::BITS as usize]>,
    neighbours: Vec<Cells>,
}

impl Footprints {
    pub fn new(grid: Grid, size: usize, watch: &mut Watch) -> Result<Self, Stopped> {
        let neighbours = (0..grid.area())
            .map(|cell| set_of(grid.neighbours(cell)))
            .collect();
        let rows = vec![0; 1 << grid.area()];
        let mut footprints = Self {
            grid,
            outlines: Vec::new(),
            rows,
            by_hole: Vec::new(),
            neighbours,
        };
        for team in (0..=set_of(0..grid.area())).filter(|team| team.count_ones() as usize == size) {
            watch.charge(EFFORT)?;
            footprints.add_rooms(team);
        }
        Ok(footprints)
    }

    pub fn count(&self) -> usize {
        self.outlines.len()
    }

    pub fn find(&self, team: Cells, hole: usize) -> Footprint {
        self.by_hole[usize::from(self.rows[usize::from(team)])][hole]
    }

    /// The tile on `from` slides onto `to`.
    #[inline]
    pub fn slide(&self, team: Cells, from: usize, to: usize) -> Slide {
        let others = team ^ 1 << from;
        let rank = |cell: usize| count(others & ((1 << cell) - 1));
        Slide {
            onto: self.find(others | 1 << to, from),
            jump: Jump {
                from: rank(from),
                to: rank(to),
            },
        }
    }

    pub fn slides(&self, footprint: Footprint) -> impl Iterator<Item = Slide> {
        let (team, room) = self.outlines[usize::from(footprint)];
        members(team).flat_map(move |from| {
            members(self.neighbours[from] & room).map(move |to| self.slide(team, from, to))
        })
    }

    fn add_rooms(&mut self, team: Cells) {
        let mut by_hole = [0; _];
        let mut free = set_of(0..self.grid.area()) & !team;
        while let Some(hole) = members(free).next() {
            let room = self.room(hole, free);
            members(room).for_each(|cell| by_hole[cell] = self.count() as Footprint);
            self.outlines.push((team, room));
            free &= !room;
        }
        self.rows[usize::from(team)] = self.by_hole.len() as u16;
        self.by_hole.push(by_hole);
    }

    fn room(&self, hole: usize, free: Cells) -> Cells {
        let (mut room, mut edge) = (0, 1 << hole);
        while edge != 0 {
            room |= edge;
            edge = members(edge).fold(0, |next, cell| next | self.neighbours[cell]) & free & !room;
        }
        room
    }
}

pub fn set_of(cells: impl IntoIterator<Item = usize>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(first)
    })
}

/// A portable build has no instruction for `count_ones`, and this is on the search's hottest path.
fn count(cells: Cells) -> u8 {
    const IN_BYTE: [u8; 256] = {
        let mut counts = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            counts[byte] = counts[byte / 2] + byte as u8 % 2;
            byte += 1;
        }
        counts
    };
    IN_BYTE[usize::from(cells >> 8)] + IN_BYTE[usize::from(cells & 0xff)]
}
