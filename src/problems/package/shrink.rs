//! Shrinking any problem's input: first by drawing other inputs, and then through its format.

use super::examples::draw;
use super::formats::examples;
use crate::model::{Inputs, ShrinkDriver, Stopped};
use crate::problems::input_format::{self, Format};

/// With no validator, the drawn inputs are all that tells which ranges and rules to keep.
const DRAWS_WITH_VALIDATOR: u64 = 64;
const DRAWS_WITHOUT_VALIDATOR: u64 = 128;
const MAX_DRAWS_TRIED: usize = 24;

/// What is known of a problem's inputs.
pub struct PackageShrinker<'a> {
    pub stated: Option<&'a Format>,
    pub samples: &'a [Vec<u8>],
    pub has_validator: bool,
    pub jobs: usize,
}

impl PackageShrinker<'_> {
    pub fn shrink(
        &self,
        failing: &[u8],
        further: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> Result<(), Stopped> {
        let count = if self.has_validator {
            DRAWS_WITH_VALIDATOR
        } else {
            DRAWS_WITHOUT_VALIDATOR
        };
        let drawn = match further {
            Some(further) => draw(further, count, self.jobs).map_err(|_| Stopped)?,
            None => Vec::new(),
        };
        let shorter = &drawn[..drawn.partition_point(|input| input.len() < failing.len())];
        let tried = spread(shorter);
        let place = driver.first_failing(&mut tried.iter().map(|input| input.to_vec()))?;
        let best = place.map_or(failing, |place| tried[place]);
        let examples = examples(self.samples, &drawn);
        input_format::shrink(self.stated, &examples, best, self.has_validator, driver)
    }
}

/// The shortest few, and then some from all the rest, in case the bug needs a certain size.
fn spread(inputs: &[Vec<u8>]) -> Vec<&[u8]> {
    let half = MAX_DRAWS_TRIED / 2;
    let (shortest, rest) = inputs.split_at(half.min(inputs.len()));
    let rest = rest.iter().step_by(rest.len().div_ceil(half).max(1));
    shortest.iter().chain(rest).map(Vec::as_slice).collect()
}
