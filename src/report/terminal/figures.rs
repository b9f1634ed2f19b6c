//! Grids of numbers, side by side as far as they fit. Marked cells stand in brackets.

use unicode_width::UnicodeWidthStr;

use super::page::{DOUBTFUL, FAINT, PLAIN, Page, STRONG};
use crate::model::{Figure, Section};

const WIDTH_WITHOUT_A_TERMINAL: usize = 110;
const GUTTER: usize = 2;

pub fn section(page: &mut Page, section: &Section) {
    page.line(STRONG, &section.title);
    for sentence in &section.sentences {
        page.put(PLAIN, "  ").line(PLAIN, sentence);
    }
    figures(page, &section.figures);
}

pub fn figures(page: &mut Page, figures: &[Figure]) {
    let rows = || figures.iter().flat_map(|figure| &figure.cells);
    let cell_width = rows().flatten().max().unwrap_or(&0).to_string().len() + 2;
    let grid_width = rows().map(Vec::len).max().unwrap_or(0) * cell_width;
    let width = figures
        .iter()
        .map(|figure| figure.caption.width() + 1)
        .fold(grid_width, usize::max)
        + GUTTER;
    for (place, band) in figures.chunks((page_width() / width).max(1)).enumerate() {
        if place > 0 {
            page.gap();
        }
        for figure in band {
            let padding = " ".repeat(width - 1 - figure.caption.width());
            page.put(PLAIN, &format!(" {}{padding}", figure.caption));
        }
        page.end_line();
        for row in 0..band
            .iter()
            .map(|figure| figure.cells.len())
            .max()
            .unwrap_or(0)
        {
            for figure in band {
                let values = figure.cells.get(row).map_or(&[][..], Vec::as_slice);
                for (column, &value) in values.iter().enumerate() {
                    cell(
                        page,
                        value,
                        figure.marked.contains(&(row, column)),
                        cell_width,
                    );
                }
                page.put(PLAIN, &" ".repeat(width - values.len() * cell_width));
            }
            page.end_line();
        }
    }
}

fn cell(page: &mut Page, value: u32, is_marked: bool, width: usize) {
    let text = if value == 0 {
        ".".to_owned()
    } else {
        value.to_string()
    };
    page.put(PLAIN, &" ".repeat(width - 2 - text.len()));
    if is_marked {
        page.put(DOUBTFUL, &format!("[{text}]"));
    } else {
        page.put(PLAIN, " ")
            .put(if value == 0 { FAINT } else { PLAIN }, &text)
            .put(PLAIN, " ");
    }
}

fn page_width() -> usize {
    let size = terminal_size::terminal_size_of(std::io::stdout());
    size.map_or(WIDTH_WITHOUT_A_TERMINAL, |(width, _)| width.0.into())
}
