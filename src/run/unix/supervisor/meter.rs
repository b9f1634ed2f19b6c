//! Holding a run to its limits, one measurement at a time.

use std::io;
use std::time::Duration;

use super::link::Link;
use crate::model::{Ending, Limits};
use crate::run::launch::{MAX_PROCESSES, MAX_THREADS, TIME_GRACE};
use crate::run::unix::system::{Activity, Usage};

const GRACE_WHILE_FILLING_MEMORY: f64 = 3.0;
/// A program that is neither idle nor done after this many times its limit is being starved.
const MAX_WAIT_IN_LIMITS: u32 = 120;

/// The limits of one run, and how much of them it has used.
pub struct Meter {
    pub limits: Limits,
    max_idle_time: Duration,
    cpu: Duration,
    idle: Duration,
    watched: Duration,
    /// The memory and the CPU time when memory last rose by a good step.
    last_growth: (u64, Duration),
}

impl Meter {
    pub fn new(limits: Limits, max_idle_time: Duration) -> Self {
        Self {
            limits,
            max_idle_time,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            watched: Duration::ZERO,
            last_growth: (0, Duration::ZERO),
        }
    }

    /// The CPU time at the last measurement.
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    /// Takes in a measurement, made `elapsed` after the last. Gives the limit that is now broken.
    pub fn check(
        &mut self,
        usage: &Usage,
        elapsed: Duration,
        link: Option<&mut Link>,
    ) -> io::Result<Option<Ending>> {
        let is_busy = usage.activity == Activity::Busy;
        // The CPU time that it got meanwhile shows short bursts of work between two measurements.
        let idle = if is_busy {
            Duration::ZERO
        } else {
            elapsed.saturating_sub(usage.cpu.saturating_sub(self.cpu))
        };
        self.cpu = usage.cpu;
        if is_busy || link.as_ref().is_none_or(|link| link.has_turn()) {
            self.watched += elapsed;
        }
        self.idle = match link {
            Some(link) => link.count_idle(usage.activity, idle),
            None => self.idle + idle,
        };
        let max_cpu = self.limits.time.mul_f64(self.grace(usage.memory_kb));
        Ok(if usage.memory_kb > self.limits.memory_kb() {
            Some(Ending::OverMemory)
        } else if usage.processes > MAX_PROCESSES || usage.threads > MAX_THREADS {
            Some(Ending::TooManyProcesses)
        } else if self.cpu > max_cpu {
            Some(Ending::OverTime)
        } else if self.idle > self.max_idle_time {
            Some(Ending::Idle)
        } else if self.watched > self.max_idle_time + self.limits.time * MAX_WAIT_IN_LIMITS {
            let cause = "the machine is too busy to give it any CPU time";
            return Err(io::Error::other(cause));
        } else {
            None
        })
    }

    /// What touching memory costs varies with the machine, and must not turn MLE into TLE.
    fn grace(&mut self, memory_kb: u64) -> f64 {
        if memory_kb > self.last_growth.0 + self.limits.memory_kb() / 16 {
            self.last_growth = (memory_kb, self.cpu);
        }
        let is_filling_memory = self.last_growth.0 > self.limits.memory_kb() / 4
            && self.cpu.saturating_sub(self.last_growth.1) < self.limits.time / 2;
        if is_filling_memory {
            GRACE_WHILE_FILLING_MEMORY
        } else {
            TIME_GRACE
        }
    }
}
