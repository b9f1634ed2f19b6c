//! CSV for a spreadsheet: a header, and one row for each program.

use std::io::{self, Write};

use super::whole::{Report, Results};
use super::wording;
use crate::model::{SearchReport, Verdict};
use crate::text::plain_line;

/// Without the byte order mark, Excel garbles Korean.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A column for each group of cases follows these.
const COLUMNS: [&str; 9] = [
    "name",
    "program",
    "verdict",
    "passed",
    "cases",
    "not_run",
    "cpu_ms",
    "memory_kb",
    "note",
];

/// Words that a spreadsheet takes as part of a number, a date or a time.
const NUMBER_WORDS: &str = "e am pm a p jan january feb february mar march apr april may jun june jul july \
    aug august sep sept september oct october nov november dec december 년 월 일 시 분 초 오전 오후";
/// A spreadsheet shows a longer number in scientific notation.
const MAX_DIGITS_SHOWN: usize = 11;

/// Whether a file has our columns and no others, and only rows that we might have written.
pub fn looks_untouched(file: &[u8]) -> bool {
    let is_ours = |row: csv::StringRecord| {
        row[1].ends_with(|letter: char| !letter.is_whitespace())
            && row[4].parse::<u64>().is_ok()
            && row[3].is_empty() == row[7].is_empty()
    };
    let header = format!("{BYTE_ORDER_MARK}{}\r\n", COLUMNS.join(","));
    file.starts_with(header.as_bytes())
        && file.ends_with(b"\r\n")
        && csv::Reader::from_reader(file)
            .into_records()
            .all(|row| row.is_ok_and(is_ours))
}

pub fn write(out: &mut dyn Write, report: Report<'_>) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    match report.results {
        Results::Test(test) => {
            let groups = test.groups.iter().map(|group| text(&group.name));
            csv.write_record(COLUMNS.map(str::to_owned).into_iter().chain(groups))?;
            for program in test.programs() {
                let program = program?;
                let (cpu_ms, memory_kb) = wording::peak_usage(&program.cases);
                let scores = test
                    .groups
                    .iter()
                    .map(|group| group.score(&program).0.to_string());
                let cells = [
                    text(test.label(&program.program)),
                    text(&program.program),
                    verdict(program.verdict),
                    program.passed().to_string(),
                    program.total().to_string(),
                    program.not_run.to_string(),
                    format!("{cpu_ms:.1}"),
                    memory_kb.to_string(),
                    text(&wording::summary(report.explainer, &program)),
                ];
                csv.write_record(cells.into_iter().chain(scores))?;
            }
        }
        Results::Search(search) => {
            csv.write_record(COLUMNS)?;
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

/// An apostrophe keeps a cell from being a formula or a value. Where Excel splits at semicolons, a cell may
/// begin after one too.
fn text(text: &str) -> String {
    let mut pieces = Vec::new();
    for piece in plain_line(text).split(';') {
        let is_formula = piece
            .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        pieces.push(if is_formula || changes_as_a_value(piece) {
            format!("'{piece}")
        } else {
            piece.to_owned()
        });
    }
    pieces.join(";")
}

/// Whether a spreadsheet would read this as a value, and then show something else: `007` or `1-2`.
fn changes_as_a_value(cell: &str) -> bool {
    let cell = cell.trim().to_lowercase();
    let is_plain_number = cell.len() <= MAX_DIGITS_SHOWN
        && cell
            .parse::<u64>()
            .is_ok_and(|number| number.to_string() == cell);
    let mut words = cell
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty());
    let is_number = cell.contains(char::is_numeric)
        && words.all(|word| NUMBER_WORDS.split(' ').any(|known| known == word));
    is_number && !is_plain_number || ["true", "false"].contains(&cell.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_change_is_marked_as_text() {
        for cell in [
            "007",
            "1-2",
            "3/4",
            "1e5",
            "12:30",
            "1.10",
            "Mar-1",
            "3월 1일",
            "TRUE",
            "5%",
            "202312345678",
            "=1",
        ] {
            assert_eq!(text(cell), format!("'{cell}"));
        }
        for cell in [
            "kim",
            "20231234",
            "1-2.py",
            "class/007/a.py",
            "may",
            "1반 김철수",
            "",
        ] {
            assert_eq!(text(cell), cell);
        }
    }
}
