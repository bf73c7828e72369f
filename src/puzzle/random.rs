//! The generator behind every deal: PCG-XSH-RR 64/32, known as `pcg32`.
//!
//! A seed must give the same board on every platform and in every release. So the seeding and the way of
//! drawing below a bound are spelt out here, where an upgrade of `rand` cannot change them.

use rand::Rng;
use rand_pcg::Pcg32;

const STREAM: u64 = 54;

#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// 64 bits, the first output in the low half.
    pub fn bits(&mut self) -> u64 {
        let low = self.0.next_u32();
        u64::from(self.0.next_u32()) << 32 | u64::from(low)
    }

    /// A number from 0 up to but not including `bound`: the high half of `bits × bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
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
