//! Finding a small edit with which a program passes everything.
//!
//! `operators` lists the candidates, `screen` sifts them in one build, and `verify` judges the best
//! survivors as the judge would.

mod batch;
mod candidate;
mod counters;
mod harness;
mod operators;
mod patch;
mod screen;
mod subject;
mod supply;
mod switches;
mod verify;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use self::candidate::{Candidate, Reach};
use self::harness::Harness;
use self::operators::Clues;
use self::patch::Patch;
use self::screen::{Baseline, Screen};
use self::verify::{Trial, Verifier};
use crate::build::{Program, Source};
use crate::disk::{MAX_SOURCE_MB, read};
use crate::model::{Fix, InputKind, Location, LocationKind, Result, Test};
use crate::syntax::{Language, Syntax};
use crate::text::say;

pub use subject::Subject;
pub use supply::{Clock, Supply};
pub use verify::MIN_STORED_INPUTS;

const MAX_SOURCE_BYTES: usize = 100 << 10;
/// The screen takes this many cases and generated inputs, if they are small.
const SCREENED_CASES: usize = 30;
const SCREENED_INDICES: [(usize, InputKind); 2] =
    [(50, InputKind::Ordinary), (140, InputKind::Extreme)];
const MAX_SCREENED_BYTES: usize = 2 << 10;
/// What the unedited program may cost on the failing input, and on each other one, in nanoseconds.
const FAILING_BUDGET: u64 = 300_000_000;
const OTHER_BUDGET: u64 = 30_000_000;
/// How many inputs are generated for a fix: as many as the budget allows, within these bounds.
const VERIFIED_INDICES: [usize; 2] = [60, 300];
/// The upper bound where both the program and its reference are compiled code.
const QUICK_INDICES: usize = 1_000;
const VERIFYING_BUDGET: u64 = 4_000_000_000;
/// A bug that fails fewer of the screen's inputs than this is rare, and its fix gets twice the search.
const RARE_FAILURES: usize = 5;
/// How many edited sources are really built, of each of the two kinds.
const MAX_VERIFIED: usize = 4;
const MAX_OWN_BUILDS: usize = 6;

/// A program that has failed, and what is known of that.
pub struct Failure<'a> {
    pub program: &'a Program,
    /// The smallest failing test comes first.
    pub tests: Vec<Arc<Test>>,
    pub locations: &'a [Location],
}

/// The most natural fix that passes everything, and its first line.
pub fn find(failure: &Failure<'_>, supply: &Supply<'_>) -> Result<Option<(Fix, Location)>> {
    let source = failure
        .program
        .source()
        .filter(|source| source.text.len() <= MAX_SOURCE_BYTES);
    let syntax =
        source.and_then(|source| Syntax::parse(Language::named(source.language)?, source.text));
    let (Some(source), Some(syntax), Some(failing)) = (source, syntax, failure.tests.first())
    else {
        return Ok(None);
    };
    let [input, expected] = [
        &failing.input[..],
        failing.expected.as_deref().unwrap_or_default(),
    ]
    .map(String::from_utf8_lossy);
    let clues = Clues {
        input: &input,
        expected: &expected,
        locations: failure.locations,
    };
    let mut candidates = operators::candidates(&syntax, &clues);
    // With no answer to compare, any edit that hides the crash would pass for a cure.
    candidates.retain(|candidate| candidate.only_adds_room || failing.expected.is_some());
    let mut search = Search {
        syntax: &syntax,
        candidates: &candidates,
        verifier: Verifier {
            program: failure.program,
            language: syntax.language,
            supply,
            failing: failure.tests.clone(),
            neighbours: Vec::new(),
            indices: VERIFIED_INDICES[1],
        },
    };
    let mut found = search.among_switched()?;
    if found.is_none() {
        found = search.among_own_builds()?;
    }
    Ok(found.map(|(text, inputs)| describe(source, &text, inputs)))
}

/// An edited source, and how many inputs it passed.
type Found = Option<(String, usize)>;

struct Search<'a> {
    syntax: &'a Syntax<'a>,
    candidates: &'a [Candidate],
    verifier: Verifier<'a>,
}

