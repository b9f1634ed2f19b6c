//! `audit`.

use std::path::Path;

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::inputs::InputArgs;
use super::options::{CaseArgs, LimitArgs, SearchLength};
use super::setup::Setup;
use crate::cases::{self, keep_input, save_counterexample};
use crate::engine::Suite;
use crate::model::{Result, no_reference};
use crate::problems::game2048;
use crate::problems::package::Package;
use crate::report::{stdout, terminal};
use crate::run::interrupt;
use crate::submissions::{self, AuditedSolution, Preparer, Search};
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
    let (problem, progress) = (&setup.problem, &*setup.progress);
    interrupt::defer();
    if !problem.has_validator() {
        terminal::warn(&say!(
            "the problem has no validator, so its inputs were not checked",
            "검증기가 없어서 입력이 올바른지는 확인하지 못했습니다"
        ));
    }
    let solutions = problem.package().map_or(&[][..], Package::solutions);
    if solutions.is_empty() {
        terminal::warn(&say!(
            "the problem has no solutions to check. Put them in solutions/accepted, solutions/wrong_answer and so on",
            "확인할 풀이가 없습니다. solutions/accepted, solutions/wrong_answer 같은 폴더에 풀이를 넣으세요"
        ));
    }
    let failed_self_tests = problem
        .package()
        .map_or(Ok(Vec::new()), Package::self_test_failures)?;
    let case_folders = [&arguments.cases.cases[..], &[save_folder.to_owned()]].concat();
    let mut preparer = setup.preparer(&arguments.limits, &case_folders);
    preparer.inspects = false;
    let mut audited = submissions::audit(solutions, &preparer, suite, progress);

    setup.builder.allow_warm(!arguments.limits.cold);
    let mut seed = None;
    for survivor in audited
        .iter_mut()
        .filter(|solution| arguments.search && solution.survives())
    {
        let seed = *seed.get_or_insert_with(|| arguments.inputs.seed());
        if let Err(error) = search(setup, arguments, &preparer, seed, survivor, save_folder) {
            let error = keep_input(error, save_folder);
            progress.suspend(|| terminal::print_error(&error.message));
            survivor.error = Some(error);
        }
    }
    progress.clear();

    let members = json!({"cases": suite.len(), "bad_cases": suite.bad_cases(), "validated": problem.has_validator(), "solutions": audited, "failed_self_tests": failed_self_tests});
    stdout::print_either(
        setup.json,
        &terminal::audit(&audited, suite.len(), &failed_self_tests),
        members,
    )?;
    interrupt::check()?;
    let exit = Exit::ProgramFailed.when(!failed_self_tests.is_empty());
    Ok(audited.iter().map(exit_for).fold(exit, Exit::max))
}

fn exit_for(solution: &AuditedSolution) -> Exit {
    match &solution.error {
        Some(error) => error.kind.into(),
        None => Exit::ProgramFailed.when(solution.as_stated == Some(false)),
    }
}

/// Saves a case that catches the survivor, if a search finds one.
fn search(
    setup: &Setup,
    arguments: &AuditArgs,
    preparer: &Preparer<'_>,
    seed: u64,
    survivor: &mut AuditedSolution,
    save_folder: &Path,
) -> Result<()> {
    if !setup.problem.has_reference() {
        return Err(no_reference());
    }
    let search = Search {
        preparer,
        events: &*setup.progress,
        command: "audit",
        programs: &[survivor.program.clone().into()],
        generator_options: arguments.inputs.options(seed),
    };
    let generator = arguments.inputs.own_generator(setup)?;
    let (prepared, inputs) = search.begin(|| {
        arguments
            .inputs
            .inputs(&*setup.problem, generator.as_ref(), seed)
    })?;
    let mut report = search.generate(&prepared, &inputs, arguments.length.range(), true)?;
    match &mut report.counterexample {
        // A test set needs a valid input more than a small one.
        Some(found) => found.evidence = found.original.take().unwrap_or(found.evidence.clone()),
        None => survivor.inputs_passed = Some(report.tests),
    }
    survivor.new_case =
        save_counterexample(save_folder, &report)?.map(|case| case.display().to_string());
    Ok(())
}
