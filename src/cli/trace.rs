//! `trace`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::exit::Exit;
use super::options::LimitArgs;
use super::setup::Setup;
use super::trace_input::{Input, InputArgs};
use crate::build::Program;
use crate::explain::steps::{Mismatch, record, traceable_source};
use crate::model::{Error, ErrorKind, FailedRun, Location, Result, Run, Solver, Verdict, judge};
use crate::report::stdout::{print_either, print_json, print_page};
use crate::report::steps::{self, StepsReport};
use crate::report::terminal::{self, BAD, Page};
use crate::report::{Format, check_replaceable, write_report};
use crate::run::interrupt;
use crate::submissions::{Prepared, Preparer};
use crate::text::{either, say};

const MAX_COMPILER_LINES: usize = 30;

/// What to trace, and on what.
#[derive(Args)]
pub struct TraceArgs {
    #[arg(help = either("A source file in C, C++, Python, Java or JavaScript", "C, C++, Python, Java, JavaScript 소스 파일"))]
    pub program: OsString,
    #[command(flatten)]
    pub input: InputArgs,
    #[arg(long, value_name = "FILE", help = either("Also write a page that steps through the run", "한 단계씩 넘겨 보는 페이지도 저장합니다"))]
    html: Option<PathBuf>,
    #[arg(long, help = either("Print every recorded step, with nothing folded", "기록한 단계를 접지 않고 모두 출력합니다"))]
    all: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(setup: &Setup, arguments: &TraceArgs) -> Result<Exit> {
    if let Some(path) = &arguments.html {
        check_replaceable(Format::Html, path)?;
    }
    if setup.problem.interactor().is_some() {
        return Err(Error::input(say!(
            "a program for an interactive problem cannot be traced. `banrye test` shows its dialogue",
            "인터랙티브 문제의 프로그램은 추적할 수 없습니다. 주고받은 내용은 `banrye test`로 볼 수 있습니다"
        )));
    }
    let name = arguments.program.display().to_string();
    let input = arguments.input.read(&setup.problem, &name)?;
    interrupt::defer();
    let preparer = setup.preparer(&arguments.limits, []);
    let prepared = preparer.prepare(&arguments.program)?;
    let (program, source) =
        traceable_source(prepared.program()).map_err(|error| error.at(&name))?;
    let run = program.run(&input.test.input)?;
    let failure = judge(&run, &program.limits());
    let verdict = failure.as_ref().map(|it| it.verdict);
    if verdict == Some(Verdict::Ce) {
        setup.progress.clear();
        return not_compiled(&name, program, setup.json);
    }

    let trace = record(program, &input.test.input, &run).map_err(|error| error.at(&name))?;
    let expected = input.test.expected.as_deref();
    let is_wrong = expected.is_some() && !is_accepted(setup, &input, &trace.output)?;
    let mismatch = expected
        .filter(|_| is_wrong)
        .and_then(|it| Mismatch::find(&trace, it));
    let report = StepsReport {
        program: &name,
        source: source.text,
        input_name: &input.name,
        input: &input.test.input,
        output: &run.stdout,
        expected,
        // A program that was stopped has not left anything out.
        mismatch: mismatch.filter(|it| failure.is_none() || it.printed.end < trace.output.len()),
        failure,
        locations: match verdict {
            Some(Verdict::Re) => crash_locations(&preparer, &prepared, &input, &run)?,
            _ => Vec::new(),
        },
        trace: &trace,
    };
    setup.progress.clear();
    show(&report, arguments, setup.json)?;
    Ok(Exit::ProgramFailed.when(verdict.is_some()))
}

fn show(report: &StepsReport, arguments: &TraceArgs, as_json: bool) -> Result<()> {
    match as_json {
        true => print_json(steps::json(report))?,
        false => print_page(&steps::text(report, !arguments.all))?,
    }
    if let Some(path) = &arguments.html {
        write_report(Format::Html, path, |out| steps::write_page(out, report))?;
    }
    Ok(())
}

/// A checker that fails costs only the mark on the first wrong output.
fn is_accepted(setup: &Setup, Input { test, .. }: &Input, output: &[u8]) -> Result<bool> {
    match setup
        .problem
        .check(test, test.expected.as_deref().unwrap_or_default(), output)
    {
        Err(error) if error.kind != ErrorKind::Interrupted => {
            terminal::warn(&error.message);
            Ok(true)
        }
        judgement => Ok(judgement?.verdict == Verdict::Ac),
    }
}

fn crash_locations(
    preparer: &Preparer,
    prepared: &Prepared,
    input: &Input,
    run: &Run,
) -> Result<Vec<Location>> {
    let failure = FailedRun {
        test: &input.test,
        run,
        verdict: Verdict::Re,
        often_passes: false,
        sample: None,
    };
    let inspector = preparer.submission(prepared).inspector;
    inspector.map_or(Ok(Vec::new()), |it| it.locations(&failure))
}

fn not_compiled(name: &str, program: &Program, as_json: bool) -> Result<Exit> {
    let (verdict, message) = (Verdict::Ce, program.compiler_message());
    let mut page = Page::default();
    page.line(BAD, &format!("{name}: {verdict} {}", verdict.meaning()));
    page.quote("  ", &message, None, MAX_COMPILER_LINES);
    let members = serde_json::json!({"program": name, "steps": [], "output": "", "verdict": verdict, "detail": message});
    print_either(as_json, &page, members).map(|()| Exit::ProgramFailed)
}
