//! Gathers more examples from the validator, since a few samples keep many rules by chance.

use super::super::edit::Edit;
use super::super::field::Kind;
use super::super::format::Format;
use super::super::infer::{
    Change, Reading, doubts, likely, observe, observe_bounds, with_free_words,
};
use super::super::read::read;
use super::super::values::Domain;
use super::draw::scaled;
use super::oracle::Oracle;
use crate::model::{Random, Result};

const TRIALS_PER_READING: usize = 8;
const EXPLORING_QUESTIONS: usize = 48;
const EXPLORING_DRAWS: usize = 200;
/// The chance, in percent, that a trial sets a condition aside. The trials take these in turn.
const BOLDNESS: [usize; 6] = [100, 50, 25, 70, 10, 35];

/// Of several readings of the examples, the first whose inputs are accepted about as often as any.
/// Keywords give way to free words if those are accepted.
pub fn choose_reading<'a>(
    oracle: &mut Oracle,
    readings: &'a [Reading],
    examples: &[&[u8]],
) -> Result<&'a Format> {
    let mut accepted = |reading: &Reading| -> Result<usize> {
        let format = with_other_sizes(&observe(&reading.format, examples), examples);
        let mut accepted = 0;
        for _ in 0..TRIALS_PER_READING {
            if let Some(input) = oracle.draw(&format) {
                accepted += usize::from(oracle.accepts(&input)?);
            }
        }
        Ok(accepted)
    };
    let mut best = (0, &readings[0]);
    for reading in readings.iter().filter(|_| readings.len() > 1) {
        let count = accepted(reading)?;
        if count > 2 * best.0 + 1 || std::ptr::eq(reading, best.1) {
            best = (count, reading);
        }
        if 2 * best.0 + 1 >= TRIALS_PER_READING {
            break;
        }
    }
    match with_free_words(readings, best.1) {
        Some(free) if 2 * accepted(free)? > best.0.max(2) => Ok(&free.format),
        _ => Ok(&best.1.format),
    }
}

/// Lets each size differ from the examples' and from the others, which tells readings apart.
fn with_other_sizes(observed: &Format, examples: &[&[u8]]) -> Format {
    let mut doubts = doubts(observed, None, examples);
    doubts.retain(|doubt| matches!(doubt.change, Change::SetAside(_)));
    let mut varied = likely(observed, &doubts);
    for (id, field) in varied.fields.iter_mut().enumerate() {
        if observed.is_size(id) && field.kind != Kind::Length {
            let high = field.bounds().1.min(6);
            field.set_bounds((high - 1).max(2), high + 2);
            let is_equal = |relation: &_| observed.fields[id].is_equality(relation);
            field.relations.retain(|relation| !is_equal(relation));
        }
    }
    varied
}

/// Valid inputs, each of which breaks something that the examples and those before it kept.
pub fn explore(oracle: &mut Oracle, layout: &Format, examples: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
    let mut found: Vec<Vec<u8>> = Vec::new();
    let mut format = observe(layout, examples);
    let mut questions = 0;
    for trial in 0..EXPLORING_DRAWS {
        let relaxed = relaxed(
            &format,
            BOLDNESS[trial % BOLDNESS.len()],
            &mut oracle.random,
        );
        // A small change to an example keeps the rules that no format can express.
        let input = if trial % 5 == 4 {
            mutate(
                &relaxed,
                examples[trial % examples.len()],
                &mut oracle.random,
            )
        } else {
            oracle.draw(&scaled(&relaxed, 8, i64::MAX))
        };
        let Some(input) = input.filter(|input| !format.allows(input) && layout.allows(input))
        else {
            continue;
        };
        if oracle.accepts(&input)? {
            found.push(input);
            let known: Vec<&[u8]> = found
                .iter()
                .map(Vec::as_slice)
                .chain(examples.iter().copied())
                .collect();
            format = observe(layout, &known);
        }
        questions += 1;
        if questions == EXPLORING_QUESTIONS {
            break;
        }
    }
    Ok(found)
}

/// Sets each condition aside, and stretches each bound, with the given chance.
fn relaxed(format: &Format, chance: usize, random: &mut Random) -> Format {
    let mut relaxed = format.clone();
    for condition in format.conditions().into_iter().rev() {
        if random.percent(chance) {
            relaxed.set_aside(condition);
        }
    }
    for field in relaxed.fields.iter_mut().filter(|field| field.has_bounds()) {
        if random.percent(chance / 2) {
            field.min = field.min.map(|min| min.min((min / 2).max(1)));
        }
        if random.percent(chance / 2) {
            field.max = field.max.map(|max| max.saturating_add(1 + max.abs() / 2));
        }
    }
    relaxed
}

/// An example in which a few values move by one, are drawn again or change places. Its counts stay.
pub fn mutate(format: &Format, example: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let document = read(format, example).ok()?;
    // A stated range may be far wider than the example's, in which a new value means more.
    let bounded = observe_bounds(&format.bare(), &[example]);
    let is_free = |id: usize| format.fields[id].kind.is_written() && !format.fields[id].is_count;
    let mut cells: Vec<(usize, usize)> = Vec::new();
    for (place, cell) in document.cells.iter().enumerate() {
        cells.extend(cell.field().filter(|&id| is_free(id)).map(|id| (place, id)));
    }
    let mut edit = Edit::new(&document);
    for _ in 0..random.between(1, 3) {
        let &(cell, id) = cells.get(random.below(cells.len()))?;
        let &(other, other_id) = random.pick(&cells);
        if other != cell
            && format.fields[id].kind == format.fields[other_id].kind
            && random.percent(50)
        {
            edit.values.swap(cell, other);
        } else if format.fields[id].kind.is_number() && random.percent(50) {
            edit.values[cell] = edit.values[cell].saturating_add(*random.pick(&[-1, 1]));
        } else {
            edit.values[cell] = Domain::new(bounded.fields[id].bounds()).uniform(random);
        }
    }
    Some(edit.render(format, &document))
}
