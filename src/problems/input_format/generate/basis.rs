//! What is known of a problem's inputs before any validator is asked.

use super::super::format::Format;
use super::super::infer::{
    Patterns, distinct, loosen, no_format, observe, observe_bounds, readings, rivals,
};
use crate::model::{Random, Result};

/// Examples larger than this are learnt from, but the validator is not asked about changes to them.
const MAX_PROBED_BYTES: usize = 20_000;
const MAX_PROBED_EXAMPLES: usize = 24;

/// The stated format, or what the examples show.
pub struct Basis {
    pub examples: Vec<Vec<u8>>,
    pub stated: Option<Format>,
    /// The ways to read the examples, the most likely first.
    pub layouts: Vec<Format>,
    /// How many of the layouts are about as likely as the first.
    rivals: usize,
    pub is_vague: bool,
    /// Keeps everything that the examples show.
    pub observed: Format,
    /// Keeps what the examples give enough evidence for.
    pub loosened: Format,
    /// `None` if the format is stated.
    pub patterns: Option<Patterns>,
}

impl Basis {
    pub fn new(stated: Option<Format>, examples: &[&[u8]]) -> Result<Self> {
        let found = if stated.is_none() {
            readings(examples)
        } else {
            Vec::new()
        };
        let (observed, loosened) = match (&stated, found.first()) {
            (Some(stated), _) => (
                observe_bounds(stated, examples),
                observe_bounds(stated, examples),
            ),
            (None, Some(best)) => {
                let observed = observe(&best.format, examples);
                let loosened = loosen(&observed, examples);
                (observed, loosened)
            }
            (None, None) => return Err(no_format(examples)),
        };
        let patterns = stated
            .is_none()
            .then(|| Patterns::learn(&observed, examples));
        let mut examples = distinct(examples);
        examples.retain(|example| example.len() <= MAX_PROBED_BYTES);
        let step = examples.len().div_ceil(MAX_PROBED_EXAMPLES).max(1);
        Ok(Self {
            examples: examples.into_iter().step_by(step).map(Vec::from).collect(),
            stated,
            rivals: rivals(&found).len(),
            is_vague: found.first().is_some_and(|best| best.is_vague),
            layouts: found.into_iter().map(|reading| reading.format).collect(),
            observed,
            loosened,
            patterns,
        })
    }

    /// How far values stray from zero: mostly a little, so that they tie, and at most about as far
    /// as in the examples, which a slow reference can be expected to answer.
    pub fn magnitude(&self, random: &mut Random) -> i64 {
        let unstated = self
            .observed
            .fields
            .iter()
            .filter(|field| field.has_bounds() && self.stated.is_none());
        let seen = unstated
            .filter_map(|field| field.max.max(field.min.map(i64::saturating_abs)))
            .max();
        *random.pick(&[
            2,
            4,
            9,
            9,
            20,
            100,
            seen.unwrap_or(0).max(100),
            seen.unwrap_or(0).max(1000),
        ])
    }

    /// With no validator to tell them apart, an input has to suit every likely reading.
    pub fn is_plausible(&self, format: &Format, input: &[u8], has_validator: bool) -> bool {
        if has_validator {
            return self
                .stated
                .as_ref()
                .is_none_or(|stated| stated.allows(input));
        }
        format.allows(input)
            && self.layouts[..self.rivals]
                .iter()
                .all(|layout| layout.allows(input))
    }
}
