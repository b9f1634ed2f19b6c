//! The steps of one run: each line that ran, and the variables that it changed.

mod far_elements;
mod fold;
mod mismatch;
mod pointers;
mod record;
mod timeline;
mod trace;

pub use fold::{Fold, folds};
pub use mismatch::Mismatch;
pub use record::{record, traceable_source};
pub use trace::{Change, Step, Trace, ValueId, changes};
