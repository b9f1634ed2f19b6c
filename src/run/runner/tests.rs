//! Which runs are tried again alone, shown with an executor that plays back a list of endings.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::*;
use crate::model::{CrashKind, ErrorKind};
use crate::run::executor::Protection;

const LIMIT: Duration = Duration::from_secs(1);
/// The fake blames the machine for this ending.
const STARVED: Ending = Ending::Crashed(CrashKind::Abort);

/// The tests share the count of runs, so they must not run at once.
static ONE_TEST: Mutex<()> = Mutex::new(());

#[derive(Default)]
struct Script {
    endings: VecDeque<Ending>,
    has_neighbour: bool,
    /// For each run so far, whether it had the machine to itself.
    were_alone: Vec<bool>,
}

thread_local! {
    static SCRIPT: RefCell<Script> = RefCell::default();
}

struct Fake;

impl Executor for Fake {
    fn platform_name() -> &'static str {
        "fake"
    }

    fn offers(_: Protection) -> bool {
        false
    }

    fn start(_: &Launch, _: &Path) -> Result<Self> {
        Ok(Self)
    }

    fn run(&mut self, _: &Request, _: &[u8]) -> Result<Run> {
        let is_alone = MACHINE.try_read().is_err();
        let (ending, has_neighbour) = SCRIPT.with_borrow_mut(|script| {
            script.were_alone.push(is_alone);
            (
                script.endings.pop_front().unwrap_or_default(),
                script.has_neighbour,
            )
        });
        if has_neighbour && !is_alone {
            std::thread::spawn(|| runner().run(b"")).join().unwrap()?;
        }
        let cpu = LIMIT * 2 * u32::from(ending == Ending::OverTime);
        Ok(Run {
            ending,
            cpu,
            ..Run::default()
        })
    }

    fn run_linked(
        [(program, request), _]: [(&mut Self, &Request); 2],
        _: Ending,
    ) -> Result<Dialogue> {
        let program = program.run(request, b"")?;
        Ok(Dialogue {
            program,
            ..Dialogue::default()
        })
    }

    fn shortage(run: &Run, _: &Limits, _: bool) -> Option<String> {
        (run.ending == STARVED).then(|| "no threads".to_owned())
    }
}

fn runner() -> Runner<Fake> {
    let limits = Limits {
        time: LIMIT,
        ..Limits::NONE
    };
    Runner::new(Launch::new(Vec::new(), Vec::new(), limits), Vec::new())
}

/// What `run` gives, and which of the runs that it took were alone.
fn play(
    endings: &[Ending],
    has_neighbour: bool,
    run: impl FnOnce() -> Result<Run>,
) -> (Result<Ending>, Vec<bool>) {
    let _one_test = ONE_TEST.lock().unwrap_or_else(PoisonError::into_inner);
    SCRIPT.set(Script {
        endings: endings.iter().copied().collect(),
        has_neighbour,
        were_alone: Vec::new(),
    });
    (run().map(|run| run.ending), SCRIPT.take().were_alone)
}

#[test]
fn a_timeout_among_other_runs_is_tried_again_alone() {
    let played = play(&[Ending::OverTime, Ending::Clean], true, || {
        runner().run(b"")
    });
    assert_eq!(played, (Ok(Ending::Clean), vec![false, true]));
}

#[test]
fn so_is_a_timeout_in_a_dialogue() {
    let partner = Partner {
        runner: &runner(),
        accepted: Ending::Clean,
    };
    let played = play(&[Ending::OverTime, Ending::Clean], true, || {
        Ok(runner()
            .run_linked(&partner, None, |_| Ok(Vec::new()), |_| ())?
            .0
            .program)
    });
    assert_eq!(played, (Ok(Ending::Clean), vec![false, true]));
}

#[test]
fn a_program_that_is_slow_alone_is_not_tried_twice_again() {
    let (runner, slow) = (runner(), [Ending::OverTime; 2]);
    assert_eq!(
        play(&slow, true, || runner.run(b"")),
        (Ok(Ending::OverTime), vec![false, true])
    );
    assert_eq!(
        play(&slow, true, || runner.run(b"")),
        (Ok(Ending::OverTime), vec![false])
    );
}

#[test]
fn a_timeout_stands_if_nothing_else_ran_or_the_limit_was_shortened() {
    let once = (Ok(Ending::OverTime), vec![false]);
    assert_eq!(play(&[Ending::OverTime], false, || runner().run(b"")), once);
    assert_eq!(
        play(&[Ending::OverTime], true, || runner()
            .run_within(b"", LIMIT / 2)),
        once
    );
}

#[test]
fn a_failure_that_the_machine_may_have_caused_is_never_a_verdict() {
    let played = play(&[STARVED, Ending::Clean], true, || {
        runner().run_within(b"", LIMIT)
    });
    assert_eq!(played, (Ok(Ending::Clean), vec![false, true]));
    for has_neighbour in [false, true] {
        let error = play(&[STARVED; 2], has_neighbour, || runner().run(b""))
            .0
            .unwrap_err();
        assert!(error.kind == ErrorKind::Judge && error.message.ends_with("no threads"));
    }
}
