//! `gen`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::inputs::InputArgs;
use super::replay::Replay;
use super::setup::Setup;
use crate::cases::{self, CaseStore, keep_input};
use crate::disk::file_name;
use crate::engine::pool;
use crate::model::{CaseNotes, ErrorKind, Inputs, Result, SCHEMA, Tests, input_or_substitute};
use crate::problems::package::Package;
use crate::report::json::List;
use crate::report::stdout;
use crate::report::terminal::{self, PLAIN, Page, STRONG};
use crate::run::interrupt;
use crate::text::{either, say};

/// The arguments of `gen`.
#[derive(Args)]
pub struct GenArgs {
    #[command(flatten)]
    inputs: InputArgs,
    #[arg(long, value_name = "K", default_value_t = 1, help = either("How many inputs", "만들 입력의 수"))]
    count: u64,
    #[arg(long, value_name = "DIR", help = either("Write case folders here", "이 폴더에 케이스로 저장합니다"))]
    out: Option<PathBuf>,
    #[arg(long, help = either("Name the generators, and show the input's format", "생성기 목록과 입력 형식을 보여 줍니다"))]
    list: bool,
}

pub fn run(setup: &Setup, arguments: &GenArgs, replay: &Replay) -> Result<Exit> {
    if arguments.list {
        return list(setup).map(|()| Exit::Passed);
    }
    let (seed, generator) = (
        arguments.inputs.seed(),
        arguments.inputs.own_generator(setup)?,
    );
    let inputs = arguments
        .inputs
        .inputs(&*setup.problem, generator.as_ref(), seed)?;
    let done = match &arguments.out {
        Some(folder) => {
            let replay = InputArgs::is_repeatable(setup, generator.as_ref()).then_some(replay);
            write_cases(setup, arguments, seed, &inputs, folder, replay)
        }
        None => stdout::print_data(|out| {
            let mut all = (0..arguments.count)
                .map(|index| input_or_substitute(&inputs, index).map_err(io::Error::from));
            if !setup.json {
                return all.try_for_each(|input| out.write_all(&input?));
            }
            let mut list = List::begin(out, &json!({"schema": SCHEMA, "seed": seed}), "inputs")?;
            let outcome =
                all.try_for_each(|input| list.add(out, &String::from_utf8_lossy(&input?)));
            list.end_with(out, outcome)
        }),
    };
    done.map(|()| Exit::Passed)
        .map_err(|error| keep_input(error, &setup.problem.save_folder(None)))
}

fn list(setup: &Setup) -> Result<()> {
    let generators = setup.problem.generators();
    let mut page = Page::default();
    page.table(
        "<<",
        &generators
            .iter()
            .map(|(name, about)| vec![(STRONG, name.clone()), (PLAIN, about.clone())])
            .collect::<Vec<_>>(),
    );
    let described: Vec<_> = generators
        .iter()
        .map(|(name, about)| json!({"name": name, "about": about}))
        .collect();
    let mut members = json!({"generators": described});
    match setup.problem.package().map(Package::input_format) {
        Some(Ok(format)) => {
            if format.is_unverified() {
                page.line(PLAIN, &say!(
                    "# This is a guess. Correct it by the statement, and then delete the line `unverified`.",
                    "# 추정한 형식입니다. 지문과 맞춰 고친 다음 `unverified` 줄을 지우세요."
                ));
            }
            let format = format.to_string();
            page.line(STRONG, "input_format = '''");
            format.lines().for_each(|line| page.line(PLAIN, line));
            page.line(STRONG, "'''");
            members["input_format"] = format.into();
        }
        Some(Err(error)) if error.kind == ErrorKind::Interrupted => return Err(error),
        Some(Err(error)) => terminal::warn(&error.message),
        None => {}
    }
    stdout::print_either(setup.json, &page, members)
}

fn write_cases(
    setup: &Setup,
    arguments: &GenArgs,
    seed: u64,
    inputs: &Inputs<'_>,
    folder: &Path,
    replay: Option<&Replay>,
) -> Result<()> {
    let (problem, mut count) = (&setup.problem, arguments.count);
    interrupt::defer();
    let command = replay.map(|replay| replay.line(&format!("--seed {seed} --count {count}")));
    let notes = |index| CaseNotes {
        reason: Some(say!(
            "Generated at index {index} of seed {seed}.",
            "시드 {seed}의 {index}번 입력입니다."
        )),
        command: command.clone(),
    };
    let options = arguments.inputs.options(seed);
    if problem
        .package()
        .is_some_and(|package| package.generates_unvalidated(&options))
    {
        let tests = problem.search_tests(inputs, &options)?;
        count = write_unvalidated(
            CaseStore::of(Some(problem.identity()), folder),
            &tests,
            count,
            notes,
        )?;
    } else {
        let label = file_name(options.generator.as_deref().unwrap_or("gen").as_ref());
        let digits = count.saturating_sub(1).to_string().len();
        let write = |index| {
            interrupt::check()?;
            let name = format!("{label}-{seed}-{index:0digits$}");
            cases::save(
                folder,
                &name,
                &problem.solved(input_or_substitute(inputs, index)?)?,
                &notes(index),
            )?;
            Ok(None::<()>)
        };
        pool::first_hit(setup.jobs, count, || true, write)
            .hit
            .transpose()?;
    }
    let (mut page, folder) = (Page::default(), folder.display().to_string());
    page.line(
        PLAIN,
        &say!(
            "Cases written to {folder}: {count}",
            "{folder}에 케이스 {count}개를 썼습니다"
        ),
    );
    stdout::print_either(
        setup.json,
        &page,
        json!({"seed": seed, "count": count, "out": folder}),
    )
}

/// The store records that nothing vouches for these inputs. Gives the number of new cases.
fn write_unvalidated(
    mut store: CaseStore,
    tests: &Tests<'_>,
    count: u64,
    notes: impl Fn(u64) -> CaseNotes,
) -> Result<u64> {
    let mut written = 0;
    for index in 0..count {
        interrupt::check()?;
        match tests(index) {
            Err(error) if error.skip.is_some() => {}
            test => written += u64::from(store.add(&test?, &notes(index))?.1),
        }
    }
    Ok(written)
}
