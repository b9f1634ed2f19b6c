//! CSV for a spreadsheet: a header, and one row for each program.

use std::io::{self, Write};

use super::whole::{Report, Results};
use super::wording;
use crate::model::{SearchReport, Verdict};
use crate::text::plain_line;

/// By this a report of ours is known, unless somebody has added a column of their own to it.
/// Without the byte order mark, Excel garbles Korean.
pub const MARK: &str =
    "\u{feff}name,program,verdict,passed,cases,not_run,cpu_ms,memory_kb,note\r\n";

pub fn write(out: &mut dyn Write, report: Report<'_>) -> io::Result<()> {
    out.write_all(MARK.as_bytes())?;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);

    match report.results {
        Results::Test(test) => {
            for program in test.programs() {
                let program = program?;
                let (cpu_ms, memory_kb) = wording::peak_usage(&program.cases);
                csv.write_record([
                    text(test.label(&program.program)),
                    text(&program.program),
                    verdict(program.verdict),
                    program.passed().to_string(),
                    program.total().to_string(),
                    program.not_run.to_string(),
                    format!("{cpu_ms:.1}"),
                    memory_kb.to_string(),
                    text(&wording::summary(report.explainer, &program)),
                ])?;
            }
        }
        Results::Search(search) => {
            for place in 0..search.subjects.len() {
                csv.write_record(search_row(search, place))?;
            }
        }
    }
    csv.flush()
}

fn search_row(search: &SearchReport, place: usize) -> [String; 9] {
    let (name, none) = (text(&search.subjects[place]), String::new);
    let result = match &search.counterexample {
        Some(found) if found.is_doubtful() => None,
        Some(found) => found.evidence.runs.get(place).and_then(|run| run.verdict),
        None if search.header.interrupted || search.both_wrong_at.is_some() => None,
        None if search.coverage.no_reference => None,
        None => Some(Verdict::Ac),
    };
    let note = text(&wording::headline(search));
    [
        name.clone(),
        name,
        verdict(result),
        none(),
        search.tests.to_string(),
        none(),
        none(),
        none(),
        note,
    ]
}

fn verdict(verdict: Option<Verdict>) -> String {
    verdict
        .map(|verdict| verdict.to_string())
        .unwrap_or_default()
}

/// An apostrophe keeps a cell from being a formula. Where Excel splits at semicolons, a cell may
/// begin after one too.
fn text(text: &str) -> String {
    let mut pieces = Vec::new();
    for piece in plain_line(text).split(';') {
        let is_formula = piece
            .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        pieces.push(if is_formula {
            format!("'{piece}")
        } else {
            piece.to_owned()
        });
    }
    pieces.join(";")
}
