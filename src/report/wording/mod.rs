//! The sentences that the formats of report share.

mod evidence;
mod programs;
mod search;

pub use evidence::*;
pub use programs::*;
pub use search::*;
