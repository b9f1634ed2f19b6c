//! `test`: every case against each program.

use std::ffi::OsString;
use std::path::Path;

use super::Exit;
use super::arguments::{CaseChoice, Part, ReportFiles, TestArguments};
use super::context::{Context, keep_input};
use super::programs::{self, Entrant};
use crate::cases::{self, StoredCase};
use crate::disk::file_name;
use crate::engine::{Session, Suite, pool};
use crate::model::{Error, ErrorKind, ProgramReport, Result};
use crate::report::{Progress, Report, TestReport, terminal};
use crate::run::interrupt;
use crate::text::{clip, say};

pub fn run(context: &Context<'_>, arguments: &TestArguments) -> Result<Exit> {
    arguments.reports.check()?;
    let (everyone, skipped) = programs::expand(context, &arguments.programs)?;
    if !skipped.is_empty() {
        let (count, names) = (skipped.len(), clip(&skipped.join(", "), 400));
        terminal::warn(&say!(
            "not judged, being in no known language ({count}): {names}",
            "모르는 언어라 채점하지 않은 파일 {count}개: {names}"
        ));
    }
    context.builder()?;
    interrupt::defer();
    let progress = Progress::start();
    let suite = load_suite(context, &arguments.cases)?;
    let setup = || {
        Ok([("cases", suite.fingerprint()?)]
            .into_iter()
            .chain(programs::setup(context, &everyone, &arguments.running))
            .collect())
    };
    let mut roster = TestReport::new(
        context.header("test", arguments.shard, setup)?,
        suite.bad_cases.clone(),
    )?;

    let Part { part, of } = arguments.shard.unwrap_or(Part { part: 1, of: 1 });
    let own: Vec<_> = everyone
        .iter()
        .skip(part as usize - 1)
        .step_by(of as usize)
        .cloned()
        .collect();
    match judge_all(context, arguments, &own, &suite, &progress, &mut roster) {
        Err(error) if error.kind == ErrorKind::Interrupted => roster.header.interrupted = true,
        outcome => outcome?,
    }
    drop(progress);
    conclude(&roster, &arguments.reports, context.common.json)
}

pub fn conclude(roster: &TestReport, reports: &ReportFiles, as_json: bool) -> Result<Exit> {
    if as_json {
        roster.bad_cases.iter().take(20).for_each(|bad| {
            terminal::warn(&say!(
                "bad case {}: {}",
                "잘못된 케이스 {}: {}",
                bad.name,
                bad.message
            ))
        });
    }
    reports.deliver(Report::Test(roster), as_json, None)?;
    let exits = [
        Exit::ProgramFailed.when(roster.failed > 0),
        Exit::BadInput.when(!roster.bad_cases.is_empty()),
        Exit::Interrupted.when(roster.header.interrupted),
    ];
    Ok(exits
        .into_iter()
        .chain(roster.fault.map(Exit::from))
        .fold(Exit::Passed, Exit::max))
}

/// Finding no case at all is an error, never a pass.
pub fn load_suite(context: &Context<'_>, choice: &CaseChoice) -> Result<Suite> {
    let problem = context.problem();
    let save_folder = context.save_folder(choice.save.as_deref());
    let stored = stored_cases(choice, &save_folder)?;
    let mut cases: Vec<_> = stored
        .iter()
        .map(|case| case.as_case(|| interrupt::check().and_then(|()| case.test(problem))))
        .collect();
    if choice.cases.is_empty() {
        cases.extend(problem.suite());
    }
    if cases.is_empty() {
        return Err(no_cases().at(problem.name()));
    }
    Suite::load(problem, &cases, context.jobs).map_err(|error| keep_input(error, &save_folder))
}

fn stored_cases(choice: &CaseChoice, save_folder: &Path) -> Result<Vec<StoredCase>> {
    let grouped = |group: &str, case: StoredCase| StoredCase {
        name: format!("{group}/{}", case.name),
        ..case
    };
    if choice.cases.is_empty() {
        return Ok(cases::find_saved(save_folder)?
            .into_iter()
            .map(|case| grouped("counterexamples", case))
            .collect());
    }
    let mut cases = Vec::new();
    for folder in &choice.cases {
        let found = Some(cases::find(folder)?)
            .filter(|found| !found.is_empty())
            .ok_or_else(|| no_cases().at(folder.display()))?;
        cases.extend(found.into_iter().map(|case| {
            if choice.cases.len() > 1 {
                grouped(&file_name(folder), case)
            } else {
                case
            }
        }));
    }
    Ok(cases)
}

fn no_cases() -> Error {
    Error::input(say!(
        "no case found. A case is a folder with input.txt, or a file NAME.in",
        "케이스가 없습니다. 케이스는 input.txt가 든 폴더이거나 NAME.in 파일입니다"
    ))
}

fn judge_all(
    context: &Context<'_>,
    arguments: &TestArguments,
    programs: &[OsString],
    suite: &Suite,
    progress: &Progress,
    roster: &mut TestReport,
) -> Result<()> {
    let save_folder = context.save_folder(arguments.cases.save.as_deref());
    let hidden_files = context.hidden_files(arguments.cases.cases.iter().chain([&save_folder]));
    // A few are compiled side by side, and then each has the workers to itself.
    for batch in programs.chunks(context.jobs) {
        progress.stage(&say!("compiling", "컴파일 중"), None);
        let entrants = pool::map(context.jobs, batch, |program| {
            Ok(Entrant::prepare(
                context,
                program,
                &arguments.running,
                &hidden_files,
                true,
            ))
        })?;
        for (program, entrant) in batch.iter().zip(entrants) {
            let name = program.display().to_string();
            progress.stage(
                &format!(
                    "[{}/{}] {name}",
                    roster.programs().len() + 1,
                    programs.len()
                ),
                Some(suite.len() as u64),
            );
            match entrant.and_then(|entrant| judge(context, &entrant, suite, progress)) {
                Ok(report) => roster.add(&report)?,
                Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    let error = keep_input(error, &save_folder);
                    progress.print_error(&if error.message.starts_with(&name) {
                        error.message.clone()
                    } else {
                        error.clone().at(&name).message
                    });
                    roster.add(&ProgramReport::unjudged(&name, error))?;
                }
            }
        }
    }
    Ok(())
}

fn judge(
    context: &Context<'_>,
    entrant: &Entrant,
    suite: &Suite,
    progress: &Progress,
) -> Result<ProgramReport> {
    let problem = context.problem();
    let submissions = [entrant.submission(problem, false)];
    let mut report = suite.judge(&Session {
        problem,
        submissions: &submissions,
        jobs: context.jobs,
        notify: &|event| progress.notify(event),
    })?;
    let often_passes = report.passed() * 4 > report.cases.len();
    for failure in &mut report.failures {
        for hint in &entrant
            .add_hints(problem, &mut failure.evidence, 0, often_passes)
            .hints
        {
            if !report.hints.contains(hint) {
                report.hints.push(hint.clone());
            }
        }
    }
    Ok(report)
}
