//! The command line: its arguments, and a thin file for each command.

mod add;
mod arguments;
mod audit;
mod builder;
mod doctor;
mod exit;
mod fetch;
mod files;
mod generate;
mod global;
mod inputs;
mod listen;
mod merge;
mod options;
mod problem;
mod replay;
mod run;
mod search;
mod self_check;
mod setup;
mod several;
mod solve;
mod stdin;
mod test;
mod trace;
mod trace_input;
mod usage;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Arguments, Command};
use exit::Exit;
use replay::Replay;
use search::{DiffArgs, StressArgs};
use setup::{Action, Context, Purpose, Setup};

use crate::model::{Error, Result};
use crate::report::{Progress, terminal};
use crate::run::{interrupt, serve_if_asked};

pub fn run() -> ExitCode {
    if let Some(served) = serve_if_asked() {
        return served.map_or(Exit::JudgeFailed, |()| Exit::Passed).into();
    }
    self_check::misbehave_if_asked();
    let (mut arguments, replay) = match usage::parse() {
        Ok(parsed) => parsed,
        Err(refusal) => return usage::print(&refusal).into(),
    };
    arguments.global.trace_flags = replay.trace_flags();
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
    let setup = |purpose| Setup::new(&global, progress, &purpose);
    let named = |action| Purpose {
        action,
        ..Purpose::default()
    };
    match &command {
        Command::Test(arguments) if arguments.is_watcher() => watch::run(&global, arguments),
        Command::Test(arguments) => several::test(&Context::new(&global, progress)?, arguments),
        Command::Stress(StressArgs { program, search }) => {
            let programs = std::slice::from_ref(program);
            search::run(
                &setup(search.common.purpose(Action::Stress, programs))?,
                programs,
                search,
                replay,
            )
        }
        Command::Diff(DiffArgs {
            first,
            second,
            search,
        }) => {
            let programs = [first.clone(), second.clone()];
            let setup = setup(search.common.purpose(Action::Diff, &programs))?;
            search::run(&setup, &programs, search, replay)
        }
        Command::Shrink(arguments) => {
            let programs = std::slice::from_ref(&arguments.program);
            search::shrink(
                &setup(arguments.common.purpose(Action::Shrink, programs))?,
                arguments,
            )
        }
        Command::Run(arguments) => {
            let programs = std::slice::from_ref(&arguments.program);
            run::run(
                &setup(Purpose {
                    programs,
                    ..named(Action::Run)
                })?,
                arguments,
            )
        }
        Command::Trace(arguments) => {
            let programs = std::slice::from_ref(&arguments.program);
            let purpose = Purpose {
                programs,
                cases: &arguments.input.cases.cases,
                ..named(Action::Other)
            };
            trace::run(&setup(purpose)?, arguments)
        }
        Command::Gen(arguments) => generate::run(&setup(named(Action::Other))?, arguments, replay),
        Command::Solve(arguments) => solve::run(&setup(named(Action::Solve))?, arguments),
        Command::Add(arguments) => add::run(&Context::new(&global, progress)?, arguments),
        Command::Audit(arguments) => audit::run(&setup(named(Action::Audit))?, arguments),
        Command::Fetch(arguments) => fetch::run(&global, arguments),
        Command::Listen(arguments) => listen::run(&global, arguments),
        Command::Merge(arguments) => merge::run(progress, global.json, arguments),
        Command::Doctor => doctor::run(
            &*global.build.open(progress.clone())?,
            &global.build,
            global.json,
        ),
        Command::Init { folder } => files::init(folder),
        Command::Completions { shell } => files::completions(*shell),
        Command::Man => files::man(),
    }
}
