//! Dealing: a random walk of legal steps, or the script's own function. Neither deals a won board.

use super::{BudgetKind, Diagnostic, Location, Outcome, Random, Rules, ScratchBoard};
use crate::board::{Position, Step};

/// How many more steps, or calls of the script's function, may be spent on leaving a won board.
const RETRIES: u32 = 1000;

/// Edits the draft, drawing on a generator with the given seed.
pub type DealHook = Box<dyn Fn(ScratchBoard, u64) -> Result<Position, Diagnostic> + Send + Sync>;

pub enum Method {
    Walk { moves: u32 },
    Scripted(DealHook),
}

pub struct Shuffle {
    pub method: Method,
    pub seed: Option<u64>,
    /// Where the script asks for it.
    pub location: Location,
}

impl Shuffle {
    pub(super) fn deal(
        &self,
        rules: &Rules,
        start: &Position,
        seed: u64,
    ) -> Result<Position, Diagnostic> {
        let _budget = rules.budget.open(BudgetKind::Deal);
        let random = Random::new(seed);
        let mut dealer = Dealer {
            rules,
            location: &self.location,
            random,
            here: start.clone(),
            behind: None,
        };
        if let Method::Walk { moves } = self.method {
            (1..moves).try_for_each(|_| dealer.step())?;
        }
        for _ in 0..RETRIES {
            match &self.method {
                Method::Walk { .. } => dealer.step()?,
                Method::Scripted(hook) => {
                    dealer.here = hook(rules.draft(start), dealer.random.bits())?
                }
            }
            if rules.outcome(&dealer.here)? == Outcome::Open {
                return Ok(dealer.here);
            }
        }
        Err(self
            .location
            .diagnostic("shuffle finds only boards that are already won or lost"))
    }
}

struct Dealer<'a> {
    rules: &'a Rules,
    location: &'a Location,
    random: Random,
    here: Position,
    behind: Option<Position>,
}

impl Dealer<'_> {
    /// Takes one of the steps that can be reversed, each as likely as the next, and turns back only at a
    /// dead end. Steps that can be reversed are what keeps the deal solvable.
    fn step(&mut self) -> Result<(), Diagnostic> {
        let mut candidates = self.rules.candidates(&self.here);
        let next = loop {
            if candidates.is_empty() {
                let stuck = || {
                    self.location
                        .diagnostic("shuffle needs a move that can be reversed, and there is none")
                };
                break self.behind.take().ok_or_else(stuck)?;
            }
            let step = candidates.swap_remove(self.random.below(candidates.len() as u64) as usize);
            if let Some(next) = self.after(&self.here, step)?
                && self.behind.as_ref() != Some(&next)
                && self.leads_back(&next, step)?
            {
                break next;
            }
        };
        self.behind = Some(std::mem::replace(&mut self.here, next));
        Ok(())
    }

    fn leads_back(&self, next: &Position, taken: Step) -> Result<bool, Diagnostic> {
        // The way back is nearly always to take hold of the same thing, so that is tried first.
        let same = self
            .rules
            .board()
            .directions()
            .map(|direction| Step { direction, ..taken });
        let others = std::iter::once_with(|| self.rules.candidates(next)).flatten();
        for step in same.chain(others) {
            if self.after(next, step)?.as_ref() == Some(&self.here) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn after(&self, position: &Position, step: Step) -> Result<Option<Position>, Diagnostic> {
        let cost = 20 + self.rules.board().cells().len() / 8;
        self.rules
            .budget
            .charge(cost)
            .map_err(|overdrawn| self.location.diagnostic(overdrawn.to_string()))?;
        self.rules.after(position, step)
    }
}
