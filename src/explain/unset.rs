//! Finding the variable that is read before it is given a value.
//!
//! The probed copy starts every unset variable at zero. If starting one of them at a large value
//! changes what the program does, the program reads it.

use std::ops::Range;

use super::probe::{Probe, Settings};
use crate::model::compare::tokens;
use crate::model::{Ending, FailedRun, Location, LocationKind, Result, Run};
use crate::text::say;

/// `zeroed` is the copy's run on the failing input, with no variable poisoned.
pub fn read_variable(
    probe: &Probe<'_>,
    settings: &Settings,
    failure: &FailedRun<'_>,
    zeroed: &Run,
) -> Result<Option<Location>> {
    let run = |poisoned: Range<usize>| -> Result<Run> {
        let mut settings = settings.clone();
        (settings.request.poisoned, settings.request.takes_samples) = (poisoned, false);
        Ok(probe.run(&failure.test.input, &settings)?.0)
    };
    let mut suspects = 0..probe.plan.filled.len();
    if suspects.is_empty() || zeroed.ending != Ending::Clean {
        return Ok(None);
    }
    let poisoned = run(suspects.clone())?;
    // If zeros fail as the real run did, an unset variable is the cause only if another value mends it.
    let is_mended = failure
        .test
        .expected
        .as_ref()
        .is_some_and(|expected| tokens(expected).eq(tokens(&poisoned.stdout)));
    if behaves_alike(&poisoned, zeroed) || behaves_alike(failure.run, zeroed) && !is_mended {
        return Ok(None);
    }
    while suspects.len() > 1 {
        let middle = suspects.start + suspects.len() / 2;
        if behaves_alike(&run(suspects.start..middle)?, zeroed) {
            suspects.start = middle;
        } else {
            suspects.end = middle;
        }
    }
    // A program that draws random numbers differs from itself.
    if behaves_alike(&run(suspects.clone())?, zeroed) || !behaves_alike(&run(0..0)?, zeroed) {
        return Ok(None);
    }
    let variable = &probe.outline.declarations[probe.plan.filled[suspects.start]];
    let name = &variable.name;
    let message = say!(
        "`{name}` is read before it is given a value, so the result depends on what was left in memory. Initialise it here.",
        "`{name}`에 값을 넣기 전에 읽기 때문에, 메모리에 남아 있던 쓰레기 값에 따라 결과가 달라집니다. 여기서 초기화하세요."
    );
    Ok(Some(Location::new(
        LocationKind::Warning,
        variable.line,
        message,
    )))
}

fn behaves_alike(one: &Run, other: &Run) -> bool {
    one.ending == other.ending && one.stdout == other.stdout
}
