//! Finding boards, and the answers claimed for them, in text pasted from a blog or a forum.

mod line;

use std::collections::VecDeque;

use super::board::{Board, MAX_SIDE};
use super::parse::{BoardReader, error_at};
use crate::model::Result;
use crate::text::say;
use line::{Kind, Line, classify};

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
    RowsWithoutSide(usize),
}

/// Reads the text lazily, and holds no more of it than one board.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece> {
    Pieces {
        lines: (1..)
            .zip(text.lines())
            .flat_map(|(number, line)| classify(number, line)),
        ahead: VecDeque::new(),
    }
}

struct Pieces<I> {
    lines: I,
    ahead: VecDeque<Line>,
}

impl<I: Iterator<Item = Line>> Iterator for Pieces<I> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        self.skip_to_piece();
        let first = self.take_line()?;
        if first.kind == Kind::Row {
            while self.take_row().is_some() {}
            return Some(Piece::RowsWithoutSide(first.number));
        }
        let line = first.number;
        Some(match board(&self.board_lines(first)) {
            Ok(board) => Piece::Board {
                board: board.into(),
                line,
                claim: self.skip_to_piece(),
            },
            Err(error) => Piece::Refused(error),
        })
    }
}

impl<I: Iterator<Item = Line>> Pieces<I> {
    /// Skips to the start of the next piece, and gives the first answer claimed on the way.
    fn skip_to_piece(&mut self) -> Option<u64> {
        let (mut claim, mut is_own_output) = (None, false);
        while let Some(kind) = self.kind(0) {
            match kind {
                Kind::Lone(_) | Kind::Row if self.begins_piece() => break,
                Kind::Lone(answer) if is_own_output || answer == 0 => {}
                Kind::Lone(answer) | Kind::Claim(answer) => claim = claim.or(Some(answer)),
                _ => {}
            }
            is_own_output = kind == Kind::OwnOutputLabel;
            self.take_line();
        }
        claim
    }

    /// A lone number is N only if rows follow it. No answer is 1, so a 1 may have a lone number as
    /// its row.
    fn begins_piece(&mut self) -> bool {
        match (self.kind(0), self.kind(1)) {
            (_, Some(Kind::Row)) => true,
            (Some(Kind::Lone(1)), Some(Kind::Lone(_))) => self.kind(2) != Some(Kind::Row),
            _ => false,
        }
    }

    /// The line with N and the rows below it, of which one too many is enough to refuse the board.
    fn board_lines(&mut self, first: Line) -> Vec<Line> {
        let mut lines = vec![first];
        lines.extend(self.take_line());
        let has_rows = lines[1].kind == Kind::Row;
        while has_rows && let Some(row) = self.take_row() {
            lines.extend((lines.len() <= MAX_SIDE + 1).then_some(row));
        }
        // A row of one number, in a larger board, is a short row and not an answer.
        let wants_more = matches!(lines[0].kind, Kind::Lone(side) if side >= lines.len() as u64);
        if wants_more && matches!(self.kind(0), Some(Kind::Lone(_))) && !self.begins_piece() {
            lines.extend(self.take_line());
        }
        lines
    }

    fn kind(&mut self, ahead: usize) -> Option<Kind> {
        while self.ahead.len() <= ahead {
            self.ahead.push_back(self.lines.next()?);
        }
        Some(self.ahead[ahead].kind)
    }

    fn take_line(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    fn take_row(&mut self) -> Option<Line> {
        self.kind(0).filter(|&kind| kind == Kind::Row)?;
        self.take_line()
    }
}

fn board(lines: &[Line]) -> Result<Board> {
    let (mut reader, mut board) = (BoardReader::default(), None);
    for line in lines {
        if board.is_some() {
            let cause = say!(
                "the board has more rows than its N",
                "행의 수가 N보다 많습니다"
            );
            return Err(error_at(line.number, 1, &cause));
        }
        board = reader.read(line.number, &line.text)?;
    }
    reader.finish()?;
    Ok(board.expect("the first line began a board"))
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
            Piece::RowsWithoutSide(line) => format!("no N at {line}"),
        };
        pieces(text).map(describe).collect()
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

    #[test]
    fn a_huge_number_is_refused_as_n_and_is_no_claim() {
        let huge = "9".repeat(30);
        assert_eq!(
            summary(&format!("N = {huge}\n2 2\n2 2")),
            ["line 1, column 5"]
        );
        assert_eq!(summary(&format!("2\n2 2\n0 0\n{huge}")), ["2 / 2 2 / 0 0"]);
    }

    #[test]
    fn long_texts_are_read_in_one_pass() {
        let board = "2\n0 2\n0 0\n";
        for (unit, end, outcome) in [
            ("2 2\n", "", "line 4, column 1"),
            ("2 2 / ", "2 2", "line 4, column 1"),
            ("wrong ans,", "4, answer 2", "2 / 0 2 / 0 0 = 2"),
            ("wrong ans/", "4, answer 2", "2 / 0 2 / 0 0 = 2"),
        ] {
            let text = format!("{board}{}{end}\n{board}", unit.repeat(20_000));
            assert_eq!(summary(&text), [outcome, "2 / 0 2 / 0 0"], "{unit}");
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
