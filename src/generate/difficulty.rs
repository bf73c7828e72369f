//! How hard a level is. `docs/generating.md` explains the measure.

use crate::board::{Grab, Position};
use crate::puzzle::Rules;
use crate::solver::Measurement;

/// A dead end counts as this many positions.
const DEAD_END_WEIGHT: f64 = 16.0;

/// The least score of a level whose rating is 2, 3, 4 and 5.
const LEAST_SCORES: [f64; 4] = [9.0, 12.0, 15.0, 18.0];

/// What a player faces in a level.
#[derive(Clone, Copy, Debug)]
pub struct Difficulty {
    /// The length of a shortest solution.
    pub length: u32,
    /// How many moves of a shortest solution take thought. A mere step of a walker does not.
    pub decisions: usize,
    /// How many positions are nearer to the start than a win is.
    pub positions: usize,
    /// How many of `positions` are dead ends.
    pub dead_ends: usize,
    /// In how many different positions a shortest solution can end.
    pub wins: usize,
}

impl Difficulty {
    /// The difficulty of the level that has these rules, and has been measured.
    pub fn of(measurement: &Measurement, rules: &Rules) -> Self {
        Self {
            length: measurement.length(),
            decisions: count_decisions(&measurement.path, rules),
            positions: measurement.positions,
            dead_ends: measurement.dead_ends,
            wins: measurement.wins,
        }
    }

    /// The difficulty as one number, which grows by 2 when the decisions double, and by 0.5 when the
    /// positions for each win do.
    pub fn score(self) -> f64 {
        let open_positions = (self.positions - self.dead_ends) as f64;
        let weighted_positions = open_positions + DEAD_END_WEIGHT * self.dead_ends as f64;
        let positions_per_win = weighted_positions / self.wins as f64;
        2.0 * (self.decisions as f64).log2() + 0.5 * positions_per_win.log2()
    }

    /// The difficulty as a script rates it, from 1 to 5.
    pub fn rating(self) -> u32 {
        let score = self.score();
        1 + LEAST_SCORES.iter().filter(|&&least| score >= least).count() as u32
    }
}

/// Counts the moves along `path`. If only one piece can be grabbed, those that change nothing but
/// its place count as one in all.
fn count_decisions(path: &[Position], rules: &Rules) -> usize {
    let [Grab::Piece(walker)] = rules.grabs[..] else {
        return path.len() - 1;
    };
    let without_walker = |position: &Position| {
        let mut rest = position.clone();
        rest.fill(&position.cells_of(walker), None);
        rest
    };
    let changes_more = |pair: &&[Position]| without_walker(&pair[0]) != without_walker(&pair[1]);
    1 + path.windows(2).filter(changes_more).count()
}
