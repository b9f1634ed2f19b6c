//! Sets aside what the examples may well show by chance, when no validator can be asked.

use super::super::document::Document;
use super::super::expr::{Comparison, FieldId, Relation};
use super::super::field::Kind;
use super::super::format::{End, Format, Unit};
use super::super::rule::{Property, Rule};
use super::examples::{documents, lists};

/// With fewer values than this, the least of them says little about a field's lower bound.
const MIN_VALUES_FOR_A_BOUND: usize = 12;
/// Few statements have a greater lower bound.
const SAFE_MIN: i64 = 3;

/// Keeps upper bounds, and the relations and rules for which there is enough evidence.
pub fn loosen(observed: &Format, examples: &[&[u8]]) -> Format {
    let documents = documents(observed, examples);
    let mut format = observed.clone();
    format
        .rules
        .retain(|rule| is_supported(observed, rule, &documents));
    for id in observed.ids() {
        let values: Vec<i64> = documents
            .iter()
            .flat_map(|document| document.values(id))
            .collect();
        let lists = lists(observed, id, &documents);
        let counting = lists.iter().filter(|list| is_counting(observed, id, list));
        let observations = values.len() - counting.map(Vec::len).sum::<usize>();
        let field = &mut format.fields[id];
        field
            .relations
            .retain(|relation| is_relation_supported(observed, id, relation, observations));
        if values.len() < MIN_VALUES_FOR_A_BOUND {
            field.min = field
                .min
                .map(|min| min.min(likely_min(observed, id, &values)));
        }
    }
    format
}

/// Sets aside only what would keep an input from getting shorter.
pub fn loosen_sizes(observed: &Format, examples: &[&[u8]]) -> Format {
    let mut format = loosen(observed, examples);
    let is_kept = |rule: &&Rule| {
        !matches!(rule.property, Property::Present(_) | Property::Times(..))
            || format.rules.contains(rule)
    };
    format.rules = observed.rules.iter().filter(is_kept).copied().collect();
    for (id, known) in observed.fields.iter().enumerate() {
        let field = &mut format.fields[id];
        if known.kind == Kind::Integer && !observed.counts_cases(id) {
            field.min = field.min.max(known.min.min(Some(SAFE_MIN)));
        }
        if !observed.is_size(id) && known.list.is_some() {
            field.relations.clone_from(&known.relations);
        }
    }
    format
}

/// Whether a list is just `1 2 3 4`. People type that for any list, so it shows no rule.
fn is_counting(format: &Format, id: FieldId, list: &[i64]) -> bool {
    let field = &format.fields[id];
    let row = format
        .fields
        .iter()
        .filter(|other| other.kind.is_written() && other.is_beside(field));
    field.kind == Kind::Integer
        && row.count() == 1
        && list.len() >= 3
        && list.iter().copied().eq(1..=list.len() as i64)
}

/// Where the range of a field with few known values most likely begins.
fn likely_min(format: &Format, id: FieldId, values: &[i64]) -> i64 {
    let field = &format.fields[id];
    let never_varies = values.iter().all(|&value| value == values[0]);
    match field.kind {
        // A length that nothing states may be fixed, as that of a 9 by 9 grid is.
        Kind::Length if never_varies && !may_be_free(format, id, values.len()) => i64::MAX,
        Kind::Integer if format.counts_cases(id) => 1,
        Kind::Integer if field.is_count || format.has_indices(id) => 2,
        // One number alone shows no range at all.
        Kind::Integer if field.list.is_none() && never_varies => {
            1.max(format.fields[id].bounds().0 / 3)
        }
        Kind::Length => 2,
        _ => i64::MAX,
    }
}

/// Whether a length that was the same in every example is likely to vary in other inputs.
fn may_be_free(format: &Format, length: FieldId, observations: usize) -> bool {
    format
        .repeat_at(length + 1)
        .is_some_and(|repeat| match repeat.end {
            End::Terminator(_) => true,
            _ => repeat.unit == Unit::Letters && observations == 1,
        })
}

fn is_relation_supported(
    format: &Format,
    id: FieldId,
    relation: &Relation,
    observations: usize,
) -> bool {
    let field = &format.fields[id];
    let Some(other) = relation.other_field().map(|other| &format.fields[other]) else {
        return true;
    };
    let is_index = field.max.is_none();
    if other.kind == Kind::Position {
        return observations >= 5;
    }
    if !field.is_beside(other) {
        let is_size = relation
            .other_field()
            .is_some_and(|other| format.is_size(other));
        return is_index || (!relation.comparison.is_strict() && (is_size || observations >= 12));
    }
    match relation.comparison {
        Comparison::Differs => (is_index && field.list.is_some()) || observations >= 12,
        Comparison::Less | Comparison::Greater => {
            observations >= 6 || (is_index && observations >= 3)
        }
        // Counts are seldom bounded from below by each other.
        Comparison::AtLeast if format.is_size(id) => observations >= 4,
        _ if field.list.is_none() => true,
        _ => observations >= 3,
    }
}

fn is_supported(format: &Format, rule: &Rule, documents: &[Document]) -> bool {
    let field = &format.fields[rule.first];
    let mut lists = lists(format, rule.first, documents);
    lists.retain(|list| !is_counting(format, rule.first, list));
    let pairs: usize = lists
        .iter()
        .map(|list| list.len() * list.len().saturating_sub(1) / 2)
        .sum();
    match rule.property {
        Property::Sorted => pairs >= 10,
        // A path has no vertex twice in either column; a rooted tree has no child twice.
        Property::Distinct
            if rule.second.is_none() && format.has_rule(Property::Forest, rule.first) =>
        {
            let columns = format
                .rules
                .iter()
                .filter(|own| own.property == Property::Distinct && own.second.is_none());
            pairs >= 6
                && columns
                    .filter(|own| format.fields[own.first].is_beside(field))
                    .count()
                    == 1
        }
        Property::Distinct if rule.second.is_none() && field.kind.is_number() => {
            // How many equal pairs chance would have given.
            let values = || lists.iter().flatten().map(|&value| i128::from(value));
            let span = values().max().unwrap_or(0) - values().min().unwrap_or(0) + 1;
            let is_permutation = |list: &Vec<i64>| list.len() >= 4 && list.len() as i128 == span;
            pairs as i128 >= 2 * span
                || lists.iter().any(is_permutation)
                || (pairs >= 10 && format.has_rule(Property::Sorted, rule.first))
        }
        Property::Forest => {
            let repeat = field.list.and_then(|list| format.repeat_at(list));
            let is_counted_by_vertices =
                |limit| repeat.is_some_and(|repeat| repeat.count.mentions(limit));
            lists.len() >= 4
                || field
                    .relations
                    .iter()
                    .filter_map(Relation::other_field)
                    .any(is_counted_by_vertices)
        }
        Property::Times(_, 1) => field.list != field.path.last().copied() || lists.len() >= 3,
        Property::Times(..) => lists.len() >= 3,
        Property::Present(_) => lists.len() >= 6,
        _ => true,
    }
}
