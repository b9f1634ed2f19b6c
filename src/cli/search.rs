//! `stress`, `diff` and `shrink`.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use super::arguments::{Conduct, Part, ReportFiles, SearchArguments, ShrinkArguments};
use super::context::{self, Context, keep_input};
use super::programs::{self, Entrant, no_reference};
use super::{Exit, output, replay};
use crate::cases::CaseStore;
use crate::disk::{MAX_INPUT_MB, read_stream};
use crate::engine::{self, Plan, Searched, Session, pool};
use crate::model::{Header, Notes, Result, SearchReport, Test, Verdict};
use crate::report::{Progress, Report};
use crate::run::interrupt;
use crate::text::say;

const USUAL_DURATION: Duration = Duration::from_secs(10);

/// With two programs, this is `diff`.
pub fn stress(
    context: &Context<'_>,
    programs: &[OsString],
    arguments: &SearchArguments,
) -> Result<Exit> {
    let SearchArguments {
        draw,
        tests,
        duration,
        shard,
        no_shrink,
        conduct,
    } = arguments;
    let command = if programs.len() == 1 {
        "stress"
    } else {
        "diff"
    };
    if programs.len() == 1
        && context
            .package()
            .is_some_and(|package| !package.has_reference())
    {
        return Err(no_reference());
    }
    let seed = context::seed(draw);
    let searched = investigate(context, programs, conduct, |session, progress| {
        let Part { part, of } = shard.unwrap_or(Part { part: 1, of: 1 });
        let plan = Plan {
            inputs: Some(context.inputs(draw, seed)?),
            tests: tests.unwrap_or(u64::MAX),
            duration: duration.or(tests.is_none().then_some(USUAL_DURATION)),
            first: part - 1,
            step: of,
            shrink: !no_shrink,
        };
        progress.stage(
            &say!("searching", "반례를 찾는 중"),
            tests.map(|tests| tests.saturating_sub(plan.first).div_ceil(of)),
        );
        engine::search(session, &plan)
    })?;
    let setup = || {
        let inputs = format!("{:?} {:?} {:?}", draw.name, draw.size, draw.generator);
        let own = [
            ("generator", inputs),
            ("tests", format!("{tests:?}")),
            ("shrinking", no_shrink.to_string()),
        ];
        Ok(own
            .into_iter()
            .chain(programs::setup(context, programs, &conduct.running))
            .collect())
    };
    let (mut report, test) = report(
        context.header(command, *shard, setup)?,
        seed,
        programs,
        searched,
    );
    report.replay = report
        .counterexample
        .as_ref()
        .filter(|find| !find.evidence.has(Verdict::Ce))
        .map(|find| {
            let words: Vec<&OsStr> = [command.as_ref()]
                .into_iter()
                .chain(programs.iter().map(OsString::as_os_str))
                .collect();
            let flags = [
                ("--seed", Some(seed.to_string())),
                ("--tests", Some((find.index + 1).to_string())),
                (
                    "--time-limit",
                    conduct
                        .running
                        .time_limit
                        .map(|time| time.as_secs_f64().to_string()),
                ),
                (
                    "--memory-limit",
                    conduct
                        .running
                        .memory_limit
                        .map(|memory| memory.to_string()),
                ),
                ("--no-shrink", no_shrink.then(String::new)),
            ];
            replay::command_line(context.common, &words, draw, &flags)
        });
    finish(context, &report, test, conduct)
}

pub fn shrink(
    context: &Context<'_>,
    program: OsString,
    file: &Path,
    ShrinkArguments { draw, conduct }: &ShrinkArguments,
) -> Result<Exit> {
    let (stream, name) = output::open_input(Some(file))?;
    let stored = read_stream(stream, name, MAX_INPUT_MB)?;
    let (programs, seed, problem) = ([program], draw.seed.unwrap_or(0), context.problem());
    let searched = investigate(context, &programs, conduct, |session, _| {
        let test = problem.solved(
            problem
                .canonical(stored)
                .map_err(|error| error.at(name.display()))?,
        )?;
        test.expected.as_ref().ok_or_else(no_reference)?;
        // Only a problem that cannot propose smaller inputs needs generated ones.
        let can_draw = draw.generator.is_some() || !problem.generators().is_empty();
        let inputs = (can_draw && problem.expert().is_none())
            .then(|| context.inputs(draw, seed))
            .transpose()?;
        engine::examine(
            session,
            &Plan {
                inputs,
                tests: 1,
                duration: None,
                first: 0,
                step: 1,
                shrink: can_draw,
            },
            &test,
        )
    })?;
    let (report, test) = report(
        context.header("shrink", None, || Ok(Vec::new()))?,
        seed,
        &programs,
        searched,
    );
    finish(context, &report, test, conduct)
}

