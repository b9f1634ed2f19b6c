//! Reading boards from text, with the line, column and cause of any error.

use super::board::{Board, MAX_INPUT_TILE, MAX_SIDE, Tile, tile_value};
use crate::model::{Error, Result};
use crate::text::{clip, say, words};

/// The byte offset of what is wrong in a line, and the cause.
type Flaw = (usize, String);

/// Reads boards a line at a time, so that a stream of them needs no more memory than one.
#[derive(Default)]
pub struct BoardReader {
    unfinished: Option<Board>,
    /// How many rows the unfinished board has.
    rows: usize,
    first_line: usize,
    last_line: usize,
}

impl BoardReader {
    /// Gives the board that this line completes, if it does.
    pub fn read(&mut self, number: usize, line: &str) -> Result<Option<Board>> {
        if words(line).next().is_none() {
            return Ok(None);
        }
        self.last_line = number;
        let in_line = |(offset, cause): Flaw| error_at(number, column_of(line, offset), &cause);
        let Some(mut board) = self.unfinished.take() else {
            self.unfinished = Some(Board::empty(read_side(line).map_err(in_line)?));
            (self.first_line, self.rows) = (number, 0);
            return Ok(None);
        };
        read_row(line, &mut board, self.rows).map_err(in_line)?;
        self.rows += 1;
        if self.rows < board.side() {
            self.unfinished = Some(board);
            return Ok(None);
        }
        if !board.is_valid() {
            let cause = say!(
                "the board is empty, but needs at least one tile",
                "보드에는 블록이 적어도 하나 있어야 합니다"
            );
            return Err(error_at(self.first_line, 1, &cause));
        }
        Ok(Some(board))
    }

    /// Fails if the text has ended in the middle of a board.
    pub fn finish(&self) -> Result<()> {
        let Some(board) = &self.unfinished else {
            return Ok(());
        };
        let (side, rows) = (board.side(), self.rows);
        let cause = say!(
            "N is {side}, but the board ends after {rows} of its rows",
            "N은 {side}인데 행이 {rows}개뿐입니다"
        );
        Err(error_at(self.last_line + 1, 1, &cause))
    }
}

fn read_side(line: &str) -> std::result::Result<usize, Flaw> {
    let mut words = words(line);
    let (offset, first) = words.next().unwrap_or_default();
    let side = whole_number(first).unwrap_or(0) as usize;
    if !(1..=MAX_SIDE).contains(&side) {
        let found = clip(first, 20);
        let cause = say!(
            "N must be from 1 to {MAX_SIDE}, not `{found}`",
            "N은 1 이상 {MAX_SIDE} 이하여야 하는데 `{found}`입니다"
        );
        return Err((offset, cause));
    }
    let Some((offset, _)) = words.next() else {
        return Ok(side);
    };
    let cause = say!(
        "a board begins with N, alone on its line",
        "보드의 첫 줄에는 N만 있어야 합니다"
    );
    Err((offset, cause))
}

fn read_row(line: &str, board: &mut Board, row: usize) -> std::result::Result<(), Flaw> {
    let (side, mut words) = (board.side(), words(line));
    for column in 0..side {
        let Some((offset, word)) = words.next() else {
            let cause = say!(
                "N is {side}, but the row ends after {column} of its numbers",
                "N은 {side}인데 이 행에는 수가 {column}개뿐입니다"
            );
            return Err((line.trim_end().len(), cause));
        };
        board[(row, column)] = tile(word).ok_or_else(|| (offset, not_a_tile(word)))?;
    }
    let Some((offset, _)) = words.next() else {
        return Ok(());
    };
    let cause = say!(
        "the row has more than {side} numbers, but N is {side}",
        "N은 {side}인데 이 행에는 수가 그보다 많습니다"
    );
    Err((offset, cause))
}

