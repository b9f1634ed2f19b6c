//! Learns every bound, relation and rule that all the examples keep, even by chance.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::super::check::visit_violations;
use super::super::document::Document;
use super::super::expr::Relation;
use super::super::field::Kind;
use super::super::format::Format;
use super::super::rule::PROPERTIES;
use super::examples::documents;
use super::relations::{find_indices, possible_relations, remove_idle_relations};
use super::rules::{drop_habits_of_typing, possible_rules};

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
    let limits = find_indices(&mut format, &documents);
    remove_idle_relations(&mut format, &limits);
    // Which rules a column may have depends on the rules that its pairs turn out to keep.
    for properties in PROPERTIES.chunk_by(|one, next| one.is_about_pairs() == next.is_about_pairs())
    {
        let rules = possible_rules(&format, properties, &documents);
        if !rules.is_empty() {
            format.rules.extend(rules);
            remove_broken(&mut format, &documents);
        }
    }
    drop_habits_of_typing(&mut format);
    // Rules are set aside from the last to the first, and the stronger must go before the weaker.
    format.rules.reverse();
    format
}

/// A stated format with the examples' bounds where it has none. If it does not vouch for an input,
/// it also gets the relations and rules that they keep.
pub fn complete(stated: &Format, examples: &[&[u8]]) -> Format {
    let mut format = observe_bounds(stated, examples);
    if stated.vouches() || documents(stated, examples).is_empty() {
        return format;
    }
    let observed = observe(&stated.bare(), examples);
    for (id, seen) in observed.fields.into_iter().enumerate() {
        let (field, given) = (&mut format.fields[id], &stated.fields[id]);
        if !given.is_bounded(true) {
            field.max = seen.max;
        }
        // What is said of a field's relation to another is all that there is to say.
        let is_open = |relation: &Relation| {
            let other = relation.other_field();
            given
                .relations
                .iter()
                .all(|own| other.is_none_or(|other| !own.mentions(other)))
        };
        field
            .relations
            .extend(seen.relations.into_iter().filter(is_open));
    }
    let new_rules = observed
        .rules
        .into_iter()
        .filter(|rule| !stated.rules.contains(rule) && !stated.is_implied(rule));
    format.rules.extend(new_rules);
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
