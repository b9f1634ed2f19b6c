//! The executor of Windows.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::process::Process;
use super::{interrupt, linked};
use crate::model::{Ending, Error, Limits, Result, Run};
use crate::run::dialogue::Dialogue;
use crate::run::executor::{Executor, Protection, Request};
use crate::run::launch::Launch;
use crate::text::say;

/// Starts a program in a new job object for each run.
pub struct JobExecutor {
    launch: Launch,
    scratch: PathBuf,
}

impl Executor for JobExecutor {
    fn platform_name() -> &'static str {
        "Windows"
    }

    fn offers(protection: Protection) -> bool {
        protection == Protection::Processes
    }

    fn start(launch: &Launch, scratch: &Path) -> Result<Self> {
        Ok(Self {
            launch: launch.clone(),
            scratch: scratch.to_owned(),
        })
    }

    fn run(&mut self, request: &Request, input: &[u8]) -> Result<Run> {
        interrupt::check()?;
        let mut run = self.watch(request, input).map_err(failure)?;
        for output in [&mut run.stdout, &mut run.stderr] {
            use_line_feeds(output);
        }
        Ok(run)
    }

    fn run_linked(sides: [(&mut Self, &Request); 2], accepted: Ending) -> Result<Dialogue> {
        let sides = sides.map(|(own, request)| (&own.launch, own.scratch.as_path(), request));
        let mut dialogue = linked::run(sides, accepted).map_err(failure)?;
        for run in [&mut dialogue.program, &mut dialogue.interactor] {
            use_line_feeds(&mut run.stderr);
        }
        Ok(dialogue)
    }

    /// Windows does not tell a wait for a core from any other wait.
    fn shortage(run: &Run, _limits: &Limits, was_alone: bool) -> Option<String> {
        (run.ending == Ending::Idle && !was_alone)
            .then(|| say!("it got no CPU time", "CPU 시간을 얻지 못했습니다"))
    }
}

impl JobExecutor {
    fn watch(&self, request: &Request, input: &[u8]) -> io::Result<Run> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let mut process =
            Process::start(&self.launch, &self.scratch, request, file.into(), |_| ())?;
        loop {
            process.wait();
            let checked = interrupt::check().map_err(io::Error::from);
            match checked.and_then(|()| process.check(Duration::ZERO)) {
                Ok(None) => {}
                Ok(Some(ending)) => return Ok(process.finish(ending)),
                Err(cause) => {
                    process.finish(Ending::Clean);
                    return Err(cause);
                }
            }
        }
    }
}

/// Undoes what text mode adds, so that an output is what the program would print on a judge.
fn use_line_feeds(output: &mut Vec<u8>) {
    output.dedup_by(|byte, before| {
        let ends_line = (*before, *byte) == (b'\r', b'\n');
        if ends_line {
            *before = b'\n';
        }
        ends_line
    });
}

fn failure(cause: io::Error) -> Error {
    interrupt::check().err().unwrap_or_else(|| {
        Error::judge(say!(
            "could not run the program: {cause}",
            "프로그램을 실행하지 못했습니다: {cause}"
        ))
    })
}
