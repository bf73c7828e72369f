//! The solver's inner loop: every move from one key, by masks of cells.

use smallvec::SmallVec;

use super::{Plain, overlap, xor};
use crate::board::Metric;
use crate::solver::space::{Key, NO_TAG, Tag};

impl<const W: usize, const N: usize> Plain<'_, W, N> {
    /// A move's tag is where its piece lands. Where a move is any path, that piece can add nothing by moving again.
    #[inline]
    pub(super) fn each_move(&self, key: &Key<W>, last: Tag, mut emit: impl FnMut(Key<W>, Tag)) {
        let (mut taken, mut image, mut pieces) = ([0; N], [0; W], SmallVec::<[u16; 32]>::new());
        taken[N - 1] = 1 << 63;
        self.each_place(key, |place| {
            taken = xor(&taken, &self.places[place].cells);
            image = xor(&image, &self.places[place].mirror_code);
            pieces.push(place as u16);
        });
        let (free, mut movers) = (taken.map(|word| !word), 0);
        // Sifted without a branch, which could not be predicted.
        let sifted = &mut pieces[..];
        for index in 0..sifted.len() {
            let place = sifted[index];
            sifted[movers] = place;
            movers += usize::from(overlap(&self.places[usize::from(place)].halo, &free) & (place != last));
        }
        let mut reached = SmallVec::<[u16; 32]>::new();
        for &from in &sifted[..movers] {
            let own = &self.places[usize::from(from)];
            reached.clear();
            self.reach(from, &xor(&taken, &own.cells), &mut reached);
            let (key, image) = (xor(key, &own.code), xor(&image, &own.mirror_code));
            for &to in &reached {
                let place = &self.places[usize::from(to)];
                let (mut next, mut tag) = (xor(&key, &place.code), to);
                if let Some(mirror) = &self.mirror {
                    (next, tag) = (next, to).max((xor(&image, &place.mirror_code), mirror[usize::from(to)]));
                }
                emit(next, if self.metric == Metric::Moves { tag } else { NO_TAG });
            }
        }
    }

    /// Where one move can take the piece at `from`.
    #[inline]
    fn reach(&self, from: u16, others: &[u64; N], reached: &mut SmallVec<[u16; 32]>) {
        let ways = self.chart.directions;
        let (mut here, mut next) = (from, 0);
        loop {
            let first = usize::from(here) * ways;
            let is_open = |(way, entered)| u32::from(!overlap(entered, others)) << way;
            let mut open: u32 =
                self.entered[first..first + ways].iter().enumerate().map(is_open).fold(0, |all, it| all | it);
            while open != 0 {
                let (way, mut to) = (open.trailing_zeros() as usize, here);
                let mut length = 0;
                open &= open - 1;
                while let Some(onward) =
                    self.chart.steps[usize::from(to) * ways + way].filter(|&onward| onward != from)
                {
                    (to, length) = (onward, length + 1);
                    if self.metric != Metric::Moves || !reached.contains(&to) {
                        reached.push(to);
                    }
                    let blocked = || overlap(&self.entered[usize::from(to) * ways + way], others);
                    if self.metric != Metric::Slides || length == self.places.len() || blocked() {
                        break;
                    }
                }
            }
            match reached.get(next).filter(|_| self.metric == Metric::Moves) {
                Some(&onward) => (here, next) = (onward, next + 1),
                None => return,
            }
        }
    }
}
