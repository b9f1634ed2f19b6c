//! Reading boards from text, with the line, column and cause of any fault.

use super::board::{Board, MAX_INPUT_TILE, MAX_SIDE, Tile, tile_value};
use crate::model::{Error, Result};
use crate::text::{clip, say, words};

/// Takes a line at a time, so that a stream of boards needs no more memory than one.
#[derive(Default)]
pub struct BoardReader {
    unfinished: Option<Unfinished>,
    last_line: usize,
}

struct Unfinished {
    board: Board,
    first_line: usize,
    rows: usize,
}

impl BoardReader {
    /// Gives the board that this line completes, if it does.
    pub fn read(&mut self, number: usize, line: &str) -> Result<Option<Board>> {
        let fault = |offset: usize, cause: String| {
            fault(number, line[..offset].chars().count() + 1, &cause)
        };
        let mut words = words(line).peekable();
        let Some(&(offset, first)) = words.peek() else {
            return Ok(None);
        };
        self.last_line = number;
        let Some(Unfinished { board, rows, .. }) = &mut self.unfinished else {
            let side = whole_number(first)
                .map(|side| side as usize)
                .filter(|side| (1..=MAX_SIDE).contains(side))
                .ok_or_else(|| {
                    let found = clip(first, 20);
                    fault(
                        offset,
                        say!(
                            "N must be from 1 to {MAX_SIDE}, not `{found}`",
                            "N은 1 이상 {MAX_SIDE} 이하여야 하는데 `{found}`입니다"
                        ),
                    )
                })?;
            if let Some((offset, _)) = words.nth(1) {
                return Err(fault(
                    offset,
                    say!(
                        "a board begins with N, alone on its line",
                        "보드의 첫 줄에는 N만 있어야 합니다"
                    ),
                ));
            }
            self.unfinished = Some(Unfinished {
                board: Board::empty(side),
                first_line: number,
                rows: 0,
            });
            return Ok(None);
        };
        let side = board.side();
        for column in 0..side {
            let (offset, word) = words.next().ok_or_else(|| {
                fault(
                    line.trim_end().len(),
                    say!(
                        "the row has {column} numbers, but N is {side}",
                        "N은 {side}인데 이 행에는 수가 {column}개뿐입니다"
                    ),
                )
            })?;
            board[(*rows, column)] = tile(word).ok_or_else(|| fault(offset, not_a_tile(word)))?;
        }
        if let Some((offset, _)) = words.next() {
            return Err(fault(
                offset,
                say!(
                    "the row has more than {side} numbers, but N is {side}",
                    "N은 {side}인데 이 행에는 수가 그보다 많습니다"
                ),
            ));
        }
        *rows += 1;
        match self
            .unfinished
            .take_if(|unfinished| unfinished.rows == side)
        {
            Some(Unfinished {
                board, first_line, ..
            }) if !board.is_valid() => Err(self::fault(
                first_line,
                1,
                &say!(
                    "the board is empty, but needs at least one tile",
                    "보드에는 블록이 적어도 하나 있어야 합니다"
                ),
            )),
            finished => Ok(finished.map(|finished| finished.board)),
        }
    }

    /// Fails if the text has ended in the middle of a board.
    pub fn finish(&self) -> Result<()> {
        let Some(Unfinished { board, rows, .. }) = &self.unfinished else {
            return Ok(());
        };
        let side = board.side();
        Err(fault(
            self.last_line + 1,
            1,
            &say!(
                "the board ends after {rows} rows, but N is {side}",
                "N은 {side}인데 행이 {rows}개뿐입니다"
            ),
        ))
    }
}

/// Text that must hold exactly one board.
pub fn parse_one(text: &str) -> Result<Board> {
    let mut reader = BoardReader::default();
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let Some(board) = reader.read(number, line)? else {
            continue;
        };
        return match lines.find_map(|(number, line)| {
            Some((number, line[..words(line).next()?.0].chars().count() + 1))
        }) {
            Some((number, column)) => Err(fault(
                number,
                column,
                &say!(
                    "more text follows the board's last row",
                    "보드의 마지막 행 뒤에 내용이 더 있습니다"
                ),
            )),
            None => Ok(board),
        };
    }
    reader.finish()?;
    Err(fault(1, 1, &say!("there is no board", "보드가 없습니다")))
}

pub(super) fn fault(line: usize, column: usize, cause: &str) -> Error {
    Error::input(say!(
        "line {line}, column {column}: {cause}",
        "{line}번째 줄 {column}번째 칸: {cause}"
    ))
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
    fn a_fault_has_its_line_column_and_cause() {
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
            ("2\n2 \n", "line 2, column 2: the row has 1 numbers"),
            ("2\n2 2 2\n", "line 2, column 5: the row has more than 2"),
            ("2\n2 2\n", "line 3, column 1: the board ends after 1 rows"),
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
