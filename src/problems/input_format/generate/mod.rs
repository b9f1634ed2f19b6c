//! Generates the inputs of a format: small ones first, and large ones where the limits are known.

mod basis;
mod draw;
mod explore;
mod grow;
mod learnt;
mod limit;
mod lists;
mod oracle;
mod pairs;
mod probe;
mod schedule;

use std::time::Duration;

pub use oracle::Validator;

use super::format::Format;
use crate::model::{Error, Random, Result};
use crate::text::say;
use basis::Basis;
use draw::{MAX_VALUES, draw, scaled};
use explore::mutate;
use grow::{Lead, STYLES};
use learnt::Learnt;
use schedule::{Scale, large_at, medium};

const MAX_REPLAYED_EXAMPLES: usize = 3;
const MAX_SMALL_VALUES: usize = 20_000;
const MAX_SMALL_GROWTH: u64 = 12;
/// How many inputs are drawn, and how many of them the validator sees, before an example is used.
const MAX_DRAWS: usize = 200;
const MAX_QUESTIONS: usize = 12;
const MAX_MUTATIONS: usize = 8;
/// With no validator, the inputs before this index keep everything that the examples show.
const FIRST_LOOSE_INDEX: u64 = 24;

/// A generated input.
#[derive(Debug, PartialEq)]
pub struct Generated {
    pub input: Vec<u8>,
    /// Whether the validator, a stated format with all its bounds, or an example vouches for it.
    pub validated: bool,
}

/// Makes inputs as a pure function of seed and index. Every call must pass the same validator:
/// what it has answered about the format is remembered.
pub struct Generator {
    basis: Basis,
    learnt: Learnt,
}

impl Generator {
    /// Without a stated format, one is inferred; the error then says what to write instead.
    pub fn new(stated: Option<Format>, examples: &[&[u8]]) -> Result<Self> {
        Ok(Self {
            basis: Basis::new(stated, examples)?,
            learnt: Learnt::default(),
        })
    }

    /// How long it has spent on asking the validator about the format.
    pub fn learning_time(&self) -> Duration {
        self.learnt.elapsed()
    }

    /// The format that the inputs follow, for the user to see and correct.
    pub fn format(&self, validator: Option<Validator>) -> Result<Format> {
        if validator.is_none() {
            return Ok(self.basis.loosened.clone());
        }
        let grower = self.learnt.grower(&self.basis, validator)?;
        let grown = self.learnt.grown(&grower, Lead::FirstSize)?;
        let mut format = grower.format.clone();
        for (field, grown) in format.fields.iter_mut().zip(&grown.fields) {
            field.max = field.max.max(grown.max);
        }
        Ok(format)
    }

    /// A small input. Its sizes grow with the index.
    pub fn small(&self, seed: u64, index: u64, validator: Option<Validator>) -> Result<Generated> {
        // With no validator, the examples are the only inputs that are known to be valid.
        let starts_with_examples = validator.is_none() && self.basis.stated.is_none();
        if starts_with_examples
            && index < self.basis.examples.len().min(MAX_REPLAYED_EXAMPLES) as u64
        {
            return Ok(self.generated(self.basis.examples[index as usize].clone(), true));
        }
        let mut random = Random::new("input-format small", seed, index);
        // The second format serves when the first gives no valid input.
        let (first, second) = match validator {
            Some(validator) => self
                .learnt
                .probed(&self.basis, validator)
                .map(|probed| (&probed.widened, &probed.observed))?,
            None if self.basis.is_vague => {
                return self.near_example(&self.basis.loosened, None, &mut random);
            }
            None if index < FIRST_LOOSE_INDEX => (&self.basis.observed, &self.basis.loosened),
            None => (&self.basis.loosened, &self.basis.observed),
        };
        let mut questions = 0;
        for attempt in 0..MAX_DRAWS {
            let format = if attempt < MAX_DRAWS / 2 && questions < MAX_QUESTIONS / 2 {
                first
            } else {
                second
            };
            let growth = random.between(
                1,
                (3 + index / 4 + attempt as u64 / 8).min(MAX_SMALL_GROWTH) as usize,
            );
            let small = scaled(format, growth as i64, self.basis.magnitude(&mut random));
            let drawn = draw(&small, None, MAX_SMALL_VALUES, &mut random).ok();
            // The patterns are a guess, so a validator sees inputs without them too.
            let has_patterns =
                attempt < MAX_DRAWS * 3 / 4 && (validator.is_none() || questions % 2 == 1);
            let Some(input) = drawn
                .and_then(
                    |drawn| match self.basis.patterns.as_ref().filter(|_| has_patterns) {
                        Some(patterns) => patterns.conform(&drawn.input, &mut random),
                        None => Some(drawn.input),
                    },
                )
                .filter(|input| self.basis.is_plausible(format, input, validator.is_some()))
            else {
                continue;
            };
            if validator.map_or(Ok(true), |validator| validator(&input))? {
                return Ok(self.generated(input, validator.is_some()));
            }
            questions += 1;
            if questions == MAX_QUESTIONS {
                break;
            }
        }
        self.near_example(first, validator, &mut random)
    }

