//! One row of results, for a program or for a group of cases.

use super::page::{Cell, PLAIN, Page, verdict_cell};
use crate::model::{CaseResult, Verdict};
use crate::report::wording;

pub const ALIGNMENTS: &str = "<<>>><";

pub fn titles(first: &'static str, last: &'static str) -> Vec<Cell> {
    Page::titles(
        [first]
            .into_iter()
            .chain(wording::column_titles())
            .chain([last]),
    )
}

/// `total` also counts the cases that were not run.
pub fn cells(
    name: &str,
    verdict: Option<Verdict>,
    cases: &[&CaseResult],
    total: usize,
    note: String,
) -> Vec<Cell> {
    let mut cells = vec![(PLAIN, name.to_owned()), verdict_cell(verdict)];
    cells.extend(wording::figures(cases, total).map(|figure| (PLAIN, figure)));
    cells.push((PLAIN, note));
    cells
}
