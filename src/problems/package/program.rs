//! A problem's own programs. Whatever goes wrong in one is the judge's failure.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::build::{Builder, Program, ProgramSpec, RunOptions};
use crate::disk::MAX_INPUT_MB;
use crate::model::{
    Ending, Error, ErrorKind, Inputs, Limits, Problem, Random, Result, Run, Solver, judge,
};
use crate::text::{excerpt, say};

pub struct ProblemProgram {
    pub spec: ProgramSpec,
    role: String,
    options: RunOptions,
    builder: Arc<Builder>,
    program: OnceLock<Result<Program>>,
}

impl ProblemProgram {
    /// `options` has the problem's limits. A jury gets far more, since it may well be a brute force.
    pub fn new(
        role: String,
        spec: ProgramSpec,
        options: RunOptions,
        builder: &Arc<Builder>,
    ) -> Self {
        let limits = Limits {
            time: (options.limits.time * 5).max(Duration::from_secs(10)),
            memory_mb: (options.limits.memory_mb * 2).max(2048),
            output_mb: MAX_INPUT_MB,
        };
        Self {
            spec,
            role,
            options: RunOptions { limits, ..options },
            builder: builder.clone(),
            program: OnceLock::new(),
        }
    }

    pub fn generator(spec: ProgramSpec, options: RunOptions, builder: &Arc<Builder>) -> Self {
        Self::new(say!("generator", "생성기"), spec, options, builder)
    }

    pub fn path(&self) -> PathBuf {
        self.spec.to_string().into()
    }

    pub fn fingerprint(&self) -> Result<blake3::Hash> {
        self.builder.fingerprint(&self.spec, &self.options)
    }

    /// Builds it, the first time.
    pub fn program(&self) -> Result<&Program> {
        let program = self
            .program
            .get_or_init(|| self.builder.prepare(&self.spec, &self.options));
        program.as_ref().map_err(|error| {
            if error.kind == ErrorKind::Interrupted {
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
        let limits = self.program().map_or(self.options.limits, Solver::limits);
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
pub fn generated<'a>(
    problem: &'a dyn Problem,
    generators: Vec<&'a ProblemProgram>,
    seed: u64,
) -> Inputs<'a> {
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

impl ProblemProgram {
    /// An input that this program printed, in canonical form.
    pub fn checked_input(&self, problem: &dyn Problem, output: Vec<u8>) -> Result<Vec<u8>> {
        problem
            .canonical(output.clone())
            .map_err(|error| match error.kind {
                ErrorKind::Input => self
                    .fault(&say!(
                        "it printed an invalid input: {error}",
                        "올바르지 않은 입력을 만들었습니다: {error}"
                    ))
                    .keeping(&output),
                _ => error,
            })
    }
}
