//! Infers a format from example inputs: first the layout, then the kinds, then bounds and rules.

mod doubts;
mod examples;
mod fit;
mod frontier;
mod kinds;
mod learn;
mod lines;
mod names;
mod queries;
mod relations;
mod repeats;
mod rules;
mod search;
mod shape;
mod state;
mod wrapped;

pub use doubts::{Change, Doubt, EVEN, doubts, likely, relaxed, whole_classes};
pub use examples::{distinct, documents};
pub use learn::{complete, observe, observe_bounds};
pub use search::Reading;

use super::field::Kind;
use super::format::Format;
use crate::model::Error;
use crate::text::say;
use fit::value_costs;

/// How many examples guide the search. The others only have to fit what it finds.
const MAX_SEARCHED_EXAMPLES: usize = 12;
/// Larger examples guide the search only if there are no others.
const MAX_SEARCHED_BYTES: usize = 20_000;
const MAX_READINGS: usize = 8;
/// Readings that cost at most this much more than the best are about as likely.
const RIVAL_MARGIN: u32 = 55;

/// The layouts that fit every example, the most likely first.
pub fn readings(examples: &[&[u8]]) -> Vec<Reading> {
    let examples = distinct(examples);
    let small = examples.partition_point(|example| example.len() <= MAX_SEARCHED_BYTES);
    let searched = &examples[..small.max(1).min(examples.len())];
    let step = searched.len().div_ceil(MAX_SEARCHED_EXAMPLES).max(1);
    let spread = |first: usize| Vec::from_iter(searched.iter().copied().skip(first).step_by(step));
    let chosen = spread(0);
    let mut found = typed_readings(&chosen, &examples);
    if found.first().is_none_or(|best| best.is_vague) && chosen.len() < examples.len() {
        // Other examples, and above all the largest, may show what those leave out.
        let mut others = spread(usize::from(step > 1));
        others.extend(examples.last());
        let again = typed_readings(&others, &examples);
        if found.is_empty() || again.first().is_some_and(|best| !best.is_vague) {
            found = again;
        }
    }
    found
}

/// The most likely reading of the examples, with no bounds or rules.
pub fn layout_of(examples: &[&[u8]]) -> Option<Format> {
    Some(readings(examples).into_iter().next()?.format)
}

fn typed_readings(searched: &[&[u8]], examples: &[&[u8]]) -> Vec<Reading> {
    // Giving kinds reads every example, so large examples are read by fewer layouts.
    let bytes: usize = examples.iter().map(|example| example.len()).sum();
    let wanted = if bytes > 10 * MAX_SEARCHED_BYTES {
        2
    } else {
        usize::MAX
    };
    let layouts = search::layouts(searched).into_iter();
    let typed =
        layouts.filter_map(|layout| Some((kinds::assign(&layout.format, examples)?, layout)));
    let mut found = Vec::new();
    for (formats, layout) in typed.take(wanted) {
        for (extra_cost, format) in formats {
            found.push(Reading {
                format,
                cost: layout.cost + extra_cost,
                is_vague: layout.is_vague,
                layout_number: layout.layout_number,
            });
        }
    }
    let formats = Vec::from_iter(found.iter().map(|reading| &reading.format));
    let costs = value_costs(&formats, searched);
    for (reading, cost) in found.iter_mut().zip(costs) {
        reading.cost += cost;
    }
    found.sort_by_key(|reading| reading.cost);
    found.truncate(MAX_READINGS);
    found
}

/// The readings that are about as likely as the first. With no validator to tell them apart, an
/// input has to suit them all.
pub fn rivals(readings: &[Reading]) -> &[Reading] {
    &readings[..readings.partition_point(|own| own.cost <= readings[0].cost + RIVAL_MARGIN)]
}

/// The reading that has the same layout as this one, with free words in place of keywords.
pub fn with_free_words<'a>(readings: &'a [Reading], reading: &Reading) -> Option<&'a Reading> {
    let keywords = |reading: &Reading| {
        let fields = reading.format.fields.iter();
        fields
            .filter(|field| matches!(field.kind, Kind::Keyword(_)))
            .count()
    };
    readings.iter().find(|other| {
        other.layout_number == reading.layout_number && keywords(other) < keywords(reading)
    })
}

pub fn no_format(examples: &[&[u8]]) -> Error {
    let cause = if distinct(examples).is_empty() {
        say!(
            "there is no sample input to infer the input's format from",
            "입력 형식을 추론할 예제 입력이 없습니다"
        )
    } else {
        say!(
            "cannot infer the input's format from the samples",
            "예제에서 입력 형식을 추론하지 못했습니다"
        )
    };
    let advice = say!(
        "Write a generator, or describe the input in problem.toml, like this:",
        "생성기를 작성하거나, problem.toml에 입력 형식을 다음처럼 적어 주세요:"
    );
    Error::input(format!(
        "{cause}. {advice}\ninput_format = '''\nn\na[n]\n1 <= n <= 1000\n1 <= a <= 10^9\n'''"
    ))
}
