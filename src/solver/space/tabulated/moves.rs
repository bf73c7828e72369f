//! The solver's inner loop: every move from one key. It does without branches where they could not be predicted.

use super::{Place, Plain, combine, overlap, set_of, xor};
use crate::board::Metric;
use crate::solver::space::{Key, NO_TAG, Tag};

/// Takes the lowest member out of a set.
#[inline]
fn pop<const N: usize>(set: &mut [u64; N]) -> Option<usize> {
    let word = set.iter().position(|&word| word != 0)?;
    let member = 64 * word + set[word].trailing_zeros() as usize;
    set[word] &= set[word] - 1;
    Some(member)
}

impl<const W: usize, const N: usize> Plain<'_, W, N> {
    /// A move's tag is where its piece lands. Where a move is any path, that piece can add nothing by moving again.
    #[inline]
    pub(super) fn each_move(&self, key: &Key<W>, last: Tag, mut emit: impl FnMut(Key<W>, Tag)) {
        let (mut taken, mut image, mut pieces, mut count) = ([0; N], [0; W], [[0u16; 64]; N], 0);
        let pieces = pieces.as_flattened_mut();
        self.each_place(key, |place| {
            taken = xor(&taken, &self.places[place].cells);
            image = xor(&image, &self.places[place].mirror_code);
            pieces[count] = place as u16;
            count += 1;
        });
        let (free, mut movers) = (taken.map(|word| !word), 0);
        for index in 0..count {
            let place = pieces[index];
            pieces[movers] = place;
            movers += usize::from(
                overlap(&self.places[usize::from(place)].halo, &free) & (place != last),
            );
        }
        for &from in &pieces[..movers] {
            let own = &self.places[usize::from(from)];
            let (key, image, others) = (
                xor(key, &own.code),
                xor(&image, &own.mirror_code),
                xor(&taken, &own.cells),
            );
            let mut land = |to: usize| {
                let (mut next, mut tag) = (xor(&key, &self.places[to].code), to as Tag);
                if let Some(mirror) = &self.mirror {
                    let image = xor(&image, &self.places[to].mirror_code);
                    (next, tag) = std::hint::select_unpredictable(
                        image > next,
                        (image, mirror[to]),
                        (next, tag),
                    );
                }
                emit(
                    next,
                    if self.metric == Metric::Moves {
                        tag
                    } else {
                        NO_TAG
                    },
                );
            };
            if self.metric == Metric::Slides {
                self.slide(from.into(), &others, land);
                continue;
            }
            let mut waiting = self.open_exits(own, &others);
            let mut seen = xor(&waiting, &set_of([usize::from(from) - own.base]));
            while let Some(to) = pop(&mut waiting).map(|place| own.base + place) {
                land(to);
                if self.metric == Metric::Moves {
                    let new = combine(
                        &self.open_exits(&self.places[to], &others),
                        &seen,
                        |open, seen| open & !seen,
                    );
                    (waiting, seen) = (xor(&waiting, &new), xor(&seen, &new));
                }
            }
        }
    }

    /// The places that are one free step away.
    #[inline]
    fn open_exits(&self, place: &Place<W, N>, others: &[u64; N]) -> [u64; N] {
        self.exits[place.exits.clone()]
            .iter()
            .fold([0; N], |open, exit| {
                let free = u64::from(overlap(&exit.entered, others)).wrapping_sub(1);
                combine(&open, &exit.to, |open, to| open | to & free)
            })
    }

    fn slide(&self, from: usize, others: &[u64; N], mut land: impl FnMut(usize)) {
        for way in 0..self.chart.directions {
            let onward = |&here: &usize| self.chart.exits(here)[way].map(usize::from);
            // Links may lead round in a circle.
            let line = std::iter::successors(onward(&from), onward).take(64 * N);
            line.take_while(|&to| to != from && !overlap(&self.places[to].cells, others))
                .for_each(&mut land);
        }
    }
}
