//! Sets of small numbers as arrays of words. The operations on two sets have no branches, and
//! compile to one instruction for each word. They work on keys too.

/// A set of the numbers below `64 * N`, with one bit for each.
pub type BitSet<const N: usize> = [u64; N];

/// Makes the set of `members`, which must all be below `64 * N`.
#[inline]
pub fn set_of<const N: usize>(members: impl IntoIterator<Item = usize>) -> BitSet<N> {
    let mut set = [0; N];
    for member in members {
        insert_if(true, &mut set, member);
    }
    set
}

/// Adds `member`, which must be below `64 * N`, to `set` if `condition` holds.
///
/// The condition itself is shifted into place. The compiler turns a mask or a select into a branch
/// here, which makes a whole search about a fifth slower.
#[inline]
pub fn insert_if<const N: usize>(condition: bool, set: &mut BitSet<N>, member: usize) {
    // Taking the word modulo `N` lets the compiler leave out the bounds check.
    set[member / 64 % N] |= u64::from(condition) << (member % 64);
}

/// The members of exactly one of the sets. This is also their union if they are disjoint, and
/// their difference if `first` contains `second`.
#[inline]
pub fn xor<const N: usize>(first: &BitSet<N>, second: &BitSet<N>) -> BitSet<N> {
    std::array::from_fn(|word| first[word] ^ second[word])
}

/// The members of either set.
#[inline]
pub fn union<const N: usize>(first: &BitSet<N>, second: &BitSet<N>) -> BitSet<N> {
    std::array::from_fn(|word| first[word] | second[word])
}

/// The members of both sets.
#[inline]
pub fn intersection<const N: usize>(first: &BitSet<N>, second: &BitSet<N>) -> BitSet<N> {
    std::array::from_fn(|word| first[word] & second[word])
}

/// The members of `first` that are not in `second`.
#[inline]
pub fn difference<const N: usize>(first: &BitSet<N>, second: &BitSet<N>) -> BitSet<N> {
    std::array::from_fn(|word| first[word] & !second[word])
}

/// The numbers that are not in `set`.
#[inline]
pub fn complement<const N: usize>(set: &BitSet<N>) -> BitSet<N> {
    std::array::from_fn(|word| !set[word])
}

/// Whether the sets have a member in common.
#[inline]
pub fn overlap<const N: usize>(first: &BitSet<N>, second: &BitSet<N>) -> bool {
    let mut common = 0;
    for (first_word, second_word) in first.iter().zip(second) {
        common |= first_word & second_word;
    }
    common != 0
}

/// Removes and returns the lowest member of `set`, or returns `None` if it is empty.
#[inline]
pub fn pop_lowest<const N: usize>(set: &mut BitSet<N>) -> Option<usize> {
    let word = set.iter().position(|&bits| bits != 0)?;
    let member = 64 * word + set[word].trailing_zeros() as usize;
    set[word] &= set[word] - 1;
    Some(member)
}
