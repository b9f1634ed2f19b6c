//! What a trace can show to be wrong.

use super::snapshot::Snapshot;
use crate::problems::game2048::board::Direction;

/// A fault, and its line in the user's file.
#[derive(Clone, Debug)]
pub struct Finding {
    pub line: u32,
    pub fault: Fault,
    /// Whether it was seen on one of the tracer's own boards, and not on the failing one.
    pub is_on_test_board: bool,
}

/// A fault that a trace shows.
#[derive(Clone, Debug)]
pub enum Fault {
    Move(BadMove, Blame),
    /// Between two moves, something other than a move changed `right` into `actual`.
    Damaged {
        right: Snapshot,
        actual: Snapshot,
    },
    /// After `route`, which gives `right`, a move was played on `actual`.
    NotRestored {
        route: Vec<Direction>,
        right: Snapshot,
        actual: Snapshot,
        cause: Cause,
    },
    /// After `route`, which gives `board`, it does not play `next`, which leads to `goal`.
    Unplayed {
        route: Vec<Direction>,
        board: Snapshot,
        next: Direction,
        plays_others: bool,
        goal: u32,
        cause: Cause,
    },
    /// Every move is played on the input.
    NeverGoesOn(Cause),
    /// Every move is played on the result of the one before.
    NeverGoesBack(Cause),
    /// The tile that it printed takes more moves than are allowed.
    TooDeep {
        moves: usize,
        allowed: usize,
        printed: u32,
        cause: Cause,
    },
    /// It held `board`, and printed something else than its largest tile.
    Overlooked {
        board: Snapshot,
        printed: String,
        oversight: Oversight,
    },
    /// It printed more than any board held.
    Invented {
        largest: u32,
        printed: u32,
    },
}

impl Fault {
    /// Whether the named line itself must change. Any other is only where the fault shows.
    pub fn is_on_its_line(&self) -> bool {
        match self {
            Self::NotRestored { cause, .. } | Self::NeverGoesBack(cause) => {
                matches!(cause, Cause::ShallowCopy | Cause::SharedBackup { .. })
            }
            _ => matches!(self, Self::Move(_, Blame::FellThrough)),
        }
    }

    pub fn at(self, line: u32) -> Finding {
        Finding {
            line,
            fault: self,
            is_on_test_board: false,
        }
    }
}

/// A move whose result breaks the rules. `actual` is rotated to lie as `before` does.
#[derive(Clone, Debug)]
pub struct BadMove {
    pub before: Snapshot,
    pub direction: Direction,
    pub right: Snapshot,
    pub actual: Snapshot,
}

impl BadMove {
    /// The first row or column with a wrong cell, preferring one that had tiles to move.
    pub fn wrong_line(&self) -> usize {
        let of = |board: &Snapshot, line: usize| board.line(self.direction, line);
        let lines = 0..self.before.side();
        let wrong = lines.filter(|&it| of(&self.right, it) != of(&self.actual, it));
        let is_empty = |&line: &usize| of(&self.before, line).iter().all(|&it| it == 0);
        wrong.min_by_key(is_empty).unwrap_or(0)
    }

    /// The wrong row or column before the move, as it should be and as it is, each from the wall.
    pub fn lines(&self) -> [Vec<u32>; 3] {
        [&self.before, &self.right, &self.actual]
            .map(|snapshot| snapshot.line(self.direction, self.wrong_line()))
    }
}

/// What the statement that is named for a bad move was seen to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blame {
    /// It was the last to write a wrong cell.
    WroteCell,
    /// It made the move's last change, and the wrong cell was never written.
    LeftCell,
    /// It made the wrong tiles, which were then only slid or copied into place.
    MadeTiles,
    /// It overwrote this variable, which was the last to hold a tile that is gone.
    DroppedTile(String),
    /// It left tiles missing or extra before the code that merges had begun.
    DamagedStart,
    /// It decides whether tiles merge, and none did.
    DidNotMerge,
    /// It decides whether tiles merge, and too few did.
    MissedMerge,
    /// It left the loop that merges, with a pair still to be merged.
    LeftLoop,
    /// It last set up the marks or their board, and this mark was still set from an earlier move.
    StaleMark(String),
    /// It starts the loop that moves tiles, which left the wrong row or column as it was.
    DidNotMove,
    /// It starts the loop that moves tiles. Nothing nearer is known.
    InLoop,
    /// It starts a `case` that ran on into the next.
    FellThrough,
}

/// What the statement that is named for a fault of the search does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A test that stopped the search or skipped a move.
    Test,
    /// The loop that plays the moves.
    Loop,
    /// The loop that chooses the sequences, each of which is played from the start.
    Sequences,
    /// The statement that plays a move or goes on to the next.
    Call,
    /// The same, for a board that nothing had put back.
    NotPutBack,
    /// The statement that set the board before a move.
    Copy,
    /// The statement after which two boards shared their rows.
    ShallowCopy,
    /// The declaration of a backup that all calls share. It is copied back on `line`.
    SharedBackup { name: String, line: u32 },
}

/// How a tile that the program held failed to reach its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oversight {
    /// A variable had it, and it was overwritten or not passed on.
    Lost,
    /// The answer starts lower, and nothing raised it for this board.
    Start,
    /// It is a tile of the input, and only merges raise the answer.
    Input,
    /// The code that looks for the best tile ran on this board, and no variable ever had it.
    Unread,
    /// That code did not run on this board.
    NotRun,
}
