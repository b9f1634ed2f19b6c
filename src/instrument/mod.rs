//! Instrumented copies of a program: the same source, with probes that report what it does.
//!
//! A [`Plan`] says which probes a copy is built with. Each run of the copy takes a [`Request`], which
//! switches probes on, and gives a [`Recording`]. docs/internals/instrumentation.md has the protocol.

mod backend;
mod c;
mod copy;
mod java;
mod javascript;
mod plan;
mod probes;
mod python;
#[cfg(test)]
pub mod recorded;
mod recording;
mod request;
mod samples;
mod value;

pub use copy::Instrumented;
pub use plan::{Plan, SOURCE_NAME, Tracing, WatchedLoop};
pub use recording::{End, Event, Recording};
pub use request::{Events, Extent, Request};
pub use samples::Samples;
pub use value::Value;
