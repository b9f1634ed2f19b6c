//! How well a reading explains the values, and not only the number of lines and tokens.

use super::super::document::Document;
use super::super::expr::FieldId;
use super::super::field::{Kind, read_number};
use super::super::format::Format;
use super::super::rule::{are_distinct, log2};
use super::examples::{documents, lists};

const COST_PER_BIT: f64 = 10.0;
/// What it takes to state a field's range. Without it, more fields would always fit better.
const BITS_PER_FIELD: f64 = 2.5;
/// What it takes to say where a value is, beyond the logarithm of the usual gap.
const BITS_PER_PLACE: f64 = 1.5;
const BITS_PER_LETTER: f64 = 5.0;
const BITS_SAVED_IN_A_PERMUTATION: f64 = 2.0;
/// Among many values, some readings save this much by chance.
const NOISE: f64 = 1.02;
/// However many values there are, they do not outweigh a much simpler layout.
const MAX_COST: u32 = 200;

/// The further cost of each format: the bits that it needs beyond those of the best.
pub fn value_costs(formats: &[&Format], examples: &[&[u8]]) -> Vec<u32> {
    let needed = Vec::from_iter(formats.iter().map(|format| bits(format, examples)));
    let least = needed.iter().copied().fold(f64::INFINITY, f64::min);
    let cost = |bits: f64| (((bits - least * NOISE) * COST_PER_BIT) as u32).min(MAX_COST);
    needed.into_iter().map(cost).collect()
}

/// The bits that it takes to write down the examples' values, knowing the range of each field.
fn bits(format: &Format, examples: &[&[u8]]) -> f64 {
    let documents = documents(format, examples);
    let mut bits = 0.0;
    for document in &documents {
        for cell in &document.cells {
            let letters = match cell.field().map(|id| &format.fields[id].kind) {
                Some(Kind::Letter(_)) => 1,
                Some(Kind::Keyword(_)) => document.token(cell).len(),
                None if read_number(document.token(cell), 0).is_none() => {
                    document.token(cell).len()
                }
                _ => 0,
            };
            bits += BITS_PER_LETTER * letters as f64;
        }
    }
    for (id, field) in format.fields.iter().enumerate() {
        if field.kind.is_number() || field.kind == Kind::Choice {
            bits += BITS_PER_FIELD + bits_of_numbers(format, id, &documents);
        }
    }
    bits
}

fn bits_of_numbers(format: &Format, id: FieldId, documents: &[Document]) -> f64 {
    let values = Vec::from_iter(documents.iter().flat_map(|document| document.values(id)));
    let low = values.iter().copied().fold(0, i64::min);
    let high = values.iter().copied().fold(1, i64::max);
    let (count, each) = (values.len() as f64, log2(high as f64 - low as f64 + 1.0));
    // Where nearly all are zero, it is shorter to say where the others are.
    let others = values.iter().filter(|&&value| value != 0).count() as f64;
    let sparse = others * (each + log2(count / others.max(1.0)) + BITS_PER_PLACE);
    let mut bits = (count * each).min(sparse);
    let lists = lists(format, id, documents);
    if lists.iter().all(|list| is_permutation(list)) {
        // Each value leaves one choice fewer for the next.
        let saved =
            |list: &Vec<i64>| list.len().saturating_sub(3) as f64 * BITS_SAVED_IN_A_PERMUTATION;
        bits -= lists.iter().map(saved).sum::<f64>();
    }
    bits
}

fn is_permutation(list: &[i64]) -> bool {
    are_distinct(list.iter())
        && list
            .iter()
            .all(|value| (0..=list.len() as i64).contains(value))
}
