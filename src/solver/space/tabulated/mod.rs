//! The space of a puzzle whose rules are all in tables. No script is called for any position.
//!
//! Each place has a code, and a key is the XOR of those that are taken. So a move changes two codes, and
//! pieces of one group need no sorting. A group of one piece numbers its places; any other gives each a bit.

mod moves;
mod placement_graph;

use std::sync::OnceLock;

pub use placement_graph::Chart;
use smallvec::SmallVec;

use crate::board::{Metric, Position};
use crate::puzzle::Rules;
use crate::solver::limits::Meter;
use crate::solver::space::{BitPlan, Bits, Key, Space, Tag, Visitor};

/// Looking for every winning position is given up after this many tries.
const MOST_TRIES: usize = 50_000;

/// Part of a key that tells of the places from `first` on.
struct Field {
    bits: Bits,
    first: usize,
    one_bit_each: bool,
}

pub struct Options<'a> {
    pub meter: &'a Meter<'a>,
    pub metric: Metric,
    /// Whether a position and its mirror image may be taken for one.
    pub mirrored: bool,
}

struct Place<const W: usize, const N: usize> {
    code: Key<W>,
    mirror_code: Key<W>,
    cells: [u64; N],
    /// The cells that any step from here would enter.
    halo: [u64; N],
    /// The first place of its group, from which sets of places are counted.
    base: usize,
    /// Its part of `Plain::exits`. Every place of a group has as many, so that loops over them are predictable.
    exits: std::ops::Range<usize>,
}

struct Exit<const N: usize> {
    entered: [u64; N],
    /// The place that it leads to, as a set. Empty where there is no step.
    to: [u64; N],
}

/// Keys have `W` words, and sets of cells or of a group's places `N`.
pub struct Plain<'a, const W: usize, const N: usize> {
    rules: &'a Rules,
    start: &'a Position,
    chart: Chart,
    metric: Metric,
    fields: Vec<Field>,
    places: Vec<Place<W, N>>,
    exits: Vec<Exit<N>>,
    mirror: Option<Vec<u16>>,
    reversible: bool,
    /// The places to be taken for a win, unless one is out of reach.
    targets: Option<Vec<u16>>,
    /// The bits of a key that show them, and their values.
    wanted: [Key<W>; 2],
    vacant: [u64; N],
    distances: OnceLock<Vec<u32>>,
}

/// Hands `visitor` back if the puzzle is too large for any of the widths, or its tables for the memory.
pub fn visit<V: Visitor>(
    rules: &Rules,
    start: &Position,
    chart: Chart,
    options: &Options,
    visitor: V,
) -> Result<V::Output, V> {
    let (mut plan, mut fields) = (BitPlan::default(), Vec::new());
    let mut groups: Vec<_> = chart.groups.iter().collect();
    groups.sort_by_key(|group| group.pieces.len() == 1);
    for group in groups {
        let (first, end) = (group.places.start, group.places.end);
        if group.pieces.len() == 1 {
            fields.push(Field {
                bits: plan.take_for(end - first),
                first,
                one_bit_each: false,
            });
        } else {
            let field = |first: usize| Field {
                bits: plan.take((end - first).min(64) as u32),
                first,
                one_bit_each: true,
            };
            fields.extend((first..end).step_by(64).map(field));
        }
    }
    let largest_set = chart
        .groups
        .iter()
        .map(|group| group.places.len())
        .fold(rules.board().cells().len(), usize::max);
    match (plan.words(), largest_set.div_ceil(64)) {
        (1, 1) => Plain::<1, 1>::host(rules, start, chart, fields, options, visitor),
        (2, 1) => Plain::<2, 1>::host(rules, start, chart, fields, options, visitor),
        (1..=4, ..=4) => Plain::<4, 4>::host(rules, start, chart, fields, options, visitor),
        (1..=16, ..=16) => Plain::<16, 16>::host(rules, start, chart, fields, options, visitor),
        _ => Err(visitor),
    }
}

fn set_of<const N: usize>(members: impl IntoIterator<Item = usize>) -> [u64; N] {
    let mut set = [0; N];
    members
        .into_iter()
        .for_each(|member| set[member / 64 % N] |= 1 << (member % 64));
    set
}

#[inline]
fn combine<const N: usize>(
    first: &[u64; N],
    second: &[u64; N],
    how: impl Fn(u64, u64) -> u64,
) -> [u64; N] {
    std::array::from_fn(|word| how(first[word], second[word]))
}

