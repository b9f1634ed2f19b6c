//! Asks each rule what the examples suggest.

use super::super::document::Document;
use super::super::expr::{Expr, FieldId};
use super::super::field::Kind;
use super::super::format::Format;
use super::super::rule::{Distinct, Evidence, Forest, Property, Rule, Scope, Simple, Sorted};
use super::examples::lists;

/// The next value of the row, if this one begins a repeated row and both are plain integers.
fn partner(format: &Format, id: FieldId) -> Option<FieldId> {
    let field = &format.fields[id];
    let is_plain =
        |id: FieldId| format.fields[id].kind == Kind::Integer && !format.fields[id].is_count;
    let next = format
        .ids()
        .find(|&next| field.columns_to(&format.fields[next]) == Some(1));
    let begins_row = field.place.is_some_and(|(_, column)| column == 0) && field.list.is_some();
    next.filter(|&next| begins_row && is_plain(id) && is_plain(next))
}

pub fn evidence<'a>(format: &'a Format, id: FieldId, documents: &[Document]) -> Evidence<'a> {
    let field = &format.fields[id];
    let limit = format.limit_of(id);
    let count = field
        .list
        .and_then(|list| format.repeat_at(list))
        .map(|repeat| &repeat.count);
    let row = format
        .fields
        .iter()
        .filter(|other| other.kind.is_written() && other.is_beside(field));
    Evidence {
        field,
        partner: partner(format, id).map(|partner| &format.fields[partner]),
        lists: lists(format, id, documents),
        is_index: limit.is_some(),
        is_counted_by_limit: limit
            .zip(count)
            .is_some_and(|(limit, count)| count.mentions(limit)),
        is_one_short: limit.is_some_and(|limit| count == Some(&Expr::Field(limit).plus(-1))),
        is_alone: row.count() == 1,
        rules: format
            .rules
            .iter()
            .filter(|rule| rule.mentions(id))
            .cloned()
            .collect(),
    }
}

/// The rules with these properties that are worth checking on the examples.
pub fn possible_rules(
    format: &Format,
    properties: &[&'static dyn Property],
    documents: &[Document],
) -> Vec<Rule> {
    let mut rules = Vec::new();
    for id in format
        .ids()
        .filter(|&id| format.fields[id].kind.is_written())
    {
        let mut evidence = evidence(format, id, documents);
        for &property in properties {
            if evidence.field.list.is_none() && property.scope(evidence.field) != Scope::Value {
                continue;
            }
            for (values, number) in property.candidates(&evidence) {
                let rule = Rule {
                    property,
                    first: id,
                    second: partner(format, id).filter(|_| property.is_about_pairs()),
                    values,
                    number: number.map(Expr::Number),
                };
                evidence.rules.push(rule.clone());
                rules.push(rule);
            }
        }
    }
    rules
}

/// Drops what a list of edges shows only by the way that it was typed in. In a tree, one column
/// without repeats may be that of the children.
pub fn drop_habits_of_typing(format: &mut Format) {
    let known = format.clone();
    let is_distinct = |id| known.has_rule(&Distinct, id);
    format.rules.retain(|rule| {
        let mut pairs = known.rules.iter().filter(|own| own.is(&Simple));
        let Some(edges) = pairs.find(|own| own.mentions(rule.first)) else {
            return true;
        };
        let has_children = known.has_rule(&Forest, rule.first)
            && is_distinct(edges.first) != edges.second.is_some_and(is_distinct);
        !rule.is(&Sorted) && (!rule.is(&Distinct) || has_children)
    });
}
