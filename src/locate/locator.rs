//! The seam through which a problem adds its own way to find a faulty line.

use crate::build::Program;
use crate::model::{FailedRun, Location, Result};

/// One way to find faulty lines. It claims only what it has seen.
pub trait Locator: Sync {
    fn locate(&self, program: &Program, failure: &FailedRun<'_>) -> Result<Vec<Location>>;
}
