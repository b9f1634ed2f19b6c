//! Learns every bound, relation and rule that all the examples keep, even by chance.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::super::check::visit_violations;
use super::super::expr::{Comparison, Expr, FieldId, Relation};
use super::super::field::{Field, Kind};
use super::super::format::Format;
use super::super::read::{Document, read};
use super::super::rule::{Property, Rule};

/// The most symbols that a grid may have for each to get a rule of its own.
const MAX_MARKED_SYMBOLS: i64 = 10;
const MAX_MARKED_NUMBERS: i64 = 4;
const MIN_MARKED_CELLS: usize = 6;
const MIN_WALLED_CELLS: usize = 12;

/// Each example once, shortest first, without those that are blank.
pub fn distinct<'a>(examples: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut examples = examples.to_vec();
    examples.retain(|example| !example.trim_ascii().is_empty());
    examples.sort_by_key(|example| (example.len(), *example));
    examples.dedup();
    examples
}

/// The examples that fit, taken apart.
pub fn documents<'a>(format: &'a Format, examples: &[&'a [u8]]) -> Vec<Document<'a>> {
    distinct(examples)
        .into_iter()
        .filter_map(|text| read(format, text).ok())
        .collect()
}

/// Gives each side of a field that has no bound the furthest value in the examples.
pub fn observe_bounds(format: &Format, examples: &[&[u8]]) -> Format {
    let documents = documents(format, examples);
    let mut observed = format.clone();
    for (id, field) in observed
        .fields
        .iter_mut()
        .enumerate()
        .filter(|(_, field)| field.has_bounds())
    {
        let values: Vec<i64> = documents
            .iter()
            .flat_map(|document| document.values(id))
            .collect();
        let (low, high) = field.bounds();
        let least = values.iter().copied().min().unwrap_or(1).clamp(low, high);
        let greatest = values
            .iter()
            .copied()
            .max()
            .unwrap_or(least.saturating_add(9))
            .clamp(low, high);
        if field.min.is_none()
            && (field.kind == Kind::Length || !field.is_bounded(false) || field.is_count)
        {
            field.min = Some(least);
        }
        if !field.is_bounded(true) {
            field.max = Some(greatest);
        }
    }
    observed
}

/// `layout` has no bounds or rules yet.
pub fn observe(layout: &Format, examples: &[&[u8]]) -> Format {
    let documents = documents(layout, examples);
    let mut format = observe_bounds(layout, examples);
    for id in format.ids() {
        format.fields[id].relations = possible_relations(&format, id);
    }
    remove_broken(&mut format, &documents);
    let limits = find_indices(&mut format);
    remove_idle_relations(&mut format, &limits);
    for id in format.ids() {
        let rules = possible_rules(&format, id, &documents);
        format.rules.extend(rules);
    }
    remove_broken(&mut format, &documents);
    tidy_graph_rules(&mut format);
    remove_broken(&mut format, &documents);
    format
}

fn remove_broken(format: &mut Format, documents: &[Document]) {
    for document in documents {
        let mut broken = BTreeSet::new();
        let _ = visit_violations(format, document, |condition, _| {
            broken.insert(condition);
            ControlFlow::<()>::Continue(())
        });
        format.remove(broken);
    }
}

fn overlap(field: &Field, other: &Field) -> bool {
    field.bounds().0 <= other.bounds().1 && other.bounds().0 <= field.bounds().1
}

fn possible_relations(format: &Format, id: FieldId) -> Vec<Relation> {
    use Comparison::*;
    let field = &format.fields[id];
    let is_integer = |field: &Field| matches!(field.kind, Kind::Integer | Kind::Length);
    let mut found = Vec::new();
    for (earlier, other) in format.fields[..id].iter().enumerate() {
        let comparisons: &[Comparison] = if !is_integer(field) || !field.sees(other) {
            &[]
        } else if other.kind == Kind::Position {
            // Row numbers, and parents that come before their children.
            let is_own_row = field.path.last() == Some(&earlier)
                && field.bounds().0 >= 0
                && field.bounds().1 >= 3;
            if is_own_row && !field.is_count {
                &[AtMost, Less, AtLeast]
            } else {
                &[]
            }
        } else if !is_integer(other) || format.counts_cases(earlier) {
            &[]
        } else if !field.is_beside(other) {
            if field.bounds().0 >= -1 && other.kind != Kind::Length {
                &[AtMost, Less]
            } else {
                &[]
            }
        } else if field.is_count || other.is_count {
            &[AtMost, Less, AtLeast, Greater]
        } else if field.list.is_none() || (id - earlier <= 2 && overlap(field, other)) {
            &[AtMost, Less, AtLeast, Greater, Differs]
        } else if id - earlier == 1 && (3..field.bounds().0).contains(&other.bounds().1) {
            // A few ranges may all begin before any of them ends.
            &[AtLeast]
        } else {
            &[]
        };
        found.extend(
            comparisons
                .iter()
                .map(|&comparison| Relation::new(id, comparison, Expr::Field(earlier))),
        );
    }
    found
}

/// Finds the repeated fields that look like numbers of vertices or places in a list. Each gets the
/// whole range from 1, or 0, up to the field that limits it, which is returned.
fn find_indices(format: &mut Format) -> Vec<Option<FieldId>> {
    let mut limits = vec![None; format.fields.len()];
    for limit in format
        .ids()
        .filter(|&limit| format.fields[limit].kind == Kind::Integer)
        .collect::<Vec<_>>()
    {
        let is_below = |id: &FieldId| {
            let field = &format.fields[*id];
            limits[*id].is_none()
                && !field.is_count
                && !field.is_beside(&format.fields[limit])
                && field.bounds().0 >= 0
                && field
                    .relations
                    .iter()
                    .any(|relation| relation.other_field() == Some(limit))
        };
        let below: Vec<FieldId> = format.ids().filter(is_below).collect();
        let reaches = |id: FieldId| {
            let (greatest, limit) = (
                format.fields[id].bounds().1,
                format.fields[limit].bounds().1,
            );
            (greatest >= 3 || greatest == limit) && greatest >= limit - limit / 3 - 1
        };
        // The smaller end of an edge may stay far below the limit.
        let is_index = |&id: &FieldId| {
            reaches(id)
                || (format.fields[id].max >= Some(2)
                    && below
                        .iter()
                        .any(|&other| reaches(other) && format.are_paired(id, other)))
        };
        let indices: Vec<FieldId> = below.iter().copied().filter(is_index).collect();
        let strict = |id| Relation::new(id, Comparison::Less, Expr::Field(limit));
        for &id in &indices {
            let mut group = indices
                .iter()
                .filter(|&&other| other == id || format.are_paired(id, other) || are_operands(format, id, other));
            let has_zero = group
                .clone()
                .any(|&other| format.fields[other].min == Some(0));
            let is_zero_based = has_zero
                && group.all(|&other| format.fields[other].relations.contains(&strict(other)));
            let field = &mut format.fields[id];
            field
                .relations
                .retain(|relation| is_zero_based || *relation != strict(id));
            (field.min, field.max, limits[id]) = (Some(i64::from(!has_zero)), None, Some(limit));
        }
    }
    limits
}

/// Whether only a word stands between two values of a row, as in `0 > 1`.
fn are_operands(format: &Format, one: FieldId, other: FieldId) -> bool {
    one.abs_diff(other) == 2 && matches!(format.fields[one.midpoint(other)].kind, Kind::Keyword(_))
}

/// Drops the relations that hold only because a field's values are small.
fn remove_idle_relations(format: &mut Format, limits: &[Option<FieldId>]) {
    let known = format.clone();
    for (id, field) in known.fields.iter().enumerate() {
        let own_count = field
            .list
            .and_then(|list| known.repeat_at(list))
            .map(|repeat| &repeat.count);
        format.fields[id].relations.retain(|relation| {
            let Some(other_id) = relation.other_field() else {
                return true;
            };
            let other = &known.fields[other_id];
            if other.kind == Kind::Position {
                let at_most = Relation::new(id, Comparison::AtMost, Expr::Field(other_id));
                return field.relations.contains(&at_most);
            }
            let is_own_count = own_count.is_some_and(|count| count.mentions(other_id));
            if field.is_beside(other) {
                let in_reach = other_id + 2 >= id
                    || other.is_count
                    || field.is_count
                    || known.is_size(other_id);
                let is_implied = field.list.is_some() && field.max.is_some() && other.max.is_some() && !field.is_count && !other.is_count && !overlap(field, other);
                return in_reach && !is_implied && (field.kind == Kind::Length) == (other.kind == Kind::Length);
            }
            match field.max {
                None => Some(other_id) == limits[id] || (other.is_count && !is_own_count),
                Some(max) => !is_own_count && (max > 2 || field.is_count),
            }
        });
    }
}

fn possible_rules(format: &Format, id: FieldId, documents: &[Document]) -> Vec<Rule> {
    use Property::*;
    let field = &format.fields[id];
    let lists = lists(format, id, documents);
    let Some(longest) = lists
        .iter()
        .max_by_key(|list| list.len())
        .filter(|_| field.kind.is_written() && !field.is_count)
    else {
        return Vec::new();
    };
    let is_grid = field.list != field.path.last().copied();
    let mut properties = Vec::new();
    match &field.kind {
        Kind::Letter(letters) if letters == b"()" || letters == b"[]" => properties.push(Balanced),
        Kind::Letter(letters)
            if !is_grid && letters[0] == b'0' && letters.iter().all(u8::is_ascii_digit) =>
        {
            properties.push(NoLeadingZero)
        }
        Kind::Letter(_) if !is_grid && field.path.len() > 1 => properties.push(Distinct),
        Kind::Letter(_) => {}
        _ if longest.len() < 2 => {}
        Kind::Keyword(_) => properties.push(Distinct),
        _ => properties.extend([Distinct, Sorted]),
    }
    if is_grid && longest.len() >= 4 {
        properties.extend([Symmetric, Diagonal(longest[0])]);
    }
    if is_grid && longest.len() >= MIN_WALLED_CELLS {
        properties.push(Border(longest[0]));
    }
    let (low, high) = field.bounds();
    if !properties.contains(&Balanced)
        && (is_grid || field.kind.symbol_count().is_some())
        && high.saturating_sub(low)
            < if field.kind.is_number() {
                MAX_MARKED_NUMBERS
            } else {
                MAX_MARKED_SYMBOLS
            }
        && longest.len() >= MIN_MARKED_CELLS
    {
        properties.extend((low..=high).flat_map(|value| [Times(value, 1), Times(value, 2), Present(value)]));
    }
    let mut rules: Vec<Rule> = properties
        .into_iter()
        .map(|property| Rule::of(property, id))
        .collect();
    let next = format
        .fields
        .get(id + 1)
        .filter(|next| next.kind == Kind::Integer && !next.is_count);
    let starts_row = id > 0 && !format.fields[id - 1].kind.is_written();
    if let Some(next) =
        next.filter(|next| starts_row && field.kind == Kind::Integer && next.is_beside(field))
    {
        let are_vertices = field.max.is_none() && next.max.is_none();
        let properties: &[Property] = if are_vertices {
            &[Distinct, Simple, Forest, Connected]
        } else {
            &[Distinct]
        };
        rules.extend(
            properties
                .iter()
                .map(|&property| Rule::of_pair(property, id, id + 1)),
        );
    }
    rules
}

/// Each list of a field's values in the examples.
pub fn lists(format: &Format, id: FieldId, documents: &[Document]) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    for document in documents {
        let own = document
            .spans
            .iter()
            .filter(|span| Some(span.repeat.position) == format.fields[id].list);
        found.extend(own.map(|span| document.column(id, span.cells())));
    }
    found
}

