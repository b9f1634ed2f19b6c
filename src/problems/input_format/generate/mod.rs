//! Generates the inputs of a format: small ones first, and large ones where the limits are known.

mod basis;
mod checks;
mod draw;
mod echo;
mod explore;
mod grow;
mod guesses;
mod large;
mod learnt;
mod limit;
mod oracle;
mod probe;
mod schedule;

pub use checks::{Check, Checks};
pub(super) use draw::{draw, scaled};
pub use large::Reach;
pub use schedule::kind_at;

use super::format::Format;
use super::infer::{Change, EVEN, relaxed};
use super::values::HashTable;
use crate::model::{Error, Random, Result};
use crate::text::say;
use basis::Basis;
use draw::spread;
use explore::mutate;
use guesses::Guesses;
use large::{Large, Limits};
use learnt::Learnt;
use schedule::{Scale, plan_at};

const MAX_REPLAYED_EXAMPLES: usize = 3;
const MAX_SMALL_VALUES: usize = 20_000;
const MAX_SMALL_GROWTH: u64 = 12;
/// How many inputs are drawn, and how many of them the validator sees, before an example is used.
const MAX_DRAWS: usize = 200;
const MAX_QUESTIONS: usize = 12;
const MAX_MUTATIONS: usize = 8;
/// One small input in this many is a short example with a few changes.
const MUTATION_STEP: u64 = 7;
const MAX_MUTATED_BYTES: usize = 400;

/// A generated input.
#[derive(Debug, Default, PartialEq)]
pub struct Generated {
    pub input: Vec<u8>,
    /// Whether the validator, a stated format with all its bounds, or an example vouches for it.
    pub validated: bool,
    /// Whether it may be far longer than the statement allows, though the validator accepts it.
    pub excuses_timeout: bool,
    /// What it was made to show, in a sentence, if that cannot be seen from it.
    pub purpose: Option<String>,
}

/// Makes inputs as a pure function of seed and index.
pub struct Generator<'a> {
    basis: Basis,
    checks: Checks<'a>,
    learnt: Learnt,
    guesses: Guesses,
}

impl<'a> Generator<'a> {
    /// Without a stated format, one is inferred; the error then says what to write instead.
    pub fn new(stated: Option<Format>, examples: &[&[u8]], checks: Checks<'a>) -> Result<Self> {
        let basis = Basis::new(stated, examples)?;
        Ok(Self {
            guesses: Guesses::new(&basis),
            basis,
            checks,
            learnt: Learnt::default(),
        })
    }

    /// The format for the user to see and correct, without what may be chance.
    pub fn format(&self) -> Result<Format> {
        if let Some(limits) = self.limits()?.filter(|_| self.has_validator()) {
            return limits.format();
        }
        let doubts = self.basis.doubts.iter();
        let taken =
            doubts.filter(|doubt| doubt.odds < EVEN || matches!(doubt.change, Change::SetAside(_)));
        Ok(relaxed(&self.basis.observed, taken))
    }

    /// A small input. Its sizes grow with the index, and so do the guesses that it rests on.
    pub fn small(&self, seed: u64, index: u64) -> Result<Generated> {
        // Where nothing vouches for an input, the examples are the only ones known to be valid.
        if !self.vouches() && index < self.basis.examples.len().min(MAX_REPLAYED_EXAMPLES) as u64 {
            return Ok(self.generated(self.basis.examples[index as usize].clone(), true));
        }
        let mut random = Random::new("input-format small", seed, index);
        // The second format serves when the first gives no valid input.
        let (first, second) = match self.learnt.probed(&self.basis, &self.checks)? {
            Some(probed) => (probed.widened.clone(), &probed.observed),
            None if self.basis.is_vague()
                || !self.vouches() && self.guesses.misses_a_rule(&self.basis, &self.checks)? =>
            {
                return self.near_example(&self.basis.likely, &mut random);
            }
            None => (
                self.guesses
                    .format(&self.basis, &self.checks, index, &mut random)?,
                &self.basis.likely,
            ),
        };
        if index % MUTATION_STEP == MUTATION_STEP - 1
            && let Some(generated) = self.mutated(&first, MAX_MUTATED_BYTES, &mut random)?
        {
            return Ok(generated);
        }
        // With no known limits, great values stay within the examples' range and need no large input.
        let wide = plan_at(index).filter(|(scale, _)| *scale == Scale::Small && !self.has_limits());
        let mut questions = 0;
        for attempt in 0..MAX_DRAWS {
            let is_early = attempt < MAX_DRAWS / 2 && questions < MAX_QUESTIONS / 2;
            let format = if is_early { &first } else { second };
            let most = (3 + index / 4 + attempt as u64 / 8).min(MAX_SMALL_GROWTH);
            let growth = random.between(1, most as usize) as i64;
            let (small, shape) = match wide.filter(|_| attempt < MAX_QUESTIONS) {
                Some((_, None)) => (spread(format, growth, &mut random), None),
                Some((_, shape)) => (scaled(format, growth, i64::MAX), shape),
                None => (
                    scaled(format, growth, self.basis.magnitude(&mut random)),
                    None,
                ),
            };
            let drawn = draw(&small, shape, MAX_SMALL_VALUES, &mut random).ok();
            let Some(drawn) = drawn.filter(|drawn| self.is_plausible(format, &drawn.input)) else {
                continue;
            };
            if self.checks.is_valid(&drawn.input)? {
                return Ok(self.generated(drawn.input, false));
            }
            questions += 1;
            if questions == MAX_QUESTIONS {
                break;
            }
        }
        self.near_example(&first, &mut random)
    }

