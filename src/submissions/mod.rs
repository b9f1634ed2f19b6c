//! From PROGRAM arguments to submissions that the engine can run.

mod audit;
mod class;
mod explain;
mod find;
mod prepare;
mod sample;
mod search;
mod source_lines;

pub use audit::{AuditedSolution, audit};
pub use class::Class;
pub use find::{Filter, REFERENCE, find};
pub use prepare::{LimitOverrides, Prepared, Preparer};
pub use sample::passes_2048_sample;
pub use search::Search;
