//! What the tests of several modules know about the common mistakes.

use super::catalogue::by_label;
use super::mistake::Mistake;
use crate::problems::game2048::board::Board;

/// Each common mistake, a board that exposes it in five moves, the right answer and its own.
pub fn examples() -> Vec<(Mistake, Board, i64, i64)> {
    let full = vec!["1024 ".repeat(20); 20].join("/");
    [
        ("merges-twice", "4 0 0 / 2 4 2 / 0 0 4", 8, 16),
        ("cascades", "4 0 0 / 2 4 2 / 0 0 4", 8, 16),
        ("merges-far-end", "2 0 4 / 2 2 2 / 2 0 4", 8, 16),
        ("no-merge-over-gap", "0 2 2 / 0 8 0 / 0 2 2", 8, 16),
        ("merges-over-tile", "0 4 4 / 0 2 0 / 0 8 0", 8, 16),
        (
            "one-merge-per-line",
            "0 16 2 4 / 0 16 2 0 / 0 0 8 0 / 0 0 8 8",
            64,
            32,
        ),
        ("gap-after-merge", "2 16 0 / 2 0 0 / 16 2 0", 16, 32),
        ("direction-missing L", "0 0 4 / 0 0 2 / 0 2 4", 8, 4),
        ("line-skipped", "0 2 / 0 2", 4, 2),
        ("move-count 4", "32 0 0 / 16 0 2 / 0 0 32", 64, 32),
        ("start-max-ignored", "2", 2, 0),
        ("last-move-max", "2 2 / 2 0", 4, 2),
        ("max-of-max", "4 2 / 2 16", 16, 4),
        (
            "no-repeat",
            "16 0 2 0 / 8 16 8 8 / 4 4 0 4 / 0 0 0 2",
            64,
            32,
        ),
        ("no-restore", "2 4 0 / 0 0 0 / 0 0 2", 8, 4),
        (
            "seen-without-depth",
            "0 2 0 / 2 0 512 / 512 32 2",
            1024,
            512,
        ),
        ("size-as-moves", "4 2 / 2 0", 8, 4),
        ("int16", &full, 32768, 16384),
    ]
    .map(|(label, rows, right, printed)| (by_label(label, 5), Board::of(rows), right, printed))
    .into()
}
