//! Whether an input keeps a format's bounds and rules, and if not, why.

use std::collections::{BTreeSet, HashMap};
use std::ops::{ControlFlow, Range};

use super::document::Document;
use super::expr::{FieldId, Relation};
use super::field::{Kind, allowed_range};
use super::format::Format;
use super::print::{describe_kind, show_relation, show_rule};
use super::read::{Expected, Misfit, read, tokens};
use super::rule::{List, Rule, Scope};
use crate::model::{Error, Result};
use crate::text::{excerpt, say};

const MAX_QUOTED_BYTES: usize = 30;

/// A condition that a format puts on its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    Bounds(FieldId),
    /// A field, and a place among its relations.
    Relation(FieldId, usize),
    /// A place among the format's rules.
    Rule(usize),
}

impl Format {
    /// Whether the input fits the layout, and keeps the bounds and rules.
    pub fn check(&self, input: &[u8]) -> Result<()> {
        let document = read(self, input).map_err(|misfit| self.explain_misfit(input, &misfit))?;
        match visit_violations(self, &document, |condition, cell| {
            ControlFlow::Break((condition, cell))
        }) {
            ControlFlow::Break((condition, cell)) => {
                Err(self.explain_violation(&document, condition, cell))
            }
            ControlFlow::Continue(()) => Ok(()),
        }
    }

    /// Like [`Self::check`], without the cost of a message.
    pub(super) fn allows(&self, input: &[u8]) -> bool {
        read(self, input).is_ok_and(|document| {
            visit_violations(self, &document, |_, _| ControlFlow::Break(())).is_continue()
        })
    }

    /// The relations and rules, in order.
    pub(super) fn conditions(&self) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for (id, field) in self.fields.iter().enumerate() {
            conditions
                .extend((0..field.relations.len()).map(|place| Condition::Relation(id, place)));
        }
        conditions.extend((0..self.rules.len()).map(Condition::Rule));
        conditions
    }

    /// Its layout and alphabets, with no bounds, relations or rules.
    pub(super) fn bare(&self) -> Self {
        let mut format = self.clone();
        format.remove(self.conditions());
        for field in format.fields.iter_mut().filter(|field| field.has_bounds()) {
            (field.min, field.max) = (None, None);
        }
        format
    }

    /// Takes out relations and rules.
    pub(super) fn remove(&mut self, conditions: impl IntoIterator<Item = Condition>) {
        let ordered: BTreeSet<_> = conditions.into_iter().collect();
        for condition in ordered.into_iter().rev() {
            match condition {
                Condition::Bounds(_) => {}
                Condition::Relation(field, place) => {
                    drop(self.fields[field].relations.remove(place))
                }
                Condition::Rule(place) => drop(self.rules.remove(place)),
            }
        }
    }

    /// Takes out one relation or rule. The places of the conditions before it do not move.
    pub(super) fn set_aside(&mut self, condition: Condition) {
        let Condition::Relation(id, place) = condition else {
            return self.remove([condition]);
        };
        let limit_in = |relation: &Relation| self.fields[relation.other_field()?].max;
        let lost = limit_in(&self.fields[id].relations[place]);
        let mut others = self.fields[id].relations.iter().enumerate();
        let has_limit = others.any(|(at, own)| {
            at != place
                && own.comparison.is_upper_bound()
                && (limit_in(own).is_some() || own.other_field().is_none())
        });
        let field = &mut self.fields[id];
        // An index that loses its limit keeps the greatest value that the limit gave it.
        if field.relations.remove(place).comparison.is_upper_bound()
            && field.max.is_none()
            && !has_limit
        {
            field.max = lost.or(Some(field.bounds().0.saturating_add(9)));
        }
    }

    /// Whether this format, which has the same layout, has a condition of the other.
    pub(super) fn shares(&self, other: &Self, condition: Condition) -> bool {
        match condition {
            Condition::Bounds(_) => false,
            Condition::Relation(id, place) => self.fields[id]
                .relations
                .contains(&other.fields[id].relations[place]),
            Condition::Rule(place) => self.rules.contains(&other.rules[place]),
        }
    }

    /// Gives a field more letters or keywords, and keeps its rules about the same ones.
    pub(super) fn widen_kind(&mut self, id: FieldId, wider: Kind) {
        let old = std::mem::replace(&mut self.fields[id].kind, wider);
        let rules = self.rules.iter_mut().filter(|rule| rule.first == id);
        for value in rules.flat_map(|rule| &mut rule.values) {
            *value = self.fields[id]
                .kind
                .read(old.show(*value).as_bytes())
                .unwrap_or(*value);
        }
    }

    fn explain_misfit(&self, input: &[u8], misfit: &Misfit) -> Error {
        let rest = &input[misfit.offset..];
        let found = match tokens(rest).next() {
            None => say!("the end of the input", "입력의 끝"),
            Some(_) if rest[0] == b'\n' => say!("the end of the line", "줄의 끝"),
            Some(token) => format!("`{}`", excerpt(token, MAX_QUOTED_BYTES)),
        };
        let expected = match &misfit.expected {
            Expected::Field(field) => describe_kind(&self.fields[*field]),
            Expected::Letters(field, count) => {
                let name = &self.fields[*field].name;
                say!(
                    "`{name}`, a word of length {count}",
                    "길이가 {count}인 단어 `{name}`"
                )
            }
            Expected::Literal(word) => format!("`{}`", excerpt(word, MAX_QUOTED_BYTES)),
            Expected::Choice => say!(
                "a line listed under `one of`",
                "`one of` 아래에 적힌 줄 중 하나"
            ),
            Expected::Count(count) => say!("{count} repetitions", "{count}번의 반복"),
            Expected::LineEnd => say!("the end of the line", "줄의 끝"),
            Expected::InputEnd => say!("the end of the input", "입력의 끝"),
        };
        let message = say!(
            "the format expects {expected}, but found {found}",
            "형식에 맞지 않습니다. 와야 할 것: {expected}, 실제: {found}"
        );
        at_offset(message, input, misfit.offset)
    }

    fn explain_violation(&self, document: &Document, condition: Condition, cell: usize) -> Error {
        let cell = &document.cells[cell.min(document.cells.len() - 1)];
        let broken = match condition {
            Condition::Rule(place) => show_rule(self, &self.rules[place]),
            Condition::Relation(id, place) => {
                show_relation(self, &self.fields[id].relations[place])
            }
            Condition::Bounds(id) => {
                let field = &self.fields[id];
                let (low, high) = field.bounds();
                let (sign, bound) = if cell.value < low {
                    (">=", low)
                } else {
                    ("<=", high)
                };
                format!("{} {sign} {}", field.name, field.kind.show(bound))
            }
        };
        let message = match condition {
            Condition::Rule(_) => say!(
                "the values that begin here break `{broken}`",
                "여기서 시작하는 값들이 `{broken}` 조건을 어깁니다"
            ),
            Condition::Bounds(id) | Condition::Relation(id, _) => {
                let (name, value) = (&self.fields[id].name, self.fields[id].kind.show(cell.value));
                say!(
                    "{name} is {value}, which breaks `{broken}`",
                    "{name}의 값({value})이 `{broken}` 조건을 어깁니다"
                )
            }
        };
        at_offset(message, document.text, cell.start as usize)
    }
}

