//! Finds the faulty line of a 2048 program by checking the boards that it holds against the rules.
//!
//! Each folder answers one question. `calibrate`: where does the program keep its boards? `moves`: is
//! a move wrong? `search`: is the search wrong? `answer`: is the best tile misread?
//! docs/internals/tracer.md describes the method.

mod analysis;
mod answer;
mod calibrate;
mod finding;
mod moves;
mod place;
mod record;
mod search;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;
mod tile_outline;
mod tracer;
mod tree;
mod wording;
mod writes;

pub use tracer::BoardTracer;
