//! `stress`, `diff` and `shrink`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::inputs::InputArgs;
use super::options::{LimitArgs, Part, ReportArgs, SearchLength, part, save_help};
use super::replay::Replay;
use super::setup::{Purpose, Setup};
use super::stdin::open_input;
use crate::cases::{keep_input, save_counterexample, written_from};
use crate::disk::{MAX_INPUT_MB, read_stream};
use crate::engine::{self, SearchOptions, SearchOutcome, SearchRange, Session, pool};
use crate::model::{
    Event, Header, Listener, Result, SearchReport, Shard, Stage, Verdict, no_reference,
};
use crate::report::Reporter;
use crate::run::interrupt;
use crate::submissions::{Prepared, Preparer};
use crate::text::either;

/// The arguments of `stress`.
#[derive(Args)]
pub struct StressArgs {
    pub program: OsString,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// The arguments of `diff`.
#[derive(Args)]
pub struct DiffArgs {
    #[arg(value_name = "A")]
    pub first: OsString,
    #[arg(value_name = "B")]
    pub second: OsString,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// The arguments of `shrink`.
#[derive(Args)]
pub struct ShrinkArgs {
    pub program: OsString,
    #[arg(help = either("The input; - is standard input", "입력 파일. -는 표준 입력입니다"))]
    file: PathBuf,
    #[command(flatten)]
    pub common: CommonArgs,
}

/// The flags that `stress` and `diff` share.
#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    length: SearchLength,
    #[arg(long, value_name = "K/N", value_parser = part, requires_all = ["seed", "tests"], conflicts_with = "duration", help = either("Search only part K of N of the inputs", "입력을 N개로 나눈 것 중 K번째만 찾습니다"))]
    shard: Option<Part>,
    #[arg(long, help = either("Show the failing input as it was found", "반례를 줄이지 않고 그대로 보여 줍니다"))]
    no_shrink: bool,
    #[command(flatten)]
    pub common: CommonArgs,
}

/// The flags that `shrink` has too.
#[derive(Args)]
pub struct CommonArgs {
    #[command(flatten)]
    pub inputs: InputArgs,
    #[arg(long, value_name = "DIR", help = save_help())]
    save: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reports: ReportArgs,
}

impl CommonArgs {
    pub fn purpose<'a>(&'a self, command: &'a str, programs: &'a [OsString]) -> Purpose<'a> {
        Purpose {
            command,
            programs,
            cases: &[],
            generator: self.inputs.generator.as_deref(),
        }
    }
}

/// With two programs, this is `diff`.
pub fn run(
    setup: &Setup,
    programs: &[OsString],
    arguments: &SearchArgs,
    replay: &Replay,
) -> Result<Exit> {
    let SearchArgs {
        length,
        shard,
        no_shrink,
        common,
    } = arguments;
    let (problem, inputs) = (&setup.problem, &common.inputs);
    if programs.len() == 1 && !problem.has_reference() {
        return Err(no_reference());
    }
    let seed = inputs.seed();
    let command = if programs.len() == 1 {
        "stress"
    } else {
        "diff"
    };
    let job = Job::new(setup, command, programs, common, seed)?;
    let Part { part, of } = shard.unwrap_or(Part::WHOLE);
    let range = SearchRange {
        first: part - 1,
        step: of,
        ..length.range()
    };
    let generator = inputs.own_generator(setup)?;
    let (prepared, generated) =
        job.prepare_beside(|| inputs.inputs(&**problem, generator.as_ref(), seed))?;
    let outcome = job.run(&prepared, |session| {
        let tests = problem.search_tests(&generated, &inputs.options(seed))?;
        let options = SearchOptions {
            inputs: Some(&generated),
            shrink: !no_shrink,
        };
        engine::search(session, &tests, range, &options)
    })?;
    let shard = match shard {
        None => None,
        Some(_) => {
            let shared = [
                (
                    "generator",
                    format!("{:?} {:?} {:?}", inputs.name, inputs.size, inputs.generator),
                ),
                ("tests", format!("{:?}", length.tests)),
                ("shrinking", no_shrink.to_string()),
                ("problem", problem.fingerprint(generator.as_ref())?),
                (
                    "programs",
                    prepared.iter().map(Prepared::fingerprint).collect(),
                ),
                ("limits", format!("{:?}", job.preparer.limits)),
            ];
            Some(Shard::new(part, of, &shared))
        }
    };
    let is_repeatable = InputArgs::is_repeatable(setup, generator.as_ref());
    job.finish(outcome, shard, is_repeatable.then_some(replay))
}

