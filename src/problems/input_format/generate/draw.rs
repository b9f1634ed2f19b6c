//! Writes one random input of a format. It aims at the rules, but the caller has to check them.

use super::super::check::list_range;
use super::super::expr::{Comparison, FieldId};
use super::super::field::{Kind, allowed_range};
use super::super::format::{End, Format, Node, Repeat, Unit};
use super::super::rule::{DistinctPairs, Draft, Edges, PROPERTIES, Rule, Scope, Sorted};
use super::super::values::{Domain, Pairs, Shape, shuffle};
use super::echo::Echoes;
use crate::model::Random;

/// The largest input: enough for a 1000 by 1000 grid, or for a million pairs.
pub const MAX_VALUES: usize = 2_100_000;
const MAX_BYTES: usize = 12 << 20;
/// How often a value is drawn again until it keeps a relation such as `!=`.
const MAX_REDRAWS: usize = 20;

/// An input, and the last value that each field took in it.
pub struct Drawn {
    pub input: Vec<u8>,
    pub values: Vec<i64>,
    /// Whether some list has keys that collide, as its shape asked.
    pub has_collisions: bool,
}

/// Why a draw gave no input.
#[derive(Clone, Copy, PartialEq)]
pub enum NoInput {
    /// No list of that length keeps the rules, as when there are too few values to be distinct.
    AgainstRules,
    TooLarge,
    /// The values drawn leave no way to go on.
    DeadEnd,
}

/// With no `shape`, each list gets one at random.
pub fn draw(
    format: &Format,
    shape: Option<Shape>,
    max_values: usize,
    random: &mut Random,
) -> Result<Drawn, NoInput> {
    let format = &format.with_implied_relations();
    let mut rules = Vec::from_iter(format.rules.iter().filter(|rule| !format.is_implied(rule)));
    rules.retain(|rule| rule.property.scope(&format.fields[rule.first]) != Scope::Words);
    rules.sort_by_key(|rule| PROPERTIES.iter().position(|&own| rule.is(own)));
    let mut writer = Writer {
        format,
        rules,
        shape,
        has_used_shape: false,
        echoes: Echoes::new(shape.is_none(), random),
        echo: None,
        random,
        values_left: max_values,
        values: vec![0; format.fields.len()],
        lengths: vec![0; format.fields.len()],
        planned: vec![Vec::new(); format.fields.len()],
        out: Vec::new(),
        is_joining: false,
        has_collisions: false,
    };
    writer.nodes(&format.layout)?;
    Ok(Drawn {
        input: writer.out,
        values: writer.values,
        has_collisions: writer.has_collisions,
    })
}

/// The format with its sizes at most `growth` above their least, and its other numbers within
/// `magnitude` of zero, or of the end of their range that is nearest to zero.
pub fn scaled(format: &Format, growth: i64, magnitude: i64) -> Format {
    scaled_by(format, growth, || magnitude)
}

/// The same with a magnitude for each field, so that small and great values meet.
pub fn spread(format: &Format, growth: i64, random: &mut Random) -> Format {
    scaled_by(format, growth, || match random.below(3) {
        0 => 9,
        1 => 1 << random.between(4, 40),
        _ => i64::MAX,
    })
}

fn scaled_by(format: &Format, growth: i64, mut magnitude: impl FnMut() -> i64) -> Format {
    let mut scaled = format.clone();
    for id in format.ids().filter(|&id| format.fields[id].has_bounds()) {
        let field = &mut scaled.fields[id];
        let (low, high) = field.bounds();
        let nearest = 0.clamp(low, high);
        if format.is_size(id) {
            field.set_bounds(nearest, high.min(nearest.saturating_add(growth)));
        } else if format.is_index(id) {
            field.min = Some(low.max(nearest.saturating_sub(magnitude())));
        } else if !matches!(field.kind, Kind::Padded(_)) {
            let reach = magnitude().saturating_mul(10i64.pow(field.kind.places()));
            field.set_bounds(
                low.max(nearest.saturating_sub(reach)),
                high.min(nearest.saturating_add(reach)),
            );
        }
    }
    scaled
}

type Step<T = ()> = Result<T, NoInput>;

