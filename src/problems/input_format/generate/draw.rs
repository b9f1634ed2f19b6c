//! Writes one random input of a format. It aims at the rules, but the caller has to check them.

use super::super::check::list_range;
use super::super::expr::{Comparison, FieldId};
use super::super::field::{Kind, allowed_range};
use super::super::format::{End, Format, Node, Repeat, Unit};
use super::super::rule::Property;
use super::lists::{Interval, Shape, list, one, uniform};
use super::pairs::Pairs;
use crate::model::Random;

/// The largest input: enough for a 1000 by 1000 grid, or for a million pairs.
pub const MAX_VALUES: usize = 2_100_000;
const MAX_BYTES: usize = 12 << 20;

/// An input, and the last value that each field took in it.
pub struct Drawn {
    pub input: Vec<u8>,
    pub values: Vec<i64>,
}

/// Why a draw gave no input.
pub enum NoInput {
    /// No list of that length keeps the rules, as when there are too few values to be distinct.
    AgainstRules,
    /// It would be too large, or the values drawn leave no way to go on.
    Other,
}

/// With no `shape`, each list gets one at random.
pub fn draw(
    format: &Format,
    shape: Option<Shape>,
    max_values: usize,
    random: &mut Random,
) -> Result<Drawn, NoInput> {
    let mut writer = Writer {
        format,
        shape,
        random,
        values_left: max_values,
        values: vec![0; format.fields.len()],
        lengths: vec![0; format.fields.len()],
        planned: vec![Vec::new(); format.fields.len()],
        out: Vec::new(),
        failure: NoInput::Other,
    };
    if writer.nodes(&format.layout).is_none() {
        return Err(writer.failure);
    }
    Ok(Drawn {
        input: writer.out,
        values: writer.values,
    })
}

/// The format with its counts at most `growth` above their least, and its other numbers within
/// `magnitude` of zero, or of the end of their range that is nearest to zero.
pub fn scaled(format: &Format, growth: i64, magnitude: i64) -> Format {
    let mut scaled = format.clone();
    for id in format.ids().filter(|&id| format.fields[id].has_bounds()) {
        let field = &mut scaled.fields[id];
        let (low, high) = field.bounds();
        let nearest = 0.clamp(low, high);
        if format.is_size(id) {
            field.set_bounds(nearest, high.min(nearest.saturating_add(growth)));
        } else if format.is_index(id) {
            field.min = Some(low.max(nearest.saturating_sub(magnitude)));
        } else {
            let unit = if let Kind::Decimal(places) = field.kind {
                10i64.pow(places)
            } else {
                1
            };
            let reach = magnitude.saturating_mul(unit);
            field.set_bounds(
                low.max(nearest.saturating_sub(reach)),
                high.min(nearest.saturating_add(reach)),
            );
        }
    }
    scaled
}

