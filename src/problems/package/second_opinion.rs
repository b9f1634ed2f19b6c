//! Asking a problem's other accepted solutions, since a public reference may be wrong.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, Once, OnceLock, PoisonError};

use super::program::{Attempt, ProblemProgram, unless_failed};
use super::programs::Context;
use crate::build::ProgramSpec;
use crate::disk::{RealPath, file_name};
use crate::model::{AnswerSource, Error, Event, Problem, Result, Skip, Test, Verdict};
use crate::text::{clip, excerpt, say};

/// Each costs a build.
const MAX_ASKED: usize = 3;
/// A class fails the same cases again and again. This many opinions are remembered.
const MAX_REMEMBERED: usize = 4096;

/// The other references, and what they have said so far.
pub struct SecondOpinions {
    others: OnceLock<Vec<ProblemProgram>>,
    /// By the place of the program in `others`, and the input.
    known: Mutex<HashMap<(usize, blake3::Hash), Opinion>>,
    warning: Once,
}

#[derive(Clone)]
enum Opinion {
    Agrees,
    /// With the start of its own answer.
    Disagrees(String),
    /// It crashed, was too slow, or could not be built.
    None,
}

impl SecondOpinions {
    pub fn new() -> Self {
        Self {
            others: OnceLock::new(),
            known: Mutex::default(),
            warning: Once::new(),
        }
    }

    /// An accused program is no witness for itself.
    pub fn ask(
        &self,
        problem: &dyn Problem,
        context: &Context,
        reference: &ProblemProgram,
        test: &Test,
        accused: &[&str],
    ) -> Result<AnswerSource> {
        let mut source = AnswerSource {
            program: name(&reference.spec),
            confirmed_by: Vec::new(),
        };
        let others = self.others.get_or_init(|| others(context, &reference.spec));
        let is_accused = |other: &ProblemProgram| {
            accused
                .iter()
                .any(|one| is_same(&other.spec, Path::new(one)))
        };
        let witnesses = others
            .iter()
            .enumerate()
            .filter(|(_, other)| !is_accused(other));
        for (place, other) in witnesses.take(MAX_ASKED) {
            match self.opinion(problem, place, other, test)? {
                Opinion::Agrees => source.confirmed_by.push(name(&other.spec)),
                Opinion::Disagrees(answer) => {
                    let (first, second) = (&source.program, name(&other.spec));
                    let (input, expected) = (
                        start(&test.input),
                        start(test.expected.as_deref().unwrap_or_default()),
                    );
                    let message = say!(
                        "the problem's references disagree, so such inputs are skipped. On {input:?}, {first} answers {expected:?}, and {second} answers {answer:?}",
                        "문제의 기준 풀이끼리 답이 다른 입력은 건너뜁니다. 입력 {input:?}에서 {first}의 답은 {expected:?}, {second}의 답은 {answer:?}입니다"
                    );
                    let events = context.builder.events();
                    self.warning
                        .call_once(|| events.notify(Event::Warning(&message)));
                    let error = Error::judge(message).keeping(&test.input);
                    return Err(error.skipping(Skip::ReferencesDisagree));
                }
                Opinion::None => {}
            }
        }
        Ok(source)
    }

    fn opinion(
        &self,
        problem: &dyn Problem,
        place: usize,
        other: &ProblemProgram,
        test: &Test,
    ) -> Result<Opinion> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (place, blake3::hash(&test.input));
        if let Some(opinion) = known().get(&key) {
            return Ok(opinion.clone());
        }
        let attempt = unless_failed(other.attempt_within(&test.input, problem.limits().time * 3))?;
        let opinion = match (attempt, &test.expected) {
            (Some(Attempt::Answered(answer)), Some(expected)) => {
                match problem.check(test, expected, &answer)?.verdict {
                    Verdict::Ac => Opinion::Agrees,
                    _ => Opinion::Disagrees(start(&answer)),
                }
            }
            _ => Opinion::None,
        };
        if known().len() < MAX_REMEMBERED {
            known().insert(key, opinion.clone());
        }
        Ok(opinion)
    }
}

/// Only a reference that is one accepted solution among others has peers. One that was chosen stands.
fn others(context: &Context, reference: &ProgramSpec) -> Vec<ProblemProgram> {
    if context.layout.has_reference_flag || !context.layout.is_solution(reference) {
        return Vec::new();
    }
    let solutions = context.layout.solutions.iter();
    solutions
        .filter(|one| one.is_accepted() && !is_same(reference, &one.path))
        .filter(|one| one.path.is_dir() || context.builder.is_program(&one.path))
        .map(|one| {
            context.program(
                say!("reference", "기준 풀이"),
                &ProgramSpec::Path(one.path.clone()),
            )
        })
        .collect()
}

fn is_same(program: &ProgramSpec, path: &Path) -> bool {
    let real = |path: &Path| path.real_path().ok();
    matches!(program, ProgramSpec::Path(own) if real(own) == real(path))
}

/// Without its folder, so that a report is the same on any machine.
fn name(program: &ProgramSpec) -> String {
    match program {
        ProgramSpec::Path(path) => file_name(path),
        command => command.to_string(),
    }
}

fn start(text: &[u8]) -> String {
    clip(excerpt(text, 400).trim(), 60)
}
