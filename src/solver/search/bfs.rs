//! Breadth-first search, a layer at a time.
//!
//! Keys are dealt by hash into one shard for each thread. In a round, each shard expands some of its newest
//! layer and posts what it finds, and then takes in its own post. Nothing is shared, so nothing is locked.

use std::time::Duration;

use rayon::prelude::*;

use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::key_set::{Table, hash};
use crate::solver::space::{Key, NO_TAG, Space, Tag};

/// A round with fewer positions than this is not worth starting threads for.
const WORTH_THREADS: usize = 2000;

/// What a shard finds in a round is to stay in the cache.
const POST_BYTES: usize = 1 << 20;

type Post<const W: usize> = Vec<(Key<W>, Tag)>;

struct Shard<const W: usize> {
    /// If moves can be reversed, a neighbour is never older than the last layer but one, and the table
    /// forgets the rest whenever it is full.
    table: Table<W>,
    /// The last is being filled from the one before.
    layers: Vec<Vec<Key<W>>>,
    /// For the last two layers.
    tags: [Vec<Tag>; 2],
    /// How much of the newest layer has been expanded.
    cursor: usize,
    /// For each shard.
    outboxes: Vec<Post<W>>,
}

impl<const W: usize> Shard<W> {
    fn newest(&self) -> &[Key<W>] {
        &self.layers[self.layers.len() - 2]
    }

    fn remembered(&self, reversible: bool) -> &[Vec<Key<W>>] {
        &self.layers[if reversible {
            self.layers.len().saturating_sub(3)
        } else {
            0
        }..]
    }

    fn absorb(&mut self, post: &[(Key<W>, Tag)]) {
        let filling = self.layers.len() - 1;
        for batch in post.chunks(256) {
            self.table.warm(batch.iter().map(|(key, _)| key));
            for (key, tag) in batch {
                if self.table.insert(key) {
                    self.layers[filling].push(*key);
                    self.tags[1].push(*tag);
                }
            }
        }
    }

    fn close_layer(&mut self) {
        self.layers
            .last_mut()
            .into_iter()
            .for_each(Vec::shrink_to_fit);
        self.layers.push(Vec::new());
        self.tags.swap(0, 1);
        self.tags[1].clear();
        self.cursor = 0;
    }
}

pub struct Breadth<'a, S, const W: usize> {
    space: &'a S,
    meter: &'a Meter<'a>,
    shards: Vec<Shard<W>>,
    /// In all its layers.
    pub count: usize,
}

fn shard_of<const W: usize>(key: &Key<W>, shards: usize) -> usize {
    ((hash(key) >> 16 & 0xffff) as usize * shards) >> 16
}

impl<'a, S: Space<W>, const W: usize> Breadth<'a, S, W> {
    pub fn new(space: &'a S, meter: &'a Meter<'a>, sources: &[Key<W>]) -> Self {
        let count = if space.is_scripted() {
            1
        } else {
            meter.limits.threads.max(1)
        };
        let shard = |index| {
            let own = sources.iter().filter(|key| shard_of(key, count) == index);
            let (table, outboxes) = (
                Table::with_room(sources.len() + 500),
                vec![Vec::new(); count],
            );
            let mut shard = Shard {
                table,
                layers: vec![Vec::new()],
                tags: Default::default(),
                cursor: 0,
                outboxes,
            };
            shard.absorb(&own.map(|&key| (key, NO_TAG)).collect::<Vec<_>>());
            shard.close_layer();
            shard
        };
        let _ = meter.count(sources.len());
        Self {
            space,
            meter,
            shards: (0..count).map(shard).collect(),
            count: sources.len(),
        }
    }

    /// How many moves the newest layer is from the sources.
    pub fn depth(&self) -> usize {
        self.shards[0].layers.len() - 2
    }

    pub fn layer(&self, depth: usize) -> impl Iterator<Item = &Key<W>> {
        self.shards
            .iter()
            .flat_map(move |shard| &shard.layers[depth])
    }

    pub fn newest(&self) -> impl Iterator<Item = &Key<W>> {
        self.layer(self.depth())
    }

    pub fn width(&self) -> usize {
        self.shards.iter().map(|shard| shard.newest().len()).sum()
    }

    /// Never false for a key of the newest layer.
    pub fn has_seen(&self, key: &Key<W>) -> bool {
        self.shards[shard_of(key, self.shards.len())]
            .table
            .contains(key)
    }

    pub fn bytes(&self) -> usize {
        let spare =
            |shard: &Shard<W>| shard.layers[shard.layers.len() - 1].len() * size_of::<Key<W>>();
        let own = |shard: &Shard<W>| {
            shard.table.bytes()
                + shard.outboxes.iter().map(Vec::capacity).sum::<usize>()
                    * size_of::<(Key<W>, Tag)>()
                + spare(shard)
                + 2 * (shard.tags[0].capacity() + shard.tags[1].capacity())
        };
        self.count * size_of::<Key<W>>() + self.shards.iter().map(own).sum::<usize>()
    }

