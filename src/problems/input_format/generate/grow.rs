//! Finds the greatest sizes that are valid together.

use super::super::expr::FieldId;
use super::super::field::{Kind, allowed_range};
use super::super::format::Format;
use super::super::values::Shape;
use super::checks::Checks;
use super::draw::{MAX_VALUES, NoInput, draw, scaled};
use super::limit::greatest;
use crate::model::{Random, Result};
use crate::run::interrupt;

/// How many bytes of input the search for one size may draw.
const MAX_BYTES_PER_SIZE: usize = 20 << 20;
const FAILED_DRAW_BYTES: usize = 400 << 10;
/// The shapes and magnitudes that are tried in turn. Short numbers make a question cheap, but some
/// validators need values that differ, and some have rules that only a plain list is likely to keep.
pub const STYLES: [(Shape, i64); 7] = [
    (Shape::Random, 8),
    (Shape::Random, i64::MAX),
    (Shape::Random, 1000),
    (Shape::Ascending, i64::MAX),
    (Shape::Greatest, 8),
    (Shape::Least, 8),
    (Shape::Sparse, 8),
];
/// A refused input is drawn again, until the draws come to this size.
const MAX_RETRIED_BYTES: usize = 400 << 10;
const MAX_ATTEMPTS: usize = 12;
/// A validator may ask that the start is no wall, or that the last query prints something. Once
/// this many redraws have been accepted, large inputs are worth redrawing too.
const MIN_ACCEPTED_REDRAWS: usize = 2;
/// Once the sizes are great, more test cases make the reference slow without making any harder.
const MAX_VALUES_IN_CASES: usize = 400_000;
/// A size that stays this many times below its stated bound has not reached it.
const SHORT_RATIO: i64 = 10;

/// Which size takes all that it can first, when sizes limit each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    FirstSize,
    LastSize,
    Cases,
}

/// The greatest sizes that were found.
#[derive(Clone)]
pub struct Grown {
    /// Each size is fixed at its greatest.
    pub format: Format,
    /// Whether a bound or a refusal has told how large an input may be.
    pub knows_limits: bool,
    /// Whether any input was accepted.
    pub has_input: bool,
    /// The sizes that could have been much greater.
    pub short: Vec<FieldId>,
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
    /// Whether an input for that size was too large to be made.
    was_too_large: bool,
    /// How often a refused size was accepted on another draw.
    accepted_redraws: usize,
}

/// Looks for the largest inputs of a format.
pub struct Grower<'a> {
    /// Its sizes are small, and its other values have their real bounds.
    pub format: &'a Format,
    pub stated: Option<&'a Format>,
    pub checks: &'a Checks<'a>,
}

