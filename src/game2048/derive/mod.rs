//! The searches behind the generators' tables and the built-in suite. All are deterministic.

use super::board::{Board, MAX_INPUT_TILE, MAX_SIDE};

pub struct DerivedCase {
    /// `GROUP/NAME`.
    pub name: String,
    pub board: Board,
    pub reason: String,
}

/// The text of `generate/needles.txt`.
pub fn needle_table() -> String {
    String::new()
}

/// The text of `generate/probes.txt`: brinks, and the opening of the mix.
pub fn probe_table() -> String {
    String::new()
}

/// The cases of `cases/12100`.
pub fn suite() -> Vec<DerivedCase> {
    let case = |name: &str, board, reason: &str| DerivedCase {
        name: name.into(),
        board,
        reason: reason.into(),
    };
    let small = |rows: [[u8; 3]; 3]| Board::from_fn(3, |row, column| rows[row][column]);
    vec![
        case(
            "sample/1",
            small([[1; 3], [2; 3], [3; 3]]),
            "The sample from the problem statement.",
        ),
        case(
            "chains/2-2-4",
            small([[2, 0, 0], [1, 2, 1], [0, 0, 2]]),
            "Merging 2 2 4 into 8 in one move raises the answer.",
        ),
        case(
            "triples/2-2-2",
            small([[1, 0, 2], [1, 1, 1], [1, 0, 2]]),
            "Merging the far pair of three equal tiles raises the answer.",
        ),
        case(
            "tiny/one-cell",
            Board::from_fn(1, |_, _| 1),
            "N is 1, so the answer is the only tile.",
        ),
        case(
            "large/all-1024",
            Board::from_fn(MAX_SIDE, |_, _| MAX_INPUT_TILE),
            "The largest possible answer, 32768.",
        ),
    ]
}
