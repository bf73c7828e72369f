//! Goes through every position that can be reached, to count them and find the hardest start.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::board::Position;
use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::bfs::Breadth;
use crate::solver::space::{Key, Space, Visitor};

#[derive(Debug)]
pub struct Enumeration {
    pub positions: usize,
    /// With the length of its shortest solution, unless no position can be won.
    pub hardest: Option<(Position, u32)>,
}

pub struct Surveyor<'a> {
    pub start: &'a Position,
    pub meter: &'a Meter<'a>,
}

impl Visitor for Surveyor<'_> {
    type Output = Result<Enumeration, StopReason>;

    fn visit<const W: usize>(self, space: &impl Space<W>) -> Self::Output {
        let all = exhaust(Breadth::new(space, self.meter, &[space.key(self.start)]), 0)?;
        let keys = || (0..all.depth()).flat_map(|depth| all.layer(depth));
        let wins: Vec<Key<W>> = keys().filter(|key| space.is_won(key)).copied().collect();
        let hardest = if wins.is_empty() {
            None
        } else if space.is_reversible() {
            let back = exhaust(Breadth::new(space, self.meter, &wins), all.bytes())?;
            back.layer(back.depth() - 1)
                .min()
                .map(|&key| (key, back.depth() as u32 - 1))
        } else {
            farthest(
                space,
                self.meter,
                &keys().copied().collect::<Vec<_>>(),
                &wins,
                all.bytes(),
            )?
        };
        self.meter.halted()?;
        Ok(Enumeration {
            positions: all.count,
            hardest: hardest.map(|(key, length)| (space.position(&key), length)),
        })
    }
}

fn exhaust<S: Space<W>, const W: usize>(
    mut search: Breadth<'_, S, W>,
    elsewhere: usize,
) -> Result<Breadth<'_, S, W>, StopReason> {
    while search.width() > 0 {
        search.advance(Duration::MAX, elsewhere)?;
    }
    Ok(search)
}

/// Where moves cannot be reversed, the way back from the wins has to be written down first.
fn farthest<const W: usize>(
    space: &impl Space<W>,
    meter: &Meter,
    keys: &[Key<W>],
    wins: &[Key<W>],
    elsewhere: usize,
) -> Result<Option<(Key<W>, u32)>, StopReason> {
    let mut bytes = elsewhere + keys.len() * (3 * size_of::<Key<W>>() + 64);
    meter.afford(bytes)?;
    let (numbers, mut arrivals): (FxHashMap<&Key<W>, usize>, _) =
        (keys.iter().zip(0..).collect(), vec![Vec::new(); keys.len()]);
    for (from, key) in keys.iter().enumerate() {
        for &to in space
            .neighbours(key)
            .iter()
            .filter_map(|next| numbers.get(next))
        {
            arrivals[to].push(from);
            bytes += 16;
        }
        meter.count(0).and(meter.afford(bytes))?;
    }
    // A position from which there is no win is left at 0, like a win.
    let distances = crate::solver::distances(&arrivals, wins.iter().map(|win| numbers[win]));
    Ok(keys
        .iter()
        .copied()
        .zip(distances)
        .max_by_key(|&(_, distance)| distance))
}
