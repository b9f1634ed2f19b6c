//! The command line: its arguments, and a thin file for each command.

mod add;
mod arguments;
mod audit;
mod builder;
mod doctor;
mod exit;
mod files;
mod generate;
mod global;
mod inputs;
mod merge;
mod options;
mod replay;
mod search;
mod setup;
mod solve;
mod stdin;
mod test;
mod usage;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Arguments, Command};
use exit::Exit;
use replay::Replay;
use setup::Setup;

use crate::model::{Error, Result};
use crate::report::{Progress, terminal};
use crate::run::{self, interrupt};

pub fn run() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == run::SUPERVISOR_ARGUMENT)
    {
        return run::serve()
            .map_or(Exit::JudgeFailed, |()| Exit::Passed)
            .into();
    }
    let (arguments, replay) = match usage::parse() {
        Ok(parsed) => parsed,
        Err(refusal) => return usage::print(&refusal).into(),
    };
    let progress = Arc::new(Progress::new(arguments.global.verbose));
    // A bug of the judge's must never read as a verdict.
    let work = std::panic::AssertUnwindSafe(|| dispatch(arguments, &replay, &progress));
    let outcome = std::panic::catch_unwind(work).unwrap_or(Ok(Exit::JudgeFailed));
    progress.clear();
    let exit = outcome.unwrap_or_else(|error| {
        terminal::print_error(&error.message);
        error.kind.into()
    });
    exit.into()
}

fn dispatch(
    Arguments { global, command }: Arguments,
    replay: &Replay,
    progress: &Arc<Progress>,
) -> Result<Exit> {
    interrupt::listen(Exit::Interrupted as i32).map_err(Error::judge)?;
    let setup = || Setup::new(&global, progress, None);
    match command {
        Command::Test(arguments) if arguments.watch => watch::run(&global, progress, &arguments),
        Command::Test(arguments) => test::run(&setup()?, &arguments),
        Command::Stress(arguments) => {
            search::run(&setup()?, &[arguments.program], &arguments.search, replay)
        }
        Command::Diff(arguments) => {
            let generator = arguments.search.common.inputs.generator.as_ref();
            let setup = Setup::new(&global, progress, generator.map(AsRef::as_ref))?;
            search::run(
                &setup,
                &[arguments.first, arguments.second],
                &arguments.search,
                replay,
            )
        }
        Command::Shrink(arguments) => search::shrink(&setup()?, &arguments),
        Command::Gen(arguments) => generate::run(&setup()?, &arguments, replay),
        Command::Solve(arguments) => solve::run(&setup()?, &arguments),
        Command::Add(arguments) => add::run(&setup()?, &arguments),
        Command::Audit(arguments) => audit::run(&setup()?, &arguments),
        Command::Merge(arguments) => merge::run(progress, global.json, &arguments),
        Command::Doctor => doctor::run(
            &*global.build.open(progress.clone())?,
            &global.build,
            global.json,
        ),
        Command::Init { folder } => files::init(&folder),
        Command::Derive { out } => files::derive(&out),
        Command::Completions { shell } => files::completions(shell),
        Command::Man => files::man(),
    }
}
