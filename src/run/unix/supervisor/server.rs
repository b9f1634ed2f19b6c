//! The supervisor's own side: it takes requests until the judge has gone, and then cleans up.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit, setsid};
use signal_hook::consts::SIGCHLD;

use super::batch::{Batch, WarmFiles};
use super::link::Link;
use super::meter::Meter;
use super::process::{Pipe, Process, end, fill};
use super::protocol::{self, Facts, Outcome};
use super::watch::Watch;
use crate::model::Ending;
use crate::run::executor::Request;
use crate::run::launch::{Launch, MAX_FILE_BYTES};
use crate::run::quota::Quota;
use crate::run::unix::os::remove_all;
use crate::run::unix::system::{self, Child, Image, Platform};

/// Below this, the supervisor's own memory could pass for the program's after a quick start.
const MIN_MB_FOR_QUICK_START: u64 = 16;

/// Acts as a supervisor. Only a process that has done nothing else may call it.
pub fn serve() -> io::Result<()> {
    #[allow(
        unsafe_code,
        reason = "inherited descriptors have no owner to close them"
    )]
    // SAFETY: the process has one thread, and has opened nothing yet.
    unsafe {
        system::reset_inherited_state();
    }
    // These take descriptors 3 and 4, so that no file meant for a child has a number that it is to get.
    let mut requests = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut replies = BufWriter::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
    let (launch, scratch): (Launch, OsString) =
        protocol::value(protocol::receive(&mut requests)?.1)?;
    let fault = Server::set_up(&launch, scratch.as_ref()).and_then(|mut server| {
        let fault = server.serve(&mut requests, &mut replies);
        server.end_program();
        fault
    });
    let _ = remove_all(scratch.as_ref());
    if let Err(fault) = fault {
        protocol::send_value(&mut replies, &Outcome::Err(fault.to_string()))?;
    }
    replies.flush()
}

struct Server<'a> {
    launch: &'a Launch,
    scratch: &'a Path,
    platform: Box<dyn Platform>,
    environment: Image,
    child_signals: Pipe,
    start_errors: Pipe,
    /// The program that is running. Between runs, only a warm runner is.
    leader: Option<Pid>,
    /// A warm runner's files, and the number of arguments with which it was started.
    warm: Option<(WarmFiles, usize)>,
    buffer: Vec<u8>,
}

