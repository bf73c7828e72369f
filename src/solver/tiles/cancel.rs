//! Asking the caller, now and then, whether to go on.

/// Is told how many positions were searched since it was last asked.
pub type GoOn<'a> = &'a (dyn Fn(u64) -> bool + Sync);

pub struct Stopped;

pub struct Watch<'a> {
    go_on: GoOn<'a>,
    /// How much work takes about a millisecond.
    interval: u64,
    work: u64,
    work_is_search: bool,
}

impl<'a> Watch<'a> {
    pub fn over_search(go_on: GoOn<'a>) -> Self {
        Self {
            go_on,
            interval: 25_000,
            work: 0,
            work_is_search: true,
        }
    }

    /// Table entries are not reported, so that a budget of positions buys the same search warm or cold.
    pub fn over_building(go_on: GoOn<'a>) -> Self {
        Self {
            go_on,
            interval: 100_000,
            work: 0,
            work_is_search: false,
        }
    }

    #[inline]
    pub fn charge(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work as u64;
        if self.work < self.interval {
            Ok(())
        } else {
            self.ask()
        }
    }

    #[cold]
    pub fn ask(&mut self) -> Result<(), Stopped> {
        let work = std::mem::take(&mut self.work);
        if (self.go_on)(if self.work_is_search { work } else { 0 }) {
            Ok(())
        } else {
            Err(Stopped)
        }
    }
}
