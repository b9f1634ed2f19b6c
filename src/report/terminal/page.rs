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

/// The style and text of one cell of a table.
pub type Cell = (Style, String);

pub fn verdict_cell(verdict: Option<Verdict>) -> Cell {
    match verdict {
        Some(Verdict::Ac) => (GOOD, Verdict::Ac.to_string()),
        Some(verdict) => (BAD, verdict.to_string()),
        None => (DOUBTFUL, "-".to_owned()),
    }
}

/// Text with styles, which may be printed a piece at a time.
#[derive(Default)]
pub struct Page {
    text: String,
    /// Whether the text that has been taken ends in a line that is not blank.
    follows_text: bool,
}

impl Page {
    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        let _ = write!(self.text, "{style}{}{style:#}", plain_line(text));
        self
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    pub fn line(&mut self, style: Style, text: &str) {
        self.put(style, text).end_line();
    }

    pub fn labelled(&mut self, label: &str, text: &str) {
        self.put(STRONG, label).put(PLAIN, ": ").line(PLAIN, text);
    }

    /// One blank line, however often it is asked for.
    pub fn gap(&mut self) {
        if self.ends_in_text() {
            self.text.push('\n');
        }
    }

    /// The text since the last call.
    pub fn take(&mut self) -> String {
        self.follows_text = self.ends_in_text();
        std::mem::take(&mut self.text)
    }

    fn ends_in_text(&self) -> bool {
        match self.text.as_str() {
            "" => self.follows_text,
            text => text != "\n" && !text.ends_with("\n\n"),
        }
    }

    /// Somebody else's text. If it has more than `max_lines`, its middle is left out.
    /// `all_lines` is the length of the whole text, if this is only an excerpt of it.
    pub fn quote(&mut self, indent: &str, text: &str, all_lines: Option<usize>, max_lines: usize) {
        let marker = match all_lines
            .unwrap_or(text.lines().count())
            .saturating_sub(max_lines)
        {
            0 => "…".to_owned(),
            count => say!("… {count} more lines …", "… {count}줄 생략 …"),
        };
        self.quote_ends(indent, text, max_lines, &marker);
    }

    /// Like [`Self::quote`], with `marker` for the lines that are left out.
    pub fn quote_ends(&mut self, indent: &str, text: &str, max_lines: usize, marker: &str) {
        let first_hidden = max_lines * 2 / 3;
        // A marker takes as much room as the one line that it would hide.
        let hidden = Some(text.lines().count().saturating_sub(max_lines))
            .filter(|&count| count > 1)
            .unwrap_or(0);
        for (place, line) in text.lines().enumerate() {
            if hidden > 0 && place == first_hidden {
                self.put(PLAIN, indent).line(FAINT, marker);
            }
            if !(first_hidden..first_hidden + hidden).contains(&place) {
                let shown = clip(line, MAX_LINE_CHARACTERS).replace('\t', "    ");
                self.put(PLAIN, indent).line(PLAIN, &shown);
            }
        }
    }

    /// Each column is aligned by its letter in `alignments`: `<` or `>`.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<Cell>]) {
        let mut widths = vec![0; alignments.len()];
        for row in rows {
            for (width, (_, text)) in widths.iter_mut().zip(row) {
                *width = plain_line(text).width().max(*width);
            }
        }
        for row in rows {
            self.row(alignments, &widths, row);
        }
    }

    pub fn row(&mut self, alignments: &str, widths: &[usize], cells: &[Cell]) {
        for (((style, text), width), alignment) in cells.iter().zip(widths).zip(alignments.chars())
        {
            let padding = " ".repeat(width.saturating_sub(plain_line(text).width()));
            let (before, after) = if alignment == '>' {
                (padding.as_str(), "")
            } else {
                ("", padding.as_str())
            };
            let style = if text.is_empty() { PLAIN } else { *style };
            self.put(PLAIN, before)
                .put(style, text)
                .put(PLAIN, after)
                .put(PLAIN, "  ");
        }
        self.end_line();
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
        out.write_str(&self.text)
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
        page.quote("", "1\n2\n3\n4\n5\n", None, 3);
        assert_eq!(
            anstream::adapter::strip_str(&page.to_string()).to_string(),
            "1\n2\n… 2 more lines …\n5\n"
        );
    }

    #[test]
    fn a_single_line_is_never_left_out() {
        let mut page = Page::default();
        page.quote("", "1\n2\n3\n4\n", None, 3);
        assert_eq!(page.to_string(), "1\n2\n3\n4\n");
    }
}
