//! Makes a failing input small. Passes propose candidates, and the driver judges them.

mod delete;
mod lower;
mod passes;
mod redraw;
mod renumber;
mod step;

pub use passes::sort_key;

use super::check::Condition;
use super::expr::Expr;
use super::field::{Kind, read_number};
use super::format::Format;
use super::infer::{
    Change, Doubt, EVEN, complete, doubts, likely, observe, readings, relaxed, rivals,
};
use super::read::{read, tokens};
use crate::model::{ShrinkDriver, Stopped};
use passes::{Filter, Shrinker};

/// With a validator, how many readings of an ambiguous input are tried.
const MAX_READINGS: usize = 3;
const READING_MARGIN: u32 = 150;
const MAX_READABLE_BYTES: usize = 80;

/// Proposes smaller and smaller forms of `failing` to the driver, which keeps the best.
///
/// Candidates keep the stated format. With no validator and no stated format, they keep the ranges
/// and rules that the examples and the failing input show.
pub fn shrink(
    stated: Option<&Format>,
    examples: &[&[u8]],
    failing: &[u8],
    has_validator: bool,
    driver: &mut dyn ShrinkDriver,
) -> Result<(), Stopped> {
    let mut shrinker = Shrinker::new(driver, failing, stated, has_validator);
    let known = [examples, &[failing]].concat();
    if let Some(stated) = stated.filter(|stated| read(stated, failing).is_ok()) {
        let observed = complete(stated, &known);
        let doubts = doubts(&observed, Some(stated), &known);
        if has_validator || stated.vouches() {
            shrinker.run(&likely(&observed, &doubts), &|_| true)?;
        } else {
            run_with_care(&mut shrinker, &observed, &doubts, &|_| true)?;
        }
    } else if !has_validator {
        run_unchecked(&mut shrinker, &known)?;
    } else if run_readings(&mut shrinker, examples)? {
        return Ok(());
    }
    match plain_text(&shrinker.best) {
        Some(format) if has_validator => shrinker.run(&format, &|_| true),
        _ => Ok(()),
    }
}

/// Tries the likely readings, and lets the validator sort them out. Tells whether one helped.
fn run_readings(shrinker: &mut Shrinker, examples: &[&[u8]]) -> Result<bool, Stopped> {
    let failing = shrinker.best.clone();
    let mut found = readings(&[examples, &[&failing]].concat());
    if found.is_empty() {
        found = readings(&[&failing]);
    }
    let best_few = found.iter().take(MAX_READINGS);
    for reading in best_few.filter(|reading| reading.cost <= found[0].cost + READING_MARGIN) {
        let best = shrinker.best.clone();
        let known = [examples, &[&best]].concat();
        let observed = observe(&reading.format, &known);
        shrinker.run(
            &likely(&observed, &doubts(&observed, None, &known)),
            &|_| true,
        )?;
    }
    Ok(shrinker.best.len() < failing.len())
}

fn run_unchecked(shrinker: &mut Shrinker, known: &[&[u8]]) -> Result<(), Stopped> {
    let found = readings(known);
    let Some(best) = found.first() else {
        return Ok(());
    };
    shrinker.may_delete = !best.is_vague;
    let observed = observe(&best.format, known);
    let suits_rivals = |input: &[u8]| rivals(&found).iter().all(|own| own.format.allows(input));
    run_with_care(
        shrinker,
        &observed,
        &doubts(&observed, None, known),
        &suits_rivals,
    )
}

/// Nothing can check a candidate, so it keeps all that the known inputs have in common, apart from
/// their sizes. Some of that is chance, and is given up only if the result would be too long to read.
fn run_with_care(
    shrinker: &mut Shrinker,
    observed: &Format,
    doubts: &[Doubt],
    filter: Filter,
) -> Result<(), Stopped> {
    let is_single = |id: usize| observed.fields[id].list.is_none() || observed.is_size(id);
    let keeps_it_long = |doubt: &&Doubt| match doubt.change {
        Change::Min(id, _) => {
            doubt.odds < EVEN || (observed.is_size(id) && counts_items(observed, id))
        }
        Change::SetAside(Condition::Relation(id, _)) => doubt.odds < EVEN && is_single(id),
        Change::SetAside(Condition::Rule(place)) => {
            doubt.odds < EVEN && !observed.rules[place].values.is_empty()
        }
        _ => false,
    };
    let mut format = relaxed(observed, doubts.iter().filter(keeps_it_long));
    shrinker.run(&format, filter)?;
    if shrinker.best.len() > MAX_READABLE_BYTES {
        let loose = doubts.iter().filter(|doubt| match doubt.change {
            Change::Min(id, least) => doubt.odds < EVEN || (observed.is_size(id) && least > 1),
            Change::SetAside(_) => doubt.odds < EVEN,
            _ => false,
        });
        format = relaxed(observed, loose);
        shrinker.run(&format, &|_| true)?;
    }
    Ok(())
}

/// Whether it counts rows of several plain values beside other data, such as the items of a knapsack
/// or queries. One of those is nearly always allowed, where one vertex, point or number often is not.
fn counts_items(format: &Format, count: usize) -> bool {
    let is_counted = |list| {
        format
            .repeat_at(list)
            .is_some_and(|repeat| repeat.count == Expr::Field(count))
    };
    let columns = format.fields.iter().filter(|field| {
        field.kind.is_written() && !field.is_grid() && field.list.is_some_and(is_counted)
    });
    let (columns, written) = (
        columns.count(),
        format.fields.iter().filter(|field| field.kind.is_written()),
    );
    columns > 1 && written.count() > columns + 1 && !format.has_indices(count)
}

/// Any lines of any tokens, for an input whose format is not understood.
fn plain_text(input: &[u8]) -> Option<Format> {
    if tokens(input).all(|token| read_number(token, 0).is_some()) {
        return Format::parse("repeat t until eof\na[]\nend").ok();
    }
    let mut format = Format::parse("repeat t until eof\ns{}[]\nend").ok()?;
    let mut letters: Vec<u8> = (0..=u8::MAX)
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    letters.retain(|letter| input.contains(letter));
    format.fields.last_mut()?.kind = Kind::Letter(letters);
    Some(format)
}
