//! The input that `trace` runs a program on, with its answer if one is known.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::CaseArgs;
use super::stdin::open_input;
use crate::cases::{self, StoredCase};
use crate::disk::{MAX_INPUT_MB, read_stream};
use crate::model::{Error, ErrorKind, GeneratorOptions, Result, Test};
use crate::problems::AnyProblem;
use crate::problems::package::Package;
use crate::text::{either, say};

#[derive(Args)]
pub struct InputArgs {
    #[arg(help = either(
        "The input, or the name of a case. Default: standard input if that is a pipe, or else the newest saved counterexample",
        "입력 파일이나 케이스 이름. 기본값: 파이프로 받은 표준 입력, 없으면 가장 최근에 저장한 반례"
    ))]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub cases: CaseArgs,
}

pub struct Input {
    pub name: String,
    pub test: Test,
}

impl InputArgs {
    pub fn read(&self, problem: &AnyProblem, program: &str) -> Result<Input> {
        let mut input = match &self.file {
            Some(file) => self.named(problem, file)?,
            None => self.piped_or_saved(problem, program)?,
        };
        if input.test.expected.is_none() {
            input.test.expected = answer(problem, &input.test.input)?;
        }
        Ok(input)
    }

    fn named(&self, problem: &AnyProblem, file: &Path) -> Result<Input> {
        if !file.is_file()
            && let Some(input) = self.case_named(problem, &file.display().to_string())?
        {
            return Ok(input);
        }
        match &cases::find(file).unwrap_or_default()[..] {
            [case] if file.is_dir() || case.input == file => stored(problem, case),
            _ => from_file(file),
        }
    }

    /// A case as `test` names it, which may have no file.
    fn case_named(&self, problem: &AnyProblem, name: &str) -> Result<Option<Input>> {
        let save_folder = problem.save_folder(self.cases.save.as_deref());
        let (options, inputs, tests);
        let mut all =
            cases::choose(&**problem, &self.cases.cases, &save_folder).unwrap_or_default();
        if self.cases.cases.is_empty()
            && problem
                .package()
                .is_some_and(Package::needs_generated_cases)
            && name.starts_with("generated/")
        {
            options = GeneratorOptions::default();
            inputs = problem.inputs(&options)?;
            tests = problem.search_tests(&inputs, &options)?;
            all.extend(cases::generated(&**problem, &inputs, &tests));
        }
        let test = all
            .iter()
            .find(|case| case.name == name)
            .map(|case| (case.load)());
        Ok(test.transpose()?.map(|test| Input {
            name: name.to_owned(),
            test,
        }))
    }

    fn piped_or_saved(&self, problem: &AnyProblem, program: &str) -> Result<Input> {
        if !io::stdin().is_terminal() {
            let piped = from_file(Path::new("-"))?;
            if !piped.test.input.is_empty() {
                return Ok(piped);
            }
        }
        let save = self.cases.save.as_deref();
        let newest = cases::newest_counterexample(save, &problem.save_folder(save), program);
        stored(problem, &newest.ok_or_else(no_input)?)
    }
}

fn from_file(file: &Path) -> Result<Input> {
    let (stream, name) = open_input(Some(file))?;
    Ok(Input {
        name: name.display().to_string(),
        test: Test::of(cases::as_typed(read_stream(stream, name, MAX_INPUT_MB)?)),
    })
}

fn stored(problem: &AnyProblem, case: &StoredCase) -> Result<Input> {
    let mut input = from_file(&case.input)?;
    input.test.expected = case.read_expected()?.map(|it| problem.normalize_answer(it));
    Ok(input)
}

/// The steps are worth showing on an input that is invalid, or that the reference fails on.
fn answer(problem: &AnyProblem, input: &[u8]) -> Result<Option<Vec<u8>>> {
    match problem
        .canonical(input.to_vec())
        .and_then(|it| problem.answer(&it))
    {
        Err(error) if error.kind != ErrorKind::Interrupted => Ok(None),
        answer => answer,
    }
}

fn no_input() -> Error {
    Error::input(say!(
        "no input to trace, since no counterexample has been saved here. Give a FILE, pipe an input in, or find one with `banrye stress`. With - as FILE, the input may be empty",
        "저장된 반례가 없어서 추적할 입력이 없습니다. 입력 파일을 주거나, 파이프로 넘기거나, `banrye stress`로 반례를 찾으세요. 빈 입력으로 실행하려면 FILE 자리에 -를 쓰세요"
    ))
}
