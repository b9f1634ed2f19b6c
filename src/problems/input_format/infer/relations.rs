//! The relations between fields that are worth looking for in the examples, and their odds.

use std::collections::BTreeSet;

use super::super::document::Document;
use super::super::expr::{Comparison, Expr, FieldId, Relation};
use super::super::field::{Field, Kind};
use super::super::format::Format;
use super::super::rule::{Evidence, Parents};
use super::examples::lists;

fn overlap(field: &Field, other: &Field) -> bool {
    field.bounds().0 <= other.bounds().1 && other.bounds().0 <= field.bounds().1
}

pub fn possible_relations(format: &Format, id: FieldId) -> Vec<Relation> {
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
                && field.bounds().1 >= 2;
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
        } else if field.list.is_none()
            || (matches!(other.columns_to(field), Some(1 | 2)) && overlap(field, other))
        {
            &[AtMost, Less, AtLeast, Greater, Differs]
        } else if other.columns_to(field) == Some(1)
            && (3..field.bounds().0).contains(&other.bounds().1)
        {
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
pub fn find_indices(format: &mut Format, documents: &[Document]) -> Vec<Option<FieldId>> {
    let mut limits = Vec::from_iter(format.ids().map(|id| bound_parents(format, id, documents)));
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
            let mut group = indices.iter().filter(|&&other| {
                other == id || format.are_paired(id, other) || are_operands(format, id, other)
            });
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

/// Lets a list that looks like the parents of a tree name any vertex, and gives the vertex count.
/// Its own values say little, since a leaf is nobody's parent.
fn bound_parents(format: &mut Format, id: FieldId, documents: &[Document]) -> Option<FieldId> {
    let field = &format.fields[id];
    let count = &format.repeat_at(field.list?)?.count;
    let limit = *count.fields().first()?;
    let is_short = *count == Expr::Field(limit).plus(-1);
    let is_alone = format
        .fields
        .iter()
        .all(|other| other == field || !other.is_beside(field) || !other.kind.is_written());
    let is_list = (is_short || *count == Expr::Field(limit)) && is_alone && !field.is_grid();
    if !is_list || field.kind != Kind::Integer || format.fields[limit].kind != Kind::Integer {
        return None;
    }
    let first = Parents::first_vertex(&lists(format, id, documents), is_short)?;
    let field = &mut format.fields[id];
    let has_last_vertex = first == 1 + i64::from(is_short);
    field
        .relations
        .retain(|own| own.other_field() != Some(limit));
    let comparison = if has_last_vertex {
        Comparison::AtMost
    } else {
        Comparison::Less
    };
    field
        .relations
        .push(Relation::new(id, comparison, Expr::Field(limit)));
    field.max = None;
    Some(limit)
}

/// Whether only a word stands between two values of a row, as in `0 > 1`.
fn are_operands(format: &Format, one: FieldId, other: FieldId) -> bool {
    let (left, right) = (
        &format.fields[one.min(other)],
        &format.fields[one.max(other)],
    );
    let mut words = format
        .fields
        .iter()
        .filter(|field| matches!(field.kind, Kind::Keyword(_)));
    words.any(|word| left.columns_to(word) == Some(1) && word.columns_to(right) == Some(1))
}

/// Drops the relations that hold only because a field's values are small.
pub fn remove_idle_relations(format: &mut Format, limits: &[Option<FieldId>]) {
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
                let between = &known.fields[other_id..id];
                let in_reach = between.iter().filter(|own| own.kind.is_written()).count() <= 2
                    || other.is_count
                    || field.is_count
                    || known.is_size(other_id);
                let is_implied = field.list.is_some()
                    && field.max.is_some()
                    && other.max.is_some()
                    && !field.is_count
                    && !other.is_count
                    && !overlap(field, other);
                return in_reach
                    && !is_implied
                    && (field.kind == Kind::Length) == (other.kind == Kind::Length);
            }
            match field.max {
                None => Some(other_id) == limits[id] || (other.is_count && !is_own_count),
                Some(max) => !is_own_count && (max > 2 || field.is_count),
            }
        });
    }
}

/// The odds that a relation which the examples keep is real, as a power of two. Each comparison
/// that chance could have broken doubles them.
pub fn relation_odds(
    format: &Format,
    id: FieldId,
    relation: &Relation,
    evidence: &Evidence,
    documents: &[Document],
) -> f64 {
    let field = evidence.field;
    let Some(other_id) = relation.other_field() else {
        return f64::INFINITY;
    };
    let (other, comparison) = (&format.fields[other_id], relation.comparison);
    let seen = if field.list.is_some() {
        evidence.telling_lists().map(Vec::len).sum()
    } else {
        // A generator may print the same two numbers every time.
        let pairs = documents
            .iter()
            .map(|document| (document.values(id), document.values(other_id)));
        BTreeSet::from_iter(pairs).len()
    } as f64;
    let is_index = field.max.is_none();
    if other.kind == Kind::Position {
        // Only the rows before the greatest value could have broken it.
        let greatest = evidence.values().max().unwrap_or(0).max(0) as usize;
        let tests: usize = evidence
            .telling_lists()
            .map(|list| list.len().min(greatest))
            .sum();
        return tests as f64 - if evidence.has(&Parents) { 0.0 } else { 4.0 };
    }
    if !field.is_beside(other) {
        let is_vertex = evidence
            .rules
            .iter()
            .any(|rule| rule.property.is_about_pairs() || rule.is(&Parents));
        // Only an example with a small limit could have broken it.
        let greatest = evidence.values().max();
        let is_test = |document: &&Document| document.values(other_id).into_iter().min() < greatest;
        let tests = documents.iter().filter(is_test).count() as f64;
        return match (is_index, format.is_size(other_id)) {
            (true, _) if field.is_grid() => tests - 1.0,
            (true, _) if is_vertex || !evidence.is_counted_by_limit => 2.0 + tests,
            (true, _) => 0.5 + tests,
            _ if comparison.is_strict() => tests - 3.0,
            (_, true) => tests,
            (_, false) => tests - 2.0,
        };
    }
    let is_met_exactly = || {
        let mut pairs = documents
            .iter()
            .flat_map(|own| own.values(id).into_iter().zip(own.values(other_id)));
        pairs.any(|(value, other)| value == other && value > 1)
    };
    match comparison {
        Comparison::Differs if is_index && field.list.is_some() => 1.0 + seen / 4.0,
        Comparison::Differs => seen / 6.0 - 2.0,
        Comparison::Less | Comparison::Greater => seen / 2.0 - if is_index { 1.5 } else { 3.0 },
        _ if field.list.is_some() && !field.is_count => seen - 3.0,
        // `k <= n` is the commonest relation of all, but two counts seldom bound each other.
        Comparison::AtMost if format.is_size(other_id) && !format.is_size(id) => seen + 0.5,
        Comparison::AtLeast if format.is_size(id) => seen - 4.0,
        // Samples like to show the edge of what is allowed.
        _ => seen / 2.0 - if is_met_exactly() { -0.5 } else { 0.5 },
    }
}
