//! The orders in which a team of tiles can be met when reading the board, numbered from 0 for the sorted one.

/// A seventh tile makes a table ten times as large, and a first hint has to wait for it.
pub const LARGEST_TEAM: usize = 6;

pub type Order = u16;

/// One bit for each order of a team.
pub type OrderSet = [u64; factorial(LARGEST_TEAM).div_ceil(64)];

pub const fn factorial(number: usize) -> usize {
    if number == 0 {
        1
    } else {
        number * factorial(number - 1)
    }
}

pub fn insert(set: &mut OrderSet, order: Order) {
    set[usize::from(order / 64)] |= 1 << (order % 64);
}

pub fn contains(set: &OrderSet, order: Order) -> bool {
    set[usize::from(order / 64)] >> (order % 64) & 1 == 1
}

pub fn insert_all(set: &mut OrderSet, more: &OrderSet) {
    set.iter_mut()
        .zip(more)
        .for_each(|(word, more)| *word |= more);
}

pub fn list(set: &OrderSet, into: &mut Vec<Order>) {
    into.clear();
    for (index, mut word) in set.iter().copied().enumerate() {
        while word != 0 {
            into.push(index as Order * 64 + word.trailing_zeros() as Order);
            word &= word - 1;
        }
    }
}

pub fn order_of(tiles: &[usize]) -> Order {
    let overtaken = |rank: usize| {
        tiles[rank..]
            .iter()
            .filter(|&&later| later < tiles[rank])
            .count()
    };
    (0..tiles.len()).fold(0, |order, rank| {
        order * (tiles.len() - rank) + overtaken(rank)
    }) as Order
}

fn tiles_in(order: usize, size: usize) -> Vec<usize> {
    let mut left: Vec<_> = (0..size).collect();
    (0..size)
        .rev()
        .map(|later| left.remove(order / factorial(later) % (later + 1)))
        .collect()
}

/// A tile going from one rank in the order to another. Only a move up or down can pass a teammate.
#[derive(Clone, Copy)]
pub struct Jump {
    pub from: u8,
    pub to: u8,
}

/// What every jump makes of every order.
pub struct Reorderings(Vec<Vec<Order>>);

impl Reorderings {
    pub fn new(size: usize) -> Self {
        let mut jumps = vec![Vec::new(); LARGEST_TEAM * LARGEST_TEAM];
        for mut tiles in (0..factorial(size)).map(|order| tiles_in(order, size)) {
            for from in 0..size {
                let jumper = tiles.remove(from);
                for to in 0..size {
                    tiles.insert(to, jumper);
                    jumps[from * LARGEST_TEAM + to].push(order_of(&tiles));
                    tiles.remove(to);
                }
                tiles.insert(from, jumper);
            }
        }
        Self(jumps)
    }

    pub fn after(&self, jump: Jump) -> &[Order] {
        &self.0[usize::from(jump.from) * LARGEST_TEAM + usize::from(jump.to)]
    }
}
