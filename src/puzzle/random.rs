//! The random number generator behind every deal: PCG-XSH-RR 64/32, known as `pcg32`.
//!
//! A seed must give the same board on every platform and in every release. So the seeding and the
//! conversion to a range are written out here, where an upgrade of `rand` cannot change them.

use rand::Rng;
use rand_pcg::Pcg32;

/// The PCG stream, which is the one that the reference implementation's demo uses.
const STREAM: u64 = 54;

/// A seeded random number generator whose output is the same in every release.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// A generator whose output is determined by `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// The next 64 random bits. They are two outputs of the generator, the first in the low half.
    pub fn bits(&mut self) -> u64 {
        let low = u64::from(self.0.next_u32());
        let high = u64::from(self.0.next_u32());
        (high << 32) | low
    }

    /// A random whole number from 0 up to but not including `bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        let product = u128::from(self.bits()) * u128::from(bound);
        (product >> 64) as u64
    }

    /// A random number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        const PRECISION: u32 = f64::MANTISSA_DIGITS;
        let numerator = self.bits() >> (u64::BITS - PRECISION);
        let denominator = 1u64 << PRECISION;
        numerator as f64 / denominator as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_42_gives_the_published_outputs_of_the_pcg32_demo() {
        assert_eq!(Random::new(42).bits(), 0x7b47_f409_a15c_02b7);
    }
}
