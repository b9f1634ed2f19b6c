//! The result of `test` for several programs: a row for each, as soon as it is judged.

use unicode_width::UnicodeWidthStr;

use super::page::{Page, STRONG};
use super::row::{ALIGNMENTS, cells, titles};
use crate::model::{Explainer, ProgramReport};
use crate::report::test_report::TestReport;
use crate::report::wording;
use crate::text::{either, plain_line};

/// A table whose columns are fixed before its rows are known.
pub struct Table {
    widths: [usize; 6],
    /// Each program's label and a note on it, for below the table.
    notes: Vec<(String, String)>,
}

impl Table {
    pub fn begin<'a>(page: &mut Page, labels: impl Iterator<Item = &'a str>) -> Self {
        let first = either("program", "프로그램");
        let width = labels
            .map(|label| plain_line(label).width())
            .fold(first.width(), usize::max);
        let widths = [width, 7, 7, 9, 8, 0];
        page.row(ALIGNMENTS, &widths, &titles(first, either("why", "원인")));
        Self {
            widths,
            notes: Vec::new(),
        }
    }

    pub fn row(
        &mut self,
        page: &mut Page,
        explainer: Option<&dyn Explainer>,
        label: &str,
        program: &ProgramReport,
    ) {
        let cases = Vec::from_iter(&program.cases);
        let cells = cells(
            label,
            program.verdict,
            &cases,
            program.total(),
            wording::summary(explainer, program),
        );
        page.row(ALIGNMENTS, &self.widths, &cells);
        for note in program.hints.iter().cloned().chain(wording::notes(program)) {
            self.notes.push((label.to_owned(), note));
        }
    }

    pub fn end(&self, page: &mut Page, report: &TestReport) {
        page.gap();
        for (label, note) in &self.notes {
            page.labelled(label, note);
        }
        page.gap();
        page.line(STRONG, &wording::totals(report));
    }
}
