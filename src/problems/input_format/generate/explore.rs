//! Gathers more examples from the validator, since a few samples keep many rules by chance.

use super::super::check::Condition;
use super::super::edit::Edit;
use super::super::field::Kind;
use super::super::format::Format;
use super::super::infer::{loosen, observe, observe_bounds};
use super::super::read::read;
use super::draw::scaled;
use super::lists::{Shape, one};
use super::oracle::Oracle;
use crate::model::{Random, Result};

const TRIALS_PER_READING: usize = 8;
const EXPLORING_QUESTIONS: usize = 48;
const EXPLORING_DRAWS: usize = 200;
/// The chance, in percent, that a trial sets a condition aside. The trials take these in turn.
const BOLDNESS: [usize; 6] = [100, 50, 25, 70, 10, 35];

/// Of several readings of the examples, the first whose inputs are accepted about as often as any.
pub fn choose_reading<'a>(
    oracle: &mut Oracle,
    layouts: &'a [Format],
    examples: &[&[u8]],
) -> Result<&'a Format> {
    let mut best = (0, &layouts[0]);
    for layout in layouts.iter().filter(|_| layouts.len() > 1) {
        let format = with_other_sizes(&observe(layout, examples), examples);
        let mut accepted = 0;
        for _ in 0..TRIALS_PER_READING {
            if let Some(input) = oracle.draw(&format) {
                accepted += usize::from(oracle.accepts(&input)?);
            }
        }
        if accepted > 2 * best.0 + 1 || std::ptr::eq(layout, best.1) {
            best = (accepted, layout);
        }
        if 2 * best.0 + 1 >= TRIALS_PER_READING {
            break;
        }
    }
    Ok(best.1)
}

/// Lets each size differ from the examples' and from the others, which tells readings apart.
fn with_other_sizes(observed: &Format, examples: &[&[u8]]) -> Format {
    let mut varied = loosen(observed, examples);
    for (id, field) in varied.fields.iter_mut().enumerate() {
        field.min = observed.fields[id].min;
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
            relaxed = without(&relaxed, condition);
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

/// The format without one relation or rule. The places of the conditions before it do not move.
pub fn without(format: &Format, condition: Condition) -> Format {
    let mut relaxed = format.clone();
    relaxed.remove([condition]);
    if let Condition::Relation(id, place) = condition {
        // An index that loses its limit keeps the greatest value that the limit gave it.
        let limit = format.fields[id].relations[place]
            .other_field()
            .and_then(|limit| format.fields[limit].max);
        let mut others = relaxed.fields[id]
            .relations
            .iter()
            .filter(|relation| relation.comparison.is_upper_bound());
        let has_limit = others.any(|relation| {
            relation
                .other_field()
                .is_some_and(|other| format.fields[other].max.is_some())
        });
        if format.fields[id].max.is_none() && !has_limit {
            relaxed.fields[id].max = limit.or(Some(format.fields[id].bounds().0.saturating_add(9)));
        }
    }
    relaxed
}

/// An example in which a few values are drawn again or change places. Its counts stay.
pub fn mutate(format: &Format, example: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let document = read(format, example).ok()?;
    let bounded = observe_bounds(&format.without_relations(), &[example]);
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
        } else {
            edit.values[cell] = one(random, bounded.fields[id].bounds(), Shape::Random);
        }
    }
    Some(edit.render(format, &document))
}
