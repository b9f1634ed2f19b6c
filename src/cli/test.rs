//! `test`: every case against each program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::options::{CaseArgs, LimitArgs, Part, ReportArgs, part};
use super::setup::{Purpose, Setup};
use crate::cases::{self, keep_input};
use crate::engine::{self, Session, Suite, pool};
use crate::model::{ErrorKind, Event, Header, Listener, ProgramReport, Result, Shard, Stage};
use crate::report::Reporter;
use crate::run::interrupt;
use crate::submissions::{self, Preparer};
use crate::text::either;

#[derive(Args)]
pub struct TestArgs {
    #[arg(value_name = "PROGRAM", required = true, help = either("A folder means every program under it", "폴더를 주면 그 안의 모든 프로그램을 채점합니다"))]
    pub programs: Vec<OsString>,
    #[command(flatten)]
    pub cases: CaseArgs,
    #[arg(long, help = either("Run again whenever a program or a case is saved", "프로그램이나 케이스를 저장할 때마다 다시 채점합니다"))]
    pub watch: bool,
    #[arg(long, value_name = "K/N", value_parser = part, help = either("Judge only part K of N of the programs", "프로그램을 N개로 나눈 것 중 K번째만 채점합니다"))]
    shard: Option<Part>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pub reports: ReportArgs,
}

impl TestArgs {
    pub fn purpose(&self) -> Purpose<'_> {
        Purpose {
            command: "test",
            programs: &self.programs,
            cases: &self.cases.cases,
            generator: None,
        }
    }
}

pub fn run(setup: &Setup, arguments: &TestArgs) -> Result<Exit> {
    let Setup {
        problem,
        builder,
        jobs,
        ..
    } = setup;
    let reporter = Reporter::new(
        &setup.progress,
        problem.explainer(),
        setup.json,
        arguments.reports.files()?,
    );
    let everyone = submissions::find(&arguments.programs, problem, builder)?;
    interrupt::defer();
    let save_folder: PathBuf = problem.save_folder(arguments.cases.save.as_deref());
    let cases = cases::choose(&**problem, &arguments.cases.cases, &save_folder)?;
    let suite =
        Suite::load(&**problem, &cases, *jobs).map_err(|error| keep_input(error, &save_folder))?;
    let hidden_files = problem.hidden_files(arguments.cases.cases.iter().chain([&save_folder]));
    let preparer = Preparer {
        builder,
        problem,
        limits: arguments.limits.overrides(),
        hidden_files,
        reports_memory: true,
    };

    let mut header = Header::new("test", problem.name(), None);
    if let Some(Part { part, of }) = arguments.shard {
        let mut shared = vec![
            ("cases", suite.fingerprint()?),
            ("problem", problem.fingerprint(None)?),
        ];
        shared.extend(preparer.fingerprints(&everyone));
        header.shard = Some(Shard::new(part, of, &shared));
    }
    reporter.notify(Event::TestBegan(&header));
    let Part { part, of } = arguments.shard.unwrap_or(Part::WHOLE);
    let own: Vec<_> = everyone
        .into_iter()
        .skip(part as usize - 1)
        .step_by(of as usize)
        .collect();
    // Any other error belongs to one program, and is in its report.
    let interrupted = judge_all(&preparer, &own, &suite, *jobs, &save_folder, &reporter).is_err();
    reporter.notify(Event::TestEnded {
        bad_cases: &suite.bad_cases,
        interrupted,
    });
    reporter.finish().map(Exit::from)
}

fn judge_all(
    preparer: &Preparer<'_>,
    programs: &[OsString],
    suite: &Suite,
    jobs: usize,
    save_folder: &Path,
    events: &dyn Listener,
) -> Result<()> {
    let mut number = 0;
    // A few are compiled side by side, and then each has the workers to itself.
    for batch in programs.chunks(jobs) {
        let prepared = pool::map(jobs, batch, |program| Ok(preparer.prepare(program)))?;
        for (program, prepared) in batch.iter().zip(prepared) {
            let name = program.display().to_string();
            number += 1;
            events.notify(Event::Stage(
                Stage::Testing {
                    program: &name,
                    number,
                    of: programs.len(),
                },
                Some(suite.len() as u64),
            ));
            let judged = prepared.and_then(|prepared| {
                let submissions = [prepared.submission(preparer.problem, false)];
                engine::test(
                    &Session {
                        problem: &**preparer.problem,
                        submissions: &submissions,
                        jobs,
                        events,
                    },
                    suite,
                )
            });
            let report = match judged {
                Ok(report) => report,
                Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
                Err(error) => ProgramReport::unjudged(&name, keep_input(error, save_folder)),
            };
            events.notify(Event::ProgramJudged(&report));
        }
    }
    Ok(())
}
