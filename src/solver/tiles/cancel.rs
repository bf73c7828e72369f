//! Lets long computations ask their caller, about once a millisecond, whether to continue.

/// About how many positions a search visits in a millisecond.
const SEARCH_INTERVAL: u64 = 25_000;

/// About how many entries of a pattern database are filled in a millisecond.
const BUILD_INTERVAL: u64 = 100_000;

/// A callback that returns whether to continue. Its argument is the number of positions that have
/// been searched since the last call. Several threads call it while databases are being built.
pub type ShouldContinue<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// The error of a computation that was told not to continue.
pub struct Stopped;

#[derive(Clone, Copy)]
enum Activity {
    Searching,
    Building,
}

/// Counts work, and calls a [`ShouldContinue`] callback whenever enough has been done.
pub struct CancelPoll<'a> {
    should_continue: ShouldContinue<'a>,
    activity: Activity,
    /// How much work is done between calls.
    interval: u64,
    /// The work that has been done since the last call.
    work: u64,
}

impl<'a> CancelPoll<'a> {
    /// Makes a poll for a search, whose work is counted in positions.
    pub fn for_search(should_continue: ShouldContinue<'a>) -> Self {
        Self {
            should_continue,
            activity: Activity::Searching,
            interval: SEARCH_INTERVAL,
            work: 0,
        }
    }

    /// Makes a poll for building a database, whose work is counted in entries. They are not
    /// reported as positions, so a position limit allows the same search whether or not the cache
    /// was filled.
    pub fn for_building(should_continue: ShouldContinue<'a>) -> Self {
        Self {
            should_continue,
            activity: Activity::Building,
            interval: BUILD_INTERVAL,
            work: 0,
        }
    }

    /// Counts some work, and asks whether to continue if that is due.
    #[inline]
    pub fn add_work(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work as u64;
        if self.work < self.interval {
            Ok(())
        } else {
            self.poll_now()
        }
    }

    /// Reports the work since the last call, and asks whether to continue.
    #[cold]
    pub fn poll_now(&mut self) -> Result<(), Stopped> {
        let positions = match self.activity {
            Activity::Searching => self.work,
            Activity::Building => 0,
        };
        self.work = 0;
        if (self.should_continue)(positions) {
            Ok(())
        } else {
            Err(Stopped)
        }
    }
}
