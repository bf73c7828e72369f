//! Limits on how much work a script may cause before it is stopped.
//!
//! Work is counted in Lua instructions, so that a busy computer does not make a script fail. A
//! generous time limit backs up the count, because a single instruction can be slow, such as one
//! that compares two huge strings.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{CancelToken, Diagnostic};
use crate::lock::lock;

/// The kind of operation that a script is running for, which decides how much work it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BudgetKind {
    /// Loading a script, or replaying a game after a reload.
    Load,
    /// Shuffling the board for a new game.
    Deal,
    /// Responding to one input from the player.
    Input,
}

impl BudgetKind {
    fn instruction_limit(self) -> u64 {
        match self {
            Self::Load | Self::Deal => 100_000_000,
            Self::Input => 10_000_000,
        }
    }

    fn time_limit(self) -> Duration {
        match self {
            Self::Load | Self::Deal => Duration::from_secs(3),
            Self::Input => Duration::from_secs(1),
        }
    }

    /// The instruction limit in words, as the time that it typically allows.
    fn description(self) -> &'static str {
        match self {
            Self::Load => "1 s of Lua for a load",
            Self::Deal => "1 s of work for a deal",
            Self::Input => "100 ms of Lua for one input",
        }
    }
}

/// The error for a script that has done more work than its budget allows, or has been cancelled.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{EXCEEDED_PREFIX} {}", .0.description())]
pub struct BudgetExceeded(BudgetKind);

const EXCEEDED_PREFIX: &str = "the script ran past its limit of about";

impl BudgetExceeded {
    /// Whether a script's error is that it ran past a budget.
    pub fn is_cause_of(diagnostic: &Diagnostic) -> bool {
        diagnostic.message.starts_with(EXCEEDED_PREFIX)
    }
}

/// What is left of the limits of the operation that is running.
struct Allowance {
    kind: BudgetKind,
    instructions_left: u64,
    deadline: Instant,
}

impl Allowance {
    fn new(kind: BudgetKind) -> Self {
        Self {
            kind,
            instructions_left: kind.instruction_limit(),
            deadline: Instant::now() + kind.time_limit(),
        }
    }

    fn charge(&mut self, instructions: usize) -> Result<(), BudgetExceeded> {
        self.instructions_left = self.instructions_left.saturating_sub(instructions as u64);
        if CancelToken::is_current_cancelled() {
            self.instructions_left = 0;
        }
        if self.instructions_left == 0 {
            return Err(BudgetExceeded(self.kind));
        }
        Ok(())
    }
}

/// Counts the work that one script does, and stops it at a limit. Clones share the count.
///
/// A limit applies only while a guard from `open` is alive.
#[derive(Clone, Default)]
pub struct Budget {
    /// `None` while no operation is running.
    allowance: Arc<Mutex<Option<Allowance>>>,
    /// Everything that has been charged, in all operations.
    total_charged: Arc<AtomicU64>,
}

/// Keeps a budget's limit in force until it is dropped.
#[must_use]
pub struct BudgetGuard {
    /// The budget to close. It is `None` for a nested operation, which leaves that to the outer
    /// one.
    to_close: Option<Budget>,
    /// What was left to the operation that this one has interrupted, if there is one.
    interrupted: Option<Allowance>,
}

impl Budget {
    /// Starts an operation with the limits for `kind`. If an operation is already running, the new
    /// one is part of it and shares what is left of its limits.
    pub fn open(&self, kind: BudgetKind) -> BudgetGuard {
        let mut allowance = self.lock_allowance();
        if allowance.is_some() {
            return BudgetGuard {
                to_close: None,
                interrupted: None,
            };
        }
        *allowance = Some(Allowance::new(kind));
        BudgetGuard {
            to_close: Some(self.clone()),
            interrupted: None,
        }
    }

    /// Starts an operation with the whole of the limits for `kind`, whatever is left to one that is
    /// already running. That one goes on afterwards.
    pub fn open_separately(&self, kind: BudgetKind) -> BudgetGuard {
        BudgetGuard {
            to_close: Some(self.clone()),
            interrupted: self.lock_allowance().replace(Allowance::new(kind)),
        }
    }

