//! A program under test, and the checks on its warm runner.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::model::{Error, Inspector, Result, Run, Solver, Test, judge};

const SPOT_CHECK_PERIOD: u64 = 128;
/// A warm runner that has failed to answer this many times more than it has answered only costs time.
const MAX_NET_MISSES: u64 = 8;

/// A program under test.
pub struct Submission<'a> {
    pub name: String,
    /// Starts a fresh process for each run.
    pub cold: Box<dyn Solver + 'a>,
    /// Gives the same answers more quickly, from a process that stays alive.
    pub warm: Option<Box<dyn Solver + 'a>>,
    pub inspector: Option<Box<dyn Inspector + 'a>>,
    answered: AtomicU64,
    missed: AtomicU64,
    disagreed: AtomicBool,
    retired: AtomicBool,
}

impl<'a> Submission<'a> {
    pub fn new(name: &str, cold: Box<dyn Solver + 'a>, warm: Option<Box<dyn Solver + 'a>>) -> Self {
        Self {
            name: name.to_owned(),
            cold,
            warm,
            inspector: None,
            answered: AtomicU64::new(0),
            missed: AtomicU64::new(0),
            disagreed: AtomicBool::new(false),
            retired: AtomicBool::new(false),
        }
    }

    /// The quickest run to be had, and whether it came from a fresh process.
    pub(super) fn screen(&self, test: &Test) -> Result<(Run, bool)> {
        let Some(run) = self.run_warm(&test.input) else {
            return Ok((
                self.cold.run_test(test, Some(self.cold.limits().time))?,
                true,
            ));
        };
        let ordinal = self.answered.fetch_add(1, Ordering::Relaxed) + 1;
        if ordinal.is_power_of_two() || ordinal.is_multiple_of(SPOT_CHECK_PERIOD) {
            return Ok((self.confirm(test, &run)?, true));
        }
        Ok((run, false))
    }

    /// Only a clean run, well within the limits, is taken from a warm runner.
    fn run_warm(&self, input: &[u8]) -> Option<Run> {
        let warm = self.warm.as_ref()?;
        let pays = self.missed.load(Ordering::Relaxed)
            < self.answered.load(Ordering::Relaxed) + MAX_NET_MISSES;
        if !pays || self.retired.load(Ordering::Relaxed) {
            return None;
        }
        let limits = self.cold.limits();
        if let Ok(run) = warm.run_within(input, limits.time / 2)
            && judge(&run, &limits).is_none()
            && run.wall < limits.time / 2
            && run.memory_kb < limits.memory_kb() / 2
        {
            return Some(run);
        }
        self.missed.fetch_add(1, Ordering::Relaxed);
        None
    }

    /// Repeats a warm run in a fresh process. A disagreement is an error that [`Self::retire_if_wrong`] clears.
    pub(super) fn confirm(&self, test: &Test, warm: &Run) -> Result<Run> {
        let fresh = self.cold.run_test(test, None)?;
        if fresh.stdout == warm.stdout && judge(&fresh, &self.cold.limits()).is_none() {
            return Ok(fresh);
        }
        self.disagreed.store(true, Ordering::Relaxed);
        Err(Error::judge(
            "the warm runner disagreed with a fresh process",
        ))
    }

    /// Whether its warm runner has been found wrong, and is still to be retired.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.disagreed.load(Ordering::Relaxed) && !self.retired.load(Ordering::Relaxed)
    }

    /// Whether the warm runner has just been found wrong, so that nothing it screened counts.
    pub(super) fn retire_if_wrong(&self) -> bool {
        self.disagreed.load(Ordering::Relaxed) && !self.retired.swap(true, Ordering::Relaxed)
    }
}
