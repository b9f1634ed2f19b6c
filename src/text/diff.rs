//! A short diff around the first line at which two outputs differ.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::clip;

const LINES_COMPARED: usize = 60;
const LINES_SHOWN: usize = 12;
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
    for operation in capture_diff_slices(Algorithm::Myers, &expected, &actual) {
        for change in operation.iter_changes(&expected, &actual) {
            let sign = match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            };
            let line = change.value().get(first_column..).unwrap_or_default();
            let start = String::from_utf8_lossy(&line[..line.len().min(8 * LINE_WIDTH)]);
            shown.push(format!("{sign}{}", clip(&start, LINE_WIDTH)));
        }
    }
    if shown.len() > LINES_SHOWN {
        shown.truncate(LINES_SHOWN);
        shown.push("…".to_owned());
    }
    shown.join("\n")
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
