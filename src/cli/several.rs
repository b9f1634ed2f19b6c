//! `test` for programs that solve different problems, in one report.

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use super::exit::Exit;
use super::setup::{Context, Purpose};
use super::test::{self, TestArgs};
use crate::model::{BadCase, Error, Event, Header, Listener, ProgramReport, Result};
use crate::run::interrupt;
use crate::text::say;

/// Each program is judged on its own problem.
pub fn test(context: &Context, arguments: &TestArgs) -> Result<Exit> {
    let purpose = arguments.purpose();
    let Some(groups) = context.by_problem(&purpose)? else {
        return test::run(&context.setup(&purpose)?, arguments);
    };
    if arguments.shard.is_some() {
        return Err(Error::input(say!(
            "these programs are for several problems, and --shard needs one. Give --problem",
            "여러 문제의 풀이가 섞여 있어 --shard를 쓸 수 없습니다. --problem으로 문제를 지정하세요"
        )));
    }
    let setup = |programs: &Vec<OsString>| {
        context.setup(&Purpose {
            programs,
            ..purpose
        })
    };
    let setups = Vec::from_iter(groups.iter().map(setup));
    let opened = Vec::from_iter(setups.iter().flatten());
    let explained = opened
        .iter()
        .max_by_key(|one| one.problem.explainer().is_some());
    let Some(explained) = explained else {
        return setup(&groups[0]).map(|_| Exit::BadInput);
    };
    let reporter = explained.reporter(&arguments.reports)?;
    let mut problems = Vec::from_iter(opened.iter().map(|one| one.problem.name()));
    problems.dedup();
    let names = groups.iter().flatten();
    let names = Vec::from_iter(names.map(|name| name.display().to_string()));
    reporter.notify(Event::TestBegan(
        &Header::new("test", &problems.join(", ")),
        &names,
        &[],
    ));
    let joined = Joined {
        events: &reporter,
        bad_cases: Mutex::default(),
    };
    for (setup, programs) in setups.iter().zip(groups.iter()) {
        let setup = setup.as_ref().map_err(Error::clone);
        let judged =
            setup.and_then(|setup| test::judge(setup, arguments, programs.clone(), &joined));
        if let Err(error) = judged {
            for name in programs {
                let report = ProgramReport::unjudged(&name.display().to_string(), error.clone());
                reporter.notify(Event::ProgramJudged(&report));
            }
        }
    }
    let bad_cases = joined.bad_cases.into_inner();
    reporter.notify(Event::TestEnded {
        bad_cases: &bad_cases.unwrap_or_else(PoisonError::into_inner),
        interrupted: interrupt::check().is_err(),
    });
    reporter.finish().map(Exit::from)
}

/// Passes on what happens between the beginning and the end of each problem's run.
struct Joined<'a> {
    events: &'a dyn Listener,
    bad_cases: Mutex<Vec<BadCase>>,
}

impl Listener for Joined<'_> {
    fn notify(&self, event: Event<'_>) {
        match event {
            Event::TestBegan(..) => {}
            Event::TestEnded { bad_cases, .. } => {
                let mut all = self
                    .bad_cases
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                all.extend_from_slice(bad_cases);
            }
            _ => self.events.notify(event),
        }
    }
}
