//! How a problem proposes smaller inputs, and how the engine answers.

use super::Inputs;

/// Shrinking must end now. The driver knows why, and keeps the best input so far.
#[derive(Debug)]
pub struct Stopped;

/// The one judge of candidates.
pub trait ShrinkDriver {
    /// Gives the place of the first candidate that is valid, smaller than the best input so far,
    /// and fails in the same way. That one becomes the best. A few more may be pulled and dropped.
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> Result<Option<usize>, Stopped>;
}

/// Proposes smaller inputs until it has none left.
pub trait Shrinker: Sync {
    /// `further` gives the generated inputs that come after the failing one, if there are any.
    fn shrink(
        &self,
        input: &[u8],
        further: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> Result<(), Stopped>;
}
