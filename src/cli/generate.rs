//! `gen`.

use std::io;
use std::path::Path;

use serde_json::json;

use super::arguments::GenArguments;
use super::context::{self, Context, keep_input};
use super::{Exit, output, replay};
use crate::cases;
use crate::disk::file_name;
use crate::engine::pool;
use crate::model::{Inputs, Notes, Result, SCHEMA};
use crate::report::json::List;
use crate::report::terminal::{PLAIN, Page, STRONG};
use crate::run::interrupt;
use crate::text::say;

pub fn run(context: &Context<'_>, arguments: &GenArguments) -> Result<Exit> {
    if arguments.list {
        return list(context).map(|()| Exit::Passed);
    }
    let seed = context::seed(&arguments.draw);
    let inputs = context.inputs(&arguments.draw, seed)?;
    let done = match &arguments.out {
        Some(folder) => write_cases(context, arguments, seed, &inputs, folder),
        None => output::print_data(|out| {
            let mut all = (0..arguments.count).map(|index| inputs(index).map_err(io::Error::from));
            if !context.common.json {
                return all.try_for_each(|input| out.write_all(&input?));
            }
            let mut list = List::begin(out, &json!({"schema": SCHEMA, "seed": seed}), "inputs")?;
            all.try_for_each(|input| list.add(out, &String::from_utf8_lossy(&input?)))?;
            list.end(out)
        }),
    };
    done.map(|()| Exit::Passed)
        .map_err(|error| keep_input(error, &context.save_folder(None)))
}

fn list(context: &Context<'_>) -> Result<()> {
    let generators = context.problem().generators();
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
    output::print_either(context.common.json, &page, json!({"generators": described}))
}

fn write_cases(
    context: &Context<'_>,
    arguments: &GenArguments,
    seed: u64,
    inputs: &Inputs<'_>,
    folder: &Path,
) -> Result<()> {
    let GenArguments { draw, count, .. } = arguments;
    interrupt::defer();
    let command = replay::command_line(
        context.common,
        &["gen".as_ref()],
        draw,
        &[
            ("--seed", Some(seed.to_string())),
            ("--count", Some(count.to_string())),
        ],
    );
    let label = draw
        .name
        .as_deref()
        .map_or("gen".to_owned(), |name| file_name(name.as_ref()));
    let digits = count.saturating_sub(1).to_string().len();
    let write = |index| {
        interrupt::check()?;
        let notes = Notes {
            reason: Some(say!(
                "Generated at index {index} of seed {seed}.",
                "시드 {seed}의 {index}번 입력입니다."
            )),
            command: Some(command.clone()),
        };
        cases::save(
            folder,
            &format!("{label}-{seed}-{index:0digits$}"),
            &context.problem().solved(inputs(index)?)?,
            &notes,
        )
        .map(|_| None::<()>)
    };
    pool::first_hit(context.jobs, *count, || true, write)
        .hit
        .transpose()?;
    let (mut page, folder) = (Page::default(), folder.display().to_string());
    page.line(
        PLAIN,
        &say!(
            "Cases written to {folder}: {count}",
            "{folder}에 케이스 {count}개를 썼습니다"
        ),
    );
    output::print_either(
        context.common.json,
        &page,
        json!({"seed": seed, "count": count, "out": folder}),
    )
}
