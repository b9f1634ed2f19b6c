//! Results for people and for machines. A [`Reporter`] turns events into every format.

mod csv;
mod files;
mod html;
pub mod json;
mod junit;
mod labels;
pub mod merge;
mod progress;
mod receipt;
mod reporter;
pub mod stdout;
pub mod steps;
pub mod terminal;
mod test_report;
mod whole;
mod wording;

pub use files::{Format, ReportFiles, check_replaceable, write_report};
pub use progress::Progress;
pub use reporter::Reporter;
pub use test_report::Totals;
