//! The supervisor: a small process that starts a program, holds it to its limits and reports the facts.
//!
//! A child's peak memory starts at its parent's, and only a process that outlives the judge can
//! clean up after `kill -9`. So the judge never starts a program itself.

mod batch;
mod client;
mod link;
mod meter;
mod process;
mod protocol;
mod quota;
mod relay;
mod replies;
mod server;
mod watch;

pub use client::Supervisor;
pub use protocol::SUPERVISOR_ARGUMENT;
pub use server::serve;
