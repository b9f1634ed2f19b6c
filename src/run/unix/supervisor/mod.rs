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
mod relay;
mod replies;
mod server;
mod watch;

pub use client::Supervisor;

/// Acts as a supervisor, if that is what this process was started as.
pub fn serve_if_asked() -> Option<std::io::Result<()>> {
    let first = std::env::args_os().nth(1)?;
    (first == protocol::SUPERVISOR_ARGUMENT).then(server::serve)
}
