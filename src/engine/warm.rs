//! When a warm runner is used, and when a fresh process checks it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::{Limits, Run};

/// A miss wastes a warm run, and an answer saves a cold one, which costs several times as much.
const MISSES_FOR_EACH_ANSWER: u64 = 2;
const MISSES_AT_FIRST: u64 = 8;

/// How one program's warm runner has done so far.
#[derive(Default)]
pub struct WarmRecord {
    answered: AtomicU64,
    missed: AtomicU64,
    retired: AtomicBool,
}

impl WarmRecord {
    /// Whether the runner is still trusted, and saves more time than it wastes.
    pub fn is_in_use(&self) -> bool {
        let allowed = self.answered.load(Relaxed) * MISSES_FOR_EACH_ANSWER + MISSES_AT_FIRST;
        self.missed.load(Relaxed) < allowed && !self.is_retired()
    }

    /// Counts a run whose result had to come from a fresh process.
    pub fn add_miss(&self) {
        self.missed.fetch_add(1, Relaxed);
    }

    /// Gives the answer's number, counted from 1.
    pub fn add_answer(&self) -> u64 {
        self.answered.fetch_add(1, Relaxed) + 1
    }

    pub fn has_answered(&self) -> bool {
        self.answered.load(Relaxed) > 0
    }

    pub fn is_retired(&self) -> bool {
        self.retired.load(Relaxed)
    }

    /// Tells whether it was not yet retired.
    pub fn retire(&self) -> bool {
        !self.retired.swap(true, Relaxed)
    }
}

/// A warm runner's figures are rough, so its run counts only if it is far from every limit.
pub fn is_far_from(limits: &Limits, run: &Run) -> bool {
    run.cpu.max(run.wall) < limits.time / 2
        && run.memory_kb < limits.memory_kb() / 2
        && (run.stdout.len() + run.stderr.len()) as u64 <= limits.output_mb.min(64) << 19
}