impl Grower<'_> {
    /// Whether nothing that is known speaks against the input.
    pub fn accepts(&self, input: &[u8]) -> Result<bool> {
        interrupt::check()?;
        Ok(self.stated.is_none_or(|stated| stated.allows(input)) && self.checks.is_valid(input)?)
    }

    /// Whether it is a number of lines that neither the input nor a stated bound gives. A statement
    /// seldom limits that, so a validator's limit is its author's own.
    pub fn is_invented_count(&self, id: FieldId) -> bool {
        self.format.counts_open_lines(id) && !self.is_stated(id)
    }

    fn is_stated(&self, id: FieldId) -> bool {
        self.stated
            .is_some_and(|stated| stated.fields[id].is_bounded(true))
    }

    /// `known` is the result for another lead.
    pub fn grow(&self, lead: Lead, known: Option<&Grown>) -> Result<Grown> {
        let order = self.order(lead);
        if let Some(known) = known.filter(|_| order == self.order(Lead::FirstSize)) {
            return Ok(known.clone());
        }
        let mut format = self.format.clone();
        for id in self.format.ids().filter(|&id| self.format.is_size(id)) {
            let (low, high) = format.fields[id].bounds();
            let start = if self.format.counts_cases(id) { 1 } else { 4 };
            format.fields[id].set_bounds(start.clamp(low, high), start.clamp(low, high));
        }
        let mut grown = Grown {
            format,
            knows_limits: true,
            has_input: true,
            short: Vec::new(),
        };
        let mut progress = Progress {
            random: Random::new("input-format grow", 0, 0),
            values: None,
            style: 0,
            bytes_left: 0,
            has_refused: false,
            has_ever_refused: false,
            was_too_large: false,
            accepted_redraws: 0,
        };
        for &id in &order {
            let guess = known.and_then(|known| known.format.fields[id].max);
            self.grow_field(&mut grown, id, guess, &mut progress)?;
        }
        let mut numbers = self
            .format
            .ids()
            .filter(|&id| self.format.fields[id].has_bounds());
        grown.knows_limits = match self.checks.validator {
            Some(_) => {
                order.is_empty()
                    || progress.has_ever_refused
                    || order.iter().any(|&id| self.is_stated(id))
            }
            None if order.is_empty() => {
                numbers.all(|id| self.is_stated(id) || self.is_invented_count(id))
            }
            None => order
                .iter()
                .all(|&id| self.is_stated(id) || self.format.counts_cases(id)),
        };
        // Nothing greater than the start was accepted, and that may be the limit.
        if let (None, Some(&id)) = (&progress.values, order.first()) {
            progress.bytes_left = MAX_BYTES_PER_SIZE;
            grown.has_input = self.has_valid_input(&grown.format, id, &mut progress)?;
        }
        Ok(grown)
    }

    /// The sizes, and then the other values that a size limits.
    fn order(&self, lead: Lead) -> Vec<FieldId> {
        let format = self.format;
        let (cases, mut sizes): (Vec<_>, Vec<_>) = format
            .ids()
            .filter(|&id| {
                format.is_size(id) && (lead == Lead::Cases || !self.is_invented_count(id))
            })
            .partition(|&id| format.counts_cases(id) || self.is_invented_count(id));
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
        grown: &mut Grown,
        id: FieldId,
        guess: Option<i64>,
        progress: &mut Progress,
    ) -> Result<()> {
        let field = &self.format.with_implied_relations().fields[id];
        let stated_max = self.stated.and_then(|stated| stated.fields[id].max);
        let has_validator = self.checks.validator.is_some();
        let mut cap = if has_validator || self.is_stated(id) {
            stated_max.unwrap_or(i64::MAX)
        } else {
            field.bounds().1
        };
        let mut guesses = Vec::from_iter(stated_max);
        // A relation may have raised it already, as a connected graph's vertices raise its edges.
        let raised = progress
            .values
            .as_ref()
            .filter(|_| field.list.is_none())
            .map_or(0, |values| values[id]);
        let start = grown.format.fields[id].bounds().1.max(raised);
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
        (
            progress.bytes_left,
            progress.has_refused,
            progress.was_too_large,
        ) = (MAX_BYTES_PER_SIZE, false, false);
        let mut trial = grown.format.clone();
        let limit = greatest(start, cap, &guesses, &mut |value| {
            trial.fields[id].set_bounds(value, value);
            self.has_valid_input(&trial, id, progress)
        })?;
        if has_validator && !self.is_stated(id) && !is_related && !self.is_limited(id, progress) {
            return Ok(());
        }
        let least = if self.format.is_size(id) {
            limit
        } else {
            field.bounds().0
        };
        grown.format.fields[id].set_bounds(least, limit);
        let is_far_below = !is_related && stated_max.is_some_and(|max| limit < max / SHORT_RATIO);
        let is_cut =
            (progress.was_too_large || limit == MAX_VALUES as i64) && !self.format.counts_cases(id);
        // A validator that refuses random inputs for a rule of its own stops them at no round size.
        let is_stalled = has_validator
            && !is_related
            && progress.accepted_redraws >= MIN_ACCEPTED_REDRAWS
            && limit % 5 != 0
            && limit > field.bounds().1;
        if field.is_count && (is_far_below || is_cut || is_stalled) {
            grown.short.push(id);
        }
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
            interrupt::check()?;
            let scaled = scaled(format, 0, magnitude);
            let drawn = draw(&scaled, Some(shape), max_values, &mut progress.random);
            // What could not be drawn may have taken as long as a large input.
            let bytes = drawn
                .as_ref()
                .map_or(FAILED_DRAW_BYTES, |drawn| drawn.input.len());
            progress.bytes_left = progress.bytes_left.saturating_sub(bytes);
            was_refused |= matches!(drawn, Err(NoInput::AgainstRules));
            if matches!(drawn, Err(NoInput::TooLarge)) {
                progress.was_too_large = true;
                break;
            }
            let Ok(drawn) = drawn else { continue };
            let field = &format.fields[id];
            if drawn.values[id] < field.bounds().0 && field.alternative.is_none() {
                break;
            }
            if self.accepts(&drawn.input)? {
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
        // Only the nearest failure tells what stopped the size.
        progress.was_too_large &= !was_refused;
        progress.has_refused |= was_refused;
        progress.has_ever_refused |= was_refused;
        Ok(false)
    }
}