    /// The large input of this index. Most indices have none, and nor has a format with no known limits.
    pub fn large(
        &self,
        seed: u64,
        index: u64,
        validator: Option<Validator>,
    ) -> Result<Option<Generated>> {
        let Some((scale, shape)) =
            large_at(index).filter(|_| validator.is_some() || self.basis.stated.is_some())
        else {
            return Ok(None);
        };

        let grower = self.learnt.grower(&self.basis, validator)?;
        let format = match scale {
            Scale::Small => scaled(grower.format, 5, i64::MAX),
            Scale::Medium => medium(self.learnt.grown(&grower, Lead::FirstSize)?, grower.format),
            Scale::Greatest(lead) => self.learnt.grown(&grower, lead)?.clone(),
        };
        let mut random = Random::new("input-format large", seed, index);
        for (shape, magnitude) in [(shape, i64::MAX), (shape, 1000)].into_iter().chain(STYLES) {
            let format = scaled(&format, i64::MAX, magnitude);
            let Ok(drawn) = draw(&format, Some(shape), MAX_VALUES, &mut random) else {
                continue;
            };
            if let Some(input) = grower.accepted(drawn.input, &mut random)? {
                return Ok(Some(self.generated(input, validator.is_some())));
            }
        }
        Ok(None)
    }

    fn generated(&self, input: Vec<u8>, is_known_valid: bool) -> Generated {
        let validated = is_known_valid || self.basis.stated.as_ref().is_some_and(Format::vouches);
        Generated { input, validated }
    }

    /// When nothing that was drawn is valid, a small change to an example may be, or else the example.
    fn near_example(
        &self,
        format: &Format,
        validator: Option<Validator>,
        random: &mut Random,
    ) -> Result<Generated> {
        let first = random.below(self.basis.examples.len());
        let examples = self.basis.examples.iter().cycle().skip(first);
        for example in examples.clone().take(MAX_MUTATIONS) {
            let mutated = mutate(format, example, random);
            let Some(input) =
                mutated.filter(|input| self.basis.is_plausible(format, input, validator.is_some()))
            else {
                continue;
            };
            if validator.map_or(Ok(true), |validator| validator(&input))? {
                return Ok(self.generated(input, validator.is_some()));
            }
        }
        for example in examples.take(self.basis.examples.len()) {
            if validator.map_or(Ok(true), |validator| validator(example))? {
                return Ok(self.generated(example.clone(), true));
            }
        }
        let format = &self.basis.loosened;
        Err(Error::input(say!(
            "cannot generate a valid input from this format; correct `input_format` in problem.toml, or write a generator:\n{format}",
            "이 형식으로는 올바른 입력을 만들 수 없습니다. problem.toml의 `input_format`을 고치거나 생성기를 작성해 주세요:\n{format}"
        )))
    }
}
