//! The supervisor: a small process that starts a program, holds it to its limits and reports the facts.
//!
//! A child's peak memory starts at its parent's, and only a process that outlives the judge can
//! clean up after `kill -9`. So the judge never starts a program itself.

mod client;
mod protocol;
mod scratch;
mod server;
mod watch;

pub use client::Supervisor;
pub use protocol::{Launch, Sandbox};
pub use scratch::{Scratch, remove};
pub use server::serve;

/// The first argument with which the judge's executable acts as a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "__supervisor";

pub const MAX_PROCESSES: usize = 256;
const MAX_THREADS: usize = 4096;
const MAX_ERROR_OUTPUT_BYTES: u64 = 64 << 20;
const MAX_FILE_BYTES: u64 = 256 << 20;
