//! What the judge and a supervisor say to each other.
//!
//! The judge sends a `Launch`, and then for each run its arguments and its input. The supervisor
//! answers a run with pieces of output and then its `Outcome`.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::{Ending, Limits};

/// Paths are `OsString`s here, since serde refuses a `Path` that is not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The first word is a path; `PATH` is not searched.
    pub command: Vec<OsString>,
    /// Each as `NAME=VALUE`.
    pub environment: Vec<OsString>,
    pub limits: Limits,
    pub idle_time: Duration,
    pub sandbox: Option<Sandbox>,
    /// The supervisor removes it when the judge has gone.
    pub scratch: OsString,
    /// The program runs in its scratch folder unless this says otherwise.
    pub runs_in_judges_folder: bool,
    /// Starts the program sooner, but its peak memory then reads as at least the supervisor's.
    pub quick_start: bool,
    /// The command is a warm runner, which stays up between runs. It reads a byte from descriptor 3
    /// before each run, and after it writes a line to descriptor 4: an exit code and the peak in KB.
    pub is_warm: bool,
}

impl Launch {
    pub fn new(
        command: Vec<OsString>,
        environment: Vec<OsString>,
        limits: Limits,
        sandbox: Option<Sandbox>,
    ) -> Self {
        Self {
            command,
            environment,
            limits,
            idle_time: limits.idle_time(),
            sandbox,
            scratch: OsString::new(),
            runs_in_judges_folder: false,
            quick_start: false,
            is_warm: false,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sandbox {
    pub readable: Vec<OsString>,
    pub listable: Vec<OsString>,
    pub forks: bool,
}

/// `Err` is a fault of the supervisor or the machine, never of the program.
pub type Outcome = Result<Facts, String>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
}

pub const VALUE: u8 = b'v';
pub const STDIN: u8 = b'0';
pub const STDOUT: u8 = b'1';
pub const STDERR: u8 = b'2';

pub fn send(out: &mut impl Write, kind: u8, bytes: &[u8]) -> io::Result<()> {
    out.write_all(&[kind])?;
    out.write_all(&(bytes.len() as u64).to_ne_bytes())?;
    out.write_all(bytes)
}

pub fn send_value(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    send(out, VALUE, &serde_json::to_vec(value)?)
}

/// The next message's kind and its bytes, which must be read to their end.
pub fn receive<R: Read>(from: &mut R) -> io::Result<(u8, io::Take<&mut R>)> {
    let mut header = [0; 9];
    from.read_exact(&mut header)?;
    let [kind, length @ ..] = header;
    Ok((kind, from.take(u64::from_ne_bytes(length))))
}

pub fn value<T: DeserializeOwned>(mut message: impl Read) -> io::Result<T> {
    let mut bytes = Vec::with_capacity(256);
    message.read_to_end(&mut bytes)?;
    Ok(serde_json::from_slice(&bytes)?)
}