struct Writer<'a> {
    format: &'a Format,
    /// In the order in which they are imposed.
    rules: Vec<&'a Rule>,
    shape: Option<Shape>,
    has_used_shape: bool,
    echoes: Echoes<'a>,
    /// What the next list is to resemble.
    echo: Option<Vec<Option<i64>>>,
    random: &'a mut Random,
    values_left: usize,
    values: Vec<i64>,
    /// For each position field, the length of its repetition.
    lengths: Vec<usize>,
    /// For each field, the values still to come in its list, the last first.
    planned: Vec<Vec<i64>>,
    out: Vec<u8>,
    /// Whether it is inside a token, where no space goes.
    is_joining: bool,
    has_collisions: bool,
}

impl<'a> Writer<'a> {
    fn nodes(&mut self, nodes: &[Node]) -> Step {
        for node in nodes {
            match node {
                Node::Value(id) => {
                    let value = self.value(*id, None)?;
                    self.separate();
                    self.format.fields[*id].kind.write(value, &mut self.out);
                }
                Node::Literal(word) => {
                    self.separate();
                    self.out.extend_from_slice(word);
                }
                Node::Joined(parts) => {
                    self.separate();
                    self.is_joining = true;
                    self.nodes(parts)?;
                    self.is_joining = false;
                }
                Node::Line(parts) => {
                    self.nodes(parts)?;
                    self.out.push(b'\n');
                }
                Node::Choice(id, lines) => {
                    let number = self.value(*id, None)? as usize;
                    self.nodes(&lines[number..=number])?;
                }
                Node::Repeat(repeat) => self.repeat(repeat)?,
            }
        }
        if self.out.len() > MAX_BYTES {
            Err(NoInput::TooLarge)
        } else {
            Ok(())
        }
    }

    fn separate(&mut self) {
        if !self.is_joining && self.out.last().is_some_and(|&last| last != b'\n') {
            self.out.push(b' ');
        }
    }

    fn repeat(&mut self, repeat: &Repeat) -> Step {
        self.echo = match repeat.body[..] {
            [Node::Value(id)] if !self.format.fields[id].is_grid() => {
                self.echoes.list(&self.format.fields[id].kind, self.random)
            }
            _ => None,
        };
        if let Some(length) = repeat.length_field() {
            self.value(length, self.echo.as_ref().map(|echo| echo.len() as i64))?;
        }
        let count = usize::try_from(repeat.count.value(&self.values)).or(Err(NoInput::DeadEnd))?;
        if count > self.values_left {
            return Err(NoInput::TooLarge);
        }
        self.lengths[repeat.position] = count;
        for (plan, field) in self.planned.iter_mut().zip(&self.format.fields) {
            if field.list == Some(repeat.position) {
                plan.clear();
            }
        }
        if repeat.unit == Unit::Letters && count > 0 {
            self.separate();
            self.is_joining = true;
        }
        for position in 1..=count {
            let left_before = self.values_left;
            self.values[repeat.position] = position as i64;
            self.nodes(&repeat.body)?;
            if matches!(repeat.unit, Unit::Wrapped(most) if position % most == 0 && position < count)
            {
                self.out.push(b'\n');
            }
            // A round with no value in it counts as one, so that the work stays bounded.
            self.values_left = self
                .values_left
                .min(left_before.checked_sub(1).ok_or(NoInput::TooLarge)?);
        }
        (self.is_joining, self.echo) = (false, None);
        if let End::Terminator(words) = &repeat.end {
            self.out.extend(words.join(&b' '));
            self.out.push(b'\n');
        }
        Ok(())
    }

    /// A certain value is given to the first field that can take it, and to some of the others.
    fn shape(&mut self, domain: &Domain) -> Shape {
        match self.shape {
            Some(Shape::Near(value))
                if !domain.contains(value) || (self.has_used_shape && self.random.percent(50)) =>
            {
                Shape::any(self.random)
            }
            Some(shape) => {
                self.has_used_shape = true;
                shape
            }
            None => Shape::any(self.random),
        }
    }

