//! Finds the greatest sizes that are valid together.

use super::super::expr::FieldId;
use super::super::field::{Kind, allowed_range};
use super::super::format::Format;
use super::super::infer::Patterns;
use super::draw::{MAX_VALUES, NoInput, draw, scaled};
use super::limit::greatest;
use super::lists::Shape;
use super::oracle::Validator;
use crate::model::{Random, Result};

/// How many bytes of input the search for one size may draw.
const MAX_BYTES_PER_SIZE: usize = 20 << 20;
const FAILED_DRAW_BYTES: usize = 400 << 10;
/// The shapes and magnitudes that are tried in turn. Short numbers make a question cheap, but some
/// validators need values that differ, and some have rules that only a plain list is likely to keep.
pub const STYLES: [(Shape, i64); 6] = [
    (Shape::Random, 8),
    (Shape::Random, i64::MAX),
    (Shape::Random, 1000),
    (Shape::Ascending, i64::MAX),
    (Shape::Greatest, 8),
    (Shape::Least, 8),
];
/// A refused input is drawn again, until the draws come to this size.
const MAX_RETRIED_BYTES: usize = 400 << 10;
const MAX_ATTEMPTS: usize = 12;
/// A validator may ask that the start is no wall, or that the last query prints something. Once
/// this many redraws have been accepted, large inputs are worth redrawing too.
const MIN_ACCEPTED_REDRAWS: usize = 2;
/// Once the sizes are great, more test cases make the reference slow without making any harder.
const MAX_VALUES_IN_CASES: usize = 400_000;

/// Which size takes all that it can first, when sizes limit each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    FirstSize,
    LastSize,
    Cases,
}

/// What the search has found so far.
struct Progress {
    random: Random,
    /// The values of the last input that was accepted.
    values: Option<Vec<i64>>,
    /// The place in `STYLES` of that input.
    style: usize,
    bytes_left: usize,
    /// Whether the validator or a rule has refused an input for the size that is being grown.
    has_refused: bool,
    /// The same, for any size so far.
    has_ever_refused: bool,
    /// How often a refused size was accepted on another draw.
    accepted_redraws: usize,
}

/// Looks for the largest inputs of a format.
pub struct Grower<'a> {
    /// Its sizes are small, and its other values have their real bounds.
    pub format: &'a Format,
    pub stated: Option<&'a Format>,
    pub patterns: Option<&'a Patterns>,
    pub validator: Option<Validator<'a>>,
}

