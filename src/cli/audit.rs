//! `audit`.

use std::path::Path;

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::inputs::InputArgs;
use super::options::{CaseArgs, LimitArgs, SearchLength};
use super::setup::Setup;
use crate::cases::{self, keep_input, save_counterexample, written_from};
use crate::engine::{self, SearchOptions, Session, Suite};
use crate::model::{Event, Header, Listener, Result, SearchReport, no_reference};
use crate::problems::game2048;
use crate::report::{stdout, terminal};
use crate::run::interrupt;
use crate::submissions::{self, AuditedSolution, Preparer};
use crate::text::{either, say};

/// The arguments of `audit`.
#[derive(Args)]
pub struct AuditArgs {
    #[command(flatten)]
    cases: CaseArgs,
    #[arg(long, help = either("For each wrong solution that passes, search for a case that catches it", "통과해 버린 오답마다 그것을 잡는 케이스를 찾아봅니다"))]
    search: bool,
    #[command(flatten)]
    length: SearchLength,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(setup: &Setup, arguments: &AuditArgs) -> Result<Exit> {
    let save_folder = setup.problem.save_folder(arguments.cases.save.as_deref());
    let suite = Suite::new(cases::choose(
        &*setup.problem,
        &arguments.cases.cases,
        &save_folder,
    )?)?;
    suite
        .load_all(setup.jobs)
        .map_err(|error| keep_input(error, &save_folder))?;
    let bad_cases = suite.bad_cases();
    for bad in &bad_cases {
        terminal::print_error(&bad.message);
    }
    let exit = Exit::BadInput.when(!bad_cases.is_empty());
    let Ok(game) = setup.problem.game() else {
        return Ok(exit.max(audit_folder(setup, arguments, &suite, &save_folder)?));
    };
    let (page, members) = game2048::audit::audit(game, &suite, setup.jobs)?;
    stdout::print_either(setup.json, &page, members).map(|()| exit)
}

fn audit_folder(
    setup: &Setup,
    arguments: &AuditArgs,
    suite: &Suite<'_>,
    save_folder: &Path,
) -> Result<Exit> {
    let Setup {
        problem,
        builder,
        progress,
        jobs,
        ..
    } = setup;
    interrupt::defer();
    if !problem.has_validator() {
        progress.notify(Event::Warning(&say!(
            "the problem has no validator, so its inputs were not checked",
            "검증기가 없어서 입력이 올바른지는 확인하지 못했습니다"
        )));
    }
    let hidden_files = problem.hidden_files(
        arguments
            .cases
            .cases
            .iter()
            .chain([&save_folder.to_owned()]),
    );
    let preparer = Preparer::new(builder, problem, arguments.limits.overrides(), hidden_files);
    let solutions = problem
        .package()
        .map(|package| package.solutions())
        .unwrap_or_default();
    let mut audited = submissions::audit(solutions, &preparer, suite, *jobs, &**progress);
    for survivor in audited
        .iter_mut()
        .filter(|solution| arguments.search && solution.survives())
    {
        if let Err(error) = search(setup, arguments, &preparer, survivor, save_folder) {
            let error = keep_input(error, save_folder);
            progress.suspend(|| terminal::print_error(&error.message));
            survivor.error = Some(error);
        }
    }
    progress.clear();
    let members = json!({"cases": suite.len(), "bad_cases": suite.bad_cases(), "validated": problem.has_validator(), "solutions": audited});
    stdout::print_either(setup.json, &terminal::audit(&audited, suite.len()), members)?;
    interrupt::check()?;
    let missed = Exit::ProgramFailed.when(
        audited
            .iter()
            .any(|solution| solution.as_stated == Some(false)),
    );
    Ok(audited
        .iter()
        .flat_map(|solution| &solution.error)
        .map(|error| error.kind.into())
        .fold(missed, Exit::max))
}

/// Saves a case that catches the survivor, if a search finds one.
fn search(
    setup: &Setup,
    arguments: &AuditArgs,
    preparer: &Preparer<'_>,
    survivor: &mut AuditedSolution,
    save_folder: &Path,
) -> Result<()> {
    let (problem, seed) = (&*setup.problem, arguments.inputs.seed());
    if !setup.problem.has_reference() {
        return Err(no_reference());
    }
    let generator = arguments.inputs.own_generator(setup)?;
    let inputs = arguments.inputs.inputs(problem, generator.as_ref(), seed)?;
    let tests = problem.search_tests(&inputs, &arguments.inputs.options(seed))?;
    let prepared = preparer.prepare(survivor.program.as_ref())?;
    let submissions = [prepared
        .submission(&setup.problem, !arguments.limits.cold)
        .without_inspector()];
    let session = Session {
        problem,
        submissions: &submissions,
        jobs: setup.jobs,
        events: &*setup.progress,
    };
    let options = SearchOptions {
        inputs: Some(&inputs),
        shrink: true,
    };
    let mut report = SearchReport::new(
        Header::new("audit", problem.name()),
        seed,
        vec![survivor.program.clone()],
    );
    engine::search(&session, &tests, arguments.length.range(), &options)?.add_to(&mut report);
    report.header.identity = Some(written_from(problem.identity(), Path::new(".")));
    // A test set needs a valid input more than a small one.
    if let Some(found) = &mut report.counterexample
        && let Some(original) = found.original.take()
    {
        found.evidence = original;
    }
    survivor.new_case =
        save_counterexample(save_folder, &report)?.map(|case| case.display().to_string());
    if survivor.new_case.is_none() {
        let (program, tests) = (&survivor.program, report.tests);
        setup.progress.notify(Event::Warning(&say!(
            "{program} passed {tests} generated inputs too",
            "{program}: 새로 만든 입력 {tests}개도 모두 통과했습니다"
        )));
    }
    Ok(())
}
