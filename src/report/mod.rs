//! Results for people and for machines. Each format is a function of one [`Report`].

pub mod html;
pub mod json;
pub mod junit;
mod progress;
mod roster;
pub mod terminal;
mod wording;

pub use progress::Progress;
pub use roster::Roster;

use crate::model::SearchReport;

#[derive(Clone, Copy)]
pub enum Report<'a> {
    Test(&'a Roster),
    Search(&'a SearchReport),
}
