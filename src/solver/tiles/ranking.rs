//! Numbers the permutations of a group of tiles: the orders in which they can appear when the board
//! is read row by row.

/// The most tiles in one group. A seventh would make a pattern database ten times as large, and the
/// first hint has to wait for it to be built.
pub const MAX_GROUP_SIZE: usize = 6;

/// The index of a permutation among all permutations of the same tiles, in lexicographic order.
pub type Rank = u16;

/// The rank of the permutation in which the tiles are in ascending order.
pub const SORTED: Rank = 0;

const RANK_SET_WORDS: usize = factorial(MAX_GROUP_SIZE).div_ceil(64);

/// A set of ranks, with one bit for each.
#[derive(Clone, Copy, Default)]
pub struct RankSet([u64; RANK_SET_WORDS]);

impl RankSet {
    /// Adds `rank` to the set.
    #[inline]
    pub fn insert(&mut self, rank: Rank) {
        self.0[usize::from(rank / 64)] |= 1 << (rank % 64);
    }

    /// Adds every member of `other` to the set.
    #[inline]
    pub fn insert_all(&mut self, other: &Self) {
        for (word, other_word) in self.0.iter_mut().zip(&other.0) {
            *word |= other_word;
        }
    }

    /// Whether `rank` is in the set.
    #[inline]
    pub fn contains(&self, rank: Rank) -> bool {
        (self.0[usize::from(rank / 64)] >> (rank % 64)) & 1 == 1
    }

    /// Whether the set has no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The members of the set that are not in `other`.
    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Replaces the contents of `list` with the members of the set, reusing its memory.
    pub fn list_into(&self, list: &mut Vec<Rank>) {
        list.clear();
        for (index, &word) in self.0.iter().enumerate() {
            let mut bits = word;
            while bits != 0 {
                list.push(index as Rank * 64 + bits.trailing_zeros() as Rank);
                bits &= bits - 1;
            }
        }
    }
}

/// One tile going from one index in the reading order of its group to another. The indices differ
/// only if it moves up or down, past other tiles of the group.
#[derive(Clone, Copy)]
pub struct Reorder {
    /// How many tiles of the group come before the tile at first.
    pub from: u8,
    /// How many tiles of the group come before the tile afterwards.
    pub to: u8,
}

impl Reorder {
    #[inline]
    fn table_index(self) -> usize {
        usize::from(self.from) * MAX_GROUP_SIZE + usize::from(self.to)
    }
}

/// The rank that each [`Reorder`] turns each rank into.
pub struct ReorderTable(Vec<Vec<Rank>>);

impl ReorderTable {
    /// Builds the table for a group of `group_size` tiles.
    pub fn new(group_size: usize) -> Self {
        let mut table = vec![Vec::new(); MAX_GROUP_SIZE * MAX_GROUP_SIZE];
        for rank in 0..factorial(group_size) {
            let mut tiles = permutation_with_rank(rank, group_size);
            for from in 0..group_size {
                let moved_tile = tiles.remove(from);
                for to in 0..group_size {
                    let reorder = Reorder {
                        from: from as u8,
                        to: to as u8,
                    };
                    tiles.insert(to, moved_tile);
                    table[reorder.table_index()].push(rank_of(&tiles));
                    tiles.remove(to);
                }
                tiles.insert(from, moved_tile);
            }
        }
        Self(table)
    }

    /// For each rank, the rank that it becomes by `reorder`.
    #[inline]
    pub fn ranks_after(&self, reorder: Reorder) -> &[Rank] {
        &self.0[reorder.table_index()]
    }
}

/// The rank of the order that `tiles` are in, by way of its Lehmer code.
pub fn rank_of(tiles: &[usize]) -> Rank {
    let mut rank = 0;
    for (index, &tile) in tiles.iter().enumerate() {
        let rest = &tiles[index..];
        let smaller_after = rest.iter().filter(|&&later| later < tile).count();
        rank = rank * rest.len() + smaller_after;
    }
    rank as Rank
}

/// The permutation of the numbers below `size` that has `rank`. This is the inverse of `rank_of`.
fn permutation_with_rank(rank: usize, size: usize) -> Vec<usize> {
    let mut unused: Vec<usize> = (0..size).collect();
    let mut permutation = Vec::with_capacity(size);
    while !unused.is_empty() {
        let smaller_after = rank / factorial(unused.len() - 1) % unused.len();
        permutation.push(unused.remove(smaller_after));
    }
    permutation
}

const fn factorial(number: usize) -> usize {
    if number == 0 {
        1
    } else {
        number * factorial(number - 1)
    }
}
