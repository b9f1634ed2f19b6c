//! Finding out why a program failed.

use super::{Findings, Location, Result, Run, Test, Verdict};

/// An input and what a program printed for it; `None` if the run did not end cleanly.
pub type Observation = (Vec<u8>, Option<Vec<u8>>);

/// Runs a program on inputs, and gives its outputs.
pub type Ask<'a> = dyn FnMut(Vec<Vec<u8>>) -> Result<Vec<Option<Vec<u8>>>> + 'a;

/// Names a program's mistake from its answers alone.
pub trait Diagnoser: Sync {
    /// `seen` includes the failing input. The program gave the right answer to each of `passed`.
    fn diagnose(
        &self,
        failing: &[u8],
        seen: &[Observation],
        passed: &mut dyn Iterator<Item = Vec<u8>>,
        ask: &mut Ask<'_>,
        findings: &mut Findings,
    ) -> Result<()>;
}

/// A run that did not earn AC.
pub struct FailedRun<'a> {
    pub test: &'a Test,
    pub run: &'a Run,
    pub verdict: Verdict,
    /// Whether the program is known to pass a fair share of its inputs.
    pub often_passes: bool,
    /// Another test on which to try a guess, if the problem has a cheap one.
    pub sample: Option<&'a Test>,
}

/// Looks into a program's source and its failed run. It may build the program again in another way.
pub trait Inspector: Sync {
    fn hints(&self, failure: &FailedRun<'_>) -> Vec<String>;

    /// The faulty lines, best first. It fails only when interrupted.
    fn locations(&self, failure: &FailedRun<'_>) -> Result<Vec<Location>>;
}
