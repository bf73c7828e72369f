//! Sets of bytes, for the character classes of patterns.

/// A set of bytes, with one bit for each of the 256.
#[derive(Clone, Copy)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    /// The set with no bytes.
    pub const EMPTY: Self = Self([0; 4]);
    /// The set of all bytes, which a pattern writes as `.`.
    pub const ALL: Self = Self([u64::MAX; 4]);

    const DIGITS: Self = Self::range(b'0', b'9');
    const LOWER_CASE: Self = Self::range(b'a', b'z');
    const UPPER_CASE: Self = Self::range(b'A', b'Z');
    const LETTERS: Self = Self::LOWER_CASE.union(Self::UPPER_CASE);
    const ALPHANUMERIC: Self = Self::LETTERS.union(Self::DIGITS);
    const CONTROL: Self = Self::range(0, 0x1f).union(Self::single(0x7f));
    const GRAPHIC: Self = Self::range(b'!', b'~');
    const SPACE: Self = Self::range(b'\t', b'\r').union(Self::single(b' '));
    const HEX_DIGITS: Self = Self::DIGITS
        .union(Self::range(b'a', b'f'))
        .union(Self::range(b'A', b'F'));
    const PUNCTUATION: Self = Self::range(b'!', b'/')
        .union(Self::range(b':', b'@'))
        .union(Self::range(b'[', b'`'))
        .union(Self::range(b'{', b'~'));

    /// Returns the set of just one byte.
    pub const fn single(byte: u8) -> Self {
        Self::range(byte, byte)
    }

    /// Returns the set of the bytes from `first` to `last`, both included.
    pub const fn range(first: u8, last: u8) -> Self {
        let mut words = [0; 4];
        let mut byte = first as usize;
        while byte <= last as usize {
            words[byte / 64] |= 1 << (byte % 64);
            byte += 1;
        }
        Self(words)
    }

    /// Returns the set that `%` followed by this byte stands for in a pattern.
    pub fn escaped(byte: u8) -> Self {
        let class = match byte.to_ascii_lowercase() {
            b'a' => Self::LETTERS,
            b'c' => Self::CONTROL,
            b'd' => Self::DIGITS,
            b'g' => Self::GRAPHIC,
            b'l' => Self::LOWER_CASE,
            b'p' => Self::PUNCTUATION,
            b's' => Self::SPACE,
            b'u' => Self::UPPER_CASE,
            b'w' => Self::ALPHANUMERIC,
            b'x' => Self::HEX_DIGITS,
            _ => return Self::single(byte),
        };
        if byte.is_ascii_uppercase() {
            class.complement()
        } else {
            class
        }
    }

    /// Returns the set of the bytes that are not in this set.
    pub fn complement(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    /// Returns the set of the bytes that are in either set.
    pub const fn union(mut self, other: Self) -> Self {
        let mut index = 0;
        while index < self.0.len() {
            self.0[index] |= other.0[index];
            index += 1;
        }
        self
    }

    /// Whether a byte is in this set.
    pub fn contains(&self, byte: u8) -> bool {
        let word = self.0[usize::from(byte / 64)];
        (word >> (byte % 64)) & 1 == 1
    }
}
