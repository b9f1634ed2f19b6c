//! Learns every bound, relation and rule that all the examples keep, even by chance.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::super::check::visit_violations;
use super::super::document::Document;
use super::super::field::Kind;
use super::super::format::Format;
use super::examples::documents;
use super::relations::{find_indices, possible_relations, remove_idle_relations};
use super::rules::{possible_rules, tidy_graph_rules};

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
