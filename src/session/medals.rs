//! How many medals a win earns against par.

/// The medals for a puzzle that has a par: for winning, for coming near par, and for matching it.
const MEDALS_WITH_PAR: u8 = 3;

/// However short the par is, a win this far over it still counts as near.
const LEAST_MARGIN: u32 = 2;

/// The medals that have been earned in one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals {
    /// How many have been earned.
    pub earned: u8,
    /// How many there are to earn. A puzzle with no par has one, for winning.
    pub possible: u8,
}

impl Medals {
    /// The medals for an unaided win of `length`. With `None`, there has been no such win.
    pub fn new(length: Option<u32>, par: Option<u32>) -> Self {
        let earned = match (length, par) {
            (None, _) => 0,
            (Some(length), Some(par)) if length <= par => 3,
            (Some(length), Some(par)) if length <= near_par(par) => 2,
            (Some(_), _) => 1,
        };
        let possible = if par.is_some() { MEDALS_WITH_PAR } else { 1 };
        Self { earned, possible }
    }

    /// The greatest length that earns one more medal than these, if an unaided win has left any.
    pub fn length_for_next(self, par: u32) -> Option<u32> {
        match self.earned {
            1 => Some(near_par(par)),
            2 => Some(par),
            _ => None,
        }
    }
}

/// The greatest length that earns two medals, which is half as much again as par.
fn near_par(par: u32) -> u32 {
    par + (par / 2).max(LEAST_MARGIN)
}
