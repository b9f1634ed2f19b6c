//! The command line: its arguments, and a file for each command.

mod add;
mod arguments;
mod audit;
mod context;
mod doctor;
mod exit;
mod files;
mod generate;
mod merge;
mod output;
mod programs;
mod replay;
mod search;
mod solve;
mod test;
mod watch;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use context::Context;
use exit::Exit;

use crate::model::{Error, Result};
use crate::report::terminal;
use crate::run::{self, interrupt};
use crate::text::set_locale;

pub fn run() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == run::SUPERVISOR_ARGUMENT)
    {
        return run::serve()
            .map_or(Exit::JudgeFailed, |()| Exit::Passed)
            .into();
    }
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(refusal) => return output::usage(&refusal).into(),
    };
    set_locale(arguments.common.lang);
    // A bug of the judge's must never read as a verdict.
    let outcome = std::panic::catch_unwind(|| dispatch(arguments)).unwrap_or(Ok(Exit::JudgeFailed));
    let exit = outcome.unwrap_or_else(|error| {
        terminal::print_error(&error.message);
        error.kind.into()
    });
    exit.into()
}

fn dispatch(Arguments { common, command }: Arguments) -> Result<Exit> {
    interrupt::listen(Exit::Interrupted as i32).map_err(Error::judge)?;
    let context = || Context::new(&common);
    match command {
        Command::Test(arguments) if arguments.watch => watch::run(&common, &arguments),
        Command::Test(arguments) => test::run(&context()?, &arguments),
        Command::Stress { program, search } => search::stress(&context()?, &[program], &search),
        Command::Diff {
            first,
            second,
            search,
        } => search::stress(
            &Context::for_diff(&common, &search.draw)?,
            &[first, second],
            &search,
        ),
        Command::Shrink {
            program,
            file,
            shrink,
        } => search::shrink(&context()?, program, &file, &shrink),
        Command::Gen(arguments) => generate::run(&context()?, &arguments),
        Command::Solve { file, explain } => solve::run(&context()?, file.as_deref(), explain),
        Command::Add { file, out } => add::run(&context()?, file.as_deref(), out.as_deref()),
        Command::Audit { cases } => audit::run(&context()?, &cases),
        Command::Merge {
            shards,
            save,
            reports,
        } => merge::run(&common, &shards, save.as_deref(), &reports),
        Command::Doctor => doctor::run(&common),
        Command::Init { folder } => files::init(&folder),
        Command::Derive { out } => files::derive(&out),
        Command::Completions { shell } => files::completions(shell),
        Command::Man => files::man(),
    }
}
