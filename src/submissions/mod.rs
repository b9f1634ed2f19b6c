//! From PROGRAM arguments to submissions that the engine can run.

mod class;
mod find;
mod prepare;
mod source_lines;

pub use class::Class;
pub use find::{Filter, find};
pub use prepare::{LimitOverrides, Prepared, Preparer};
pub use source_lines::add_source_lines;
