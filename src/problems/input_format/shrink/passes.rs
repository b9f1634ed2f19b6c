//! Runs the passes over an input of one format, until none of them helps.

use super::super::document::Document;
use super::super::edit::Edit;
use super::super::format::Format;
use super::super::read::read;
use super::delete::{self, Deletion};
use super::lower::{self, Lowering};
use super::redraw::shorter_inputs;
use super::step::{Place, Steps};
use crate::model::{ShrinkDriver, Stopped};

/// Bounds the judge's own work for one reading: each candidate is charged the size of the input that it comes from.
const MAX_WORK: usize = 60 << 20;
/// The work begins anew whenever the input has become this many times smaller.
const REFILL_RATIO: usize = 10;
/// A candidate that reaches the driver is charged at least this much, since the validator may run.
const MIN_CHARGE: usize = 40 << 10;
const MIN_CHARGE_IF_REFUSED: usize = 1 << 10;

/// What a candidate has to keep, apart from the format.
pub type Filter<'a> = &'a dyn Fn(&[u8]) -> bool;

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

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Truncate,
    Delete,
    LowerFields,
    LowerEqualValues,
    LowerEachValue,
    Redraw,
}

/// One proposed change.
enum Step {
    Delete(Deletion),
    Lower(Lowering),
    Replace(Vec<u8>),
}

/// The best input so far, and the means to find a better one.
pub struct Shrinker<'a> {
    driver: &'a mut dyn ShrinkDriver,
    pub best: Vec<u8>,
    work_left: usize,
    size_at_refill: usize,
    has_validator: bool,
    pub may_delete: bool,
    stated: Option<&'a Format>,
}

/// A candidate that the driver was given.
struct Proposal {
    place: Place,
    input: Vec<u8>,
    work_left: usize,
}

fn work_for(input: &[u8]) -> usize {
    MAX_WORK.max(20 * input.len())
}

impl<'a> Shrinker<'a> {
    pub fn new(
        driver: &'a mut dyn ShrinkDriver,
        failing: &[u8],
        stated: Option<&'a Format>,
        has_validator: bool,
    ) -> Self {
        Self {
            driver,
            best: failing.to_vec(),
            work_left: 0,
            size_at_refill: 0,
            has_validator,
            may_delete: true,
            stated: stated.filter(|stated| stated.allows(failing)),
        }
    }

    pub fn run(&mut self, format: &Format, filter: Filter) -> Result<(), Stopped> {
        // A wrong reading must not use up the work of the right one.
        self.work_left = work_for(&self.best);
        self.size_at_refill = self.best.len();
        // Changes that save no bytes are tried in the first round on an input only, since they cost many runs.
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
            must_shorten = sort_key(&self.best) != before;
            if !must_shorten && self.may_delete {
                self.pass(format, filter, Pass::Redraw, true)?;
            }
            if sort_key(&self.best) == before {
                return Ok(());
            }
        }
    }

    /// After each success the pass goes on from the same place in the new input.
    fn pass(
        &mut self,
        format: &Format,
        filter: Filter,
        pass: Pass,
        must_shorten: bool,
    ) -> Result<(), Stopped> {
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
            if self.best.len() * REFILL_RATIO <= self.size_at_refill {
                (self.work_left, self.size_at_refill) = (work_for(&self.best), self.best.len());
            }
            // The cheaper passes get their turn at a fresh input first.
            if pass == Pass::Redraw {
                break;
            }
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
                inputs(format, document, &step, has_validator)
                    .into_iter()
                    .map(move |input| (place, input))
            })
            .map_while(|(place, input)| {
                let is_smaller = input.len() < size || (!must_shorten && sort_key(&input) < key);
                let is_allowed = is_smaller
                    && required.is_none_or(|format| format.allows(&input))
                    && filter(&input);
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
        Pass::Redraw => Box::new(
            shorter_inputs(format, document).map(|(place, input)| (place, Step::Replace(input))),
        ),
    };
    Box::new(steps.skip_while(move |(place, _)| *place < from))
}

/// The text that a step gives. A validator also sees it without the repair, since the relations
/// that the repair restores may not be real.
fn inputs(format: &Format, document: &Document, step: &Step, has_validator: bool) -> Vec<Vec<u8>> {
    let mut edit = Edit::new(document);
    match step {
        Step::Delete(deletion) => deletion.apply(format, document, &mut edit),
        Step::Lower(lowering) => lowering.apply(format, document, &mut edit),
        Step::Replace(input) => return vec![input.clone()],
    }
    let mut repaired = edit.clone();
    let has_moved = repaired.repair(format, document);
    let plain = (has_moved && has_validator).then(|| edit.render(format, document));
    plain
        .into_iter()
        .chain([repaired.render(format, document)])
        .collect()
}
