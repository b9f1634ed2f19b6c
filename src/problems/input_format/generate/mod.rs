//! Generates the inputs of a format: small ones first, and large ones where the limits are known.

mod draw;
mod explore;
mod grow;
mod limit;
mod lists;
mod oracle;
mod pairs;
mod probe;
mod schedule;

use std::sync::OnceLock;

pub use oracle::Validator;

use super::format::Format;
use super::infer::{Patterns, distinct, loosen, no_format, observe, observe_bounds, readings, rivals};
use crate::model::{Error, Random, Result};
use crate::text::say;
use draw::{MAX_VALUES, draw, scaled};
use explore::{choose_reading, explore, mutate};
use grow::{Grower, Lead};
use lists::Shape;
use oracle::Oracle;
use probe::Prober;
use schedule::{Scale, large_at, medium};

/// Examples larger than this are learnt from, but the validator is not asked about changes to them.
const MAX_PROBED_BYTES: usize = 20_000;
const MAX_PROBED_EXAMPLES: usize = 24;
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
    examples: Vec<Vec<u8>>,
    stated: Option<Format>,
    /// The ways to read the examples, the most likely first.
    layouts: Vec<Format>,
    /// How many of the layouts are about as likely as the first.
    rivals: usize,
    is_vague: bool,
    /// Keeps everything that the examples show.
    observed: Format,
    /// Keeps what the examples give enough evidence for.
    loosened: Format,
    /// `None` if the format is stated.
    patterns: Option<Patterns>,
    probed: OnceLock<Result<Probed>>,
    grown: [OnceLock<Result<Format>>; 3],
}

/// What the validator has told about a format.
struct Probed {
    observed: Format,
    widened: Format,
}

