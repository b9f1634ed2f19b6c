//! Asks the validator which of the examples' bounds and rules are real.

use super::super::check::Condition;
use super::super::edit::Edit;
use super::super::expr::{Comparison, FieldId};
use super::super::field::Kind;
use super::super::format::Format;
use super::super::infer::{documents, loosen, observe};
use super::super::rule::Property;
use super::draw::{draw, scaled};
use super::limit::greatest;
use crate::model::{Random, Result};

const MAX_QUESTIONS: usize = 400;
const MAX_PROBE_VALUES: usize = 5000;
/// Small inputs have no use for a greater count.
const MAX_SMALL_SIZE: i64 = 20;
const TRIALS_PER_READING: usize = 8;
/// A condition is real once this many inputs that break it have been refused.
const REFUSALS_PER_CONDITION: usize = 3;
const DRAWS_PER_CONDITION: usize = 60;

/// Tells whether an input is valid.
pub type Validator<'a> = &'a (dyn Fn(&[u8]) -> Result<bool> + Sync);

/// Puts a bounded number of questions to a validator. They do not depend on any seed.
pub struct Prober<'a> {
    validator: Validator<'a>,
    examples: &'a [&'a [u8]],
    random: Random,
    questions_left: usize,
}

impl<'a> Prober<'a> {
    pub fn new(validator: Validator<'a>, examples: &'a [&'a [u8]]) -> Self {
        Self {
            validator,
            examples,
            random: Random::new("input-format probe", 0, 0),
            questions_left: MAX_QUESTIONS,
        }
    }

    fn ask(&mut self, input: &[u8]) -> Result<bool> {
        if self.questions_left == 0 {
            return Ok(false);
        }
        self.questions_left -= 1;
        (self.validator)(input)
    }

    fn draw(&mut self, format: &Format) -> Option<Vec<u8>> {
        (0..4)
            .find_map(|_| draw(format, None, MAX_PROBE_VALUES, &mut self.random))
            .map(|drawn| drawn.input)
    }

    /// Of several readings of the examples, the first whose inputs are accepted about as often as any.
    pub fn choose_reading(&mut self, layouts: &[Format], examples: &[&[u8]]) -> Result<Format> {
        let mut best = (0, observe(&layouts[0], examples));
        for (number, layout) in layouts.iter().enumerate().filter(|_| layouts.len() > 1) {
            let observed = observe(layout, examples);
            let accepted = self.count_accepted(&with_other_sizes(&loosen(&observed, examples)))?;
            if number == 0 || accepted > best.0 + 1 {
                best = (accepted, observed);
            }
            if best.0 + 2 >= TRIALS_PER_READING {
                break;
            }
        }
        Ok(best.1)
    }

    fn count_accepted(&mut self, format: &Format) -> Result<usize> {
        let mut accepted = 0;
        for _ in 0..TRIALS_PER_READING {
            if let Some(input) = self.draw(format) {
                accepted += usize::from(self.ask(&input)?);
            }
        }
        Ok(accepted)
    }

    /// Drops each relation and rule that an accepted input breaks, and widens the alphabets.
    pub fn drop_chance_conditions(&mut self, format: &mut Format) -> Result<()> {
        // From the last to the first, so that the places of those still to come do not move.
        let mut conditions: Vec<_> = (0..format.rules.len()).map(Condition::Rule).collect();
        for (id, field) in format.fields.iter().enumerate() {
            conditions
                .extend((0..field.relations.len()).map(|place| Condition::Relation(id, place)));
        }
        conditions.sort_unstable();
        for condition in conditions.into_iter().rev() {
            let relaxed = without(format, condition);
            if self.accepts_a_breach(format, &relaxed, condition)? {
                *format = relaxed;
            }
        }
        for id in format.ids() {
            self.widen_alphabet(format, id)?;
        }
        Ok(())
    }

    fn accepts_a_breach(
        &mut self,
        format: &Format,
        relaxed: &Format,
        condition: Condition,
    ) -> Result<bool> {
        let mut roomy = scaled(relaxed, 6, i64::MAX);
        if let Condition::Relation(id, place) = condition {
            make_room(
                &mut roomy,
                id,
                format.fields[id].relations[place].other_field(),
                format.fields[id].relations[place].comparison,
            );
        }
        let mut strict = roomy.clone();
        strict.rules.clone_from(&format.rules);
        for (field, own) in strict.fields.iter_mut().zip(&format.fields) {
            field.relations.clone_from(&own.relations);
        }
        let mut refusals = 0;
        for _ in 0..DRAWS_PER_CONDITION {
            let Some(input) = self
                .draw(&roomy)
                .filter(|input| !strict.allows(input) && roomy.allows(input))
            else {
                continue;
            };
            if self.ask(&input)? {
                return Ok(true);
            }
            refusals += 1;
            if refusals == REFUSALS_PER_CONDITION {
                break;
            }
        }
        Ok(false)
    }

    fn widen_alphabet(&mut self, format: &mut Format, id: FieldId) -> Result<()> {
        let has_marks = format
            .rules
            .iter()
            .any(|rule| rule.first == id && rule.property != Property::Distinct);
        for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
            let Kind::Letter(letters) = &format.fields[id].kind else {
                break;
            };
            let mut missing = class.clone().filter(|letter| !letters.contains(letter));
            let Some(last) = missing
                .next_back()
                .filter(|_| !has_marks && letters.iter().any(|letter| class.contains(letter)))
            else {
                continue;
            };
            let mut wider: Vec<u8> = letters.iter().copied().chain(class).collect();
            wider.sort_unstable();
            wider.dedup();
            let documents = documents(format, self.examples);
            let word = documents.iter().find_map(|document| {
                Some((
                    document.text,
                    document
                        .cells
                        .iter()
                        .rfind(|cell| cell.field() == Some(id))?
                        .end,
                ))
            });
            let Some((text, end)) = word else { break };
            let mut input = text.to_vec();
            input[end as usize - 1] = last;
            if self.ask(&input)? {
                format.fields[id].kind = Kind::Letter(wider);
            }
        }
        Ok(())
    }

