//! A program under test, and the checks that keep its warm runner honest.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::model::{Error, Result, Run, Solver, judge};

const SPOT_CHECK_PERIOD: u64 = 128;
/// A warm runner that has failed to answer this many times more than it has answered only costs time.
const MAX_NET_MISSES: u64 = 8;

pub struct Submission<'a> {
    pub name: String,
    pub cold: Box<dyn Solver + 'a>,
    warm: Option<Box<dyn Solver + 'a>>,
    answered: AtomicU64,
    missed: AtomicU64,
    disagreed: AtomicBool,
    retired: AtomicBool,
}

/// A run, and whether it came from a fresh process.
pub struct Screened {
    pub run: Run,
    pub is_fresh: bool,
}

impl<'a> Submission<'a> {
    pub fn new(name: &str, cold: Box<dyn Solver + 'a>, warm: Option<Box<dyn Solver + 'a>>) -> Self {
        Self {
            name: name.to_owned(),
            cold,
            warm,
            answered: AtomicU64::new(0),
            missed: AtomicU64::new(0),
            disagreed: AtomicBool::new(false),
            retired: AtomicBool::new(false),
        }
    }

    pub fn fresh(&self, input: &[u8]) -> Result<Screened> {
        Ok(Screened {
            run: self.cold.run(input)?,
            is_fresh: true,
        })
    }

    /// The quickest run to be had. Only a clean one, well within the limits, is ever warm.
    pub fn screen(&self, input: &[u8]) -> Result<Screened> {
        let pays = self.missed.load(Ordering::Relaxed)
            < self.answered.load(Ordering::Relaxed) + MAX_NET_MISSES;
        let Some(warm) = self
            .warm
            .as_ref()
            .filter(|_| pays && !self.retired.load(Ordering::Relaxed))
        else {
            return self.fresh(input);
        };
        let limits = self.cold.limits();
        let is_safe = |run: &Run| {
            judge(run, &limits).is_none()
                && run.wall < limits.time / 2
                && run.memory_kb < limits.memory_kb() / 2
        };
        // Whatever keeps a warm runner from answering, a fresh process gives the truth.
        let Some(run) = warm.run(input).ok().filter(is_safe) else {
            self.missed.fetch_add(1, Ordering::Relaxed);
            return self.fresh(input);
        };
        let screened = Screened {
            run,
            is_fresh: false,
        };
        let ordinal = self.answered.fetch_add(1, Ordering::Relaxed) + 1;
        if ordinal.is_power_of_two() || ordinal.is_multiple_of(SPOT_CHECK_PERIOD) {
            return self.confirm(input, screened);
        }
        Ok(screened)
    }

    /// The same run from a fresh process. A disagreement is an error that [`Self::retire_if_wrong`] clears.
    pub fn confirm(&self, input: &[u8], screened: Screened) -> Result<Screened> {
        if screened.is_fresh {
            return Ok(screened);
        }
        let fresh = self.fresh(input)?;
        if fresh.run.stdout == screened.run.stdout
            && judge(&fresh.run, &self.cold.limits()).is_none()
        {
            return Ok(fresh);
        }
        self.disagreed.store(true, Ordering::Relaxed);
        Err(Error::judge(
            "the warm runner disagreed with a fresh process",
        ))
    }

    /// Whether the warm runner has just been found wrong, which voids all that it screened.
    pub fn retire_if_wrong(&self) -> bool {
        self.disagreed.load(Ordering::Relaxed) && !self.retired.swap(true, Ordering::Relaxed)
    }
}
