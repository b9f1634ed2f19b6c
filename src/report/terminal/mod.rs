//! Text for a terminal, legible with and without colour.

mod evidence;
mod figures;
mod page;
mod programs;

use std::io::{self, Write};
use std::path::Path;

use evidence::Occasion;
pub use figures::section;
pub use page::{BAD, FAINT, GOOD, PLAIN, Page, STRONG};

use super::whole::{Report, Results};
use super::wording;
use crate::model::{Evidence, Explainer, SearchReport, Verdict};
use crate::text::{either, plain};

/// `saved` is where a search's counterexample now lies.
pub fn write(out: &mut dyn Write, report: Report<'_>, saved: Option<&Path>) -> io::Result<()> {
    let mut page = Page::default();
    match report.results {
        Results::Test(test) => programs::write(&mut page, report.explainer, test)?,
        Results::Search(found) => search(&mut page, report.explainer, found, saved),
    }
    write!(out, "{page}")
}

/// Without colour.
pub fn evidence_text(explainer: Option<&dyn Explainer>, evidence: &Evidence) -> String {
    let mut page = Page::default();
    evidence::evidence(&mut page, explainer, evidence, Occasion::Search);
    anstream::adapter::strip_str(&page.to_string()).to_string()
}

pub fn warn(message: &str) {
    tell(page::DOUBTFUL, either("warning", "경고"), message);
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

fn search(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    report: &SearchReport,
    saved: Option<&Path>,
) {
    match &report.counterexample {
        None => page.line(
            if report.header.interrupted {
                STRONG
            } else {
                GOOD
            },
            &wording::headline(report),
        ),
        Some(found) if found.evidence.has(Verdict::Ce) => {
            evidence::evidence(page, explainer, &found.evidence, Occasion::Search)
        }
        Some(found) => {
            page.line(BAD, &wording::headline(report));
            evidence::evidence(page, explainer, &found.evidence, Occasion::Search);
            page.gap();
        }
    }
    if let Some(index) = report.both_wrong_at {
        page.line(page::DOUBTFUL, &wording::both_wrong(index));
    }
    if let Some(saved) = saved {
        page.labelled(either("Saved", "저장"), &saved.display().to_string());
    }
    if let Some(replay) = &report.replay {
        page.labelled(either("Replay", "재현"), replay);
    }
}
