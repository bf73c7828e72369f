//! How many moves of its own a team of tiles needs to get home, from every footprint and in every order.
//!
//! A move changes that distance by exactly one. Whoever knows the old distance needs only the twos bit of the
//! new one to tell which way it went, so the table keeps one bit an entry and fits in the processor's cache.

use super::cancel::{Stopped, Watch};
use super::cell_sets::{Cells, Footprint, Footprints, Slide, set_of};
use super::grid::Grid;
use super::ranking::{self, Order, OrderSet, Reorderings};

/// Visiting a footprint takes about as long as filling this many entries.
const EFFORT: usize = 20;

/// Where a team stands, and how far that is from home.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    cells: Cells,
    order: Order,
    pub distance: u32,
}

pub struct Table {
    /// Sorted, so that the team is home in order 0.
    team: Vec<usize>,
    home: Footprint,
    footprints: Footprints,
    reorderings: Reorderings,
    /// For each footprint, the orders whose distance has its twos bit set.
    twos: Vec<OrderSet>,
}

impl Table {
    pub fn build(
        grid: Grid,
        hole: usize,
        mut team: Vec<usize>,
        watch: &mut Watch,
    ) -> Result<Self, Stopped> {
        team.sort_unstable();
        let footprints = Footprints::new(grid, team.len(), watch)?;
        let home = footprints.find(set_of(team.iter().copied()), hole);
        let twos = vec![OrderSet::default(); footprints.count()];
        let mut table = Self {
            reorderings: Reorderings::new(team.len()),
            team,
            home,
            footprints,
            twos,
        };
        table.flood(watch)?;
        Ok(table)
    }

    /// About the most memory that `build` needs.
    pub fn bytes(grid: Grid, size: usize) -> usize {
        const ROOMS: usize = 3;
        let sets = (0..size).fold(1, |sets, chosen| {
            sets * (grid.area() - chosen) / (chosen + 1)
        });
        sets * ROOMS * 4 * size_of::<OrderSet>()
    }

    /// The team's standing once its tile on `from` has slid onto `to`.
    #[inline]
    pub fn after(&self, standing: Standing, from: usize, to: usize) -> Standing {
        let Standing {
            cells,
            order,
            distance,
        } = standing;
        let (footprint, order) = self.follow(order, self.footprints.slide(cells, from, to));
        let is_nearer = self.is_nearer(distance, footprint, order);
        let distance = distance + 1 - 2 * u32::from(is_nearer);
        Standing {
            cells: cells ^ 1 << from ^ 1 << to,
            order,
            distance,
        }
    }

    /// The table holds no whole distances, so a first one is found by walking the team home.
    /// `places` says where each tile is, on a solvable board whose hole is on `hole`.
    pub fn standing(&self, grid: Grid, places: &[usize], hole: usize) -> Standing {
        let mut tiles = self.team.clone();
        tiles.sort_by_key(|&tile| places[tile]);
        let cells = set_of(tiles.iter().map(|&tile| places[tile]));
        let order = ranking::order_of(&tiles);
        let start = (self.footprints.find(cells, hole), order);
        let ones = tiles
            .iter()
            .map(|&tile| grid.distance(tile, places[tile]))
            .sum::<usize>() as u32
            % 2;
        let mut modulo_four = ones + 2 * u32::from(self.has_twos(start.0, start.1));
        let walk = std::iter::successors(Some(start), |&(footprint, order)| {
            let mut steps = self
                .footprints
                .slides(footprint)
                .map(|slide| self.follow(order, slide));
            let next =
                steps.find(|&(footprint, order)| self.is_nearer(modulo_four, footprint, order));
            modulo_four = (modulo_four + 3) % 4;
            next
        });
        Standing {
            cells,
            order,
            distance: walk.take_while(|&here| here != (self.home, 0)).count() as u32,
        }
    }

    fn follow(&self, order: Order, slide: Slide) -> (Footprint, Order) {
        (
            slide.onto,
            self.reorderings.after(slide.jump)[usize::from(order)],
        )
    }

    /// Whether an entry that is one move from an entry at `distance` is the nearer of the two.
    fn is_nearer(&self, distance: u32, footprint: Footprint, order: Order) -> bool {
        self.has_twos(footprint, order) != ((distance + 1) & 2 != 0)
    }

    fn has_twos(&self, footprint: Footprint, order: Order) -> bool {
        ranking::contains(&self.twos[usize::from(footprint)], order)
    }

    /// Breadth first from home, with all the orders of a footprint at once.
    fn flood(&mut self, watch: &mut Watch) -> Result<(), Stopped> {
        let count = self.footprints.count();
        let mut seen = vec![OrderSet::default(); count];
        let [mut front, mut next] = [seen.clone(), seen.clone()];
        let mut listed = Vec::new();
        ranking::insert(&mut front[usize::from(self.home)], 0);
        for distance in 0.. {
            let mut is_spreading = false;
            for footprint in 0..count {
                let reached = std::mem::take(&mut front[footprint]);
                let fresh: OrderSet =
                    std::array::from_fn(|word| reached[word] & !seen[footprint][word]);
                if fresh.iter().all(|&word| word == 0) {
                    watch.charge(1)?;
                    continue;
                }
                is_spreading = true;
                ranking::insert_all(&mut seen[footprint], &fresh);
                if distance & 2 != 0 {
                    ranking::insert_all(&mut self.twos[footprint], &fresh);
                }
                ranking::list(&fresh, &mut listed);
                self.spread(footprint as Footprint, &fresh, &listed, &mut next);
                watch.charge(EFFORT + listed.len())?;
            }
            if !is_spreading {
                break;
            }
            std::mem::swap(&mut front, &mut next);
        }
        Ok(())
    }

    /// `fresh` and `listed` hold the same orders.
    fn spread(
        &self,
        footprint: Footprint,
        fresh: &OrderSet,
        listed: &[Order],
        next: &mut [OrderSet],
    ) {
        self.footprints
            .slides(footprint)
            .for_each(|Slide { onto, jump }| {
                let reached = &mut next[usize::from(onto)];
                if jump.from == jump.to {
                    ranking::insert_all(reached, fresh);
                } else {
                    let after = self.reorderings.after(jump);
                    listed
                        .iter()
                        .for_each(|&order| ranking::insert(reached, after[usize::from(order)]));
                }
            });
    }
}
