//! Smaller boards on which a bad move may show again.

use crate::problems::game2048::board::{Board, Direction, Tile};
use crate::problems::game2048::trace::finding::BadMove;
use crate::problems::game2048::trace::snapshot::{Snapshot, tiles};

/// Boards that hold only a part of the wrong row or column, with the most promising first.
pub fn smaller_boards(bad: &BadMove) -> Vec<Snapshot> {
    let [line, right, actual] = bad.lines();
    let (side, index) = (line.len(), bad.wrong_line());
    let padded = |mut line: Vec<u32>, length: usize| {
        line.resize(length, 0);
        line
    };
    let mut lines = Vec::new();
    if side > 4 {
        // The first wrong cell is filled from the tiles that the cells before it did not use.
        let wrong = (0..side).find(|&at| right[at] != actual[at]).unwrap_or(0);
        let used: u32 = right[..wrong.saturating_sub(1)].iter().sum();
        let skipped = (0..side).find(|&at| line[..at].iter().sum::<u32>() >= used);
        let skipped = skipped.unwrap_or(0);
        lines.push(padded(tiles(&line[skipped..]), 4));
        lines.push(line[skipped.min(side - 4)..][..4].to_vec());
    }
    lines.extend([
        padded(tiles(&line), tiles(&line).len().max(2)),
        line.clone(),
    ]);
    let mut cells = Vec::from_iter((0..side).rev());
    cells.sort_by_key(|&at| line[at] != 0);
    let without = |at: usize, gap: &[u32]| [&line[..at], gap, &line[at + 1..]].concat();
    lines.extend(
        cells
            .iter()
            .filter(|_| side > 2)
            .map(|&at| without(at, &[])),
    );
    lines.extend(cells.iter().map(|&at| without(at, &[0])));
    let mut boards = Vec::from_iter(lines.iter().map(|line| {
        let last = line.len() - 1;
        let index = if index + 1 == side {
            last
        } else {
            index.min(last)
        };
        board_of_line(&smallest_tiles(line), bad.direction, index)
    }));
    // Large tiles may be the cause.
    let exponents = Vec::from_iter(line.iter().map(|&it| it.max(1).ilog2() as Tile));
    boards.insert(
        boards.len().min(4),
        board_of_line(&exponents, bad.direction, index),
    );
    boards
}

/// The smallest tiles that are still equal, or still double, where the line's are.
fn smallest_tiles(line: &[u32]) -> Vec<Tile> {
    let mut values = tiles(line);
    values.sort_unstable();
    values.dedup();
    let smallest = |rank: usize| {
        let gaps = values[..=rank].windows(2).filter(|it| it[1] != 2 * it[0]);
        (1 + rank + gaps.count()) as Tile
    };
    Vec::from_iter(
        line.iter()
            .map(|it| values.binary_search(it).map_or(0, smallest)),
    )
}

/// A board that has only this line, as the row or column numbered `index`.
fn board_of_line(line: &[Tile], direction: Direction, index: usize) -> Snapshot {
    let mut board = Board::empty(line.len());
    for (depth, &tile) in line.iter().enumerate() {
        board[direction.cell(line.len(), index, depth)] = tile;
    }
    Snapshot::of(&board)
}
