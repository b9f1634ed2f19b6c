//! Text for a terminal, legible with and without colour.

mod audit;
mod class;
mod evidence;
mod figures;
mod page;
mod program;
mod row;
mod search;
mod stream;

use std::io::Write;

pub use audit::audit;
use evidence::Occasion;
pub use evidence::locations;
pub use figures::section;
pub use page::{BAD, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG};
pub(super) use stream::TextStream;

use crate::model::{Evidence, Explainer};
use crate::text::{either, plain};

/// Without colour.
pub fn evidence_text(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> String {
    let mut page = Page::default();
    evidence::facts(&mut page, explainer, evidence, Occasion::Search);
    evidence::explanation(&mut page, explainer, evidence, Occasion::Search);
    anstream::adapter::strip_str(&page.take()).to_string()
}

pub fn warn(message: &str) {
    tell(DOUBTFUL, either("warning", "경고"), message);
}

pub fn print_error(message: &str) {
    tell(BAD, either("error", "오류"), message);
}

/// Says something on standard error. If that is closed, there is nobody to tell.
pub fn tell(style: anstyle::Style, label: &str, message: &str) {
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        plain(message)
    );
}
