//! Finds the greatest sizes that are valid together.

use super::super::expr::FieldId;
use super::super::field::allowed_range;
use super::super::format::Format;
use super::super::rule::Property;
use super::draw::{Drawn, MAX_VALUES, draw, scaled};
use super::limit::greatest;
use super::lists::Shape;
use super::probe::Validator;
use crate::model::{Random, Result};

/// How many bytes of input the search for one size may draw.
const MAX_BYTES_PER_SIZE: usize = 16 << 20;
/// A refused input above this size is not drawn again in another way.
const MAX_RETRIED_BYTES: usize = 200 << 10;
/// More test cases make the reference slow without making any case harder.
const MAX_VALUES_IN_CASES: usize = 400_000;

/// Which size takes all that it can first, when sizes limit each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    FirstSize,
    LastSize,
    Cases,
}

/// Looks for the largest inputs of a format.
pub struct Grower<'a> {
    /// Its sizes are small, and its other values have their real bounds.
    pub format: &'a Format,
    pub stated: Option<&'a Format>,
    pub validator: Option<Validator<'a>>,
}

impl Grower<'_> {
    /// Whether nothing that is known speaks against the input.
    pub fn accepts(&self, input: &[u8]) -> Result<bool> {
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
        let mut random = Random::new("input-format grow", 0, 0);
        let mut values = None;
        for id in order {
            let guess = known.and_then(|known| known.fields[id].max);
            self.grow_field(&mut grown, id, guess, &mut values, &mut random)?;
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

    /// `values` are those of the last input that was accepted.
    fn grow_field(
        &self,
        grown: &mut Format,
        id: FieldId,
        guess: Option<i64>,
        values: &mut Option<Vec<i64>>,
        random: &mut Random,
    ) -> Result<()> {
        let field = &self.format.fields[id];
        let stated_max = self.stated.and_then(|stated| stated.fields[id].max);
        let is_stated = self
            .stated
            .is_some_and(|stated| stated.fields[id].is_bounded(true));
        let mut cap = if self.validator.is_some() || is_stated {
            stated_max.unwrap_or(i64::MAX)
        } else {
            field.bounds().1
        };
        let mut guesses = Vec::from_iter(stated_max);
        let related = values
            .as_ref()
            .and_then(|values| allowed_range(id, &field.relations, values));
        if let Some((_, high)) =
            related.filter(|&(_, high)| high < cap && high > grown.fields[id].bounds().1)
        {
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
        let max_values = if self.format.counts_cases(id) {
            MAX_VALUES_IN_CASES
        } else {
            MAX_VALUES
        };
        let (mut bytes_left, mut trial) = (MAX_BYTES_PER_SIZE, grown.clone());
        let start = grown.fields[id].bounds().1;
        let limit = greatest(start, cap, &guesses, &mut |value| {
            trial.fields[id].set_bounds(value, value);
            let accepted = self.find_accepted(&trial, id, max_values, &mut bytes_left, random)?;
            Ok(accepted.map(|drawn| *values = Some(drawn.values)).is_some())
        })?;
        let least = if self.format.is_size(id) {
            limit
        } else {
            field.bounds().0
        };
        grown.fields[id].set_bounds(least, limit);
        Ok(())
    }

    fn find_accepted(
        &self,
        format: &Format,
        id: FieldId,
        max_values: usize,
        bytes_left: &mut usize,
        random: &mut Random,
    ) -> Result<Option<Drawn>> {
        // Short numbers make the question cheap, but values that must differ need their whole range.
        let needs_range = format
            .rules
            .iter()
            .any(|rule| rule.property == Property::Distinct);
        for magnitude in [if needs_range { i64::MAX } else { 8 }, i64::MAX, 1000] {
            if *bytes_left == 0 {
                break;
            }
            let Some(drawn) = draw(
                &scaled(format, 0, magnitude),
                Some(Shape::Random),
                max_values,
                random,
            ) else {
                // What could not be drawn may have taken as long as a large input.
                *bytes_left = bytes_left.saturating_sub(MAX_RETRIED_BYTES);
                break;
            };
            *bytes_left = bytes_left.saturating_sub(drawn.input.len());
            if drawn.values[id] < format.fields[id].bounds().0
                && format.fields[id].alternative.is_none()
            {
                break;
            }
            if self.accepts(&drawn.input)? {
                return Ok(Some(drawn));
            }
            if drawn.input.len() > MAX_RETRIED_BYTES {
                break;
            }
        }
        Ok(None)
    }
}