    /// Moves each constant bound outwards, unless it was stated. Sizes grow only as far as small inputs need.
    pub fn widen_bounds(
        &mut self,
        format: &mut Format,
        stated: Option<&Format>,
        sizes: bool,
    ) -> Result<()> {
        for id in format.ids().rev() {
            if !format.fields[id].has_bounds() || format.is_size(id) != sizes {
                continue;
            }
            let stated = stated.map(|stated| &stated.fields[id]);
            if let Some(max) = format.fields[id]
                .max
                .filter(|_| stated.is_none_or(|stated| stated.max.is_none()))
            {
                let cap = if sizes { MAX_SMALL_SIZE } else { i64::MAX };
                let guesses = if sizes {
                    [cap]
                } else {
                    [max.saturating_add(2)]
                };
                format.fields[id].max = Some(greatest(max, cap, &guesses, &mut |value| {
                    self.accepts_value(format, id, value)
                })?);
            }
            if let Some(min) = format.fields[id]
                .min
                .filter(|_| stated.is_none_or(|stated| stated.min.is_none()))
            {
                let mirror = format.fields[id].max.unwrap_or(1);
                let guesses = [-1, 0, 1, mirror, mirror.saturating_add(1)];
                let cap = if sizes { 0 } else { i64::MAX };
                format.fields[id].min = Some(-greatest(-min, cap, &guesses, &mut |value| {
                    self.accepts_value(format, id, -value)
                })?);
            }
        }
        Ok(())
    }

