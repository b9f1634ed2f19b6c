//! A program under test, and the checks on its warm runner.

use std::sync::atomic::{AtomicBool, Ordering};

use super::warm::{WarmRecord, is_far_from};
use crate::model::{Error, Inspector, Result, Run, Solver, Test, judge};

/// A program under test.
pub struct Submission<'a> {
    pub name: String,
    /// Starts a fresh process for each run.
    pub cold: Box<dyn Solver + 'a>,
    /// Gives the same answers more quickly, from a process that stays alive.
    pub warm: Option<Box<dyn Solver + 'a>>,
    pub inspector: Option<Box<dyn Inspector + 'a>>,
    record: WarmRecord,
    /// Whether the problem is asked to name its mistake.
    pub is_diagnosed: bool,
    disagreed: AtomicBool,
}

impl<'a> Submission<'a> {
    pub fn new(name: &str, cold: Box<dyn Solver + 'a>, warm: Option<Box<dyn Solver + 'a>>) -> Self {
        Self {
            name: name.to_owned(),
            cold,
            warm,
            inspector: None,
            record: WarmRecord::default(),
            is_diagnosed: true,
            disagreed: AtomicBool::new(false),
        }
    }

    /// The quickest run to be had, and whether it came from a fresh process.
    pub(super) fn screen(&self, test: &Test) -> Result<(Run, bool)> {
        self.settle(test, self.run_warm(&[&test.input]).pop().flatten())
    }

    /// Like [`Self::screen`], given what [`Self::run_warm`] gave for this test.
    pub(super) fn settle(&self, test: &Test, warm: Option<Run>) -> Result<(Run, bool)> {
        Ok(match warm {
            None => (
                self.cold.run_test(test, Some(self.cold.limits().time))?,
                true,
            ),
            Some(run) if is_repeated(self.record.add_answer()) => (self.confirm(test, &run)?, true),
            Some(run) => (run, false),
        })
    }

    /// The warm runs of the first of these inputs. Only a clean run, far from the limits, is taken.
    pub(super) fn run_warm(&self, inputs: &[&[u8]]) -> Vec<Option<Run>> {
        let Some(warm) = self.warm.as_ref().filter(|_| self.record.is_in_use()) else {
            return vec![None; inputs.len()];
        };
        let limits = self.cold.limits();
        let mut runs: Vec<_> = match warm.run_each(inputs, limits.time / 2) {
            Ok(runs) => runs.into_iter().map(Some).collect(),
            Err(_) => vec![None; inputs.len()],
        };
        for run in &mut runs {
            run.take_if(|run| judge(run, &limits).is_some() || !is_far_from(&limits, run));
            if run.is_none() {
                self.record.add_miss();
            }
        }
        runs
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
        self.disagreed.load(Ordering::Relaxed) && !self.record.is_retired()
    }

    /// Whether the warm runner has just been found wrong, so that nothing it screened counts.
    pub(super) fn retire_if_wrong(&self) -> bool {
        self.disagreed.load(Ordering::Relaxed) && self.record.retire()
    }
}

/// Whether a fresh process repeats the warm run of this number.
fn is_repeated(number: u64) -> bool {
    let period = if number < 4096 { 128 } else { 1024 };
    number.is_power_of_two() || number.is_multiple_of(period)
}