impl Grower<'_> {
    /// The input if it is valid, or else with the examples' patterns if that makes it so.
    pub fn accepted(&self, input: Vec<u8>, random: &mut Random) -> Result<Option<Vec<u8>>> {
        if self.accepts(&input)? {
            return Ok(Some(input));
        }
        let conformed = self.patterns.and_then(|own| own.conform(&input, random));
        Ok(match conformed {
            Some(conformed) if conformed != input && self.accepts(&conformed)? => Some(conformed),
            _ => None,
        })
    }

    /// Whether nothing that is known speaks against the input.
    fn accepts(&self, input: &[u8]) -> Result<bool> {
        match self.validator {
            _ if self.stated.is_some_and(|stated| !stated.allows(input)) => Ok(false),
            Some(validator) => validator(input),
            None => Ok(true),
        }
    }

    /// The format with each size fixed at its greatest. `known` is the result for another lead.
    pub fn grow(&self, lead: Lead, known: Option<&Format>) -> Result<Format> {
        let order = self.order(lead);
        if let Some(known) = known.filter(|_| order == self.order(Lead::FirstSize)) {
            return Ok(known.clone());
        }
        let mut grown = self.format.clone();
        for id in self.format.ids().filter(|&id| self.format.is_size(id)) {
            let (low, high) = grown.fields[id].bounds();
            let start = if self.format.counts_cases(id) { 1 } else { 4 };
            grown.fields[id].set_bounds(start.clamp(low, high), start.clamp(low, high));
        }
        let mut progress = Progress {
            random: Random::new("input-format grow", 0, 0),
            values: None,
            style: 0,
            bytes_left: 0,
            has_refused: false,
            has_ever_refused: false,
            accepted_redraws: 0,
        };
        for id in order {
            let guess = known.and_then(|known| known.fields[id].max);
            self.grow_field(&mut grown, id, guess, &mut progress)?;
        }
        Ok(grown)
    }

    /// The sizes, and then the other values that a size limits.
    fn order(&self, lead: Lead) -> Vec<FieldId> {
        let format = self.format;
        let (cases, mut sizes): (Vec<_>, Vec<_>) = format
            .ids()
            .filter(|&id| format.is_size(id))
            .partition(|&id| format.counts_cases(id));
        if lead == Lead::LastSize {
            sizes.reverse();
        }
        let is_limited = |&id: &FieldId| {
            let field = &format.fields[id];
            let mut limits = field
                .relations
                .iter()
                .filter(|relation| relation.comparison.is_upper_bound());
            !format.is_size(id)
                && field.max.is_some()
                && limits.any(|limit| sizes.iter().any(|&size| limit.mentions(size)))
        };
        let limited: Vec<FieldId> = format.ids().filter(is_limited).collect();
        if lead == Lead::Cases {
            [cases, sizes, limited].concat()
        } else {
            [sizes, limited, cases].concat()
        }
    }

    fn grow_field(
        &self,
        grown: &mut Format,
        id: FieldId,
        guess: Option<i64>,
        progress: &mut Progress,
    ) -> Result<()> {
        let field = &self.format.fields[id];
        let stated = self.stated.map(|stated| &stated.fields[id]);
        let stated_max = stated.and_then(|stated| stated.max);
        let has_limit =
            self.validator.is_some() || stated.is_some_and(|stated| stated.is_bounded(true));
        let mut cap = if has_limit {
            stated_max.unwrap_or(i64::MAX)
        } else {
            field.bounds().1
        };
        let mut guesses = Vec::from_iter(stated_max);
        let start = grown.fields[id].bounds().1;
        let related = progress
            .values
            .as_ref()
            .and_then(|values| allowed_range(id, &field.relations, values));
        let related = related.filter(|&(_, high)| start <= high && high < cap);
        let is_related = related.is_some();
        if let Some((_, high)) = related {
            cap = high;
            guesses.push(high);
        }
        if field.is_count {
            cap = cap.min(MAX_VALUES as i64);
        }
        guesses.extend(
            guess
                .into_iter()
                .flat_map(|guess| [guess, guess.saturating_add(1)]),
        );
        (progress.bytes_left, progress.has_refused) = (MAX_BYTES_PER_SIZE, false);
        let mut trial = grown.clone();
        let limit = greatest(start, cap, &guesses, &mut |value| {
            trial.fields[id].set_bounds(value, value);
            self.has_valid_input(&trial, id, progress)
        })?;
        let is_stated = stated.is_some_and(|stated| stated.is_bounded(true));
        if self.validator.is_some() && !is_stated && !is_related && !self.is_limited(id, progress) {
            return Ok(());
        }
        let least = if self.format.is_size(id) {
            limit
        } else {
            field.bounds().0
        };
        grown.fields[id].set_bounds(least, limit);
        Ok(())
    }

    /// A validator that takes every size does not tell the limit, and no program can be blamed for
    /// an input beyond it. Even strict ones often leave out the number of test cases or of lines.
    fn is_limited(&self, id: FieldId, progress: &Progress) -> bool {
        let is_often_free =
            self.format.counts_cases(id) || self.format.fields[id].kind == Kind::Length;
        progress.has_refused || (progress.has_ever_refused && !is_often_free)
    }

    fn has_valid_input(
        &self,
        format: &Format,
        id: FieldId,
        progress: &mut Progress,
    ) -> Result<bool> {
        let max_values = if self.format.counts_cases(id) && progress.has_ever_refused {
            MAX_VALUES_IN_CASES
        } else {
            MAX_VALUES
        };
        let mut was_refused = false;
        for attempt in 0..MAX_ATTEMPTS {
            if progress.bytes_left == 0 {
                break;
            }
            let style = (progress.style + attempt) % STYLES.len();
            let (shape, magnitude) = STYLES[style];
            let scaled = scaled(format, 0, magnitude);
            let drawn = draw(&scaled, Some(shape), max_values, &mut progress.random);
            // What could not be drawn may have taken as long as a large input.
            let bytes = drawn
                .as_ref()
                .map_or(FAILED_DRAW_BYTES, |drawn| drawn.input.len());
            progress.bytes_left = progress.bytes_left.saturating_sub(bytes);
            was_refused |= matches!(drawn, Err(NoInput::AgainstRules));
            let Ok(drawn) = drawn else { continue };
            let field = &format.fields[id];
            if drawn.values[id] < field.bounds().0 && field.alternative.is_none() {
                break;
            }
            if self.accepted(drawn.input, &mut progress.random)?.is_some() {
                (progress.values, progress.style) = (Some(drawn.values), style);
                progress.accepted_redraws += usize::from(was_refused);
                return Ok(true);
            }
            was_refused = true;
            let is_cheap = bytes * (attempt + 1) <= MAX_RETRIED_BYTES;
            if !is_cheap && progress.accepted_redraws < MIN_ACCEPTED_REDRAWS {
                break;
            }
        }
        progress.has_refused |= was_refused;
        progress.has_ever_refused |= was_refused;
        Ok(false)
    }
}