struct Writer<'a> {
    format: &'a Format,
    shape: Option<Shape>,
    random: &'a mut Random,
    values_left: usize,
    values: Vec<i64>,
    /// For each position field, the length of its repetition.
    lengths: Vec<usize>,
    /// For each field, the values still to come in its list, the last first.
    planned: Vec<Vec<i64>>,
    out: Vec<u8>,
    /// What it means if the present step fails.
    failure: NoInput,
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node]) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(id) => {
                    let (value, kind) = (self.value(*id)?, &self.format.fields[*id].kind);
                    if !matches!(kind, Kind::Letter(_)) {
                        self.separate();
                    }
                    kind.write(value, &mut self.out);
                }
                Node::Literal(word) => {
                    self.separate();
                    self.out.extend_from_slice(word);
                }
                Node::Line(parts) => {
                    self.nodes(parts)?;
                    self.out.push(b'\n');
                }
                Node::Choice(id, lines) => {
                    let number = self.value(*id)? as usize;
                    self.nodes(&lines[number..=number])?;
                }
                Node::Repeat(repeat) => self.repeat(repeat)?,
            }
        }
        (self.out.len() <= MAX_BYTES).then_some(())
    }

    fn separate(&mut self) {
        if self.out.last().is_some_and(|&last| last != b'\n') {
            self.out.push(b' ');
        }
    }

    fn repeat(&mut self, repeat: &Repeat) -> Option<()> {
        if let Some(length) = repeat.length_field() {
            self.value(length)?;
        }
        let count = usize::try_from(repeat.count.value(&self.values))
            .ok()
            .filter(|&count| count <= self.values_left)?;
        self.lengths[repeat.position] = count;
        for (plan, field) in self.planned.iter_mut().zip(&self.format.fields) {
            if field.list == Some(repeat.position) {
                plan.clear();
            }
        }
        if repeat.unit == Unit::Letters && count > 0 {
            self.separate();
        }
        for position in 1..=count {
            let left_before = self.values_left;
            self.values[repeat.position] = position as i64;
            self.nodes(&repeat.body)?;
            // A round with no value in it counts as one, so that the work stays bounded.
            self.values_left = self.values_left.min(left_before.checked_sub(1)?);
        }
        if let End::Terminator(words) = &repeat.end {
            self.out.extend(words.join(&b' '));
            self.out.push(b'\n');
        }
        Some(())
    }

    fn shape(&mut self) -> Shape {
        self.shape.unwrap_or_else(|| Shape::any(self.random))
    }

    fn value(&mut self, id: FieldId) -> Option<i64> {
        let field = &self.format.fields[id];
        self.values_left = self.values_left.checked_sub(1)?;
        let (least, greatest) = allowed_range(id, &field.relations, &self.values)?;
        let (low, high) = field.bounds();
        let range = (low.clamp(least, greatest), high.clamp(least, greatest));
        let mut value = if field.list.is_none() || field.is_count {
            let shape = if field.is_count && self.shape.is_some() {
                Shape::Random
            } else {
                self.shape()
            };
            one(self.random, range, shape)
        } else {
            self.next_in_list(id)?
        };
        if !(range.0..=range.1).contains(&value) {
            value = one(self.random, range, self.shape.unwrap_or(Shape::Random));
        }
        self.values[id] = value;
        for _ in 0..8 {
            if field
                .relations
                .iter()
                .all(|relation| relation.holds(&self.values))
            {
                return Some(self.values[id]);
            }
            self.values[id] = uniform(self.random, range);
        }
        None
    }

    fn next_in_list(&mut self, id: FieldId) -> Option<i64> {
        if self.planned[id].is_empty() {
            self.plan(id)?;
        }
        self.planned[id].pop()
    }

    fn properties(&self, id: FieldId, second: Option<FieldId>) -> Vec<Property> {
        let rules = self
            .format
            .rules
            .iter()
            .filter(|rule| !self.format.is_about_words(rule));
        rules
            .filter(|rule| (rule.first, rule.second) == (id, second))
            .map(|rule| rule.property)
            .collect()
    }

    /// Draws the whole of a field's list, since its rules concern the whole.
    fn plan(&mut self, id: FieldId) -> Option<()> {
        let field = &self.format.fields[id];
        let repeats = field
            .path
            .iter()
            .skip_while(|&&repeat| Some(repeat) != field.list);
        let length = repeats.fold(1usize, |length, &repeat| {
            length.saturating_mul(self.lengths[repeat])
        });
        if length > MAX_VALUES {
            return None;
        }
        let range = list_range(self.format, id, &self.values)?;
        let needs_variety = field.kind == Kind::Choice
            || (field.kind.symbol_count().is_some()
                && self.format.has_rule(Property::Distinct, id));
        let shape = if needs_variety {
            Shape::Random
        } else {
            self.shape()
        };
        self.failure = NoInput::AgainstRules;
        if let Some((partner, pairs)) = self.pairs(id, range) {
            let pairs = pairs.draw(self.random, length, shape)?;
            (self.planned[id], self.planned[partner]) = pairs.into_iter().rev().unzip();
        } else {
            let properties = self.properties(id, None);
            let rows = field.list.map_or(1, |list| self.lengths[list]);
            self.planned[id] = list(self.random, range, (length, rows), shape, &properties)?;
            self.planned[id].reverse();
        }
        self.failure = NoInput::Other;
        Some(())
    }

    /// A later field of the same row that has to be drawn together with this one.
    fn pairs(&self, id: FieldId, range: Interval) -> Option<(FieldId, Pairs)> {
        let fields = &self.format.fields;
        let comparisons = |other: FieldId| -> Vec<Comparison> {
            let relations = fields[other]
                .relations
                .iter()
                .filter(|relation| relation.other_field() == Some(id));
            relations.map(|relation| relation.comparison).collect()
        };
        let mut later = (id + 1..fields.len())
            .filter(|&other| fields[other].is_beside(&fields[id]) && !fields[other].is_count);
        let by_rule = later
            .clone()
            .find(|&other| !self.properties(id, Some(other)).is_empty());
        let partner = by_rule.or_else(|| later.find(|&other| !comparisons(other).is_empty()))?;
        let (properties, comparisons) = (self.properties(id, Some(partner)), comparisons(partner));
        let has_own_rules = [id, partner]
            .iter()
            .any(|&own| !self.properties(own, None).is_empty());
        if has_own_rules && !properties.contains(&Property::Forest) {
            return None;
        }
        let order = comparisons
            .iter()
            .find(|&&comparison| comparison != Comparison::Differs);
        let pairs = Pairs {
            ranges: [range, list_range(self.format, partner, &self.values)?],
            properties,
            must_differ: comparisons
                .iter()
                .any(|&comparison| !comparison.holds(0, 0)),
            is_ascending: order.map(|comparison| !comparison.is_upper_bound()),
            has_distinct_first: self.properties(id, None).contains(&Property::Distinct),
        };
        Some((partner, pairs))
    }
}
