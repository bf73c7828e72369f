//! Proves a shortest solution, or that there is none: from the start, and from the goals too if they are few.

use std::time::Duration;

use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::bfs::Breadth;
use crate::solver::space::{Key, Space};

/// A search that ends before this many positions is not helped by looking for the goals.
const SMALL: usize = 100_000;

pub enum Proof<const W: usize> {
    Shortest(Vec<Key<W>>),
    Unsolvable,
    Paused,
}

pub struct Shortest<'a, S, const W: usize> {
    space: &'a S,
    meter: &'a Meter<'a>,
    ahead: Breadth<'a, S, W>,
    /// The outer `Option` is filled once the goals have been looked for.
    behind: Option<Option<Breadth<'a, S, W>>>,
}

impl<'a, S: Space<W>, const W: usize> Shortest<'a, S, W> {
    /// `start` must not be won.
    pub fn new(space: &'a S, meter: &'a Meter<'a>, start: Key<W>) -> Self {
        Self {
            space,
            meter,
            ahead: Breadth::new(space, meter, &[start]),
            behind: None,
        }
    }

    /// No solution has fewer moves than this.
    pub fn bound(&self) -> usize {
        self.ahead.depth()
            + self
                .behind
                .iter()
                .flatten()
                .map(Breadth::depth)
                .sum::<usize>()
            + 1
    }

    pub fn bytes(&self) -> usize {
        self.ahead.bytes()
            + self
                .behind
                .iter()
                .flatten()
                .map(Breadth::bytes)
                .sum::<usize>()
    }

    /// Goes on until the search's time passes `pause`, or the bound reaches `known`.
    pub fn run(&mut self, pause: Duration, known: usize) -> Result<Proof<W>, StopReason> {
        while self.bound() < known {
            let (advanced, width) = match self.behind.as_mut().and_then(Option::as_mut) {
                Some(behind) if behind.width() < self.ahead.width() => {
                    (behind.advance(pause, self.ahead.bytes())?, behind.width())
                }
                behind => (
                    self.ahead
                        .advance(pause, behind.map_or(0, |it| it.bytes()))?,
                    self.ahead.width(),
                ),
            };
            if !advanced {
                break;
            } else if width == 0 {
                return Ok(Proof::Unsolvable);
            } else if let Some(path) = self.meeting()? {
                return Ok(Proof::Shortest(path));
            }
            self.meter.halted()?;
            if self.behind.is_none() && self.ahead.count > SMALL {
                let goals = self
                    .space
                    .is_reversible()
                    .then(|| self.space.goals())
                    .flatten();
                self.behind = Some(goals.map(|goals| Breadth::new(self.space, self.meter, &goals)));
            }
        }
        Ok(Proof::Paused)
    }

    /// The two have had nothing in common so far, so whatever they share is in the newest layer of each.
    fn meeting(&self) -> Result<Option<Vec<Key<W>>>, StopReason> {
        let Some(Some(behind)) = &self.behind else {
            return self
                .ahead
                .newest()
                .find(|key| self.space.is_won(key))
                .map(|&key| self.ahead.trace(key))
                .transpose();
        };
        let [narrow, wide] = if behind.width() < self.ahead.width() {
            [behind, &self.ahead]
        } else {
            [&self.ahead, behind]
        };
        let Some(&key) = narrow.newest().find(|key| wide.has_seen(key)) else {
            return Ok(None);
        };
        Ok(Some(
            self.ahead
                .trace(key)?
                .into_iter()
                .chain(behind.trace(key)?.into_iter().rev().skip(1))
                .collect(),
        ))
    }
}
