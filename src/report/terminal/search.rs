//! The result of `stress`, `diff` or `shrink`: the counterexample at once, and then why.

use std::path::Path;

use super::evidence::{Occasion, explanation, facts};
use super::page::{BAD, DOUBTFUL, GOOD, Page, STRONG};
use crate::model::{Counterexample, Explainer, SearchReport, Verdict};
use crate::report::wording;
use crate::text::either;

pub fn counterexample(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    report: &SearchReport,
    found: &Counterexample,
) {
    if !found.evidence.has(Verdict::Ce) {
        let style = if found.is_doubtful() { DOUBTFUL } else { BAD };
        page.line(style, &wording::found(report, found));
    }
    facts(page, explainer, &found.evidence, Occasion::Search);
}

/// All that follows the counterexample, or the one line of a search that found none.
pub fn ending(
    page: &mut Page,
    explainer: Option<&dyn Explainer>,
    report: &SearchReport,
    saved: Option<&Path>,
) {
    match &report.counterexample {
        None => page.line(
            if report.header.interrupted || report.coverage.no_reference {
                STRONG
            } else {
                GOOD
            },
            &wording::headline(report),
        ),
        Some(found) => {
            explanation(page, explainer, &found.evidence, Occasion::Search);
            if let Some(original) = &found.original {
                page.gap();
                page.line(STRONG, &wording::original_title());
                facts(page, explainer, original, Occasion::Search);
            }
            if saved.is_some() || report.replay.is_some() {
                page.gap();
            }
        }
    }
    for (label, line) in wording::peaks(report) {
        page.labelled(&label, &line);
    }
    if let Some(index) = report.both_wrong_at {
        page.line(DOUBTFUL, &wording::both_wrong(index));
    }
    if let Some(saved) = saved {
        page.labelled(either("Saved", "저장"), &saved.display().to_string());
    }
    if let Some(replay) = &report.replay {
        page.labelled(either("Replay", "재현"), replay);
    }
}
