//! The rules of whole lists that are worth looking for in the examples.

use super::super::document::Document;
use super::super::expr::{Comparison, Expr, FieldId, Relation};
use super::super::field::Kind;
use super::super::format::Format;
use super::super::rule::{Property, Rule};
use super::examples::lists;

/// The most symbols that a grid may have for each to get a rule of its own.
const MAX_MARKED_SYMBOLS: i64 = 10;
const MAX_MARKED_NUMBERS: i64 = 4;
const MIN_MARKED_CELLS: usize = 6;
const MIN_WALLED_CELLS: usize = 12;

pub fn possible_rules(format: &Format, id: FieldId, documents: &[Document]) -> Vec<Rule> {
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
        properties.extend(
            (low..=high).flat_map(|value| [Times(value, 1), Times(value, 2), Present(value)]),
        );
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

/// Drops what other rules imply, or what an edge list shows only by the way that it was typed in.
pub fn tidy_graph_rules(format: &mut Format) {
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