/// Builds the programs, sets `work` on them, and adds hints to what it finds.
fn investigate(
    context: &Context<'_>,
    programs: &[OsString],
    conduct: &Conduct,
    work: impl FnOnce(&Session<'_>, &Progress) -> Result<Searched>,
) -> Result<Searched> {
    conduct.reports.check()?;
    context.builder()?;
    interrupt::defer();
    let (problem, progress) = (context.problem(), Progress::start());
    let save_folder = context.save_folder(conduct.save.as_deref());
    let hidden_files = context.hidden_files([&save_folder]);
    let entrants = pool::map(context.jobs, programs, |program| {
        Entrant::prepare(context, program, &conduct.running, &hidden_files, false)
    })?;
    let submissions: Vec<_> = entrants
        .iter()
        .map(|entrant| entrant.submission(problem, !conduct.running.cold))
        .collect();
    let session = Session {
        problem,
        submissions: &submissions,
        jobs: context.jobs,
        notify: &|event| progress.notify(event),
    };
    let mut searched =
        work(&session, &progress).map_err(|error| keep_input(error, &save_folder))?;
    if let Some(find) = &mut searched.counterexample {
        for (place, entrant) in entrants.iter().enumerate() {
            entrant.add_hints(problem, &mut find.evidence, place, find.index > 2);
        }
    }
    Ok(searched)
}

fn report(
    header: Header,
    seed: u64,
    programs: &[OsString],
    searched: Searched,
) -> (SearchReport, Option<Test>) {
    let report = SearchReport {
        header: Header {
            interrupted: searched.interrupted,
            ..header
        },
        seed,
        tests: searched.tests,
        subjects: programs
            .iter()
            .map(|program| program.display().to_string())
            .collect(),
        counterexample: searched.counterexample,
        both_wrong_at: searched.both_wrong_at,
        replay: None,
    };
    (report, searched.test)
}

fn finish(
    context: &Context<'_>,
    report: &SearchReport,
    test: Option<Test>,
    conduct: &Conduct,
) -> Result<Exit> {
    conclude(
        report,
        test,
        &context.save_folder(conduct.save.as_deref()),
        &conduct.reports,
        context.common.json,
    )
}

/// Saves the find and delivers the report. A find that cannot be saved is shown all the same.
pub fn conclude(
    report: &SearchReport,
    test: Option<Test>,
    save_folder: &Path,
    reports: &ReportFiles,
    as_json: bool,
) -> Result<Exit> {
    let find = report.counterexample.as_ref();
    let saved = find
        .filter(|find| !find.evidence.has(Verdict::Ce))
        .zip(test)
        .map(|(find, test)| {
            let failing = find
                .evidence
                .runs
                .iter()
                .filter(|run| run.verdict != Some(Verdict::Ac));
            let failing: Vec<_> = failing
                .map(|run| {
                    run.verdict.map_or(run.program.clone(), |verdict| {
                        format!("{} ({verdict})", run.program)
                    })
                })
                .collect();
            let notes = Notes {
                reason: Some(say!(
                    "A counterexample to {}.",
                    "{}의 반례입니다.",
                    failing.join(", ")
                )),
                command: report.replay.clone(),
            };
            CaseStore::open(save_folder)
                .add(&test, &notes)
                .map(|(folder, _)| folder)
        });
    let saved = saved.transpose();
    reports.deliver(
        Report::Search(report),
        as_json,
        saved.as_ref().ok().and_then(Option::as_deref),
    )?;
    saved?;
    Ok(Exit::ProgramFailed
        .when(find.is_some())
        .max(Exit::Interrupted.when(report.header.interrupted)))
}
