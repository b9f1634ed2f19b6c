//! A board and its moves, side by side as far as they fit. Merged tiles stand in brackets.

use unicode_width::UnicodeWidthStr;

use super::page::{DOUBTFUL, FAINT, PLAIN, Page, STRONG};
use crate::model::{Grid, Walkthrough};
use crate::report::wording;
use crate::text::either;

const WIDTH_WITHOUT_A_TERMINAL: usize = 110;
const GUTTER: usize = 2;

struct Frame<'a> {
    title: String,
    board: &'a Grid,
    merged: &'a [(usize, usize)],
}

pub fn walkthrough(page: &mut Page, walkthrough: &Walkthrough) {
    let start = Frame {
        title: either("start", "처음").to_owned(),
        board: &walkthrough.start,
        merged: &[],
    };
    let steps = (1..).zip(&walkthrough.steps).map(|(number, step)| Frame {
        title: format!("{number}. {}", wording::direction(step.direction)),
        board: &step.board,
        merged: &step.merged,
    });
    let frames: Vec<_> = [start].into_iter().chain(steps).collect();

    let (side, digits) = (
        walkthrough.start.len(),
        walkthrough.answer.to_string().len(),
    );
    let board_width = side * (digits + 2);
    let width = frames
        .iter()
        .map(|frame| frame.title.width() + 1)
        .fold(board_width, usize::max)
        + GUTTER;
    page.line(STRONG, &wording::route(walkthrough));
    for (place, band) in frames.chunks((page_width() / width).max(1)).enumerate() {
        if place > 0 {
            page.gap();
        }
        for frame in band {
            page.put(
                PLAIN,
                &format!(
                    " {}{}",
                    frame.title,
                    " ".repeat(width - 1 - frame.title.width())
                ),
            );
        }
        page.end_line();
        for row in 0..side {
            for frame in band {
                for (column, &value) in frame.board.get(row).into_iter().flatten().enumerate() {
                    let (style, text) = match value {
                        0 => (FAINT, ".".to_owned()),
                        _ if frame.merged.contains(&(row, column)) => {
                            (DOUBTFUL, format!("[{value}]"))
                        }
                        _ => (PLAIN, value.to_string()),
                    };
                    let after = if text.ends_with(']') { "" } else { " " };
                    page.put(
                        PLAIN,
                        &" ".repeat((digits + 2).saturating_sub(text.len() + after.len())),
                    )
                    .put(style, &text)
                    .put(PLAIN, after);
                }
                page.put(PLAIN, &" ".repeat(width - board_width));
            }
            page.end_line();
        }
    }
}

fn page_width() -> usize {
    let columns = rustix::termios::tcgetwinsize(std::io::stdout()).map_or(0, |size| size.ws_col);
    if columns == 0 {
        WIDTH_WITHOUT_A_TERMINAL
    } else {
        columns.into()
    }
}
