//! How much work a script may cause before it is stopped.
//!
//! Work is counted in Lua instructions, so that a busy machine refuses nothing. A generous clock stands
//! behind the count, because one instruction can be slow: comparing two huge strings, for one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::CancelToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BudgetKind {
    Load,
    Deal,
    Input,
}

impl BudgetKind {
    fn allowance(self) -> (u64, Duration) {
        match self {
            Self::Load | Self::Deal => (100_000_000, Duration::from_secs(3)),
            Self::Input => (10_000_000, Duration::from_secs(1)),
        }
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the script ran past its limit of about {}", match .0 {
    BudgetKind::Load => "1 s of Lua for a load",
    BudgetKind::Deal => "1 s of work for a deal",
    BudgetKind::Input => "100 ms of Lua for one input",
})]
pub struct BudgetExceeded(BudgetKind);

struct Account {
    task: BudgetKind,
    left: u64,
    deadline: Instant,
}

#[derive(Clone, Default)]
pub struct Budget(Arc<Mutex<Option<Account>>>);

/// Keeps a task's allowance in force until it is dropped.
#[must_use]
pub struct BudgetGuard(Option<Budget>);

impl Budget {
    /// Grants the allowance for `task`, unless this is part of a task that already has one.
    pub fn open(&self, task: BudgetKind) -> BudgetGuard {
        let mut account = self.account();
        if account.is_some() {
            return BudgetGuard(None);
        }
        let (left, time) = task.allowance();
        *account = Some(Account {
            task,
            left,
            deadline: Instant::now() + time,
        });
        BudgetGuard(Some(self.clone()))
    }

    /// Pays for work whose cost is known. Once this has failed, it fails until the task is over.
    pub fn charge(&self, instructions: usize) -> Result<(), BudgetExceeded> {
        let Some(account) = &mut *self.account() else {
            return Ok(());
        };
        account.left = account.left.saturating_sub(instructions as u64);
        if account.left == 0 {
            Err(BudgetExceeded(account.task))
        } else {
            Ok(())
        }
    }

    /// Pays for instructions that may have been slow ones, so the clock counts too.
    /// Cancelled work loses the rest of its allowance here.
    pub fn charge_timed(&self, instructions: usize) -> Result<(), BudgetExceeded> {
        let late = self
            .account()
            .as_ref()
            .is_some_and(|account| Instant::now() > account.deadline);
        let must_stop = late || CancelToken::is_current_cancelled();
        self.charge(if must_stop { usize::MAX } else { instructions })
    }

    fn account(&self) -> MutexGuard<'_, Option<Account>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for BudgetGuard {
    fn drop(&mut self) {
        if let Some(budget) = &self.0 {
            *budget.account() = None;
        }
    }
}