fn at_offset(message: String, text: &[u8], offset: usize) -> Error {
    let line = 1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count();
    Error::input(message).at(say!("line {line}", "{line}번째 줄"))
}

/// Calls `visit` with each broken condition and the cell where it breaks, in reading order.
pub fn visit_violations<T>(
    format: &Format,
    document: &Document,
    mut visit: impl FnMut(Condition, usize) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut values = vec![0; format.fields.len()];
    let mut spans = document.spans.iter().peekable();
    for (place, cell) in document.cells.iter().enumerate() {
        while let Some(span) = spans.next_if(|span| span.cells().start <= place) {
            for (number, rule) in format.rules.iter().enumerate() {
                let applies = format.scope(rule) == Some(span.repeat.position);
                if applies
                    && !rule_holds(format, rule, document, (span.cells(), span.len()), &values)
                {
                    visit(Condition::Rule(number), place)?;
                }
            }
        }
        let Some(id) = cell.field() else { continue };
        let field = &format.fields[id];
        values[id] = cell.value;
        let (low, high) = field.bounds();
        if !(low..=high).contains(&cell.value) {
            visit(Condition::Bounds(id), place)?;
        }
        for (number, rule) in format.rules.iter().enumerate() {
            let applies = rule.first == id && field.list.is_none();
            if applies && !rule_holds(format, rule, document, (place..place + 1, 1), &values) {
                visit(Condition::Rule(number), place)?;
            }
        }
        for (number, relation) in field.relations.iter().enumerate() {
            if !relation.holds(&values) {
                visit(Condition::Relation(id, number), place)?;
            }
        }
    }
    ControlFlow::Continue(())
}

fn rule_holds(
    format: &Format,
    rule: &Rule,
    document: &Document,
    (cells, rows): (Range<usize>, usize),
    outer: &[i64],
) -> bool {
    let field = &format.fields[rule.first];
    let values = if rule.property.scope(field) == Scope::Words {
        // Each word stands for the place where it first comes.
        let mut places = HashMap::new();
        let words = document
            .tokens(rule.first, cells.clone())
            .into_iter()
            .zip(0..);
        words
            .map(|(word, place)| *places.entry(word).or_insert(place))
            .collect()
    } else {
        document.column(rule.first, cells.clone())
    };
    let partners = rule.second.map(|second| document.column(second, cells));
    // In `1 <= u < v <= n`, only the two ranges together take in every vertex.
    let ranges = [Some(rule.first), rule.second].map(|id| list_range(format, id?, outer));
    let range = ranges
        .into_iter()
        .flatten()
        .reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
    let list = List {
        field,
        values: &values,
        partners: &partners.unwrap_or_default(),
        range: range.unwrap_or_default(),
        rows,
        outer,
    };
    rule.property.holds(rule, &list)
}

/// The range of a field's whole list: relations within a row are left out.
/// Where a constant bound and a relation disagree, the relation wins.
pub fn list_range(format: &Format, id: FieldId, values: &[i64]) -> Option<(i64, i64)> {
    let field = &format.fields[id];
    let first_inside = field.list.unwrap_or(id);
    let outer = field
        .relations
        .iter()
        .filter(|relation| !(first_inside..id).any(|other| relation.mentions(other)));
    let (least, greatest) = allowed_range(id, outer, values)?;
    let (low, high) = field.bounds();
    Some((low.clamp(least, greatest), high.clamp(least, greatest)))
}