    /// Adds a layer and says so, unless the search's time passes `pause` first; it can then be taken up again.
    /// `elsewhere` is the memory that others hold.
    pub fn advance(&mut self, pause: Duration, elsewhere: usize) -> Result<bool, StopReason> {
        while self
            .shards
            .iter()
            .any(|shard| shard.cursor < shard.newest().len())
        {
            if self.meter.elapsed() > pause {
                return Ok(false);
            }
            self.run_round(elsewhere)?;
        }
        self.shards.iter_mut().for_each(Shard::close_layer);
        self.meter.halted().map(|()| true)
    }

    fn run_round(&mut self, elsewhere: usize) -> Result<(), StopReason> {
        let (space, shards) = (self.space, self.shards.len());
        let threaded = self
            .shards
            .iter()
            .map(|shard| shard.newest().len() - shard.cursor)
            .sum::<usize>()
            > WORTH_THREADS;
        let most_positions = if space.is_scripted() { 64 } else { usize::MAX };
        let most_post =
            (self.meter.limits.memory / 64).min(POST_BYTES) / size_of::<(Key<W>, Tag)>() / shards;
        each(
            &mut self.shards,
            threaded,
            |_,
             Shard {
                 layers,
                 tags,
                 outboxes,
                 cursor,
                 ..
             }| {
                outboxes.iter_mut().for_each(Vec::clear);
                for (key, &tag) in layers[layers.len() - 2]
                    .iter()
                    .zip(&tags[0])
                    .skip(*cursor)
                    .take(most_positions)
                {
                    space.expand(key, tag, |next, tag| {
                        outboxes[shard_of(&next, shards)].push((next, tag))
                    });
                    *cursor += 1;
                    if outboxes[0].len() > most_post {
                        break;
                    }
                }
            },
        );
        let post: Vec<Vec<Post<W>>> = self
            .shards
            .iter_mut()
            .map(|it| std::mem::take(&mut it.outboxes))
            .collect();
        let new_room = |(index, shard): (usize, &Shard<W>)| {
            let incoming: usize = post.iter().map(|boxes| boxes[index].len()).sum();
            let kept = || {
                shard
                    .remembered(space.is_reversible())
                    .iter()
                    .map(Vec::len)
                    .sum::<usize>()
            };
            (!shard.table.has_room(incoming)).then(|| kept() * 3 / 2 + incoming + 4000 / W)
        };
        let rooms: Vec<Option<usize>> = self.shards.iter().enumerate().map(new_room).collect();
        let growth = |(room, shard): (&Option<usize>, &Shard<W>)| {
            room.map_or(0, Table::<W>::bytes_for)
                .saturating_sub(shard.table.bytes())
        };
        self.meter.afford(
            elsewhere + self.bytes() + rooms.iter().zip(&self.shards).map(growth).sum::<usize>(),
        )?;

        let filled = |shards: &[Shard<W>]| {
            shards
                .iter()
                .map(|shard| shard.tags[1].len())
                .sum::<usize>()
        };
        let before = filled(&self.shards);
        each(&mut self.shards, threaded, |index, shard| {
            if let Some(room) = rooms[index] {
                let mut table = std::mem::replace(&mut shard.table, Table::with_room(0));
                table.clear_for(room);
                shard
                    .remembered(space.is_reversible())
                    .iter()
                    .for_each(|layer| table.extend(layer));
                shard.table = table;
            }
            post.iter().for_each(|boxes| shard.absorb(&boxes[index]));
        });
        self.shards
            .iter_mut()
            .zip(post)
            .for_each(|(shard, boxes)| shard.outboxes = boxes);
        let found = filled(&self.shards) - before;
        self.count += found;
        self.meter.count(found)
    }

    /// The way from a source to `key`, which is in the newest layer.
    pub fn trace(&self, key: Key<W>) -> Result<Vec<Key<W>>, StopReason> {
        let mut path = vec![key];
        for depth in (0..self.depth()).rev() {
            let next = path[path.len() - 1];
            let found = if self.space.is_reversible() {
                let neighbours = self.space.neighbours(&next);
                // Sparse, so that nearly every key is ruled out at its first slot.
                let mut near = Table::with_room(8 * neighbours.len());
                near.extend(&neighbours);
                self.layer(depth).find(|key| near.contains(key))
            } else {
                self.meter.count(0)?;
                self.layer(depth)
                    .find(|key| self.space.neighbours(key).contains(&next))
            };
            path.push(*found.ok_or_else(|| self.meter.halted().err().unwrap_or(StopReason::Time))?);
        }
        path.reverse();
        Ok(path)
    }
}

fn each<T: Send>(items: &mut [T], threaded: bool, work: impl Fn(usize, &mut T) + Sync) {
    if threaded && items.len() > 1 {
        items
            .par_iter_mut()
            .enumerate()
            .for_each(|(index, item)| work(index, item));
    } else {
        items
            .iter_mut()
            .enumerate()
            .for_each(|(index, item)| work(index, item));
    }
}
