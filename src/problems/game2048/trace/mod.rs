//! Finds the faulty line of a 2048 program by watching the boards that a traced copy holds.
//! docs/tracing.md describes the method.

mod analysis;
mod answer;
mod blame;
mod calibrate;
mod directions;
mod find_recursion;
mod find_spans;
mod finding;
mod instrument;
mod moves;
mod outline;
mod place;
mod record;
mod restore;
mod routes;
mod score_spans;
mod search;
mod search_lines;
mod slice;
mod snapshot;
mod span_groups;
mod span_lines;
mod survey;
mod tracer;
mod tree;
mod watch;
mod wording;
mod writes;

pub use tracer::BoardTracer;