    /// The large input of this index. Most indices have none, and nor has a format with no known limits.
    pub fn large(&self, seed: u64, index: u64) -> Result<Option<Generated>> {
        let Some((scale, shape)) = plan_at(index) else {
            return Ok(None);
        };
        let mut random = Random::new("input-format large", seed, index);
        let large = self
            .limits()?
            .map(|limits| limits.input(scale, shape, &mut random));
        Ok(large
            .transpose()?
            .flatten()
            .map(|large| self.generated_large(large)))
    }

    /// An input at the limits, for any index.
    pub fn largest(&self, seed: u64, index: u64) -> Result<Generated> {
        let mut random = Random::new("input-format largest", seed, index);
        let (reach, limits) = (self.reach()?, self.limits()?);
        let large = limits
            .filter(|_| reach != Reach::Unknown)
            .map(|limits| limits.largest(index, &mut random));
        match (large.transpose()?.flatten(), reach) {
            (Some(large), _) => Ok(self.generated_large(large)),
            (None, Reach::Short(cause)) => Err(Error::input(cause)),
            (None, Reach::Limits) => Err(self.no_valid_input()),
            (None, Reach::Unknown) => Err(Error::input(say!(
                "the problem's limits are not known. Give its statement with --statement, a validator, or the bounds as `input_format` in problem.toml",
                "문제의 제한을 알 수 없습니다. --statement로 지문을 주거나, 검증기를 지정하거나, problem.toml의 `input_format`에 범위를 적어 주세요"
            ))),
        }
    }

    pub fn reach(&self) -> Result<Reach> {
        self.limits()?
            .map_or(Ok(Reach::Unknown), |limits| limits.reach())
    }

    fn limits(&self) -> Result<Option<Limits<'_>>> {
        Limits::new(&self.basis, &self.learnt, &self.checks)
    }

    fn has_validator(&self) -> bool {
        self.checks.validator.is_some()
    }

    fn has_limits(&self) -> bool {
        self.has_validator() || self.basis.stated.is_some()
    }

    fn vouches(&self) -> bool {
        self.has_validator() || self.basis.stated.as_ref().is_some_and(Format::vouches)
    }

    fn is_plausible(&self, format: &Format, input: &[u8]) -> bool {
        self.basis.is_plausible(format, input, self.has_validator())
    }

    fn generated(&self, input: Vec<u8>, is_example: bool) -> Generated {
        Generated {
            input,
            validated: is_example || self.vouches(),
            ..Generated::default()
        }
    }

    fn generated_large(&self, large: Large) -> Generated {
        let purpose = large.collides_in.map(|table| match table {
            HashTable::UnorderedMap => say!(
                "Its numbers were chosen to collide in C++'s `unordered_map` and `unordered_set`.",
                "C++의 `unordered_map`과 `unordered_set`에서 해시 충돌이 나도록 고른 수들입니다."
            ),
            HashTable::PythonDict => say!(
                "Its numbers were chosen to collide in Python's `dict`.",
                "파이썬의 `dict`에서 해시 충돌이 나도록 고른 수들입니다."
            ),
        });
        Generated {
            excuses_timeout: large.has_invented_count,
            purpose,
            ..self.generated(large.input, false)
        }
    }

    /// A small change to an example keeps the rules that no format can state.
    fn mutated(
        &self,
        format: &Format,
        max_bytes: usize,
        random: &mut Random,
    ) -> Result<Option<Generated>> {
        let examples = Vec::from_iter(
            self.basis
                .examples
                .iter()
                .filter(|own| own.len() <= max_bytes),
        );
        let first = random.below(examples.len());
        for &example in examples.iter().cycle().skip(first).take(MAX_MUTATIONS) {
            if let Some(input) = mutate(format, example, random)
                && input != *example
                && self.is_plausible(format, &input)
                && self.checks.is_valid(&input)?
            {
                return Ok(Some(self.generated(input, false)));
            }
        }
        Ok(None)
    }

    /// When nothing that was drawn is valid, a small change to an example may be, or else the example.
    fn near_example(&self, format: &Format, random: &mut Random) -> Result<Generated> {
        if let Some(generated) = self.mutated(format, usize::MAX, random)? {
            return Ok(generated);
        }
        let examples = &self.basis.examples;
        for example in examples
            .iter()
            .cycle()
            .skip(random.below(examples.len()))
            .take(examples.len())
        {
            if self.checks.is_valid(example)? {
                return Ok(self.generated(example.clone(), true));
            }
        }
        Err(self.no_valid_input())
    }

    fn no_valid_input(&self) -> Error {
        let format = self
            .basis
            .stated
            .clone()
            .unwrap_or_else(|| self.basis.likely.clone().unverified());
        Error::input(say!(
            "cannot generate a valid input from this format; correct `input_format` in problem.toml, or write a generator:\n{format}",
            "이 형식으로는 올바른 입력을 만들 수 없습니다. problem.toml의 `input_format`을 고치거나 생성기를 작성해 주세요:\n{format}"
        ))
    }
}