    /// Counts work whose cost in Lua instructions is known. Once a charge has failed, every charge
    /// fails until the operation ends. It also fails if this thread's work has been cancelled.
    pub fn charge(&self, instructions: usize) -> Result<(), BudgetExceeded> {
        self.total_charged.fetch_add(instructions as u64, Relaxed);
        match self.lock_allowance().as_mut() {
            Some(allowance) => allowance.charge(instructions),
            None => Ok(()),
        }
    }

    /// Counts instructions that may have been slow ones. If the time limit has passed, the
    /// operation loses the rest of its allowance.
    pub fn charge_timed(&self, instructions: usize) -> Result<(), BudgetExceeded> {
        const EVERYTHING: usize = usize::MAX;
        self.total_charged.fetch_add(instructions as u64, Relaxed);
        match self.lock_allowance().as_mut() {
            Some(allowance) if Instant::now() > allowance.deadline => allowance.charge(EVERYTHING),
            Some(allowance) => allowance.charge(instructions),
            None => Ok(()),
        }
    }

    /// How many instructions have been charged so far, in all operations.
    pub fn total_charged(&self) -> u64 {
        self.total_charged.load(Relaxed)
    }

    fn lock_allowance(&self) -> MutexGuard<'_, Option<Allowance>> {
        lock(&self.allowance)
    }
}

impl Drop for BudgetGuard {
    fn drop(&mut self) {
        if let Some(budget) = &self.to_close {
            *budget.lock_allowance() = self.interrupted.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Opens `budget` with a time limit that no test can reach.
    fn open_without_hurry(budget: &Budget) -> BudgetGuard {
        let guard = budget.open(BudgetKind::Input);
        let mut allowance = budget.lock_allowance();
        allowance.as_mut().unwrap().deadline += Duration::from_secs(1_000_000);
        guard
    }

    /// Whether a new operation on this thread passes its first timed charge.
    fn can_work() -> bool {
        let budget = Budget::default();
        let _guard = open_without_hurry(&budget);
        budget.charge_timed(1).is_ok()
    }

    fn cancelled_token() -> CancelToken {
        let token = CancelToken::default();
        token.cancel();
        token
    }

    #[test]
    fn a_cancelled_token_exhausts_the_budget_for_the_rest_of_the_operation() {
        let budget = Budget::default();
        let _guard = open_without_hurry(&budget);
        let token = CancelToken::default();
        {
            let _scope = token.enter();
            assert!(budget.charge_timed(1).is_ok());
            token.cancel();
            assert!(budget.charge_timed(1).is_err());
        }
        assert!(budget.charge(0).is_err());
    }

    #[test]
    fn a_cancelled_token_does_not_affect_other_threads() {
        let _scope = cancelled_token().enter();
        assert!(!can_work());
        let other_thread = std::thread::spawn(can_work);
        assert!(other_thread.join().unwrap());
    }

    #[test]
    fn a_token_can_be_cancelled_from_another_thread() {
        let token = CancelToken::default();
        let _scope = token.enter();
        let canceller = std::thread::spawn(move || {
            token.cancel();
            can_work()
        });
        let canceller_can_work = canceller.join().unwrap();
        assert!(canceller_can_work);
        assert!(!can_work());
    }

    #[test]
    fn leaving_a_scope_restores_the_previous_token() {
        {
            let _outer = cancelled_token().enter();
            {
                let _inner = CancelToken::default().enter();
                assert!(can_work());
            }
            assert!(!can_work());
        }
        assert!(can_work());
    }

    #[test]
    fn a_nested_operation_shares_the_limit_of_the_outer_one() {
        let budget = Budget::default();
        let input_limit = BudgetKind::Input.instruction_limit() as usize;
        {
            let _outer = budget.open(BudgetKind::Input);
            {
                let _inner = budget.open(BudgetKind::Load);
                assert!(budget.charge(input_limit - 1).is_ok());
            }
            assert!(budget.charge(1).is_err());
        }
        assert!(budget.charge(input_limit).is_ok());
    }
}
