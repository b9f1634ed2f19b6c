//! The keeper: a small process that starts a program, holds it to its limits and reports the facts.
//!
//! A child's peak memory starts at its parent's, and only a process that outlives the judge can
//! clean up after `kill -9`. So the judge never starts a program itself.

mod client;
mod protocol;
mod scratch;
mod server;
mod watch;

pub use client::Keeper;
pub use protocol::{Launch, Sandbox};
pub use scratch::{Scratch, remove};
pub use server::serve;

/// The first argument with which the judge's executable acts as a keeper.
pub const KEEPER_ARGUMENT: &str = "__keeper";

pub const MOST_PROCESSES: usize = 256;
const MOST_THREADS: usize = 4096;
const MOST_ERROR_OUTPUT_BYTES: u64 = 64 << 20;
const MOST_FILE_BYTES: u64 = 256 << 20;
