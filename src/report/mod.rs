//! Results for people and for machines. Each format is a function of one [`Report`].

pub mod html;
pub mod json;
pub mod junit;
mod progress;
pub mod terminal;
mod test_report;
mod wording;

pub use progress::Progress;
pub use test_report::TestReport;

use crate::model::SearchReport;

#[derive(Clone, Copy)]
pub enum Report<'a> {
    Test(&'a TestReport),
    Search(&'a SearchReport),
}
