//! From PROGRAM arguments to submissions that the engine can run.

mod audit;
mod class;
mod explain;
mod find;
mod prepare;
mod search;
mod source_lines;
mod timing;
mod unknown;

pub use audit::{AuditedSolution, audit};
pub use class::Class;
pub use find::{Filter, REFERENCE, find, listed};
pub use prepare::{LimitOverrides, Prepared, Preparer};
pub use search::Search;
pub use timing::derived_time_limit;
pub use unknown::unknown_problem;
