//! Makes a failing input small. Passes propose candidates, and the driver judges them.

mod delete;
mod lower;
mod passes;
mod renumber;
mod step;

pub use passes::sort_key;

use super::field::{Kind, read_number};
use super::format::Format;
use super::infer::{Patterns, loosen, loosen_sizes, observe, observe_bounds, readings, rivals};
use super::read::{read, tokens};
use crate::model::{ShrinkDriver, Stopped};
use passes::Shrinker;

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
        shrinker.run(&observe_bounds(stated, &known), &|_| true)?;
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
    let likely = found.iter().take(MAX_READINGS);
    for reading in likely.filter(|reading| reading.cost <= found[0].cost + READING_MARGIN) {
        let best = shrinker.best.clone();
        let known = [examples, &[&best]].concat();
        let format = loosen(&observe(&reading.format, &known), &known);
        shrinker.run(&format, &|_| true)?;
    }
    Ok(shrinker.best.len() < failing.len())
}

/// Nothing can check a candidate, so it keeps all that the known inputs have in common. Some of
/// that is chance, and is given up only if the result would be too long to read.
fn run_unchecked(shrinker: &mut Shrinker, known: &[&[u8]]) -> Result<(), Stopped> {
    let found = readings(known);
    let Some(best) = found.first() else {
        return Ok(());
    };
    shrinker.may_delete = !best.is_vague;
    let observed = observe(&best.format, known);
    let patterns = Patterns::learn(&observed, known);
    shrinker.run(&loosen_sizes(&observed, known), &|input| {
        patterns.allow(input) && rivals(&found).iter().all(|own| own.format.allows(input))
    })?;
    if shrinker.best.len() > MAX_READABLE_BYTES {
        shrinker.run(&loosen(&observed, known), &|_| true)?;
    }
    Ok(())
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
