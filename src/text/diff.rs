//! A short diff around the first line at which two outputs differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{clip, say};

const LINES_COMPARED: usize = 60;
const LINES_SHOWN: usize = 12;
const LINES_PER_RUN: usize = 4;
const GAP: &str = "…";
const LINE_WIDTH: usize = 100;

/// Lines start with `-` for the expected output and `+` for the actual one.
pub fn difference(expected: &[u8], actual: &[u8]) -> String {
    let same_lines = lines(expected)
        .zip(lines(actual))
        .take_while(|(left, right)| left == right)
        .count();
    let same_columns = match (
        lines(expected).nth(same_lines),
        lines(actual).nth(same_lines),
    ) {
        (Some(left), Some(right)) => left
            .iter()
            .zip(right)
            .take_while(|(left, right)| left == right)
            .count(),
        _ => 0,
    };
    let first_line = same_lines.saturating_sub(1);
    let first_column = same_columns.saturating_sub(LINE_WIDTH / 2);
    let window = |output| {
        lines(output)
            .skip(first_line)
            .take(LINES_COMPARED)
            .collect::<Vec<_>>()
    };
    let (expected, actual) = (window(expected), window(actual));

    let mut shown = Vec::new();
    if first_line + first_column > 0 {
        shown.push(format!("@@ {}:{} @@", first_line + 1, first_column + 1));
    }
    let operations = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    for operation in &operations {
        if shown.len() >= LINES_SHOWN {
            shown.push(GAP.to_owned());
            break;
        }
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            show(&mut shown, ' ', &expected[old], first_column);
        } else {
            show(&mut shown, '-', &expected[old], first_column);
            show(&mut shown, '+', &actual[new], first_column);
        }
    }
    if actual.len() <= same_lines - first_line && expected.len() > actual.len() {
        shown.push(say!("(the output ends here)", "(출력이 여기서 끝납니다)"));
    }
    shown.dedup_by(|left, right| left == GAP && right == GAP);
    shown.join("\n")
}

/// Only the start of a long run of lines, so that both outputs get their turn.
fn show(shown: &mut Vec<String>, sign: char, lines: &[&[u8]], first_column: usize) {
    for line in lines.iter().take(LINES_PER_RUN) {
        let line = line.get(first_column..).unwrap_or_default();
        let start = String::from_utf8_lossy(&line[..line.len().min(8 * LINE_WIDTH)]);
        shown.push(format!("{sign}{}", clip(&start, LINE_WIDTH)));
    }
    if lines.len() > LINES_PER_RUN {
        shown.push(GAP.to_owned());
    }
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output
        .trim_ascii_end()
        .split_inclusive(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_both_answers() {
        assert_eq!(difference(b"8\n", b"16\r\n"), "-8\n+16");
    }

    #[test]
    fn shows_what_was_printed_however_much_is_wrong() {
        let expected: String = (1..=100).map(|number| format!("{number}\n")).collect();
        assert_eq!(
            difference(expected.as_bytes(), "0\n".repeat(100).as_bytes()),
            "-1\n-2\n-3\n-4\n…\n+0\n+0\n+0\n+0\n…"
        );
        assert_eq!(
            difference(b"1\n2\n", b"1\n"),
            " 1\n-2\n(the output ends here)"
        );
    }

    #[test]
    fn finds_a_difference_far_down_or_far_right() {
        let same = "1\n".repeat(100_000);
        let far_down = difference(
            format!("{same}2\n").as_bytes(),
            format!("{same}3\n").as_bytes(),
        );
        assert_eq!(far_down, "@@ 100000:1 @@\n 1\n-2\n+3");

        let same = "1 ".repeat(100_000);
        let far_right = difference(format!("{same}2").as_bytes(), format!("{same}3").as_bytes());
        assert!(
            far_right.len() < 200 && far_right.ends_with("1 3"),
            "{far_right}"
        );
    }
}
