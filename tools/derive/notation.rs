//! Writing the lines of a table, in the form that `game2048/tables` reads.

use banrye::internals::{Board, Direction, Tile};

pub fn line(label: &str, board: &Board) -> String {
    let cell = |&tile: &Tile| char::from(b".123456789a"[usize::from(tile)]);
    let rows: Vec<String> = board
        .rows()
        .map(|row| row.iter().map(cell).collect())
        .collect();
    format!("{label} {}\n", rows.join("/"))
}

/// A needle's label, as in `UDLRV`: only the last move's axis counts, vertical or horizontal.
pub fn label(moves: &[Direction]) -> String {
    let letter = |(step, direction): (usize, &Direction)| match direction.is_vertical() {
        _ if step + 1 < moves.len() => direction.letter(),
        true => 'V',
        false => 'H',
    };
    moves.iter().enumerate().map(letter).collect()
}

/// The board in a case's `input.txt`.
#[cfg(test)]
pub fn parse_input(text: &str) -> Board {
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let side: usize = numbers.next().unwrap();
    Board::from_fn(side, |_, _| numbers.next().unwrap().max(1).ilog2() as Tile)
}
