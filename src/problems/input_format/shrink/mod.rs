//! Makes a failing input small. Passes propose candidates, and the driver judges them.

mod delete;
mod lower;
mod step;

use super::edit::Edit;
use super::field::{Kind, read_number};
use super::format::Format;
use super::infer::{Patterns, loosen, loosen_sizes, observe, observe_bounds, readings, rivals};
use super::read::{Document, read, tokens};
use crate::model::{ShrinkDriver, Stopped};
use delete::Deletion;
use lower::Lowering;
use step::{Place, Steps};

/// Bounds the judge's own work for one reading: each candidate is charged the size of the input that it comes from.
const MAX_WORK: usize = 60 << 20;
/// A candidate that reaches the driver is charged at least this much, since the validator may run.
const MIN_CHARGE: usize = 40 << 10;
const MIN_CHARGE_IF_REFUSED: usize = 1 << 10;
/// With a validator, how many readings of an ambiguous input are tried.
const MAX_READINGS: usize = 3;
const READING_MARGIN: u32 = 150;
const MAX_READABLE_BYTES: usize = 80;

/// What a candidate has to keep, apart from the format.
type Filter<'a> = &'a dyn Fn(&[u8]) -> bool;

/// Orders inputs from simple to complex: by bytes, by the size of their numbers, by their letters.
pub fn sort_key(input: &[u8]) -> [u64; 3] {
    let (mut numbers, mut number, mut bytes) = (0u64, 0u64, 0);
    for &byte in input {
        if byte.is_ascii_digit() {
            number = number
                .saturating_mul(10)
                .saturating_add(u64::from(byte - b'0'));
        } else {
            numbers = numbers.saturating_add(std::mem::take(&mut number));
        }
        bytes += u64::from(byte);
    }
    [input.len() as u64, numbers.saturating_add(number), bytes]
}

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
    let mut shrinker = Shrinker {
        driver,
        best: failing.to_vec(),
        work_left: 0,
        has_validator,
        may_delete: true,
        stated: stated.filter(|stated| stated.allows(failing)),
    };
    let known = [examples, &[failing]].concat();
    if let Some(stated) = stated.filter(|stated| read(stated, failing).is_ok()) {
        shrinker.run(&observe_bounds(stated, &known), &|_| true)?;
    } else if !has_validator {
        shrinker.run_unchecked(&known)?;
    } else if shrinker.run_readings(examples)? {
        return Ok(());
    }
    match plain_text(&shrinker.best) {
        Some(format) if has_validator => shrinker.run(&format, &|_| true),
        _ => Ok(()),
    }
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

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Truncate,
    Delete,
    LowerFields,
    LowerEqualValues,
    LowerEachValue,
}

/// One proposed change.
enum Step {
    Delete(Deletion),
    Lower(Lowering),
}

struct Shrinker<'a> {
    driver: &'a mut dyn ShrinkDriver,
    best: Vec<u8>,
    work_left: usize,
    has_validator: bool,
    may_delete: bool,
    stated: Option<&'a Format>,
}

/// A candidate that the driver was given.
struct Proposal {
    place: Place,
    input: Vec<u8>,
    work_left: usize,
}

