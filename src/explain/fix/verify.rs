//! Judging the really edited source, built as the judge builds it. Only this can make a fix.

use std::collections::HashSet;
use std::sync::Arc;

use super::subject::{Subject, accepts};
use super::supply::Supply;
use crate::build::{Program, Variant};
use crate::engine::pool;
use crate::model::{Ending, InputKind, Result, Solver, Test, Verdict};
use crate::syntax::Language;

/// The different inputs with answers that a fix must pass. Stored cases alone need more, since they
/// all helped to choose it.
const MIN_INPUTS: usize = 20;
pub const MIN_STORED_INPUTS: usize = 40;
/// With no warm runner, a language that is slow to start gets only this many generated inputs.
const MAX_COLD_INDICES: usize = 60;
const SANITIZED_INDICES: usize = 40;
const CHUNK: usize = 20;
/// After this many chunks in a row with no new input, the generator is taken to have no more.
const MAX_BARREN_CHUNKS: usize = 4;

/// What became of an edited source.
pub enum Trial {
    /// With the number of different inputs.
    Passed(usize),
    Failed(Arc<Test>),
    NotBuilt,
    TooLittleEvidence,
}

/// What an edited source must pass, besides the problem's cases.
pub struct Verifier<'a> {
    pub program: &'a Program,
    pub language: Language,
    pub supply: &'a Supply<'a>,
    /// Inputs on which the program or an earlier candidate has failed. They run in fresh processes.
    pub failing: Vec<Arc<Test>>,
    pub neighbours: Vec<Arc<Test>>,
    /// How many inputs to generate.
    pub indices: usize,
}

/// The inputs that have passed.
#[derive(Default)]
struct Passed {
    inputs: HashSet<blake3::Hash>,
    answered: usize,
    answers: HashSet<blake3::Hash>,
}

impl Verifier<'_> {
    pub fn verify(&self, text: String) -> Result<Trial> {
        let edited = Variant {
            text: Some(text),
            ..Variant::default()
        };
        let (original, is_native) = (self.program, self.language.is_native());
        let (fault, program) = pool::join(
            self.supply.jobs,
            || is_native.then(|| self.failure_under_sanitizers(&edited)),
            || original.variant(&edited),
        );
        if let Some(test) = fault.transpose()?.flatten() {
            return Ok(Trial::Failed(test));
        }
        let Some(program) = program? else {
            return Ok(Trial::NotBuilt);
        };
        let subject = Subject::new(&program, self.supply);
        let mut passed = Passed::default();
        if let Some(test) =
            self.first_failure(&self.failing, &mut passed, |test| subject.verdict(test))?
        {
            return Ok(Trial::Failed(test));
        }
        let mut cases = self.supply.suite.tests();
        let mut neighbours = Some(self.neighbours.clone());
        let is_cheap = subject.is_warm() || self.language.is_native();
        let indices = if is_cheap {
            self.indices
        } else {
            self.indices.min(MAX_COLD_INDICES)
        };
        let (mut starts, mut has_generated) = ((0..indices).step_by(CHUNK), false);
        let mut barren = 0;
        while barren < MAX_BARREN_CHUNKS {
            let chunk = cases.by_ref().take(CHUNK).map(|case| Ok(Arc::new(case?.1)));
            let mut tests: Vec<_> = chunk.collect::<Result<_>>()?;
            if self.supply.clock.has_spent(1.0) {
                // Every case must pass, but a search may be cut short.
                if !tests.is_empty() {
                    return Ok(Trial::TooLittleEvidence);
                }
                break;
            }
            if tests.is_empty() {
                tests = neighbours.take().filter(|_| is_cheap).unwrap_or_default();
            }
            if tests.is_empty() {
                let Some(start) = starts.next() else { break };
                tests = self
                    .supply
                    .generated(start..start + CHUNK, InputKind::Large)?;
                has_generated |= !tests.is_empty();
            }
            let before = passed.inputs.len();
            if let Some(test) =
                self.first_failure(&tests, &mut passed, |test| subject.quick_verdict(test))?
            {
                return Ok(Trial::Failed(test));
            }
            barren = if has_generated && passed.inputs.len() == before {
                barren + 1
            } else {
                0
            };
        }
        let needed = if has_generated {
            MIN_INPUTS
        } else {
            MIN_STORED_INPUTS
        };
        // If every answer is the same, printing it would pass.
        Ok(
            match passed.answered >= needed && passed.answers.len() > 1 {
                true => Trial::Passed(passed.inputs.len()),
                false => Trial::TooLittleEvidence,
            },
        )
    }

    fn first_failure(
        &self,
        tests: &[Arc<Test>],
        passed: &mut Passed,
        verdict: impl Fn(&Test) -> Result<Verdict> + Sync,
    ) -> Result<Option<Arc<Test>>> {
        let mut tests = tests.to_vec();
        tests.retain(|test| passed.inputs.insert(blake3::hash(&test.input)));
        for expected in tests.iter().flat_map(|test| &test.expected) {
            passed.answered += 1;
            passed.answers.insert(blake3::hash(expected.trim_ascii()));
        }
        let sweep = pool::first_hit(
            self.supply.jobs,
            tests.len() as u64,
            || true,
            |place| {
                let test = &tests[place as usize];
                Ok((verdict(test)? != Verdict::Ac).then(|| test.clone()))
            },
        );
        sweep.hit.transpose()
    }

    /// An edit such as `j >= -1` can give right answers by reading outside an array.
    fn failure_under_sanitizers(&self, edited: &Variant) -> Result<Option<Arc<Test>>> {
        let mut variant = Variant {
            text: edited.text.clone(),
            ..Variant::sanitized()
        };
        variant.flags.extend(["-O0", "-g0"].map(str::to_owned));
        let Some(program) = self.program.variant(&variant)? else {
            return Ok(None);
        };
        let (problem, time) = (self.supply.problem, self.program.limits().time);
        let verdict = |test: &Test| {
            let run = program.run_within(&test.input, time)?;
            let report = String::from_utf8_lossy(&run.stderr);
            let passes = match run.ending {
                Ending::Clean => accepts(problem, test, &run.stdout)?,
                // The sanitizers need more time, memory and stack, so the real build decides.
                Ending::OverTime | Ending::OverMemory => true,
                _ => report.contains("stack-overflow"),
            };
            Ok(if passes { Verdict::Ac } else { Verdict::Re })
        };
        let mut passed = Passed::default();
        if let Some(test) = self.first_failure(&self.failing, &mut passed, verdict)? {
            return Ok(Some(test));
        }
        let generated = self
            .supply
            .generated(0..SANITIZED_INDICES.min(self.indices), InputKind::Large)?;
        self.first_failure(&generated, &mut passed, verdict)
    }
}