/// Drops what other rules imply, or what an edge list shows only by the way that it was typed in.
fn tidy_graph_rules(format: &mut Format) {
    use Property::*;
    let known = format.clone();
    format.rules.retain(|rule| {
        let has = |property| known.has_rule(property, rule.first);
        match (rule.property, rule.second) {
            (Present(value), _) => !has(Times(value, 1)) && !has(Times(value, 2)),
            (Sorted, _) => !has(Simple),
            (Distinct, None) => !has(Simple) || has(Forest),
            _ => true,
        }
    });
    for rule in known.rules.iter().filter(|rule| rule.property == Connected) {
        // A connected graph needs enough edges, however far its vertex count grows.
        let vertex = &known.fields[rule.first];
        let limit = vertex.relations.iter().find_map(|relation| {
            relation
                .other_field()
                .filter(|_| relation.comparison.is_upper_bound())
        });
        let edges = vertex
            .list
            .and_then(|list| known.repeat_at(list))
            .map(|repeat| &repeat.count);
        match (limit, edges) {
            (Some(limit), Some(&Expr::Field(edges)))
                if limit < edges && known.fields[edges].sees(&known.fields[limit]) =>
            {
                let enough = Relation::new(edges, Comparison::AtLeast, Expr::Field(limit).plus(-1));
                format.fields[edges].relations.push(enough);
            }
            _ => {}
        }
    }
}