impl Search<'_> {
    fn most_indices(&self) -> usize {
        match self.syntax.language.is_native() && self.verifier.supply.problem.answers_quickly() {
            true => QUICK_INDICES,
            false => VERIFIED_INDICES[1],
        }
    }

    fn among_switched(&mut self) -> Result<Found> {
        let Verifier {
            program, supply, ..
        } = self.verifier;
        let switched = (0..self.candidates.len())
            .filter(|&place| self.candidates[place].reach != Reach::Build);
        if switched.clone().next().is_none() {
            return Ok(None);
        }
        let Some(harness) = Harness::build(program, self.syntax, self.candidates, supply)? else {
            return Ok(None);
        };
        let mut screen = Screen::new(
            &harness,
            supply,
            program,
            (self.syntax.language, self.syntax.text),
            switched,
        );
        self.sift(&mut screen)?;
        for _ in 0..MAX_VERIFIED {
            if screen.survivors.is_empty() {
                break;
            }
            let text = self.candidates[screen.survivors.remove(0)].applied_to(self.syntax.text);
            match self.verifier.verify(text.clone())? {
                Trial::Passed(inputs) => return Ok(Some((text, inputs))),
                Trial::TooLittleEvidence => break,
                Trial::NotBuilt => {}
                Trial::Failed(test) => {
                    if !screen.survivors.is_empty() {
                        let mut new =
                            screen.baselines(std::slice::from_ref(&test), FAILING_BUDGET)?;
                        new.retain(|baseline| !baseline.is_cut);
                        screen.sift(&new)?;
                    }
                    self.verifier.failing.push(test);
                }
            }
        }
        Ok(None)
    }

    /// Inputs are generated only once some candidate has passed those at hand.
    fn sift(&mut self, screen: &mut Screen<'_>) -> Result<()> {
        let (supply, failing) = (self.verifier.supply, self.verifier.failing[0].clone());
        let first = screen
            .baselines(std::slice::from_ref(&failing), FAILING_BUDGET)?
            .remove(0);
        // The failure then depends on how the program is built, and the screen could not see a cure.
        if first.passes {
            screen.survivors.clear();
            return Ok(());
        }
        screen.sift_all(&first)?;
        if screen.survivors.is_empty() {
            return Ok(());
        }
        let mut tests = self.verifier.failing[1..].to_vec();
        let cases = supply.suite.small_tests(MAX_SCREENED_BYTES as u64);
        tests.extend(cases.take(SCREENED_CASES).map(Arc::new));
        let (mut seen, mut baselines) = (HashSet::from([failing.input.clone()]), vec![first]);
        for (end, kind) in SCREENED_INDICES {
            let is_first = kind == InputKind::Ordinary;
            if !is_first && !screen.survivors.is_empty() {
                self.verifier.neighbours = supply.neighbours(&failing)?;
                tests.extend(self.verifier.neighbours.clone());
            }
            // A lone survivor will meet the further inputs anyway.
            if !is_first && screen.survivors.len() <= 1 {
                break;
            }
            tests.extend(supply.generated(0..end.min(self.verifier.indices), kind)?);
            tests.retain(|test| {
                test.input.len() <= MAX_SCREENED_BYTES
                    && test.expected.is_some()
                    && seen.insert(test.input.clone())
            });
            let budget = OTHER_BUDGET.max(baselines[0].price * 2);
            let fresh = screen.baselines(&std::mem::take(&mut tests), budget)?;
            // A right program may be as slow there, unless not ending is the bug.
            let mut telling = fresh.clone();
            telling.retain(|baseline| !baseline.is_cut || baselines[0].is_cut);
            screen.sift(&telling)?;
            baselines.extend(fresh);
            self.verifier.indices = indices_to_verify(&baselines, self.most_indices());
        }
        Ok(())
    }

    fn among_own_builds(&mut self) -> Result<Found> {
        let own = self
            .candidates
            .iter()
            .filter(|candidate| candidate.reach == Reach::Build);
        for candidate in own
            .take(MAX_OWN_BUILDS)
            .take_while(|_| !self.verifier.supply.clock.has_spent(0.7))
        {
            let text = candidate.applied_to(self.syntax.text);
            match self.verifier.verify(text.clone())? {
                Trial::Passed(inputs) => return Ok(Some((text, inputs))),
                Trial::TooLittleEvidence => break,
                Trial::NotBuilt => {}
                Trial::Failed(test) => self.verifier.failing.push(test),
            }
        }
        Ok(None)
    }
}

fn indices_to_verify(baselines: &[Baseline], most: usize) -> usize {
    let least = VERIFIED_INDICES[0];
    let price = |baseline: &Baseline| {
        if baseline.is_cut {
            2 * OTHER_BUDGET
        } else {
            baseline.price
        }
    };
    let price = baselines.iter().map(price).sum::<u64>() / baselines.len() as u64;
    let is_rare = baselines.iter().filter(|baseline| !baseline.passes).count() < RARE_FAILURES;
    ((VERIFYING_BUDGET / price) as usize).clamp(least, if is_rare { 2 * most } else { most })
}

fn describe(source: Source<'_>, mended: &str, inputs: usize) -> (Fix, Location) {
    let stored = read(Path::new(source.name), MAX_SOURCE_MB).unwrap_or_default();
    let Patch {
        bytes,
        lines,
        change,
    } = Patch::new(source.name, &stored, source.text, mended);
    let message = say!(
        "With this change, it passes all {inputs} inputs that were tried.",
        "이렇게 고치면 시험해 본 입력 {inputs}개를 모두 통과합니다."
    );
    let location = Location {
        change,
        ..Location::new(
            LocationKind::Fix,
            lines.first().copied().unwrap_or(1),
            message,
        )
    };
    let fix = Fix {
        patch: String::from_utf8_lossy(&bytes).into_owned(),
        patch_hex: str::from_utf8(&bytes).is_err().then(|| hex::encode(&bytes)),
        lines,
        inputs,
    };
    (fix, location)
}