#[inline]
fn xor<const N: usize>(first: &[u64; N], second: &[u64; N]) -> [u64; N] {
    combine(first, second, |a, b| a ^ b)
}

#[inline]
fn overlap<const N: usize>(first: &[u64; N], second: &[u64; N]) -> bool {
    first.iter().zip(second).fold(0, |any, (a, b)| any | a & b) != 0
}

impl<'a, const W: usize, const N: usize> Plain<'a, W, N> {
    fn host<V: Visitor>(
        rules: &'a Rules,
        start: &'a Position,
        chart: Chart,
        fields: Vec<Field>,
        options: &Options,
        visitor: V,
    ) -> Result<V::Output, V> {
        let each = size_of::<Place<W, N>>() + chart.directions * size_of::<Exit<N>>();
        match options.meter.reserve(chart.places.len() * each) {
            Ok(()) => Ok(visitor.visit(&Self::new(rules, start, chart, fields, options))),
            Err(_) => Err(visitor),
        }
    }

    fn new(
        rules: &'a Rules,
        start: &'a Position,
        chart: Chart,
        fields: Vec<Field>,
        options: &Options,
    ) -> Self {
        // A place's code, and the bits that tell whether it is taken.
        let code = |place: usize| {
            let mut keys = [[0; W]; 2];
            if let Some(Field {
                bits,
                first,
                one_bit_each,
            }) = fields
                .iter()
                .filter(|it| it.first <= place)
                .max_by_key(|it| it.first)
            {
                let value = if *one_bit_each {
                    1 << (place - first)
                } else {
                    (place - first + 1) as u64
                };
                bits.toggle(&mut keys[0], value);
                bits.toggle(&mut keys[1], if *one_bit_each { value } else { bits.mask });
            }
            keys
        };
        let cells =
            |place: usize| set_of::<N>(chart.places[place].cells.iter().map(|cell| cell.index()));
        let entering =
            |from, to: u16| combine(&cells(to.into()), &cells(from), |to, from| to & !from);
        let mirror = options.mirrored.then(|| chart.mirror(rules)).flatten();
        let (mut places, mut exits) = (Vec::new(), Vec::new());
        for group in &chart.groups {
            let is_used = |&way: &usize| {
                group
                    .places
                    .clone()
                    .any(|place| chart.exits(place)[way].is_some())
            };
            let (ways, base): (Vec<usize>, _) = (
                (0..chart.directions).filter(is_used).collect(),
                group.places.start,
            );
            for from in group.places.clone() {
                let exit = |to: Option<u16>| Exit {
                    entered: to.map_or([0; N], |to| entering(from, to)),
                    to: set_of(to.map(|to| usize::from(to) - base)),
                };
                let own = exits.len()..exits.len() + ways.len();
                exits.extend(ways.iter().map(|&way| exit(chart.exits(from)[way])));
                places.push(Place {
                    code: code(from)[0],
                    mirror_code: mirror
                        .as_ref()
                        .map_or([0; W], |mirror| code(mirror[from].into())[0]),
                    cells: cells(from),
                    halo: exits[own.clone()].iter().fold([0; N], |all, exit| {
                        combine(&all, &exit.entered, |a, b| a | b)
                    }),
                    exits: own,
                    base,
                });
            }
        }
        let (goal, mut wanted) = (rules.goal.as_ref(), [[0; W]; 2]);
        let target = |target: &crate::puzzle::Target| {
            let place = chart.place(rules.board()[target.piece].kind, &target.cells)?;
            let [value, bits] = code(place.into());
            let is_free = !overlap(&wanted[0], &bits);
            wanted = [xor(&wanted[0], &bits), xor(&wanted[1], &value)];
            is_free.then_some(place)
        };
        let targets = goal
            .iter()
            .flat_map(|goal| &goal.targets)
            .map(target)
            .collect();
        Self {
            reversible: chart.is_reversible(),
            vacant: set_of(
                goal.iter()
                    .flat_map(|goal| &goal.vacant)
                    .map(|cell| cell.index()),
            ),
            metric: options.metric,
            distances: OnceLock::new(),
            rules,
            start,
            chart,
            fields,
            places,
            exits,
            mirror,
            targets,
            wanted,
        }
    }

    #[inline]
    fn each_place(&self, key: &Key<W>, mut visit: impl FnMut(usize)) {
        for field in &self.fields {
            let mut value = field.bits.get(key);
            if !field.one_bit_each {
                visit(field.first + value as usize - 1);
                continue;
            }
            while value != 0 {
                visit(field.first + value.trailing_zeros() as usize);
                value &= value - 1;
            }
        }
    }

