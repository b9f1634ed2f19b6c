//! `test`: every case against each program.

use std::ffi::OsString;

use clap::Args;

use super::exit::Exit;
use super::options::{CaseArgs, ExplainArgs, LimitArgs, Part, ReportArgs, part};
use super::setup::{Action, Purpose, Setup};
use crate::cases::{self, GENERATED_CASES, keep_input};
use crate::engine::{Stop, Suite, TestOptions};
use crate::model::{Event, GeneratorOptions, Header, Listener, Result, Shard};
use crate::problems::package::Package;
use crate::run::interrupt;
use crate::submissions::{self, Class, Filter};
use crate::text::{either, say};

const MAX_WARNINGS: usize = 5;
/// Names the file in which the runs of `--watch` keep the name of the case that failed last.
pub const LAST_FAILURE_VARIABLE: &str = "BANRYE_WATCH_STATE";

/// The arguments of `test`.
#[derive(Args)]
pub struct TestArgs {
    #[arg(value_name = "PROGRAM", required = true, help = either("A folder means every program under it", "폴더를 주면 그 안의 모든 프로그램을 채점합니다"))]
    pub programs: Vec<OsString>,
    #[command(flatten)]
    pub cases: CaseArgs,
    #[arg(long, help = either("Run again whenever a program or a case is saved", "프로그램이나 케이스를 저장할 때마다 다시 채점합니다"))]
    watch: bool,
    #[arg(long, help = either("Stop testing a program at its first failure", "처음 틀린 케이스에서 그 프로그램의 채점을 멈춥니다"))]
    fail_fast: bool,
    #[arg(long, value_name = "GLOB", value_parser = Filter::new, help = either("In a folder, only the programs whose path matches, as in '*12100*'", "폴더에서 경로가 이 패턴(예: '*12100*')에 맞는 프로그램만 채점합니다"))]
    pub only: Vec<Filter>,
    #[arg(long, value_name = "K/N", value_parser = part, help = either("Judge only part K of N of the programs", "프로그램 목록을 N등분해 그중 K번째 몫만 채점합니다"))]
    pub shard: Option<Part>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    explain: ExplainArgs,
    #[command(flatten)]
    pub reports: ReportArgs,
}

impl TestArgs {
    /// The runs that a watcher starts have the same flags as it has.
    pub fn is_watcher(&self) -> bool {
        self.watch && std::env::var_os(LAST_FAILURE_VARIABLE).is_none()
    }

    /// Any report lists every case, so that it does not depend on what else is asked for.
    fn stop(&self, as_json: bool) -> Stop {
        if self.fail_fast {
            Stop::AtFailure
        } else if as_json || self.reports.has_files() {
            Stop::Never
        } else {
            Stop::AtTimeout
        }
    }

    pub fn purpose(&self) -> Purpose<'_> {
        Purpose {
            action: Action::Test,
            programs: &self.programs,
            only: &self.only,
            cases: &self.cases.cases,
            ..Purpose::default()
        }
    }
}

pub fn run(setup: &Setup, arguments: &TestArgs) -> Result<Exit> {
    let (problem, builder) = (&setup.problem, &setup.builder);
    let reporter = setup.reporter(&arguments.reports)?;
    let everyone = submissions::find(&arguments.programs, &arguments.only, problem, builder)?;
    judge(setup, arguments, everyone, &reporter)?;
    reporter.finish().map(Exit::from)
}

/// Judges programs that are all for the setup's problem.
pub fn judge(
    setup: &Setup,
    arguments: &TestArgs,
    everyone: Vec<OsString>,
    reporter: &dyn Listener,
) -> Result<()> {
    let Setup { problem, jobs, .. } = setup;
    interrupt::defer();
    let save_folder = problem.save_folder(arguments.cases.save.as_deref());
    let (inputs, tests);
    let cases = if arguments.cases.cases.is_empty()
        && problem
            .package()
            .is_some_and(Package::needs_generated_cases)
    {
        reporter.notify(Event::Note(either("cases", "케이스"), &say!(
            "the problem has none of its own, so it is judged on {GENERATED_CASES} generated inputs. `banrye stress` tries more",
            "문제에 딸린 케이스가 없어서 생성한 입력 {GENERATED_CASES}개로 채점합니다. `banrye stress`는 더 많이 시험합니다"
        )));
        let options = GeneratorOptions::default();
        inputs = problem.inputs(&options)?;
        tests = problem.search_tests(&inputs, &options)?;
        let mut cases = cases::saved(&**problem, &save_folder)?;
        cases.extend(cases::generated(&**problem, &inputs, &tests));
        cases
    } else {
        cases::choose(&**problem, &arguments.cases.cases, &save_folder)?
    };
    for warning in cases
        .iter()
        .flat_map(|case| &case.warning)
        .take(MAX_WARNINGS)
    {
        reporter.notify(Event::Warning(warning));
    }
    let suite = Suite::new(cases)?;
    let mut preparer = setup.preparer(
        &arguments.limits,
        arguments.cases.cases.iter().chain([&save_folder]),
    );
    arguments.explain.apply(&mut preparer, everyone.len() > 1)?;
    let mut header = Header::new("test", problem.name());
    if let Some(Part { part, of }) = arguments.shard {
        suite
            .load_all(*jobs)
            .map_err(|error| keep_input(error, &save_folder))?;
        let shared = [
            ("cases", suite.fingerprint()?),
            ("problem", problem.fingerprint(None)?),
            ("programs", preparer.fingerprint(&everyone)),
            (
                "limits",
                format!("{:?} {}", preparer.limits, arguments.fail_fast),
            ),
        ];
        header.shard = Some(Shard::new(part, of, &shared));
    }
    let last_failure = LastFailure::new(reporter, arguments.watch);
    let options = TestOptions {
        stop: arguments.stop(setup.json),
        first: last_failure.case.as_deref(),
        shrink: everyone.len() == 1 && problem.has_reference(),
    };
    let Part { part, of } = arguments.shard.unwrap_or(Part::WHOLE);
    let own: Vec<_> = everyone
        .into_iter()
        .skip(part as usize - 1)
        .step_by(of as usize)
        .collect();
    let class = Class {
        preparer: &preparer,
        suite: &suite,
        options,

        save_folder: &save_folder,
        events: &last_failure,
    };
    class.judge(&header, &own);
    Ok(())
}

/// Passes events on, and under `--watch` remembers the first failure for the next run.
struct LastFailure<'a> {
    events: &'a dyn Listener,
    file: Option<OsString>,
    case: Option<String>,
}

impl<'a> LastFailure<'a> {
    fn new(events: &'a dyn Listener, is_watched: bool) -> Self {
        let file = std::env::var_os(LAST_FAILURE_VARIABLE).filter(|_| is_watched);
        let case = file
            .as_ref()
            .and_then(|file| std::fs::read_to_string(file).ok());
        Self { events, file, case }
    }
}

impl Listener for LastFailure<'_> {
    fn notify(&self, event: Event<'_>) {
        if let (Event::FirstFailure(failure), Some(file)) = (event, &self.file) {
            let _ = std::fs::write(file, &failure.case);
        }
        self.events.notify(event);
    }
}
