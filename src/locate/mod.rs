//! Finding the line of the user's source at which a program fails.

mod locator;

pub use locator::Locator;

use crate::build::Program;
use crate::model::{FailedRun, Location, Result};

/// The faulty lines, best first. `own` is the problem's own way to find them.
pub fn locate(
    program: &Program,
    failure: &FailedRun<'_>,
    own: Option<&dyn Locator>,
) -> Result<Vec<Location>> {
    own.map_or(Ok(Vec::new()), |own| own.locate(program, failure))
}
