//! Finding the line of the user's source at which a program fails.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{crash, rerun};
use crate::build::Program;
use crate::engine::pool;
use crate::model::{ErrorKind, FailedRun, Location, Result, Verdict};

const MAX_LOCATIONS: usize = 3;

/// A problem's own way to find faulty lines. It claims only what it has seen.
pub trait Locator: Sync {
    fn locate(&self, program: &Program, failure: &FailedRun<'_>) -> Result<Vec<Location>>;
}

/// The faulty lines, best first. `own` is the problem's own way to find them.
///
/// It fails only when interrupted.
pub fn locate(
    program: &Program,
    failure: &FailedRun<'_>,
    own: Option<&dyn Locator>,
) -> Result<Vec<Location>> {
    let Some(source) = program.source().filter(|_| failure.verdict != Verdict::Ce) else {
        return Ok(Vec::new());
    };
    let crash = crash::reported(failure.run, source.name, source.text);
    // An interactive program cannot be run again on its input alone.
    if failure.run.interaction.is_some() {
        return Ok(Vec::from_iter(crash));
    }
    // Each of the two spends most of its time waiting for a compiler.
    let (leads, traced) = pool::join(
        2,
        || unless_failed(|| rerun::leads(program, source, failure)),
        || unless_failed(|| own.map_or(Ok(Vec::new()), |own| own.locate(program, failure))),
    );
    let leads = leads?;
    let mut found = leads.causes;
    found.extend(crash);
    found.extend(traced?);
    found.extend(leads.suspects);
    let mut locations: Vec<Location> = Vec::new();
    for location in found {
        let is_in_file = (1..=source.text.lines().count()).contains(&(location.line as usize));
        if is_in_file && locations.iter().all(|known| known.line != location.line) {
            locations.push(location);
        }
    }
    locations.truncate(MAX_LOCATIONS);
    Ok(locations)
}

/// A copy that cannot be built or run gives no location, and must not cost the user the verdict.
/// Nor may a panic, except in a debug build, where it must fail the test that caused it.
pub fn unless_failed<T: Default>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(found)) => Ok(found),
        Ok(Err(error)) if error.kind == ErrorKind::Interrupted => Err(error),
        Err(panic) if cfg!(debug_assertions) => resume_unwind(panic),
        _ => Ok(T::default()),
    }
}
