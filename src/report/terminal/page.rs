//! Styled text under construction. All that goes in is made plain, so no caller can forget to.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::Verdict;
use crate::text::{clip, plain_line, say};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

const MAX_LINE_CHARACTERS: usize = 200;

pub type Cell = (Style, String);

pub fn verdict_cell(verdict: Option<Verdict>) -> Cell {
    match verdict {
        Some(Verdict::Ac) => (GOOD, Verdict::Ac.to_string()),
        Some(verdict) => (BAD, verdict.to_string()),
        None => (DOUBTFUL, "-".to_owned()),
    }
}

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        let _ = write!(self.0, "{style}{}{style:#}", plain_line(text));
        self
    }

    pub fn end_line(&mut self) {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        self.0.push('\n');
    }

    pub fn line(&mut self, style: Style, text: &str) {
        self.put(style, text).end_line();
    }

    pub fn labelled(&mut self, label: &str, text: &str) {
        self.put(STRONG, label).put(PLAIN, ": ").line(PLAIN, text);
    }

    /// One blank line, however often it is asked for.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Somebody else's text. If it has more than `most_lines`, its middle is left out.
    pub fn quote(
        &mut self,
        indent: &str,
        text: &str,
        most_lines: usize,
        style_of: impl Fn(&str) -> Style,
    ) {
        let count = text.lines().count();
        let (first_hidden, hidden) = (most_lines * 2 / 3, count.saturating_sub(most_lines));
        for (place, line) in text.lines().enumerate() {
            if hidden > 0 && place == first_hidden {
                self.put(PLAIN, indent).line(
                    FAINT,
                    &say!("… {hidden} more lines …", "… {hidden}줄 생략 …"),
                );
            }
            if !(first_hidden..first_hidden + hidden).contains(&place) {
                self.put(PLAIN, indent).line(
                    style_of(line),
                    &clip(&line.replace('\t', "    "), MAX_LINE_CHARACTERS),
                );
            }
        }
    }

    /// Each column is aligned by its letter in `alignments`: `<` or `>`.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<Cell>]) {
        let width = |(_, text): &Cell| plain_line(text).width();
        let widths: Vec<_> = (0..alignments.len())
            .map(|column| {
                rows.iter()
                    .filter_map(|row| row.get(column))
                    .map(width)
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        for row in rows {
            for ((cell, column_width), alignment) in row.iter().zip(&widths).zip(alignments.chars())
            {
                let padding = " ".repeat(column_width - width(cell));
                let (before, after) = if alignment == '>' {
                    (padding.as_str(), "")
                } else {
                    ("", padding.as_str())
                };
                self.put(PLAIN, before)
                    .put(if cell.1.is_empty() { PLAIN } else { cell.0 }, &cell.1)
                    .put(PLAIN, after)
                    .put(PLAIN, "  ");
            }
            self.end_line();
        }
    }

    pub fn titles<'a>(titles: impl IntoIterator<Item = &'a str>) -> Vec<Cell> {
        titles
            .into_iter()
            .map(|title| (FAINT, title.to_owned()))
            .collect()
    }
}

impl fmt::Display for Page {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_align_around_wide_and_escaped_characters() {
        let mut page = Page::default();
        page.table(
            "<>",
            &[["반례", "1"], ["a\x1b", "22"], ["b", "3"]]
                .map(|row| row.map(|text| (PLAIN, text.to_owned())).to_vec()),
        );
        assert_eq!(page.to_string(), "반례    1\na\\x1b  22\nb       3\n");
    }

    #[test]
    fn a_long_quotation_keeps_both_ends() {
        let mut page = Page::default();
        page.quote("", "1\n2\n3\n4\n5\n", 3, |_| PLAIN);
        assert_eq!(
            anstream::adapter::strip_str(&page.to_string()).to_string(),
            "1\n2\n… 2 more lines …\n5\n"
        );
    }
}
