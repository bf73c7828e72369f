//! Dealing a game, by a random walk of legal steps or by the script's own function. Neither way
//! deals a board that is already won or lost.

use super::{BudgetKind, Diagnostic, Location, Outcome, Random, Rules, ScratchBoard, chance};
use crate::board::{Position, Step};

/// How many final steps of a walk, or calls of the script's function, may be tried in search of a
/// board that is neither won nor lost.
const MAX_TRIES: u32 = 1000;

/// The fixed part of what judging one step of a walk costs, counted in Lua instructions.
const STEP_BASE_COST: usize = 20;

/// Judging a step also scans and copies the position. This many cells cost one Lua instruction.
const CELLS_PER_INSTRUCTION: usize = 8;

/// A script's `shuffle` function. It edits the scratch board, using random numbers that follow from
/// the given seed, and returns the resulting position.
pub type DealHook = Box<dyn Fn(ScratchBoard, u64) -> Result<Position, Diagnostic> + Send + Sync>;

/// The way in which a puzzle's pieces are mixed.
pub enum ShuffleMethod {
    /// A random walk of legal steps from the starting position.
    Walk {
        /// The number of steps to take. The walk goes further if it ends on a won or lost board.
        moves: u32,
    },
    /// A call of the script's own function.
    Scripted(DealHook),
    /// The pieces stay as the script wrote them, and only `board:random` gets a seed.
    ChanceOnly,
}

/// How a puzzle is dealt.
pub struct Shuffle {
    /// The way in which the pieces are mixed.
    pub method: ShuffleMethod,
    /// The seed that the script fixes. `None` means that each game gets a new deal.
    pub seed: Option<u64>,
    /// Where the script asks for the shuffle.
    pub location: Location,
}

impl Shuffle {
    /// Mixes `start`. The same seed always gives the same position.
    pub(super) fn deal(
        &self,
        rules: &Rules,
        start: &Position,
        seed: u64,
    ) -> Result<Position, Diagnostic> {
        let _budget = rules.budget.open(BudgetKind::Deal);
        let mut random = Random::new(seed);
        match &self.method {
            ShuffleMethod::Walk { moves } => {
                let mut walk = RandomWalk {
                    rules,
                    location: &self.location,
                    random,
                    current: chance::seeded(rules.board(), start, seed),
                    previous: None,
                };
                // This stops one step short, because each try below takes another step.
                for _ in 1..*moves {
                    walk.step()?;
                }
                self.first_open_position(rules, || {
                    walk.step()?;
                    Ok(walk.current.clone())
                })
            }
            ShuffleMethod::Scripted(hook) => self.first_open_position(rules, || {
                let seed_of_try = random.bits();
                let seeded = chance::seeded(rules.board(), start, seed_of_try);
                hook(rules.scratch_board(&seeded), seed_of_try)
            }),
            ShuffleMethod::ChanceOnly => Ok(chance::seeded(rules.board(), start, seed)),
        }
    }

    /// Calls `next_position` until it gives a position that is neither won nor lost.
    fn first_open_position(
        &self,
        rules: &Rules,
        mut next_position: impl FnMut() -> Result<Position, Diagnostic>,
    ) -> Result<Position, Diagnostic> {
        for _ in 0..MAX_TRIES {
            let position = next_position()?;
            if rules.outcome(&position)? == Outcome::Open {
                return Ok(position);
            }
        }
        let message = "shuffle finds only boards that are already won or lost";
        Err(self.location.diagnostic(message))
    }
}

/// A random walk that takes only reversible steps, which keeps the deal solvable.
struct RandomWalk<'a> {
    rules: &'a Rules,
    /// Where to report a failure.
    location: &'a Location,
    random: Random,
    current: Position,
    /// The position before the last step, or `None` before the first step.
    previous: Option<Position>,
}

impl RandomWalk<'_> {
    /// Takes one step. The walk returns to the previous position only at a dead end.
    fn step(&mut self) -> Result<(), Diagnostic> {
        let next = match self.choose_next_position()? {
            Some(next) => next,
            None => self.turn_back()?,
        };
        let previous = std::mem::replace(&mut self.current, next);
        self.previous = Some(previous);
        Ok(())
    }

    /// The position after a reversible step that does not lead to the previous position. Every such
    /// step is equally likely. `None` means a dead end.
    fn choose_next_position(&mut self) -> Result<Option<Position>, Diagnostic> {
        let mut candidates = self.rules.candidates(&self.current);
        while !candidates.is_empty() {
            let index = self.random.below(candidates.len() as u64) as usize;
            let step = candidates.swap_remove(index);
            if let Some(next) = self.try_step(&self.current, step)?
                && self.previous.as_ref() != Some(&next)
                && self.is_reversible(step, &next)?
            {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// Takes the previous position, and fails if the walk could not even begin.
    fn turn_back(&mut self) -> Result<Position, Diagnostic> {
        let message = "shuffle needs a move that can be reversed, and there is none";
        self.previous
            .take()
            .ok_or_else(|| self.location.diagnostic(message))
    }

    /// Whether one step leads back to the current position from `next`, which `taken` led to.
    fn is_reversible(&self, taken: Step, next: &Position) -> Result<bool, Diagnostic> {
        // The way back nearly always grabs the same thing, so those steps are tried first.
        for direction in self.rules.board().directions() {
            if self.leads_back(next, Step { direction, ..taken })? {
                return Ok(true);
            }
        }
        for step in self.rules.candidates(next) {
            if self.leads_back(next, step)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `step` leads from `next` to the current position.
    fn leads_back(&self, next: &Position, step: Step) -> Result<bool, Diagnostic> {
        let reached = self.try_step(next, step)?;
        Ok(reached.as_ref() == Some(&self.current))
    }

    /// The position that `step` leads to, or `None` if it is illegal. The work is charged to the
    /// budget, so that a very long walk is stopped even if it runs no Lua.
    fn try_step(&self, position: &Position, step: Step) -> Result<Option<Position>, Diagnostic> {
        let cost = STEP_BASE_COST + self.rules.board().cells().len() / CELLS_PER_INSTRUCTION;
        if let Err(exceeded) = self.rules.budget.charge(cost) {
            return Err(self.location.diagnostic(exceeded.to_string()));
        }
        self.rules.after(position, step)
    }
}