pub fn shrink(
    setup: &Setup,
    ShrinkArgs {
        program,
        file,
        common,
    }: &ShrinkArgs,
) -> Result<Exit> {
    let (stream, name) = open_input(Some(file))?;
    let stored = read_stream(stream, name, MAX_INPUT_MB)?;
    let (problem, seed) = (&*setup.problem, common.inputs.seed.unwrap_or(0));
    let job = Job::new(setup, "shrink", std::slice::from_ref(program), common, seed)?;
    let generator = common.inputs.own_generator(setup)?;
    // The result should come from the user's input, so a generator is used only on request.
    let may_generate = generator.is_some() || common.inputs.name.is_some();
    let (prepared, inputs) = job.prepare_beside(|| {
        may_generate
            .then(|| common.inputs.inputs(problem, generator.as_ref(), seed))
            .transpose()
    })?;
    let outcome = job.run(&prepared, |session| {
        let test = problem.solved(
            problem
                .canonical(stored)
                .map_err(|error| error.at(name.display()))?,
        )?;
        test.expected.as_ref().ok_or_else(no_reference)?;
        engine::examine(
            session,
            &test,
            &SearchOptions {
                inputs: inputs.as_ref(),
                shrink: true,
            },
        )
    })?;
    job.finish(outcome, None, None)
}

/// The steps that the three commands share.
struct Job<'a> {
    setup: &'a Setup,
    programs: &'a [OsString],
    preparer: Preparer<'a>,
    reporter: Reporter<'a>,
    report: SearchReport,
    save_folder: PathBuf,
    may_be_warm: bool,
}

impl<'a> Job<'a> {
    fn new(
        setup: &'a Setup,
        command: &str,
        programs: &'a [OsString],
        arguments: &CommonArgs,
        seed: u64,
    ) -> Result<Self> {
        let Setup {
            problem, builder, ..
        } = setup;
        let reporter = Reporter::new(
            &setup.progress,
            problem.explainer(),
            setup.json,
            arguments.reports.files()?,
        );
        interrupt::defer();
        let save_folder = problem.save_folder(arguments.save.as_deref());
        let (limits, hidden_files) = (
            arguments.limits.overrides(),
            problem.hidden_files([&save_folder]),
        );
        let preparer = Preparer {
            reports_memory: false,
            ..Preparer::new(builder, problem, limits, hidden_files)
        };
        let header = Header::new(command, problem.name());
        let subjects = programs
            .iter()
            .map(|program| program.display().to_string())
            .collect();
        let report = SearchReport::new(header, seed, subjects);
        reporter.notify(Event::SearchBegan(&report));
        Ok(Self {
            setup,
            programs,
            preparer,
            reporter,
            report,
            save_folder,
            may_be_warm: !arguments.limits.cold,
        })
    }

    /// Builds the programs while `other` builds those of the problem.
    fn prepare_beside<T>(&self, other: impl FnOnce() -> Result<T>) -> Result<(Vec<Prepared>, T)> {
        let (preparer, programs, jobs) = (&self.preparer, self.programs, self.setup.jobs);
        self.reporter.notify(Event::Stage(Stage::Preparing, None));
        let (other, prepared) = pool::join(jobs, other, || {
            pool::map(jobs, programs, |program| preparer.prepare(program))
        });
        Ok((
            prepared?,
            other.map_err(|error| keep_input(error, &self.save_folder))?,
        ))
    }

    fn run(
        &self,
        prepared: &[Prepared],
        work: impl FnOnce(&Session<'_>) -> Result<SearchOutcome>,
    ) -> Result<SearchOutcome> {
        let Setup { problem, jobs, .. } = self.setup;
        let submissions: Vec<_> = prepared
            .iter()
            .map(|program| program.submission(problem, self.may_be_warm))
            .collect();
        let session = Session {
            problem: &**problem,
            submissions: &submissions,
            jobs: *jobs,
            events: &self.reporter,
        };
        work(&session).map_err(|error| keep_input(error, &self.save_folder))
    }

    fn finish(
        self,
        outcome: SearchOutcome,
        shard: Option<Shard>,
        replay: Option<&Replay>,
    ) -> Result<Exit> {
        let mut report = self.report;
        if let (Some(found), Some(replay)) = (&outcome.counterexample, replay)
            && !found.evidence.has(Verdict::Ce)
        {
            report.replay = Some(replay.line(&format!(
                "--seed {} --tests {}",
                report.seed,
                found.index + 1
            )));
        }
        if outcome.counterexample.is_some() {
            report.header.identity =
                Some(written_from(self.setup.problem.identity(), Path::new(".")));
        }
        report.header.shard = shard;
        outcome.add_to(&mut report);
        conclude(self.reporter, &report, &self.save_folder)
    }
}

/// Saves the counterexample and ends the report. One that cannot be saved is shown all the same.
pub fn conclude(reporter: Reporter<'_>, report: &SearchReport, save_folder: &Path) -> Result<Exit> {
    let saved = save_counterexample(save_folder, report);
    reporter.notify(Event::SearchEnded {
        report,
        saved: saved.as_ref().ok().and_then(Option::as_deref),
    });
    let totals = reporter.finish()?;
    saved.map(|_| totals.into())
}
