//! Judging a built program on one test after another.

use super::supply::Supply;
use crate::build::{Program, WarmSolver};
use crate::explain::locate::unless_failed;
use crate::model::{Problem, Result, Run, Solver, Test, Verdict, judge};

/// A program, and its warm runner if it has one.
pub struct Subject<'a> {
    problem: &'a dyn Problem,
    program: &'a Program,
    warm: Option<WarmSolver<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(program: &'a Program, supply: &Supply<'a>) -> Self {
        Self {
            problem: supply.problem,
            program,
            warm: supply.may_be_warm.then(|| program.warm()).flatten(),
        }
    }

    pub fn is_warm(&self) -> bool {
        self.warm.is_some()
    }

    /// In a fresh process.
    pub fn verdict(&self, test: &Test) -> Result<Verdict> {
        let run = self
            .program
            .run_within(&test.input, self.program.limits().time)?;
        self.verdict_of(test, &run)
    }

    /// A warm run counts if it ends cleanly and well within the limits.
    pub fn quick_verdict(&self, test: &Test) -> Result<Verdict> {
        let limits = self.program.limits();
        if let Some(warm) = &self.warm
            && let Some(run) =
                unless_failed(|| warm.run_within(&test.input, limits.time / 2).map(Some))?
            && judge(&run, &limits).is_none()
            && run.memory_kb < limits.memory_kb() / 2
        {
            return self.verdict_of(test, &run);
        }
        self.verdict(test)
    }

    fn verdict_of(&self, test: &Test, run: &Run) -> Result<Verdict> {
        Ok(match judge(run, &self.program.limits()) {
            Some(broken) if broken.verdict == Verdict::Tle && test.excuses_timeout => Verdict::Ac,
            Some(broken) => broken.verdict,
            None if accepts(self.problem, test, &run.stdout)? => Verdict::Ac,
            None => Verdict::Wa,
        })
    }
}

/// Whether the output of a clean run is right. A checker may well choke on what a random edit prints.
pub fn accepts(problem: &dyn Problem, test: &Test, output: &[u8]) -> Result<bool> {
    let Some(expected) = test
        .expected
        .as_deref()
        .filter(|&expected| expected != output)
    else {
        return Ok(true);
    };
    unless_failed(|| Ok(problem.check(test, expected, output)?.verdict == Verdict::Ac))
}