impl<'a> Server<'a> {
    fn set_up(launch: &'a Launch, scratch: &'a Path) -> io::Result<Self> {
        // Signals meant for the judge must not end the process that cleans up after it.
        setsid()?;
        for signal in system::OUTLIVED_SIGNALS {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let child_signals = Pipe::new()?;
        signal_hook::low_level::pipe::register(SIGCHLD, child_signals.writer.try_clone()?)?;
        if !launch.runs_in_judges_folder {
            std::env::set_current_dir(scratch)?;
        }
        for (resource, wanted) in [
            (Resource::Stack, launch.limits.memory_mb << 20),
            (Resource::Core, 0),
            (Resource::Fsize, MAX_FILE_BYTES),
        ] {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(wanted)));
            setrlimit(resource, Rlimit { current, maximum })?;
        }
        let mut platform = system::platform();
        platform.set_up(launch, scratch)?;
        Ok(Self {
            launch,
            scratch,
            platform,
            environment: Image::new(&launch.environment)?,
            child_signals,
            start_errors: Pipe::new()?,
            leader: None,
            warm: None,
            buffer: vec![0; 64 << 10],
        })
    }

    fn serve(
        &mut self,
        requests: &mut BufReader<File>,
        replies: &mut BufWriter<File>,
    ) -> io::Result<()> {
        while let Ok((kind, mut message)) = protocol::receive(requests) {
            // News for a linked program that has ended.
            if kind != protocol::VALUE {
                io::copy(&mut message, &mut io::sink())?;
                continue;
            }
            let request: Request = protocol::value(message)?;
            let (kind, mut input) = protocol::receive(requests)?;
            let mut limits = self.launch.limits;
            limits.time = request.time.unwrap_or(limits.time);
            let quota = Quota::new(self.scratch, self.launch.max_written_bytes);
            let facts = if kind == protocol::JOBS {
                let (leader, mut files) = self.warm_runner(&request)?;
                files.begin(&mut input, &mut self.buffer)?;
                let batch = Batch {
                    leader,
                    files: &mut files,
                    limits,
                    quota,
                    platform: &*self.platform,
                    requests: requests.get_ref(),
                    child_signals: &self.child_signals.reader,
                };
                let ending = batch.wait()?;
                if ending != Ending::Clean {
                    self.end_program();
                }
                files.pass_on(replies, &mut self.buffer)?;
                self.warm = Some((files, request.arguments.len()));
                Facts {
                    ending,
                    ..Facts::default()
                }
            } else {
                let (mut process, start) =
                    self.begin(&request, kind == protocol::LINKED, &mut input)?;
                let idle_time = limits.idle_time().min(self.launch.max_idle_time);
                let watch = Watch {
                    meter: Meter::new(limits, idle_time + request.extra_idle_time),
                    quota,
                    platform: &*self.platform,
                    requests,
                    child_signals: &self.child_signals.reader,
                    replies,
                    buffer: &mut self.buffer,
                    progress: Default::default(),
                };
                let facts = watch.run(&mut process, start)?;
                self.leader = None;
                facts
            };
            self.check_started(&facts)?;
            protocol::send_value(replies, &Outcome::Ok(facts))?;
            replies.flush()?;
        }
        Ok(())
    }

    /// Starts a new process on the input.
    fn begin(
        &mut self,
        request: &Request,
        is_linked: bool,
        input: &mut dyn Read,
    ) -> io::Result<(Process, Instant)> {
        let (file, link) = if is_linked {
            let (reader, writer) = io::pipe()?;
            let link = Link::new(writer, self.platform.input_file()?)?;
            (File::from(OwnedFd::from(reader)), Some(link))
        } else {
            let mut file = self.platform.input_file()?;
            fill(&mut file, input, &mut self.buffer)?;
            self.platform.seal(&file)?;
            (file, None)
        };
        let (stdout, stderr, start) = (Pipe::new()?, Pipe::new()?, Instant::now());
        let process = Process {
            leader: self.spawn(
                request,
                &[file.as_fd(), stdout.writer.as_fd(), stderr.writer.as_fd()],
            )?,
            _input: file,
            link,
            outputs: [stdout, stderr],
        };
        Ok((process, start))
    }

    /// The one that is up, or else a new one. A C program's number of arguments is fixed when it starts.
    fn warm_runner(&mut self, request: &Request) -> io::Result<(Pid, WarmFiles)> {
        match (self.leader, self.warm.take()) {
            (Some(leader), Some((files, count))) if count == request.arguments.len() => {
                Ok((leader, files))
            }
            _ => {
                self.end_program();
                let files = WarmFiles::new(&*self.platform)?;
                Ok((self.spawn(request, &files.descriptors())?, files))
            }
        }
    }

    fn spawn(&mut self, request: &Request, files: &[BorrowedFd<'_>]) -> io::Result<Pid> {
        let leader = self.platform.spawn(&Child {
            command: &Image::new(self.launch.command.iter().chain(&request.arguments))?,
            environment: &self.environment,
            files,
            start_errors: self.start_errors.writer.as_fd(),
            // A run with a time of its own only screens an input, and its memory is not reported.
            quick_start: request.time.is_some()
                && self.launch.limits.memory_mb >= MIN_MB_FOR_QUICK_START,
        })?;
        Ok(*self.leader.insert(leader))
    }

    fn end_program(&mut self) {
        if let Some(leader) = self.leader.take() {
            end(leader, &*self.platform);
        }
    }

    fn check_started(&mut self, facts: &Facts) -> io::Result<()> {
        let mut number = [0; 4];
        if facts.ending != Ending::ExitCode(Child::NOT_STARTED)
            || self.start_errors.reader.read_exact(&mut number).is_err()
        {
            return Ok(());
        }
        let cause = io::Error::from_raw_os_error(i32::from_ne_bytes(number));
        let program = self.launch.command[0].display();
        Err(io::Error::other(format!("{program}: {cause}")))
    }
}
