//! The result of `test` for several programs: a row for each, as soon as it is judged.

use unicode_width::UnicodeWidthStr;

use super::page::{FAINT, PLAIN, Page, STRONG};
use super::row::{ALIGNMENTS, cells, titles};
use crate::model::{Explainer, Group, ProgramReport};
use crate::report::test_report::TestReport;
use crate::report::wording;
use crate::text::{either, plain_line};

/// The groups come after the figures, and before the cause.
const FIRST_GROUP_COLUMN: usize = 5;

/// A table whose columns are fixed before its rows are known.
pub struct Table {
    groups: Vec<Group>,
    alignments: String,
    widths: Vec<usize>,
    /// Each program's label and a note on it, for below the table.
    notes: Vec<(String, String)>,
}

impl Table {
    pub fn begin<'a>(
        page: &mut Page,
        labels: impl Iterator<Item = &'a str>,
        groups: &[Group],
    ) -> Self {
        let first = either("program", "프로그램");
        let width = labels
            .map(|label| plain_line(label).width())
            .fold(first.width(), usize::max);
        let (mut widths, mut alignments) = (vec![width, 7, 7, 9, 8, 0], ALIGNMENTS.to_owned());
        let mut titles = titles(first, either("why", "원인"));
        for group in groups.iter().rev() {
            let widest_score = 2 * group.cases.to_string().len() + 1;
            widths.insert(
                FIRST_GROUP_COLUMN,
                plain_line(&group.name).width().max(widest_score),
            );
            alignments.insert(FIRST_GROUP_COLUMN, '>');
            titles.insert(FIRST_GROUP_COLUMN, (FAINT, group.name.clone()));
        }
        page.row(&alignments, &widths, &titles);
        Self {
            groups: groups.to_vec(),
            alignments,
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
        let mut cells = cells(
            label,
            program.verdict,
            &cases,
            program.total(),
            wording::summary(explainer, program),
        );
        let scores = self
            .groups
            .iter()
            .map(|group| (PLAIN, wording::score(group, program)));
        cells.splice(FIRST_GROUP_COLUMN..FIRST_GROUP_COLUMN, scores);
        page.row(&self.alignments, &self.widths, &cells);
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
