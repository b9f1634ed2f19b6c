//! From PROGRAM arguments to submissions that the engine can run.

mod audit;
mod class;
mod find;
mod prepare;
mod source_lines;

pub use audit::{AuditedSolution, audit};
pub use class::Class;
pub use find::{Filter, find};
pub use prepare::{LimitOverrides, Prepared, Preparer};