    fn accepts_value(&mut self, format: &Format, id: FieldId, value: i64) -> Result<bool> {
        let mut inputs = if format.is_size(id) {
            Vec::new()
        } else {
            self.edited_examples(format, id, value)
        };
        if inputs.len() < 2 && (format.fields[id].list.is_none() || format.is_size(id)) {
            let mut pinned = scaled(format, 3, i64::MAX);
            pinned.fields[id].set_bounds(value, value);
            let drawn =
                (0..12).filter_map(|_| draw(&pinned, None, MAX_PROBE_VALUES, &mut self.random));
            inputs.extend(
                drawn
                    .filter(|drawn| drawn.values[id] == value)
                    .map(|drawn| drawn.input)
                    .take(3 - 2 * inputs.len()),
            );
        }
        inputs.dedup();
        for input in inputs {
            if self.ask(&input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An example in which the field's nearest value is replaced: in one cell, and in all that have it.
    fn edited_examples(&self, format: &Format, id: FieldId, value: i64) -> Vec<Vec<u8>> {
        let documents = documents(format, self.examples);
        let distance = |own: i64| own.abs_diff(value);
        let nearest = documents.iter().filter_map(|document| {
            Some((
                document,
                document
                    .values(id)
                    .into_iter()
                    .min_by_key(|&own| distance(own))?,
            ))
        });
        let Some((document, old)) = nearest.min_by_key(|(_, old)| distance(*old)) else {
            return Vec::new();
        };
        let mut cells: Vec<usize> = (0..document.cells.len()).collect();
        cells.retain(|&cell| {
            document.cells[cell].field() == Some(id) && document.cells[cell].value == old
        });
        let one = if value > old { cells.len() - 1 } else { 0 };
        let mut inputs = Vec::new();
        for cells in [&cells[one..=one], &cells] {
            let mut edit = Edit::new(document);
            for &cell in cells {
                edit.values[cell] = value;
            }
            edit.repair(format, document);
            if edit.values[cells[0]] == value {
                inputs.push(edit.render(format, document));
            }
        }
        inputs.dedup();
        inputs
    }
}

/// Lets each size differ from the examples' and from the others, which tells readings apart.
fn with_other_sizes(format: &Format) -> Format {
    let mut varied = format.clone();
    for id in format
        .ids()
        .filter(|&id| format.is_size(id) && format.fields[id].kind != Kind::Length)
    {
        let field = &mut varied.fields[id];
        let high = field.bounds().1.min(6);
        field.set_bounds((high - 1).max(2), high + 2);
        field.relations.retain(|relation| {
            relation.other_field().is_none() || relation.comparison.is_upper_bound()
        });
    }
    varied
}

fn without(format: &Format, condition: Condition) -> Format {
    let mut relaxed = format.clone();
    relaxed.remove([condition]);
    if let Condition::Relation(id, place) = condition {
        // An index that loses its limit keeps the greatest value that the limit gave it.
        let limit = format.fields[id].relations[place]
            .other_field()
            .and_then(|limit| format.fields[limit].max);
        let mut others = relaxed.fields[id]
            .relations
            .iter()
            .filter(|relation| relation.comparison.is_upper_bound());
        let has_limit = others.any(|relation| {
            relation
                .other_field()
                .is_some_and(|other| format.fields[other].max.is_some())
        });
        if format.fields[id].max.is_none() && !has_limit {
            relaxed.fields[id].max = limit.or(Some(MAX_SMALL_SIZE));
        }
    }
    relaxed
}

/// Stretches a field's range until it can break its comparison with `other`.
fn make_room(format: &mut Format, id: FieldId, other: Option<FieldId>, comparison: Comparison) {
    let Some((other_low, other_high)) =
        other.and_then(|other| Some((format.fields[other].min?, format.fields[other].max?)))
    else {
        return;
    };
    let field = &mut format.fields[id];
    if comparison.is_upper_bound() {
        field.max = field.max.map(|max| max.max(other_low.saturating_add(1)));
    } else if other_high > 1 {
        field.min = field.min.map(|min| min.min(other_high - 1));
    }
}
