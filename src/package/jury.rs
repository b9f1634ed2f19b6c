//! A problem's own programs. Whatever goes wrong in one is the judge's failure.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::disk::MOST_INPUT_MB;
use crate::exec::{Program, Spec, Terms, Workshop};
use crate::model::{
    Ending, Error, Fault, Inputs, Limits, Problem, Random, Result, Run, Solver, judge,
};
use crate::text::{excerpt, say};

pub struct Jury {
    pub spec: Spec,
    role: String,
    terms: Terms,
    workshop: Arc<Workshop>,
    program: OnceLock<Result<Program>>,
}

impl Jury {
    /// `terms` has the problem's limits. A jury gets far more, since it may well be a brute force.
    pub fn new(role: String, spec: Spec, terms: Terms, workshop: &Arc<Workshop>) -> Self {
        let limits = Limits {
            time: (terms.limits.time * 5).max(Duration::from_secs(10)),
            memory_mb: (terms.limits.memory_mb * 2).max(2048),
            output_mb: MOST_INPUT_MB,
        };
        Self {
            spec,
            role,
            terms: Terms { limits, ..terms },
            workshop: workshop.clone(),
            program: OnceLock::new(),
        }
    }

    pub fn generator(spec: Spec, terms: Terms, workshop: &Arc<Workshop>) -> Self {
        Self::new(say!("generator", "생성기"), spec, terms, workshop)
    }

    pub fn path(&self) -> PathBuf {
        self.spec.to_string().into()
    }

    pub fn fingerprint(&self) -> Result<blake3::Hash> {
        self.workshop.fingerprint(&self.spec, &self.terms)
    }

    /// Builds it, the first time.
    pub fn program(&self) -> Result<&Program> {
        let program = self
            .program
            .get_or_init(|| self.workshop.prepare(&self.spec, &self.terms));
        program.as_ref().map_err(|error| {
            if error.fault == Fault::Interrupted {
                error.clone()
            } else {
                self.fault(&error.message)
            }
        })
    }

    /// What it prints, if it ends cleanly.
    pub fn output(&self, arguments: &[OsString], input: &[u8]) -> Result<Vec<u8>> {
        match self.run(input, |_| Ok(arguments.to_vec()), |_| ())? {
            (0, run, ()) => Ok(run.stdout),
            (_, run, ()) => Err(self.failure(&run)),
        }
    }

    /// Its exit code, if it ends with one. The closures are those of [`Program::run_with`].
    pub fn run<T: Default>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(i32, Run, T)> {
        let (run, left) = self.program()?.run_with(input, before, after)?;
        match run.ending {
            Ending::Clean => Ok((0, run, left)),
            Ending::ExitCode(code) => Ok((code, run, left)),
            _ => Err(self.failure(&run)),
        }
    }

    pub fn failure(&self, run: &Run) -> Error {
        let limits = self.program().map_or(self.terms.limits, Solver::limits);
        let cause = judge(run, &limits).map_or_else(
            || say!("exit code 0", "종료 코드 0"),
            |judgement| {
                judgement
                    .detail
                    .unwrap_or_else(|| judgement.verdict.meaning())
            },
        );
        let mut message = excerpt(&run.stderr, 2 << 10);
        if run.ending == Ending::NotCompiled && message.contains("testlib.h") {
            message += &say!(
                "\nIf testlib.h is missing, name it with --testlib FILE",
                "\ntestlib.h가 없다면 --testlib FILE로 위치를 알려 주세요"
            );
        }
        self.fault(format!("{cause}\n{message}").trim_end())
    }

    pub fn fault(&self, cause: &str) -> Error {
        let Self { role, spec, .. } = self;
        Error::judge(say!(
            "the {role} {spec} failed: {cause}",
            "{role} {spec} 실패: {cause}"
        ))
    }
}

/// Takes the generators in turn, each with a decimal seed as its argument.
pub fn generated<'a>(problem: &'a dyn Problem, generators: Vec<&'a Jury>, seed: u64) -> Inputs<'a> {
    // Seeds stay below 2^31, for generators that read theirs into an `int`.
    const SEEDS: u64 = 1 << 31;
    let first = Random::new("generator seeds", seed, 0).below(SEEDS as usize) as u64;
    Box::new(move |index| {
        let generator = generators[(index % generators.len() as u64) as usize];
        let own_seed = (first + index % SEEDS) % SEEDS;
        let with_seed =
            |error: Error| error.at(say!("generator seed {own_seed}", "생성기 시드 {own_seed}"));
        let output = generator
            .output(&[own_seed.to_string().into()], b"")
            .map_err(with_seed)?;
        generator.checked_input(problem, output).map_err(with_seed)
    })
}

impl Jury {
    /// An input that this program printed, in canonical form.
    pub fn checked_input(&self, problem: &dyn Problem, output: Vec<u8>) -> Result<Vec<u8>> {
        problem
            .canonical(output.clone())
            .map_err(|error| match error.fault {
                Fault::Input => self
                    .fault(&say!(
                        "it printed an invalid input: {error}",
                        "올바르지 않은 입력을 만들었습니다: {error}"
                    ))
                    .keeping(&output),
                _ => error,
            })
    }
}
