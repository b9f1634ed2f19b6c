//! `stress`, `diff` and `shrink`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::inputs::InputArgs;
use super::options::{
    ExplainArgs, LimitArgs, Part, ReportArgs, SearchLength, part, program_help, save_help,
};
use super::replay::Replay;
use super::setup::{Action, Purpose, Setup};
use super::stdin::open_input;
use crate::cases::{keep_input, save_counterexample};
use crate::disk::{MAX_INPUT_MB, read_stream};
use crate::engine::SearchRange;
use crate::model::{Event, Listener, Result, SearchReport, Shard, Verdict};
use crate::report::Reporter;
use crate::run::interrupt;
use crate::submissions::{Prepared, Search};
use crate::text::either;

/// The arguments of `stress`.
#[derive(Args)]
pub struct StressArgs {
    #[arg(help = program_help())]
    pub program: OsString,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// The arguments of `diff`.
#[derive(Args)]
pub struct DiffArgs {
    #[arg(value_name = "A", help = program_help())]
    pub first: OsString,
    #[arg(value_name = "B", help = either("The other program", "비교할 다른 프로그램"))]
    pub second: OsString,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// The arguments of `shrink`.
#[derive(Args)]
pub struct ShrinkArgs {
    #[arg(help = program_help())]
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
    #[arg(long, value_name = "K/N", value_parser = part, requires_all = ["seed", "tests"], conflicts_with = "duration", help = either("Search only part K of N of the inputs", "입력을 N등분해 그중 K번째 몫만 시험합니다"))]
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
    explain: ExplainArgs,
    #[command(flatten)]
    reports: ReportArgs,
}

impl CommonArgs {
    pub fn purpose<'a>(&'a self, action: Action, programs: &'a [OsString]) -> Purpose<'a> {
        Purpose {
            action,
            programs,
            only: &[],
            asks_for_boards: self.inputs.size.is_some(),
            cases: &[],
            generator: self.inputs.generator.as_deref(),
        }
    }

    /// Runs `work` with the reporter and the preparer that these flags ask for, and ends the report.
    fn carry_out(
        &self,
        setup: &Setup,
        command: &str,
        programs: &[OsString],
        seed: u64,
        work: impl FnOnce(&Search<'_>) -> Result<SearchReport>,
    ) -> Result<Exit> {
        let reporter = setup.reporter(&self.reports)?;
        interrupt::defer();
        let save_folder = setup.problem.save_folder(self.save.as_deref());
        setup.builder.allow_warm(!self.limits.cold);
        let mut preparer = setup.preparer(&self.limits, [&save_folder]);
        self.explain.apply(&mut preparer, false)?;
        let search = Search {
            preparer: &preparer,
            events: &reporter,
            command,
            programs,
            generator_options: self.inputs.options(seed),
        };
        let report = work(&search).map_err(|error| keep_input(error, &save_folder))?;
        conclude(reporter, &report, &save_folder)
    }
}

/// With two programs, this is `diff`.
pub fn run(
    setup: &Setup,
    programs: &[OsString],
    arguments: &SearchArgs,
    replay: &Replay,
) -> Result<Exit> {
    let command = if programs.len() == 1 {
        "stress"
    } else {
        "diff"
    };
    let common = &arguments.common;
    common.carry_out(setup, command, programs, common.inputs.seed(), |search| {
        generate(setup, search, arguments, replay)
    })
}

fn generate(
    setup: &Setup,
    search: &Search<'_>,
    arguments: &SearchArgs,
    replay: &Replay,
) -> Result<SearchReport> {
    let SearchArgs {
        length,
        shard,
        no_shrink,
        common: CommonArgs { inputs, .. },
    } = arguments;
    let (problem, seed) = (&setup.problem, search.generator_options.seed);
    let Part { part, of } = shard.unwrap_or(Part::WHOLE);
    let range = SearchRange {
        first: part - 1,
        step: of,
        ..length.range()
    };
    let generator = inputs.own_generator(setup)?;
    let (prepared, generated) =
        search.begin(|| inputs.inputs(&**problem, generator.as_ref(), seed))?;
    let mut report = search.generate(&prepared, &generated, range, !no_shrink)?;
    if shard.is_some() {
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
            ("limits", format!("{:?}", search.preparer.limits)),
        ];
        report.header.shard = Some(Shard::new(part, of, &shared));
    }
    if let Some(found) = &report.counterexample
        && !found.evidence.has(Verdict::Ce)
        && InputArgs::is_repeatable(setup, generator.as_ref())
    {
        report.replay = Some(replay.line(&format!("--seed {seed} --tests {}", found.index + 1)));
    }
    Ok(report)
}

pub fn shrink(setup: &Setup, arguments: &ShrinkArgs) -> Result<Exit> {
    let (stream, name) = open_input(Some(&arguments.file))?;
    let stored = read_stream(stream, name, MAX_INPUT_MB)?;
    let (common, programs) = (&arguments.common, std::slice::from_ref(&arguments.program));
    let (problem, seed) = (&*setup.problem, common.inputs.seed.unwrap_or(0));
    common.carry_out(setup, "shrink", programs, seed, |search| {
        let generator = common.inputs.own_generator(setup)?;
        // The result should come from the user's input, so a generator is used only on request.
        let may_generate = generator.is_some() || common.inputs.name.is_some();
        let (prepared, inputs) = search.begin(|| {
            may_generate
                .then(|| common.inputs.inputs(problem, generator.as_ref(), seed))
                .transpose()
        })?;
        let input = problem.canonical(stored);
        let test = problem.solved(input.map_err(|error| error.at(name.display()))?)?;
        search.shrink(&prepared, &test, inputs.as_ref())
    })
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
