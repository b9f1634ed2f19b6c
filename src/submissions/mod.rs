//! From PROGRAM arguments to submissions that the engine can run.

mod find;
mod prepare;

pub use find::find;
pub use prepare::{LimitOverrides, Preparer};
