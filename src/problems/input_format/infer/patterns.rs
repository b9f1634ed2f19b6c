//! What the examples have in common that no format can state.

use std::collections::{BTreeSet, HashSet};

use super::super::document::Document;
use super::super::edit::Edit;
use super::super::expr::FieldId;
use super::super::field::Kind;
use super::super::format::Format;
use super::super::read::read;
use super::examples::{documents, lists};
use crate::model::Random;

/// A field with no more different values than this, each seen several times, may have no others.
const MAX_CODES: usize = 5;
const MIN_USES_OF_A_CODE: usize = 3;
const MIN_VALUES_FOR_A_STEP: usize = 6;
const MIN_USES_OF_A_PAIR: usize = 2;
const MIN_LISTS_FOR_AN_END: usize = 4;

/// With no validator, an input that keeps these is far more likely to be valid.
pub struct Patterns {
    format: Format,
    numbers: Vec<Numbers>,
    /// For each field, the letters that stand side by side. A space stands for the end of a word.
    neighbours: Vec<Option<HashSet<[u8; 2]>>>,
}

/// What the values of one field have in common.
#[derive(Default)]
struct Numbers {
    /// Its only values, if they are few and have gaps, as -1, 0 and 7 do. Otherwise it is empty.
    codes: Vec<i64>,
    /// A divisor, and the remainder that all the values leave.
    step: Option<(i64, i64)>,
    first: Option<i64>,
    last: Option<i64>,
}

impl Patterns {
    pub fn learn(format: &Format, examples: &[&[u8]]) -> Self {
        let documents = documents(format, examples);
        let numbers = |id| Numbers::learn(format, id, &documents).unwrap_or_default();
        Self {
            format: format.clone(),
            numbers: format.ids().map(numbers).collect(),
            neighbours: format
                .ids()
                .map(|id| telling_neighbours(format, id, &documents))
                .collect(),
        }
    }

    pub fn allow(&self, input: &[u8]) -> bool {
        let Ok(document) = read(&self.format, input) else {
            return false;
        };
        let has_known_letters = |id: FieldId| {
            let is_within = |known: &HashSet<_>| {
                words(&document, id)
                    .into_iter()
                    .flat_map(pairs)
                    .all(|pair| known.contains(&pair))
            };
            self.neighbours[id].as_ref().is_none_or(is_within)
        };
        let edit = self.conformed(&document, &mut Random::new("patterns", 0, 0));
        edit.values == Edit::new(&document).values && self.format.ids().all(has_known_letters)
    }

    /// The input with other numbers in place of those that break a pattern. Counts cannot change.
    pub fn conform(&self, input: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let document = read(&self.format, input).ok()?;
        let edit = self.conformed(&document, random);
        let mut counts = document.spans.iter().flat_map(|span| &span.counts);
        counts
            .all(|&cell| edit.values[cell] == document.cells[cell].value)
            .then(|| edit.render(&self.format, &document))
    }

    fn conformed(&self, document: &Document, random: &mut Random) -> Edit {
        let mut edit = Edit::new(document);
        for (cell, value) in document.cells.iter().zip(&mut edit.values) {
            let Some(id) = cell.field() else { continue };
            let Numbers { codes, step, .. } = &self.numbers[id];
            if !codes.is_empty() && !codes.contains(value) {
                *value = *random.pick(codes);
            } else if let Some((step, remainder)) = *step {
                *value = value.saturating_sub(value.rem_euclid(step) - remainder);
            }
        }
        for (id, Numbers { first, last, .. }) in self.numbers.iter().enumerate() {
            let list = self.format.fields[id]
                .list
                .filter(|_| first.or(*last).is_some());
            for span in document
                .spans
                .iter()
                .filter(|span| Some(span.repeat.position) == list)
            {
                let own = span
                    .cells()
                    .filter(|&at| document.cells[at].field() == Some(id));
                for (cell, value) in [(own.clone().next(), first), (own.clone().next_back(), last)]
                {
                    if let (Some(cell), Some(value)) = (cell, value) {
                        edit.values[cell] = *value;
                    }
                }
            }
        }
        edit
    }
}

impl Numbers {
    fn learn(format: &Format, id: FieldId, documents: &[Document]) -> Option<Self> {
        let field = &format.fields[id];
        if field.kind != Kind::Integer {
            return None;
        }
        let values = Vec::from_iter(documents.iter().flat_map(|document| document.values(id)));
        let different = BTreeSet::from_iter(values.iter().copied());
        let (&least, &greatest) = (different.first()?, different.last()?);
        let are_codes = different.len() <= MAX_CODES
            && greatest.abs_diff(least) >= different.len() as u64
            && values.len() >= MIN_USES_OF_A_CODE * different.len()
            && !field.is_count
            && !format.is_index(id);
        let step = different
            .iter()
            .fold(0, |step, value| gcd(step, value.abs_diff(least)));
        let step = i64::try_from(step)
            .ok()
            .filter(|&step| step > 1 && different.len() >= MIN_VALUES_FOR_A_STEP);
        let mut lists = lists(format, id, documents);
        lists.retain(|list| !list.is_empty());
        let has_many_lists = lists.len() >= MIN_LISTS_FOR_AN_END;
        // A list that begins with its only 0 has a root or an origin there.
        let has_origin = values.iter().filter(|&&value| value == 0).count() == lists.len();
        Some(Self {
            codes: different.into_iter().filter(|_| are_codes).collect(),
            step: step.map(|step| (step, least.rem_euclid(step))),
            first: constant(lists.iter().map(|list| list[0]))
                .filter(|&first| has_many_lists || (first == 0 && has_origin)),
            last: constant(lists.iter().map(|list| list[list.len() - 1]))
                .filter(|_| has_many_lists),
        })
    }
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}

fn constant(mut values: impl Iterator<Item = i64>) -> Option<i64> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// A few free words show only some of the pairs that may be. The pairs tell something if they come
/// again and again, or if the words have one length, as codes do.
fn telling_neighbours(
    format: &Format,
    id: FieldId,
    documents: &[Document],
) -> Option<HashSet<[u8; 2]>> {
    if !matches!(format.fields[id].kind, Kind::Letter(_)) {
        return None;
    }
    let words = Vec::from_iter(documents.iter().flat_map(|document| words(document, id)));
    let seen = HashSet::from_iter(words.iter().copied().flat_map(pairs));
    let uses: usize = words.iter().map(|word| word.len() + 1).sum();
    let are_codes = words.len() > 2 && words.iter().all(|word| word.len() == words[0].len());
    (are_codes || uses >= MIN_USES_OF_A_PAIR * seen.len()).then_some(seen)
}

fn words<'a>(document: &Document<'a>, id: FieldId) -> Vec<&'a [u8]> {
    let mut letters = Vec::from_iter(document.cells.iter().filter(|own| own.field() == Some(id)));
    letters.dedup_by_key(|cell| cell.start);
    letters
        .into_iter()
        .map(|cell| document.token(cell))
        .collect()
}

fn pairs(word: &[u8]) -> impl Iterator<Item = [u8; 2]> {
    let before = [b' '].into_iter().chain(word.iter().copied());
    before
        .zip(word.iter().copied().chain([b' ']))
        .map(|(left, right)| [left, right])
}
