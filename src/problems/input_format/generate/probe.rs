//! Asks the validator which of the examples' bounds and rules are real.

use super::super::check::Condition;
use super::super::document::Document;
use super::super::edit::Edit;
use super::super::expr::{Comparison, FieldId};
use super::super::format::Format;
use super::super::infer::{documents, whole_classes};
use super::draw::scaled;
use super::limit::greatest;
use super::oracle::Oracle;
use crate::model::Result;

/// Small inputs have no use for a greater count.
const MAX_SMALL_SIZE: i64 = 20;
/// A condition is real once this many inputs that break it have been refused.
const REFUSALS_PER_CONDITION: usize = 3;
const DRAWS_PER_CONDITION: usize = 60;

/// Tests a format's conditions one at a time.
pub struct Prober<'a> {
    pub oracle: Oracle<'a>,
    /// What it says is not tested.
    pub stated: Option<&'a Format>,
    /// Small valid inputs, in which single values are replaced.
    pub examples: &'a [&'a [u8]],
}

/// The means to find inputs that break one condition of a format, and no other.
pub struct Breach {
    /// Small inputs, without the condition.
    pub roomy: Format,
    strict: Format,
}

impl Breach {
    pub fn new(format: &Format, condition: Condition) -> Self {
        let mut relaxed = format.clone();
        relaxed.set_aside(condition);
        let mut roomy = scaled(&relaxed, 6, i64::MAX);
        if let Condition::Relation(id, place) = condition {
            let relation = &format.fields[id].relations[place];
            make_room(&mut roomy, id, relation.other_field(), relation.comparison);
        }
        let mut strict = roomy.clone();
        strict.rules.clone_from(&format.rules);
        for (field, own) in strict.fields.iter_mut().zip(&format.fields) {
            field.relations.clone_from(&own.relations);
        }
        Self { roomy, strict }
    }

    pub fn is_shown_by(&self, input: &[u8]) -> bool {
        !self.strict.allows(input) && self.roomy.allows(input)
    }
}

impl Prober<'_> {
    /// Drops each relation and rule that an accepted input breaks, and widens the alphabets.
    pub fn drop_chance_conditions(&mut self, format: &mut Format) -> Result<()> {
        for condition in format.conditions().into_iter().rev() {
            let is_stated = self
                .stated
                .is_some_and(|stated| stated.shares(format, condition));
            if !is_stated && self.accepts_a_breach(&Breach::new(format, condition))? {
                format.set_aside(condition);
            }
        }
        for id in format
            .ids()
            .filter(|_| self.stated.is_none())
            .collect::<Vec<_>>()
        {
            self.widen_alphabet(format, id)?;
        }
        Ok(())
    }

    fn accepts_a_breach(&mut self, breach: &Breach) -> Result<bool> {
        let mut refusals = 0;
        for _ in 0..DRAWS_PER_CONDITION {
            let Some(input) = self
                .oracle
                .draw(&breach.roomy)
                .filter(|input| breach.is_shown_by(input))
            else {
                continue;
            };
            if self.oracle.accepts(&input)? {
                return Ok(true);
            }
            refusals += 1;
            if refusals == REFUSALS_PER_CONDITION {
                break;
            }
        }
        Ok(false)
    }

    /// Takes in a whole class of letters if the last of them may end a word of an example.
    fn widen_alphabet(&mut self, format: &mut Format, id: FieldId) -> Result<()> {
        let word = documents(format, self.examples)
            .iter()
            .find_map(|document| {
                let cell = document
                    .cells
                    .iter()
                    .rfind(|cell| cell.field() == Some(id))?;
                Some((document.text.to_vec(), cell.end as usize))
            });
        let Some((mut input, end)) = word else {
            return Ok(());
        };
        let mut refused = 0;
        while let Some((wider, missing)) = whole_classes(&format.fields[id].kind)
            .into_iter()
            .nth(refused)
        {
            input[end - 1] = missing[missing.len() - 1];
            if self.oracle.accepts(&input)? {
                format.widen_kind(id, wider);
            } else {
                refused += 1;
            }
        }
        Ok(())
    }

    /// Moves each constant bound outwards, unless it was stated. Sizes grow only as far as small inputs need.
    pub fn widen_bounds(&mut self, format: &mut Format, sizes: bool) -> Result<()> {
        let mut ids: Vec<FieldId> = format.ids().rev().collect();
        ids.retain(|&id| format.fields[id].has_bounds() && format.is_size(id) == sizes);
        for id in ids {
            let stated = self.stated.map(|stated| &stated.fields[id]);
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
                let limit = greatest(max, cap, &guesses, &mut |value| {
                    self.accepts_value(format, id, value)
                })?;
                format.fields[id].max = Some(told_or(limit, max));
            }
            if let Some(min) = format.fields[id]
                .min
                .filter(|_| stated.is_none_or(|stated| stated.min.is_none()))
            {
                let mirror = format.fields[id].max.unwrap_or(1);
                let guesses = [-1, 0, 1, mirror, mirror.saturating_add(1)];
                let cap = if sizes { 0 } else { i64::MAX };
                let limit = greatest(-min, cap, &guesses, &mut |value| {
                    self.accepts_value(format, id, -value)
                })?;
                format.fields[id].min = Some(-told_or(limit, -min));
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
            for growth in [3, MAX_SMALL_SIZE, 3].into_iter().skip(2 * inputs.len()) {
                let mut pinned = scaled(format, growth, i64::MAX);
                pinned.fields[id].set_bounds(value, value);
                inputs.extend(self.oracle.draw_with(&pinned, |values| values[id] == value));
            }
        }
        inputs.dedup();
        for input in inputs {
            if self.oracle.accepts(&input)? {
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
            raise_limits(format, document, id, value, &mut edit);
            edit.repair(format, document);
            if edit.values[cells[0]] == value {
                inputs.push(edit.render(format, document));
            }
        }
        inputs.dedup();
        inputs
    }
}

/// A validator that takes any number does not tell the limit.
fn told_or(limit: i64, seen: i64) -> i64 {
    if limit == i64::MAX { seen } else { limit }
}

/// Raises the earlier values that keep a field below `value`, unless they are counts.
fn raise_limits(format: &Format, document: &Document, id: FieldId, value: i64, edit: &mut Edit) {
    for relation in format.fields[id]
        .relations
        .iter()
        .filter(|relation| relation.comparison.is_upper_bound())
    {
        let Some(limit) = relation.other_field() else {
            continue;
        };
        if format.fields[limit].is_count || !format.fields[limit].kind.is_written() {
            continue;
        }
        let needed = value.saturating_add(relation.comparison.is_strict().into());
        for (place, _) in document
            .cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.field() == Some(limit))
        {
            edit.values[place] = edit.values[place].max(needed);
        }
    }
}

/// Stretches a field's range until it can break its comparison with `other`.
fn make_room(format: &mut Format, id: FieldId, other: Option<FieldId>, comparison: Comparison) {
    let Some((other_low, other_high)) =
        other.and_then(|other| Some((format.fields[other].min?, format.fields[other].max?)))
    else {
        return;
    };
    let room = if format.is_size(id) {
        other_high
    } else {
        other_low
    };
    let field = &mut format.fields[id];
    if comparison.is_upper_bound() {
        field.max = field.max.map(|max| max.max(room.saturating_add(1)));
    } else if other_high > 1 {
        field.min = field.min.map(|min| min.min(other_high - 1));
    }
}
