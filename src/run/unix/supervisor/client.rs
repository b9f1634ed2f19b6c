//! The judge's handle on a supervisor.

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;

use super::protocol::{self, SUPERVISOR_ARGUMENT};
use super::relay;
use super::replies::{Replies, failure};
use crate::model::{Ending, Error, Limits, Result, Run};
use crate::run::dialogue::Dialogue;
use crate::run::executor::{Executor, Job, Protection, Request};
use crate::run::launch::Launch;
use crate::run::unix::{interrupt, shortage, system, warm};

/// The executor of Unix systems.
pub struct Supervisor {
    // Fields drop in this order: closing the pipes tells the supervisor to end, and then it is waited for.
    requests: BufWriter<ChildStdin>,
    replies: Replies,
    _process: Awaited,
}

impl Executor for Supervisor {
    fn platform_name() -> &'static str {
        system::platform().name()
    }

    fn offers(protection: Protection) -> bool {
        system::platform().offers(protection)
    }

    fn start(launch: &Launch, scratch: &Path) -> Result<Self> {
        shortage::note_start();
        let mut process = Command::new(system::own_executable().map_err(failure)?)
            .arg0("supervisor")
            .arg(SUPERVISOR_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failure)?;
        let mut supervisor = Self {
            requests: BufWriter::new(process.stdin.take().expect("it is piped")),
            replies: Replies::new(
                process.stdout.take().expect("it is piped"),
                launch.keeps_all_errors,
            ),
            _process: Awaited(process),
        };
        let (mut launch, scratch) = (launch.clone(), scratch.as_os_str());
        let temporary = OsString::from_iter(["TMPDIR=".as_ref(), scratch]);
        launch.environment.push(temporary);
        protocol::send_value(&mut supervisor.requests, &(launch, scratch)).map_err(failure)?;
        supervisor.requests.flush().map_err(failure)?;
        Ok(supervisor)
    }

    fn run(&mut self, request: &Request, input: &[u8]) -> Result<Run> {
        interrupt::check()?;
        let _ = protocol::send_value(&mut self.requests, request);
        protocol::send_now(&mut self.requests, protocol::STDIN, input);
        Ok(self.replies.receive_run(|_, _| ())?.0)
    }

    fn run_batch(&mut self, jobs: &[Job<'_>], time: Duration) -> Result<Vec<Run>> {
        interrupt::check()?;
        let request = Request {
            arguments: jobs
                .first()
                .map_or(Vec::new(), |job| job.arguments.to_vec()),
            time: Some(time),
            ..Request::default()
        };
        let _ = protocol::send_value(&mut self.requests, &request);
        protocol::send_now(&mut self.requests, protocol::JOBS, &warm::write_jobs(jobs));
        let ([stdout, stderr, reports], ending) = self.replies.receive_batch()?;
        let mut runs = warm::read_runs(&reports, [&stdout, &stderr]).unwrap_or_default();
        if ending == Ending::Clean && runs.len() != jobs.len() {
            return Err(Error::judge("the warm runner's reports are garbled"));
        }
        if ending != Ending::Clean {
            runs.truncate(jobs.len().saturating_sub(1));
            runs.push(Run {
                ending,
                ..Run::default()
            });
        }
        Ok(runs)
    }

    fn run_linked(sides: [(&mut Self, &Request); 2], accepted: Ending) -> Result<Dialogue> {
        interrupt::check()?;
        let channels = sides.map(|(supervisor, request)| {
            let _ = protocol::send_value(&mut supervisor.requests, request);
            protocol::send_now(&mut supervisor.requests, protocol::LINKED, b"");
            (&mut supervisor.requests, &mut supervisor.replies)
        });
        relay::run(channels, accepted)
    }

    fn shortage(run: &Run, limits: &Limits, was_alone: bool) -> Option<String> {
        shortage::find(run, limits, was_alone)
    }
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