impl Generator {
    /// Without a stated format, one is inferred; the error then says what to write instead.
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
        let patterns = stated.is_none().then(|| Patterns::learn(&observed, examples));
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
            probed: OnceLock::new(),
            grown: Default::default(),
        })
    }

    /// The format that the inputs follow, for the user to see and correct.
    pub fn format(&self, validator: Option<Validator>) -> Result<Format> {
        let Some(validator) = validator else {
            return Ok(self.loosened.clone());
        };
        let mut format = self.probed(validator)?.widened.clone();
        for (field, grown) in format
            .fields
            .iter_mut()
            .zip(&self.grown(Lead::FirstSize, Some(validator))?.fields)
        {
            field.max = field.max.max(grown.max);
        }
        Ok(format)
    }

    /// A small input. Its sizes grow with the index.
    pub fn small(&self, seed: u64, index: u64, validator: Option<Validator>) -> Result<Generated> {
        // With no validator, the examples are the only inputs that are known to be valid.
        let starts_with_examples = validator.is_none() && self.stated.is_none();
        if starts_with_examples && index < self.examples.len().min(MAX_REPLAYED_EXAMPLES) as u64 {
            return Ok(self.generated(self.examples[index as usize].clone(), true));
        }
        let mut random = Random::new("input-format small", seed, index);
        // The second format serves when the first gives no valid input.
        let (first, second) = match validator {
            Some(validator) => self
                .probed(validator)
                .map(|probed| (&probed.widened, &probed.observed))?,
            None if self.is_vague => return self.near_example(&self.loosened, None, &mut random),
            None if index < FIRST_LOOSE_INDEX => (&self.observed, &self.loosened),
            None => (&self.loosened, &self.observed),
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
            let small = scaled(format, growth as i64, self.magnitude(&mut random));
            let drawn = draw(&small, None, MAX_SMALL_VALUES, &mut random);
            // The patterns are a guess, so a validator sees inputs without them too.
            let has_patterns = attempt < MAX_DRAWS * 3 / 4 && (validator.is_none() || questions % 2 == 1);
            let Some(input) = drawn
                .and_then(|drawn| match self.patterns.as_ref().filter(|_| has_patterns) {
                    Some(patterns) => patterns.conform(&drawn.input, &mut random),
                    None => Some(drawn.input),
                })
                .filter(|input| self.is_plausible(format, input, validator.is_some()))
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
            large_at(index).filter(|_| validator.is_some() || self.stated.is_some())
        else {
            return Ok(None);
        };

        let grower = self.grower(validator)?;
        let format = match scale {
            Scale::Small => scaled(grower.format, 5, i64::MAX),
            Scale::Medium => medium(self.grown(Lead::FirstSize, validator)?, grower.format),
            Scale::Greatest(lead) => self.grown(lead, validator)?.clone(),
        };
        let mut random = Random::new("input-format large", seed, index);
        for (shape, magnitude) in [
            (shape, i64::MAX),
            (Shape::Random, i64::MAX),
            (shape, 1000),
            (Shape::Random, 8),
            (Shape::Least, 8),
        ] {
            let format = scaled(&format, i64::MAX, magnitude);
            let Some(drawn) = draw(&format, Some(shape), MAX_VALUES, &mut random) else {
                continue;
            };
            if grower.accepts(&drawn.input)? {
                return Ok(Some(self.generated(drawn.input, validator.is_some())));
            }
        }
        Ok(None)
    }

    fn generated(&self, input: Vec<u8>, is_known_valid: bool) -> Generated {
        let validated = is_known_valid || self.stated.as_ref().is_some_and(Format::is_bounded);
        Generated { input, validated }
    }

    /// How far values stray from zero: mostly a little, so that they tie, and at most about as far
    /// as in the examples, which a slow reference can be expected to answer.
    fn magnitude(&self, random: &mut Random) -> i64 {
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
    fn is_plausible(&self, format: &Format, input: &[u8], has_validator: bool) -> bool {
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

    /// When nothing that was drawn is valid, a small change to an example may be, or else the example.
    fn near_example(
        &self,
        format: &Format,
        validator: Option<Validator>,
        random: &mut Random,
    ) -> Result<Generated> {
        let first = random.below(self.examples.len());
        let examples = self.examples.iter().cycle().skip(first);
        for example in examples.clone().take(MAX_MUTATIONS) {
            let mutated = mutate(format, example, random);
            let Some(input) =
                mutated.filter(|input| self.is_plausible(format, input, validator.is_some()))
            else {
                continue;
            };
            if validator.map_or(Ok(true), |validator| validator(&input))? {
                return Ok(self.generated(input, validator.is_some()));
            }
        }
        for example in examples.take(self.examples.len()) {
            if validator.map_or(Ok(true), |validator| validator(example))? {
                return Ok(self.generated(example.clone(), true));
            }
        }
        let format = &self.loosened;
        Err(Error::input(say!(
            "cannot generate a valid input from this format; correct `input_format` in problem.toml, or write a generator:\n{format}",
            "이 형식으로는 올바른 입력을 만들 수 없습니다. problem.toml의 `input_format`을 고치거나 생성기를 작성해 주세요:\n{format}"
        )))
    }

    fn probed(&self, validator: Validator) -> Result<&Probed> {
        self.probed
            .get_or_init(|| self.probe(validator))
            .as_ref()
            .map_err(Error::clone)
    }

    fn probe(&self, validator: Validator) -> Result<Probed> {
        let examples: Vec<&[u8]> = self.examples.iter().map(Vec::as_slice).collect();
        let mut oracle = Oracle::new(validator);
        let (mut layout, mut found) = (None, Vec::new());
        if self.stated.is_none() && !examples.is_empty() {
            let chosen = choose_reading(&mut oracle, &self.layouts, &examples)?;
            (layout, found) = (Some(chosen), explore(&mut oracle, chosen, &examples)?);
        }
        let known: Vec<&[u8]> = found.iter().map(Vec::as_slice).chain(examples).collect();
        let observed =
            layout.map_or_else(|| self.observed.clone(), |layout| observe(layout, &known));
        let mut prober = Prober {
            oracle,
            examples: &known,
        };
        let mut widened = observed.clone();
        prober.widen_bounds(&mut widened, self.stated.as_ref(), true)?;
        if self.stated.is_none() {
            prober.drop_chance_conditions(&mut widened)?;
            // A rule that held by chance may have kept a size from moving.
            prober.widen_bounds(&mut widened, None, true)?;
        }
        prober.widen_bounds(&mut widened, self.stated.as_ref(), false)?;
        Ok(Probed { observed, widened })
    }

    fn grower<'a>(&'a self, validator: Option<Validator<'a>>) -> Result<Grower<'a>> {
        let format = match validator {
            Some(validator) => &self.probed(validator)?.widened,
            None => &self.observed,
        };
        Ok(Grower {
            format,
            stated: self.stated.as_ref(),
            validator,
        })
    }

    fn grown<'a>(&'a self, lead: Lead, validator: Option<Validator<'a>>) -> Result<&'a Format> {
        let known = if lead == Lead::FirstSize {
            None
        } else {
            Some(self.grown(Lead::FirstSize, validator)?)
        };
        let grown =
            self.grown[lead as usize].get_or_init(|| self.grower(validator)?.grow(lead, known));
        grown.as_ref().map_err(Error::clone)
    }
}