    fn key_of(&self, places: impl Iterator<Item = usize>) -> Key<W> {
        let add = |[key, image]: [Key<W>; 2], place: usize| {
            [
                xor(&key, &self.places[place].code),
                xor(&image, &self.places[place].mirror_code),
            ]
        };
        let [key, image] = places.fold([[0; W]; 2], add);
        key.max(image)
    }

    /// Sets out one piece of each of `groups` in every way that leaves `taken` alone.
    fn set_out(
        &self,
        groups: &[usize],
        taken: [u64; N],
        places: &mut Vec<usize>,
        tries: &mut usize,
        goals: &mut Vec<Key<W>>,
    ) -> Option<()> {
        *tries = tries.checked_sub(1)?;
        let Some((&group, rest)) = groups.split_first() else {
            goals.push(self.key_of(places.iter().copied()));
            return Some(());
        };
        let fixed = self.targets.as_ref().map_or(0, Vec::len);
        let after = places[fixed..]
            .last()
            .filter(|&&last| self.chart.places[last].group == group)
            .copied();
        for place in self.chart.groups[group]
            .places
            .clone()
            .filter(|&place| Some(place) > after)
        {
            if !overlap(&taken, &self.places[place].cells) {
                places.push(place);
                self.set_out(
                    rest,
                    xor(&taken, &self.places[place].cells),
                    places,
                    tries,
                    goals,
                )?;
                places.pop();
            }
        }
        Some(())
    }
}

impl<const W: usize, const N: usize> Space<W> for Plain<'_, W, N> {
    fn key(&self, position: &Position) -> Key<W> {
        let board = self.rules.board();
        let placements = position.placements(board);
        let places = board
            .pieces()
            .zip(&placements)
            .filter_map(|(piece, cells)| self.chart.place(board[piece].kind, cells));
        self.key_of(places.map(usize::from))
    }

    fn position(&self, key: &Key<W>) -> Position {
        let (mut position, mut used) = (self.start.clone(), vec![0; self.chart.groups.len()]);
        position.fill(&self.rules.board().cells().collect::<Vec<_>>(), None);
        self.each_place(key, |place| {
            let placement_graph::Place { group, cells } = &self.chart.places[place];
            position.fill(cells, Some(self.chart.groups[*group].pieces[used[*group]]));
            used[*group] += 1;
        });
        position
    }

    #[inline]
    fn expand(&self, key: &Key<W>, last: Tag, emit: impl FnMut(Key<W>, Tag)) {
        self.each_move(key, last, emit);
    }

    #[inline]
    fn is_won(&self, key: &Key<W>) -> bool {
        let mut won = combine(key, &self.wanted[0], |key, bits| key & bits) == self.wanted[1]
            && self.targets.is_some();
        if won {
            self.each_place(key, |place| {
                won &= !overlap(&self.places[place].cells, &self.vacant)
            });
        }
        won
    }

    fn estimate(&self, key: &Key<W>) -> u32 {
        let distances = self.distances.get_or_init(|| {
            self.chart
                .distances(self.targets.as_deref().unwrap_or_default())
        });
        let mut sum = 0;
        self.each_place(key, |place| sum += distances[place]);
        sum
    }

    fn is_reversible(&self) -> bool {
        self.reversible
    }

    fn goals(&self) -> Option<Vec<Key<W>>> {
        let (Some(targets), mut goals) = (&self.targets, Vec::new()) else {
            return Some(Vec::new());
        };
        let mut places: Vec<usize> = targets.iter().map(|&target| target.into()).collect();
        let taken = places.iter().fold(self.vacant, |taken, &place| {
            xor(&taken, &self.places[place].cells)
        });
        let placed = |group| {
            places
                .iter()
                .filter(|&&place| self.chart.places[place].group == group)
                .count()
        };
        let left = |(index, group): (usize, &placement_graph::Group)| {
            std::iter::repeat_n(index, group.pieces.len().saturating_sub(placed(index)))
        };
        let groups: SmallVec<[usize; 16]> = self
            .chart
            .groups
            .iter()
            .enumerate()
            .flat_map(left)
            .collect();
        self.set_out(
            &groups,
            taken,
            &mut places,
            &mut MOST_TRIES.clone(),
            &mut goals,
        )?;
        goals.retain(|goal| self.is_won(goal));
        Some(goals)
    }
}
