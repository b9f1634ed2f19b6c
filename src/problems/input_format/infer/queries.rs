//! Rows of several kinds, in which the first token says how many follow.

use std::collections::BTreeMap;

use super::super::expr::FieldId;
use super::super::field::read_number;
use super::super::format::Node;
use super::shape::{Group, LINE_COST, MAX_FIXED_TOKENS, Shape, TOKEN_COST, all_lines, values};

const MAX_ALTERNATIVES: usize = 10;
const CHOICE_COST: u32 = 130;
const KEY_COST: u32 = 20;

pub fn choice(groups: &[Group], first: FieldId, has_one_width: bool) -> Option<Shape> {
    let mut widths: BTreeMap<&[u8], usize> = BTreeMap::new();
    for line in all_lines(groups) {
        let (key, width) = (line.tokens[0], line.tokens.len() - 1);
        let is_key = read_number(key, 0).map_or(key.is_ascii(), |number| (0..=9).contains(&number));
        if !is_key
            || *widths.entry(key).or_insert(width) != width
            || widths.len() > MAX_ALTERNATIVES
        {
            return None;
        }
    }
    let widest = *widths.values().max()?;
    let is_plain_column = has_one_width
        && (widest == 0 || widths.len() > 4 || all_lines(groups).count() <= widths.len());
    // Kinds of query are numbered from 0 or 1, and a sample shows most of them.
    let has_stray_number = widths
        .keys()
        .any(|key| read_number(key, 0) > Some(widths.len() as i64 + 2));
    let numbers = widths.keys().filter(|key| read_number(key, 0).is_some());
    let numbers = numbers.count();
    let is_mixed = 0 < numbers && numbers < widths.len();
    if has_stray_number
        || is_mixed
        || (widths.len() > 5 && all_lines(groups).count() == widths.len())
        || widths.len() < 2
        || widest > MAX_FIXED_TOKENS
        || is_plain_column
    {
        return None;
    }
    // Any few rows that begin with different numbers would pass for queries.
    let is_unproven = numbers > 2 && all_lines(groups).count() < 2 * numbers;
    let cost_per_key = if is_unproven { 4 * KEY_COST } else { KEY_COST };
    let (mut lines, mut next_field) = (Vec::new(), first + 1);
    for (key, width) in &widths {
        lines.push(Node::Line(
            [
                vec![Node::Literal(key.to_vec())],
                values(next_field, *width),
            ]
            .concat(),
        ));
        next_field += width;
    }
    Some(Shape {
        node: Node::Choice(first, lines),
        cost: LINE_COST
            + CHOICE_COST
            + cost_per_key * widths.len() as u32
            + TOKEN_COST * widest as u32,
        next_field,
        leading: 0,
        size: None,
        is_ragged: false,
    })
}
