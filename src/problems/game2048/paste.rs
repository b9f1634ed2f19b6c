//! Finding boards, and the answers claimed for them, in text pasted from a blog or a forum.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::board::Board;
use super::parse::{BoardReader, error_at};
use crate::model::Result;
use crate::text::{say, words};

/// Labels of somebody's own, perhaps wrong, output.
static DISOWNING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)output|wrong|mine|\b(my|got|wa)\b|오답|틀린|출력|[내제] ?(답|코드)")
});
static CLAIMING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:[=-]>|→|⇒|답|예제 ?출력|\bans|\bcorrect|\bexpected|\bresult|결과)[^\d,/(]*(\d+)?",
    )
});
static LABELLED_SIDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\s*(?:n|in|input|입력)\s*[:=]\s*(\d+)\s*$"));
/// Marks of comments, quotations and arrays, where they are not part of an arrow.
static DECORATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:[\s/*#>'"`;%]|--)+|\*/|[\[\]{},`"']"#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Something in the text that is, or was meant to be, a board.
#[derive(Debug)]
pub enum Piece {
    Board {
        board: Box<Board>,
        line: usize,
        claim: Option<u64>,
    },
    Refused(crate::model::Error),
    /// Rows that begin at this line and have no N above them.
    Headless(usize),
}

#[derive(Debug, PartialEq)]
enum Kind {
    Lone(u64),
    Row,
    Claim(u64),
    /// Any other text, and whether a number after it is somebody's own output.
    Text {
        disowns: bool,
    },
}

struct Line {
    number: usize,
    /// With spaces in place of decoration, so that columns stay true.
    text: String,
    kind: Kind,
}

pub fn pieces(text: &str) -> Vec<Piece> {
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| classify(number, line))
        .collect();
    let mut pieces = Vec::new();
    let mut place = 0;
    while let Some(line) = lines.get(place) {
        let rest = &lines[place..];
        let rows_after = rest[1..]
            .iter()
            .take_while(|line| line.kind == Kind::Row)
            .count();
        let mut length = 1;
        match line.kind {
            Kind::Lone(_) if begins_board(rest) => {
                length += rows_after.max(1);
                // A row of one number, in a larger board, is a short row and not an answer.
                let is_short_row = |line: &Line| matches!(line.kind, Kind::Lone(_));
                let wants_more = matches!(line.kind, Kind::Lone(side) if side >= length as u64);
                length += usize::from(
                    wants_more
                        && rest.get(length).is_some_and(is_short_row)
                        && !begins_board(&rest[length..]),
                );
                pieces.push(board(&rest[..length]).map_or_else(Piece::Refused, |board| {
                    Piece::Board {
                        board: board.into(),
                        line: line.number,
                        claim: None,
                    }
                }));
            }
            Kind::Lone(_)
                if place > 0 && lines[place - 1].kind == (Kind::Text { disowns: true }) => {}
            Kind::Lone(answer) | Kind::Claim(answer) => {
                if let Some(Piece::Board { claim, .. }) = pieces.last_mut() {
                    claim.get_or_insert(answer);
                }
            }
            Kind::Row => {
                length += rows_after;
                pieces.extend((rows_after > 0).then_some(Piece::Headless(line.number)));
            }
            Kind::Text { .. } => {}
        }
        place += length;
    }
    pieces
}

/// A lone number is N only if rows follow it. No answer is 1, so a 1 may have a lone number as its row.
fn begins_board(lines: &[Line]) -> bool {
    let kind = |place: usize| lines.get(place).map(|line| &line.kind);
    matches!((kind(0), kind(1)), (_, Some(Kind::Row)))
        || matches!(
            (kind(0), kind(1)),
            (Some(Kind::Lone(1)), Some(Kind::Lone(_)))
        ) && kind(2) != Some(&Kind::Row)
}

fn board(lines: &[Line]) -> Result<Board> {
    let mut reader = BoardReader::default();
    for (place, line) in lines.iter().enumerate() {
        match (reader.read(line.number, &line.text)?, lines.get(place + 1)) {
            (None, _) => {}
            (Some(board), None) => return Ok(board),
            (Some(_), Some(extra)) => {
                return Err(error_at(
                    extra.number,
                    1,
                    &say!(
                        "the board has more rows than its N",
                        "행의 수가 N보다 많습니다"
                    ),
                ));
            }
        }
    }
    Err(reader.finish().expect_err("the first line began a board"))
}

/// A line may hold a row and then a claim, or several rows with slashes between them.
fn classify(number: usize, raw: &str) -> Vec<Line> {
    let blank = |text: &str| " ".repeat(text.chars().count());
    let mut text = DECORATION
        .replace_all(raw, |marks: &regex_lite::Captures<'_>| blank(&marks[0]))
        .into_owned();
    if let Some(side) = LABELLED_SIDE.captures(&text).and_then(|found| found.get(1)) {
        text = blank(&text[..side.start()]) + side.as_str();
    }
    let remark_start = ["//", "#", "=>", "->", "→", "(", "/*"]
        .iter()
        .filter_map(|mark| text.find(mark))
        .min()
        .unwrap_or(text.len());
    let (numbers, remark) = text.split_at(remark_start);
    let parts: Option<Vec<_>> = numbers
        .split(" / ")
        .map(|part| {
            Some(Line {
                number,
                text: part.to_owned(),
                kind: numeric(part)?,
            })
        })
        .collect();
    let (mut lines, remark) = parts.map_or((Vec::new(), text.as_str()), |parts| (parts, remark));
    match remark_kind(remark) {
        claim @ Kind::Claim(_) => lines.push(Line {
            number,
            text: String::new(),
            kind: claim,
        }),
        kind if lines.is_empty() && words(remark).next().is_some() => lines.push(Line {
            number,
            text: String::new(),
            kind,
        }),
        _ => {}
    }
    lines
}

/// A row may have a typing error in it, which the board's reader then names.
fn numeric(text: &str) -> Option<Kind> {
    let is_number = |word: &str| {
        word.strip_prefix('-')
            .unwrap_or(word)
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            && word != "-"
    };
    let words: Vec<_> = words(text).map(|(_, word)| word).collect();
    let numbers = words.iter().filter(|word| is_number(word)).count();
    match words[..] {
        [] => None,
        [word] => is_number(word).then(|| Kind::Lone(word.parse().unwrap_or(0))),
        _ => (2 * numbers > words.len()
            || is_number(words[0]) && words[1..].iter().all(|word| word.len() == 1))
        .then_some(Kind::Row),
    }
}

fn remark_kind(text: &str) -> Kind {
    let disowned_from = DISOWNING
        .find(text)
        .map_or(usize::MAX, |label| label.start());
    // In "wrong answer: 4" the claiming word is part of the disowning label; in "got 4, expected 8" it is not.
    let is_own = |start: usize| {
        start <= disowned_from
            || text[disowned_from..start].contains(|letter: char| letter.is_ascii_digit())
    };
    let claim = CLAIMING
        .captures_iter(text)
        .find(|claim| claim.get(0).is_some_and(|whole| is_own(whole.start())));
    match claim
        .as_ref()
        .and_then(|claim| claim.get(1)?.as_str().parse::<u64>().ok())
    {
        // "Expected output 1" numbers an example, whose answer is on the next line.
        Some(answer) if answer > 1 && !text.contains("예제") => Kind::Claim(answer),
        _ => Kind::Text {
            disowns: claim.is_none() && disowned_from != usize::MAX,
        },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;
    use crate::text::decode;

    fn summary(text: &str) -> Vec<String> {
        let describe = |piece| match piece {
            Piece::Board {
                board,
                claim: Some(claim),
                ..
            } => format!("{board:?} = {claim}"),
            Piece::Board { board, .. } => format!("{board:?}"),
            Piece::Refused(error) => error.message.split(':').next().unwrap().to_owned(),
            Piece::Headless(line) => format!("no N at {line}"),
        };
        pieces(text).into_iter().map(describe).collect()
    }

    #[test]
    fn boards_and_claims_are_found_in_many_forms() {
        for text in [
            "2\n4 2\n2 0 => 8",
            "2048 반례 3개\n1\n2\n\n4 2\n\n2 0\n\n정답은 8입니다",
            "/* 2\n * 4 2\n * 2 0\n * ans = 8 */",
            "> N = 2\n> [[4, 2],\n>  [2, 0]]\n> got 4, expected 8",
            "예제 입력 2\n2\n4 2\n2 0\n예제 출력 2\n8",
            "2 / 4 2 / 2 0 -> 8",
            "# 2\n# 4 2 # top\n# 2 0\n# 내 답: 4\n# wrong answer: 4\n# output:\n# 4\n# 답\n# 8",
        ] {
            assert_eq!(summary(text), ["2 / 4 2 / 2 0 = 8"], "{text}");
        }
    }

    #[test]
    fn a_lone_number_is_n_only_above_rows() {
        assert_eq!(
            summary("1\n2\n2\n1\n4\n2\n2 2\n0 0\n4"),
            ["1 / 2 = 2", "1 / 4", "2 / 2 2 / 0 0 = 4"]
        );
    }

    #[test]
    fn an_invalid_board_is_refused_and_the_next_is_kept() {
        for (invalid, outcome) in [
            ("//2\n//2 x\n//2 2", "line 2, column 5"),
            ("2\n2 2\n2", "line 3, column 2"),
            ("3\n2 2 2\n2 2 2", "line 4, column 1"),
            ("2\n2 2\n2 2\n2 2", "line 4, column 1"),
            ("21\n2 2", "line 1, column 1"),
            ("2 2\n2 2", "no N at 1"),
        ] {
            assert_eq!(
                summary(&format!("{invalid}\n2\n0 2\n0 0")),
                [outcome, "2 / 0 2 / 0 0"],
                "{invalid}"
            );
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_give_only_valid_boards(bytes in prop_oneof![any::<Vec<u8>>(), "(([124] ?){1,2}\n|//| / |=>|답|output|-|\\(|\u{a0}){0,16}".prop_map(String::into_bytes)]) {
            for piece in pieces(&decode(&bytes)) {
                if let Piece::Board { board, .. } = piece {
                    prop_assert!(board.is_valid());
                }
            }
        }
    }
}
