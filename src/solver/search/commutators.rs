//! Sorts pieces by turns that permute cells, as a cuber would: with one sequence that cycles three cells, to which
//! any three are brought and from which they are taken back. It is quick on any size, and far from shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solver::limits::Meter;

/// Bounds on the work of finding the cycle, and of bringing three cells to it.
const MOST_WORDS: usize = 1000;
const MOST_TRIPLES: usize = 100_000;

/// Turns, by their numbers.
type Word = Vec<usize>;
/// For each cell, where its piece goes.
type Mapping = Vec<usize>;

pub struct Turns {
    mappings: Vec<Mapping>,
    inverses: Vec<usize>,
    /// For each cell, the turns that move its piece.
    touching: Vec<Vec<usize>>,
}

fn moved(mapping: &Mapping) -> impl Iterator<Item = usize> {
    (0..mapping.len()).filter(|&cell| mapping[cell] != cell)
}

fn is_odd(mapping: &Mapping) -> bool {
    let inversions =
        (0..mapping.len()).map(|at| mapping[..at].iter().filter(|&&it| it > mapping[at]).count());
    inversions.sum::<usize>() % 2 == 1
}

impl Turns {
    /// `None` unless each turn has one that undoes it.
    pub fn new(mappings: Vec<Mapping>) -> Option<Self> {
        let inverse = |turn: &Mapping| {
            mappings
                .iter()
                .position(|back| turn.iter().enumerate().all(|(from, &to)| back[to] == from))
        };
        let inverses = mappings.iter().map(inverse).collect::<Option<_>>()?;
        let mut touching = vec![Vec::new(); mappings.first()?.len()];
        for (turn, mapping) in mappings.iter().enumerate() {
            moved(mapping).for_each(|cell| touching[cell].push(turn));
        }
        Some(Self {
            mappings,
            inverses,
            touching,
        })
    }

    /// Turns that take the piece on each cell to its home. The pieces on `twins` may trade homes.
    pub fn sort(
        &self,
        mut homes: Mapping,
        twins: Option<[usize; 2]>,
        meter: &Meter,
    ) -> Option<Word> {
        let mut word = Word::new();
        // Cycles of three are even.
        match twins {
            _ if !is_odd(&homes) => {}
            Some([first, second]) => homes.swap(first, second),
            None => {
                word.push(self.mappings.iter().position(is_odd)?);
                homes = self.mappings[self.inverses[word[0]]]
                    .iter()
                    .map(|&from| homes[from])
                    .collect();
            }
        }
        let cycle = self.cycle_of_three(meter)?;
        let sends = self.mapping(&cycle);
        let first = moved(&sends).next()?;
        let places = [first, sends[first], sends[sends[first]]];
        let distances = places.map(|place| self.distances_from(place));
        loop {
            let Some(from) = moved(&homes).next() else {
                return Some(word);
            };
            let (to, onward) = (homes[from], homes[homes[from]]);
            let third = std::iter::once(onward)
                .chain(moved(&homes))
                .find(|&it| it != from && it != to)?;
            let setup = self.bring([from, to, third], &distances, meter)?;
            word = self.joined([word, self.conjugate(&setup, &cycle)]);
            [homes[to], homes[third], homes[from]] = [homes[from], homes[to], homes[third]];
        }
    }

    /// The commutator of two words that overlap little moves few cells, and three if they share just one.
    fn cycle_of_three(&self, meter: &Meter) -> Option<Word> {
        let (others, mut best) = (self.short_words(), vec![0]);
        let size = |word: &Word| moved(&self.mapping(word)).count();
        for _ in 0..4 {
            meter.count(0).ok()?;
            let partners = others
                .iter()
                .flat_map(|other| [other.clone(), self.conjugate(other, &best)]);
            let commutators = partners
                .map(|other| self.joined([self.conjugate(&best, &other), self.undone(&other)]));
            let sized = commutators.map(|word| (size(&word), word.len(), word));
            let (cells, _, word) = sized.filter(|&(cells, ..)| cells >= 3).min()?;
            if cells == 3 {
                return Some(word);
            }
            best = word;
        }
        None
    }

    /// The shortest that all do different things.
    fn short_words(&self) -> Vec<Word> {
        let (mut words, mut seen, mut next) = (vec![Word::new()], FxHashSet::default(), 0);
        while next < words.len() && words.len() < MOST_WORDS {
            for turn in 0..self.mappings.len() {
                let longer = [&words[next][..], &[turn]].concat();
                words.extend(seen.insert(self.mapping(&longer)).then_some(longer));
            }
            next += 1;
        }
        words
    }

    /// A best-first search for turns that take each of `cells` to where its own `distances` are 0.
    fn bring(&self, cells: [usize; 3], distances: &[Vec<u32>; 3], meter: &Meter) -> Option<Word> {
        let left = |cells: [usize; 3]| {
            (0..3)
                .map(|index| distances[index][cells[index]])
                .sum::<u32>()
        };
        let after = |cells: [usize; 3], turn: usize| cells.map(|cell| self.mappings[turn][cell]);
        let mut last_turns = FxHashMap::from_iter([(cells, None)]);
        let mut open = BinaryHeap::from([Reverse((0, 0, cells))]);
        while let Some(Reverse((_, length, here))) =
            open.pop().filter(|_| last_turns.len() < MOST_TRIPLES)
        {
            if left(here) == 0 {
                meter.count(last_turns.len()).ok()?;
                let (mut at, mut back) = (here, Word::new());
                while let Some(turn) = last_turns[&at].map(|turn: usize| self.inverses[turn]) {
                    at = after(at, turn);
                    back.push(turn);
                }
                return Some(self.undone(&back));
            }
            for &turn in here.iter().flat_map(|&cell| &self.touching[cell]) {
                let next = after(here, turn);
                last_turns.entry(next).or_insert_with(|| {
                    open.push(Reverse((length + 1 + 2 * left(next), length + 1, next)));
                    Some(turn)
                });
            }
        }
        None
    }

    /// In turns, and as many as there are cells where none lead.
    fn distances_from(&self, place: usize) -> Vec<u32> {
        let sent = |(cell, turns): (usize, &Vec<usize>)| {
            turns.iter().map(|&it| self.mappings[it][cell]).collect()
        };
        let links: Vec<Vec<usize>> = self.touching.iter().enumerate().map(sent).collect();
        let found = crate::solver::distances(&links, std::iter::once(place))
            .into_iter()
            .enumerate();
        found
            .map(|(cell, it)| {
                if it == 0 && cell != place {
                    links.len() as u32
                } else {
                    it
                }
            })
            .collect()
    }

    fn mapping(&self, word: &[usize]) -> Mapping {
        let end = |cell| {
            word.iter()
                .fold(cell, |cell: usize, &turn| self.mappings[turn][cell])
        };
        (0..self.touching.len()).map(end).collect()
    }

    fn undone(&self, word: &[usize]) -> Word {
        word.iter().rev().map(|&turn| self.inverses[turn]).collect()
    }

    /// `setup`, then `word`, then `setup` undone.
    fn conjugate(&self, setup: &[usize], word: &[usize]) -> Word {
        self.joined([setup.to_vec(), word.to_vec(), self.undone(setup)])
    }

    /// Without the turns that the next would undo.
    fn joined(&self, words: impl IntoIterator<Item = Word>) -> Word {
        let mut joined = Word::new();
        for turn in words.into_iter().flatten() {
            if joined.pop_if(|last| self.inverses[*last] == turn).is_none() {
                joined.push(turn);
            }
        }
        joined
    }
}
