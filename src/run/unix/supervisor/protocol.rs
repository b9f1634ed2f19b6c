//! What the judge and a supervisor say to each other.
//!
//! The judge sends a `Launch` with the scratch folder, and then for each run a `Request` and the
//! input. The supervisor answers a run with pieces of output and then its `Outcome`.

use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::Ending;

/// The first argument with which the judge's executable acts as a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "__supervisor";

/// `Err` is a fault of the supervisor or the machine, never of the program.
pub type Outcome = Result<Facts, String>;

/// How a run ended, and what it used.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub ending: Ending,
    /// The signal that ended the program.
    pub signal: Option<i32>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    /// For a linked program: when last seen, it was in a timed sleep.
    pub was_asleep: bool,
    /// For a linked program: it was shown the end of its input.
    pub was_shown_end: bool,
}

impl Facts {
    pub fn add(&mut self, cpu: Duration, memory_kb: u64) {
        self.cpu += cpu;
        self.memory_kb = self.memory_kb.max(memory_kb);
    }
}

pub const VALUE: u8 = b'v';
pub const STDIN: u8 = b'0';
pub const STDOUT: u8 = b'1';
pub const STDERR: u8 = b'2';

/// In place of the input: the jobs of a warm runner. Their reports come back beside the output.
pub const JOBS: u8 = b'j';
pub const REPORTS: u8 = b'r';

/// In place of the input: it comes in `STDIN` pieces during the run, among the messages below.
pub const LINKED: u8 = b'l';
/// From a supervisor, these tell of its own program. To a supervisor, they tell of the other side.
pub const WAITS: u8 = b'w';
pub const WORKS: u8 = b'k';
/// The other side has ended, and so does the input.
pub const END: u8 = b'e';
/// The same, but the input ends only once the program has stopped computing.
pub const END_WHEN_IDLE: u8 = b'i';
/// Stops a linked program whose result no longer matters.
pub const STOP: u8 = b's';

pub fn send(out: &mut impl Write, kind: u8, bytes: &[u8]) -> io::Result<()> {
    out.write_all(&[kind])?;
    out.write_all(&(bytes.len() as u64).to_ne_bytes())?;
    out.write_all(bytes)
}

/// For the judge. A supervisor that has gone has said why, so its reply is read in any case.
pub fn send_now(out: &mut impl Write, kind: u8, bytes: &[u8]) {
    let _ = send(out, kind, bytes).and_then(|()| out.flush());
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
