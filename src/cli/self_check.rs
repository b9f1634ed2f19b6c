//! Programs that break each limit, with which `doctor` checks the verdicts on this machine.
//! They are banrye itself, so that the check needs no toolchain.

use std::hint::black_box;
use std::time::Duration;

use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::model::{Error, Judgement, Limits, Result, Verdict, judge};
use crate::text::either;

const ARGUMENT: &str = "--banrye-misbehave";
const MEMORY_MB: u64 = 128;

/// A way to fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Misbehaviour {
    BusyLoop,
    MemoryHog,
    Crash,
}

impl Misbehaviour {
    pub const ALL: [Self; 3] = [Self::BusyLoop, Self::MemoryHog, Self::Crash];

    pub fn id(self) -> &'static str {
        ["busy-loop", "memory-hog", "crash"][self as usize]
    }

    pub fn title(self) -> &'static str {
        either(
            ["a busy loop", "a memory hog", "a crash"],
            ["무한 반복", "메모리 과다 사용", "비정상 종료"],
        )[self as usize]
    }

    pub fn deserves(self) -> Verdict {
        [Verdict::Tle, Verdict::Mle, Verdict::Re][self as usize]
    }

    /// What a program that fails in this way gets here.
    pub fn judged(self, builder: &Builder) -> Result<Judgement> {
        let limits = Limits {
            time: Duration::from_millis(if self == Self::BusyLoop { 200 } else { 10_000 }),
            memory_mb: MEMORY_MB,
            output_mb: 1,
        };
        let own = ProgramSpec::Path(std::env::current_exe().map_err(Error::judge)?);
        let program = builder.prepare(&own, &RunOptions::new(limits))?;
        let (run, ()) =
            program.run_with(b"", |_| Ok(vec![ARGUMENT.into(), self.id().into()]), |_| ())?;
        Ok(judge(&run, &limits).unwrap_or(Verdict::Ac.into()))
    }
}

/// Returns only if this process was not started as one of those programs.
pub fn misbehave_if_asked() {
    let words = Vec::from_iter(std::env::args_os().skip(1).take(2));
    match Misbehaviour::ALL
        .into_iter()
        .find(|one| words == [ARGUMENT, one.id()])
    {
        None => {}
        Some(Misbehaviour::BusyLoop) => loop {
            black_box(());
        },
        Some(Misbehaviour::MemoryHog) => {
            let _held = black_box(vec![1u8; (2 * MEMORY_MB as usize) << 20]);
            std::thread::sleep(Duration::from_secs(1));
            std::process::exit(0);
        }
        Some(Misbehaviour::Crash) => std::process::abort(),
    }
}
