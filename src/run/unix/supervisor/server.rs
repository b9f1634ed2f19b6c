//! The supervisor's own side: it takes requests until the judge has gone, and then cleans up.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};
use signal_hook::consts::SIGCHLD;

use super::link::Link;
use super::meter::Meter;
use super::process::{Pipe, Process};
use super::protocol::{self, Facts, Outcome};
use super::watch::Watch;
use crate::model::Ending;
use crate::run::executor::Request;
use crate::run::launch::{Launch, MAX_FILE_BYTES};
use crate::run::unix::os::remove_all;
use crate::run::unix::system::{self, Child, Image, Platform};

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
        if let Some(process) = server.process.take() {
            process.end(&*server.platform);
        }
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
    platform: Box<dyn Platform>,
    environment: Image,
    child_signals: Pipe,
    start_errors: Pipe,
    /// Between runs, only a warm runner.
    process: Option<Process>,
    buffer: Vec<u8>,
}

impl<'a> Server<'a> {
    fn set_up(launch: &'a Launch, scratch: &Path) -> io::Result<Self> {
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
            platform,
            environment: Image::new(&launch.environment)?,
            child_signals,
            start_errors: Pipe::new()?,
            process: None,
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
            let start = self.begin(&request.arguments, kind == protocol::LINKED, &mut input)?;
            let mut limits = self.launch.limits;
            limits.time = request.time.unwrap_or(limits.time);
            let idle_time = limits.idle_time().min(self.launch.max_idle_time);
            let watch = Watch {
                meter: Meter::new(limits, idle_time + request.extra_idle_time),
                platform: &*self.platform,
                requests,
                child_signals: &self.child_signals.reader,
                replies,
                buffer: &mut self.buffer,
                progress: Default::default(),
            };
            let facts = watch.run(&mut self.process, start)?;
            self.check_started(&facts)?;
            protocol::send_value(replies, &Outcome::Ok(facts))?;
            replies.flush()?;
        }
        Ok(())
    }

    /// Hands the input to the warm runner if one is up, or else to a new process.
    fn begin(
        &mut self,
        arguments: &[OsString],
        is_linked: bool,
        input: &mut dyn Read,
    ) -> io::Result<Instant> {
        if let Some(Process {
            input: file,
            warm: Some((go, _)),
            ..
        }) = &mut self.process
        {
            file.set_len(0)?;
            file.rewind()?;
            fill(file, input, &mut self.buffer)?;
            go.writer.write_all(b"\n")?;
            return Ok(Instant::now());
        }
        let (file, link) = if is_linked {
            let (reader, writer) = io::pipe()?;
            let link = Link::new(writer, self.platform.input_file()?)?;
            (File::from(OwnedFd::from(reader)), Some(link))
        } else {
            let mut file = self.platform.input_file()?;
            fill(&mut file, input, &mut self.buffer)?;
            if !self.launch.is_warm {
                self.platform.seal(&file)?;
            }
            (file, None)
        };
        let warm = self.launch.is_warm.then(warm_pipes).transpose()?;
        let (stdout, stderr) = (Pipe::new()?, Pipe::new()?);
        let mut files = vec![file.as_fd(), stdout.writer.as_fd(), stderr.writer.as_fd()];
        files.extend(
            warm.iter()
                .flat_map(|(go, done)| [go.reader.as_fd(), done.writer.as_fd()]),
        );
        let command = Image::new(self.launch.command.iter().chain(arguments))?;
        let start = Instant::now();
        let leader = self.platform.spawn(&Child {
            command: &command,
            environment: &self.environment,
            files: &files,
            start_errors: self.start_errors.writer.as_fd(),
        })?;
        self.process = Some(Process {
            leader,
            input: file,
            link,
            outputs: [stdout, stderr],
            warm,
        });
        Ok(start)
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

/// The pipe that starts a run, with the first start in it, and the pipe that reports one.
fn warm_pipes() -> io::Result<(Pipe, Pipe)> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(b"\n")?;
    Ok((Pipe { reader, writer }, Pipe::new()?))
}

/// Copies in pieces, since whatever memory the supervisor touches may be charged to its child.
fn fill(file: &mut File, input: &mut dyn Read, buffer: &mut [u8]) -> io::Result<()> {
    loop {
        match input.read(buffer)? {
            0 => return file.rewind(),
            length => file.write_all(&buffer[..length])?,
        }
    }
}