/// Text that must hold exactly one board.
pub fn parse_one(text: &str) -> Result<Board> {
    let (mut reader, mut board) = (BoardReader::default(), None);
    for (number, line) in (1..).zip(text.lines()) {
        if board.is_none() {
            board = reader.read(number, line)?;
        } else if let Some((offset, _)) = words(line).next() {
            let cause = say!(
                "more text follows the board's last row",
                "보드의 마지막 행 뒤에 내용이 더 있습니다"
            );
            return Err(error_at(number, column_of(line, offset), &cause));
        }
    }
    reader.finish()?;
    board.ok_or_else(|| error_at(1, 1, &say!("there is no board", "보드가 없습니다")))
}

pub(super) fn error_at(line: usize, column: usize, cause: &str) -> Error {
    Error::input(say!(
        "line {line}, column {column}: {cause}",
        "{line}번째 줄 {column}번째 글자: {cause}"
    ))
}

fn column_of(line: &str, offset: usize) -> usize {
    line[..offset].chars().count() + 1
}

fn whole_number(word: &str) -> Option<u32> {
    word.bytes().try_fold(0u32, |sum, byte| {
        sum.checked_mul(10)?
            .checked_add(char::from(byte).to_digit(10)?)
    })
}

fn tile(word: &str) -> Option<Tile> {
    let value = whole_number(word)?;
    let tile = value.max(1).ilog2() as Tile;
    (tile <= MAX_INPUT_TILE && tile_value(tile) == value).then_some(tile)
}

fn not_a_tile(word: &str) -> String {
    let (found, largest) = (clip(word, 20), tile_value(MAX_INPUT_TILE));
    say!(
        "{found} is not a tile: a cell is 0 or a power of two from 2 to {largest}",
        "{found}: 블록이 될 수 없는 값입니다. 각 칸은 0이거나 2 이상 {largest} 이하인 2의 거듭제곱이어야 합니다"
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;
    use crate::text::decode;

    #[test]
    fn spacing_makes_no_difference() {
        assert_eq!(
            parse_one("\n 2\r\n\n4\t2 \r\n0\u{a0}\u{3000}1024\u{200b}"),
            Ok(Board::of("4 2 / 0 1024"))
        );
    }

    #[test]
    fn an_error_has_its_line_column_and_cause() {
        for (text, start) in [
            ("", "line 1, column 1: there is no board"),
            ("0\n", "line 1, column 1: N must be"),
            ("21\n", "line 1, column 1: N must be"),
            ("1 2\n", "line 1, column 3: a board begins with N"),
            ("2\n2 2\n2 3\n", "line 3, column 3: 3 is not a tile"),
            ("2\n2\u{a0}1\n", "line 2, column 3: 1 is not a tile"),
            ("1\n2048\n", "line 2, column 1: 2048 is not a tile"),
            ("1\n-2\n", "line 2, column 1: -2 is not a tile"),
            (
                "1\n4294967298\n",
                "line 2, column 1: 4294967298 is not a tile",
            ),
            (
                "2\n2 \n",
                "line 2, column 2: N is 2, but the row ends after 1",
            ),
            ("2\n2 2 2\n", "line 2, column 5: the row has more than 2"),
            (
                "2\n2 2\n",
                "line 3, column 1: N is 2, but the board ends after 1",
            ),
            ("\n1\n0\n", "line 2, column 1: the board is empty"),
            ("1\n2\n\n 2\n", "line 4, column 2: more text follows"),
        ] {
            let message = parse_one(text).unwrap_err().message;
            assert!(message.starts_with(start), "{text:?}: {message}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_give_a_valid_board_or_a_place(bytes in prop_oneof![any::<Vec<u8>>(), "[12]\n([024x\u{a0}] ?[024]?\r?\n?){1,3}".prop_map(String::into_bytes)]) {
            match parse_one(&decode(&bytes)) {
                Ok(board) => prop_assert!(board.is_valid() && parse_one(&board.to_string()) == Ok(board)),
                Err(error) => prop_assert!(error.message.starts_with("line ")),
            }
        }
    }
}