impl Shrinker<'_> {
    /// Tries the likely readings, and lets the validator sort them out. Tells whether one helped.
    fn run_readings(&mut self, examples: &[&[u8]]) -> Result<bool, Stopped> {
        let failing = self.best.clone();
        let mut found = readings(&[examples, &[&failing]].concat());
        if found.is_empty() {
            found = readings(&[&failing]);
        }
        let likely = found.iter().take(MAX_READINGS);
        for reading in likely.filter(|reading| reading.cost <= found[0].cost + READING_MARGIN) {
            let best = self.best.clone();
            let known = [examples, &[&best]].concat();
            let format = loosen(&observe(&reading.format, &known), &known);
            self.run(&format, &|_| true)?;
        }
        Ok(self.best.len() < failing.len())
    }

    /// Nothing can check a candidate, so it keeps all that the known inputs have in common. Some of
    /// that is chance, and is given up only if the result would be too long to read.
    fn run_unchecked(&mut self, known: &[&[u8]]) -> Result<(), Stopped> {
        let found = readings(known);
        let Some(best) = found.first() else {
            return Ok(());
        };
        self.may_delete = !best.is_vague;
        let observed = observe(&best.format, known);
        let patterns = Patterns::learn(&observed, known);
        self.run(&loosen_sizes(&observed, known), &|input| {
            patterns.allow(input) && rivals(&found).iter().all(|own| own.format.allows(input))
        })?;
        if self.best.len() > MAX_READABLE_BYTES {
            self.run(&loosen(&observed, known), &|_| true)?;
        }
        Ok(())
    }

    fn run(&mut self, format: &Format, filter: Filter) -> Result<(), Stopped> {
        // A wrong reading must not use up the work of the right one.
        self.work_left = MAX_WORK.max(12 * self.best.len());
        // Changes that save no bytes are tried in the first round only, since they cost many runs.
        let mut must_shorten = false;
        loop {
            if self.may_delete {
                self.pass(format, filter, Pass::Truncate, true)?;
                self.pass(format, filter, Pass::Delete, true)?;
            }
            let before = sort_key(&self.best);
            for pass in [
                Pass::LowerFields,
                Pass::LowerEqualValues,
                Pass::LowerEachValue,
            ] {
                self.pass(format, filter, pass, must_shorten)?;
            }
            if sort_key(&self.best) == before {
                return Ok(());
            }
            must_shorten = true;
        }
    }

    /// After each success the pass goes on from the same place in the new input.
    fn pass(&mut self, format: &Format, filter: Filter, pass: Pass, must_shorten: bool) -> Result<(), Stopped> {
        let mut from = Place::default();
        while self.work_left > 0 {
            let text = self.best.clone();
            let Ok(document) = read(format, &text) else {
                break;
            };
            let Some(winner) = self.first_failing(
                format,
                filter,
                &document,
                steps(format, &document, pass, from),
                must_shorten,
            )?
            else {
                break;
            };
            from = winner.place;
            self.best = winner.input;
            // What the driver pulled ahead is not charged, so that the result does not depend on it.
            self.work_left = winner.work_left.saturating_sub(text.len());
        }
        Ok(())
    }

    fn first_failing(
        &mut self,
        format: &Format,
        filter: Filter,
        document: &Document,
        steps: Steps<Step>,
        must_shorten: bool,
    ) -> Result<Option<Proposal>, Stopped> {
        let (has_validator, size) = (self.has_validator, document.text.len());
        let required = if has_validator {
            self.stated
        } else {
            Some(format)
        };
        let key = sort_key(document.text);
        let mut proposals = Vec::new();
        let work_left = &mut self.work_left;
        let mut candidates = steps
            .flat_map(|(place, step)| {
                inputs(format, document, &step, has_validator).map(move |input| (place, input))
            })
            .map_while(|(place, input)| {
                let is_smaller = input.len() < size || (!must_shorten && sort_key(&input) < key);
                let is_allowed = is_smaller && required.is_none_or(|format| format.allows(&input)) && filter(&input);
                let charge = size.max(if is_allowed {
                    MIN_CHARGE
                } else {
                    MIN_CHARGE_IF_REFUSED
                });
                *work_left = work_left.saturating_sub(charge);
                if is_allowed {
                    proposals.push(Proposal {
                        place,
                        input: input.clone(),
                        work_left: *work_left,
                    });
                }
                (*work_left > 0).then_some(is_allowed.then_some(input))
            })
            .flatten();
        let winner = self.driver.first_failing(&mut candidates)?;
        drop(candidates);
        Ok(winner.and_then(|winner| proposals.into_iter().nth(winner)))
    }
}

fn steps<'a>(
    format: &'a Format,
    document: &'a Document,
    pass: Pass,
    from: Place,
) -> Steps<'a, Step> {
    let deletions = |steps: Steps<'a, Deletion>| -> Steps<'a, Step> {
        Box::new(steps.map(|(place, step)| (place, Step::Delete(step))))
    };
    let lowerings = |steps: Steps<'a, Lowering>| -> Steps<'a, Step> {
        Box::new(steps.map(|(place, step)| (place, Step::Lower(step))))
    };
    let steps = match pass {
        Pass::Truncate => deletions(delete::tails(format, document)),
        Pass::Delete => deletions(delete::chunks(format, document)),
        Pass::LowerFields => lowerings(lower::fields(format, document)),
        Pass::LowerEqualValues => lowerings(lower::equal_values(format, document)),
        Pass::LowerEachValue => lowerings(lower::each_value(format, document)),
    };
    Box::new(steps.skip_while(move |(place, _)| *place < from))
}

/// The text that a step gives. A validator also sees it without the repair, since the relations
/// that the repair restores may not be real.
fn inputs(
    format: &Format,
    document: &Document,
    step: &Step,
    has_validator: bool,
) -> impl Iterator<Item = Vec<u8>> + use<> {
    let mut edit = Edit::new(document);
    match step {
        Step::Delete(deletion) => deletion.apply(format, document, &mut edit),
        Step::Lower(lowering) => lowering.apply(format, document, &mut edit),
    }
    let mut repaired = edit.clone();
    let has_moved = repaired.repair(format, document);
    let plain = (has_moved && has_validator).then(|| edit.render(format, document));
    plain.into_iter().chain([repaired.render(format, document)])
}