    fn domain(&self, id: FieldId, range: (i64, i64)) -> Step<Domain> {
        let mut own = self.rules.iter().filter(|rule| rule.first == id);
        let domain = own.try_fold(Domain::new(range), |domain, rule| {
            rule.property.narrow(rule, domain)
        });
        domain.ok_or(NoInput::DeadEnd)
    }

    /// Takes the `wanted` value if that is allowed.
    fn value(&mut self, id: FieldId, wanted: Option<i64>) -> Step<i64> {
        let field = &self.format.fields[id];
        self.values_left = self.values_left.checked_sub(1).ok_or(NoInput::TooLarge)?;
        let (least, greatest) =
            allowed_range(id, &field.relations, &self.values).ok_or(NoInput::DeadEnd)?;
        let (low, high) = field.bounds();
        let range = (low.clamp(least, greatest), high.clamp(least, greatest));
        let is_single = field.list.is_none() || field.is_count;
        let wanted = match is_single {
            true if field.kind == Kind::Integer && !field.is_count => {
                self.echoes.number(self.random)
            }
            true => wanted,
            false => Some(self.next_in_list(id)?),
        };
        // A rule may have put a value in a list that lies outside the bounds of a small input.
        let allowed = if is_single {
            range.0..=range.1
        } else {
            least..=greatest
        };
        self.values[id] = match wanted.filter(|value| allowed.contains(value)) {
            Some(value) if is_single => self.domain(id, range)?.round_down(value),
            Some(value) => value,
            None => {
                let domain = self.domain(id, range)?;
                let shape = match self.shape {
                    Some(_) if field.is_count => Shape::Random,
                    None if !is_single => Shape::Random,
                    _ => self.shape(&domain),
                };
                domain.one(self.random, shape)
            }
        };
        for _ in 0..MAX_REDRAWS {
            if field
                .relations
                .iter()
                .all(|relation| relation.holds(&self.values))
            {
                if is_single && field.kind == Kind::Integer {
                    self.echoes.note_number(self.values[id]);
                }
                return Ok(self.values[id]);
            }
            self.values[id] = self.domain(id, range)?.uniform(self.random);
        }
        Err(NoInput::DeadEnd)
    }

    fn next_in_list(&mut self, id: FieldId) -> Step<i64> {
        if self.planned[id].is_empty() {
            self.plan(id)?;
        }
        self.planned[id].pop().ok_or(NoInput::DeadEnd)
    }

    fn list_domain(&self, id: FieldId) -> Step<Domain> {
        self.domain(
            id,
            list_range(self.format, id, &self.values).ok_or(NoInput::DeadEnd)?,
        )
    }

    /// Draws the whole of a field's list, since its rules concern the whole.
    fn plan(&mut self, id: FieldId) -> Step {
        let field = &self.format.fields[id];
        let repeats = field
            .path
            .iter()
            .skip_while(|&&repeat| Some(repeat) != field.list);
        let length = repeats.fold(1usize, |length, &repeat| {
            length.saturating_mul(self.lengths[repeat])
        });
        if length > MAX_VALUES {
            return Err(NoInput::TooLarge);
        }
        let domain = self.list_domain(id)?;
        let is_about_words =
            |rule: &Rule| rule.first == id && rule.property.scope(field) == Scope::Words;
        let needs_variety =
            field.kind == Kind::Choice || self.format.rules.iter().any(is_about_words);
        let shape = if needs_variety {
            Shape::Random
        } else {
            self.shape(&domain)
        };
        if let Some(partner) = self.partner(id) {
            let pairs = self.pairs([id, partner], domain, length, shape)?;
            (self.planned[id], self.planned[partner]) = pairs.into_iter().rev().unzip();
            return Ok(());
        }
        let rules = Vec::from_iter(
            self.rules
                .iter()
                .copied()
                .filter(|rule| rule.first == id && rule.second.is_none()),
        );
        let mut draft = Draft {
            field,
            values: self.plain_list(id, &domain, length, shape),
            is_fixed: vec![false; length],
            domain,
            rows: field.list.map_or(1, |list| self.lengths[list]),
            shape,
            outer: &self.values,
            rules: &rules,
            random: self.random,
        };
        for rule in &rules {
            rule.property
                .impose(rule, &mut draft)
                .ok_or(NoInput::AgainstRules)?;
        }
        self.echoes.note_list(&field.kind, &draft.values);
        draft.values.reverse();
        self.planned[id] = draft.values;
        Ok(())
    }

    /// A list that knows no rules yet.
    fn plain_list(
        &mut self,
        id: FieldId,
        domain: &Domain,
        length: usize,
        shape: Shape,
    ) -> Vec<i64> {
        if let (Shape::Colliding(table), Kind::Integer, Domain::Steps { low, high, step: 1 }) =
            (shape, &self.format.fields[id].kind, domain)
            && let Some(keys) = table.colliding_keys(self.random, (*low, *high), length)
        {
            self.has_collisions = true;
            return keys;
        }
        let mut list = domain.list(self.random, length, shape);
        let echo = self.echo.take().unwrap_or_default();
        if echo.is_empty() && self.format.fields[id].is_letter() {
            self.echoes.mirror(&mut list, self.random);
        }
        for (value, earlier) in list.iter_mut().zip(echo) {
            *value = earlier
                .filter(|&earlier| domain.contains(earlier))
                .unwrap_or(*value);
        }
        list
    }

    /// How a later field of the same row compares with this one.
    fn comparisons(&self, [id, later]: [FieldId; 2]) -> Vec<Comparison> {
        let relations = self.format.fields[later].relations.iter();
        relations
            .filter(|own| own.other_field() == Some(id))
            .map(|own| own.comparison)
            .collect()
    }

    /// A later field of the same row that has to be drawn together with this one.
    fn partner(&self, id: FieldId) -> Option<FieldId> {
        let fields = &self.format.fields;
        let by_rule = self
            .rules
            .iter()
            .find(|rule| rule.first == id && rule.second.is_some());
        let mut later = (id + 1..fields.len())
            .filter(|&other| fields[other].is_beside(&fields[id]) && !fields[other].is_count);
        let partner = by_rule.map_or_else(
            || later.find(|&other| !self.comparisons([id, other]).is_empty()),
            |rule| rule.second,
        )?;
        // A column with a rule of its own is drawn alone, unless the pairs are edges.
        let has_own_rule = self.rules.iter().any(|rule| {
            let is_about_list = rule.property.scope(&fields[rule.first]) == Scope::List;
            rule.second.is_none() && is_about_list && [id, partner].contains(&rule.first)
        });
        let are_edges = by_rule.is_some_and(|rule| !rule.is(&DistinctPairs));
        (!has_own_rule || are_edges).then_some(partner)
    }

    fn pairs(
        &mut self,
        ids: [FieldId; 2],
        first: Domain,
        length: usize,
        shape: Shape,
    ) -> Step<Vec<(i64, i64)>> {
        let comparisons = self.comparisons(ids);
        let order = comparisons.iter().find(|&&own| own != Comparison::Differs);
        let pairs = Pairs {
            domains: [first, self.list_domain(ids[1])?],
            must_differ: comparisons
                .iter()
                .any(|own| !own.allows(std::cmp::Ordering::Equal)),
            is_ascending: order.map(|comparison| !comparison.is_upper_bound()),
        };
        let list: Option<_> = (0..length).map(|_| pairs.one(self.random, shape)).collect();
        let rules = Vec::from_iter(
            self.rules
                .iter()
                .copied()
                .filter(|rule| ids.contains(&rule.first)),
        );
        let mut edges = Edges {
            list: list.ok_or(NoInput::AgainstRules)?,
            pairs,
            shape,
            rules: &rules,
            random: self.random,
        };
        for rule in rules.iter().filter(|rule| rule.second == Some(ids[1])) {
            rule.property
                .impose_on_pairs(&mut edges)
                .ok_or(NoInput::AgainstRules)?;
        }
        match shape {
            _ if rules
                .iter()
                .any(|rule| rule.is(&Sorted) && rule.first == ids[0]) =>
            {
                edges.list.sort_unstable()
            }
            Shape::Ascending | Shape::Descending => shape.arrange(&mut edges.list),
            Shape::Greatest | Shape::Least => {}
            _ => shuffle(edges.random, &mut edges.list),
        }
        Ok(edges.list)
    }
}
