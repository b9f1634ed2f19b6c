//! What a trace can show to be wrong.

use super::super::board::Direction;
use super::snapshot::Snapshot;
use crate::syntax::SiteId;

/// A move whose result breaks the rules. `actual` is turned to lie as `before` does.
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
        let lines = 0..self.before.side();
        let wrong = lines.filter(|&it| {
            self.right.line(self.direction, it) != self.actual.line(self.direction, it)
        });
        let is_empty = |&line: &usize| {
            self.before
                .line(self.direction, line)
                .iter()
                .all(|&it| it == 0)
        };
        wrong.min_by_key(is_empty).unwrap_or(0)
    }

    /// The wrong line before the move, as it should be and as it is, each from the wall.
    pub fn lines(&self) -> [Vec<u32>; 3] {
        [&self.before, &self.right, &self.actual]
            .map(|snapshot| snapshot.line(self.direction, self.wrong_line()))
    }
}

/// What the line of a bad move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// It was the last to write a wrong cell.
    WroteCell,
    /// It made the move's last change, and the wrong cell was never written.
    LeftCell,
    /// It made the wrong tiles, which were then only slid or copied into place.
    MadeTiles,
    /// It left tiles missing or extra before the code that merges had begun.
    SpoiledStart,
    /// It decides whether tiles merge, and none did.
    DidNotMerge,
    /// It decides whether tiles merge, and too few did.
    MissedMerge,
    /// It starts the code that moves tiles, which wrote no wrong cell.
    DidNotWrite,
    /// It slides the tiles before they are merged, and left a gap between them.
    LeftGap,
    /// It clears the marks of merged tiles, and one was left from an earlier move.
    StaleMark,
    /// It sets such a mark, in a function that should clear them and does not.
    UnclearedMark,
    /// It decides whether tiles merge, without looking at such marks.
    UnreadMark,
    /// It chooses the code for each direction, and chose none.
    DidNotRun,
    /// It calls a function that moves a line, and never handed it these tiles.
    WrongArgument,
    /// It starts this direction's own code. The shared code moves the same tiles right in another.
    OneDirection,
    /// It goes through the cells in the order that suits the opposite direction.
    ScanOrder,
    /// It makes a table whose rows are all one list.
    RepeatedRow,
    /// It starts a `case` that ran on into the next.
    FellThrough,
    /// It merges, and no other code that ran does.
    Merged,
    /// It calls the code that merges, before which nothing slides the tiles.
    NoFirstSlide,
    /// It calls the code that merges, after which nothing slides the tiles.
    NoLastSlide,
    /// It tells whether a cell is on the board, and was wrong about this index.
    WrongBound(i64),
    /// It tells whether two tiles merge, and was wrong about these.
    WrongEquality(u32, u32),
    /// It is in the only function that uses the direction. The same tiles move right in another.
    WrongIndex,
    /// It is a table of the directions' steps, and lacks one of the four.
    WrongTable,
}

/// What the line of a search's fault does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A test that stopped the search or skipped a move.
    Test,
    /// The call that gives the search its number of moves.
    FirstCall,
    /// A test of the number of moves, which is counted from the call on this line.
    Count(u32),
    /// The place where a function decided the test on this line.
    Predicate(u32),
    /// The making of a key for visited boards, which the test on this line looks up.
    Key(u32),
    /// The loop that plays the moves.
    Loop,
    /// The loop that chooses the sequences, each of which is played from the start.
    Sequences,
    /// The statement that plays a move or goes on to the next.
    Call,
    /// The statement that set the board before a move.
    Copy,
    /// The statement after which two boards shared their rows.
    ShallowCopy,
    /// The statement that should give the board a quarter turn.
    Turn,
    /// The test that leaves that statement out.
    SkipsTurn,
    /// The choice among the directions' code, two of which move the same way.
    SameWay,
    /// The table of the directions' steps, which lacks one of the four.
    WrongTable,
}

/// How a tile that the program held failed to reach its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oversight {
    /// A variable had it, and it was overwritten or not passed on.
    Lost,
    /// It is a tile of the input, and the answer starts lower.
    Start,
    /// It is a tile of the input, and only merges raise the answer.
    Input,
    /// No variable ever had it.
    Unread,
}

/// A fault that a trace shows.
#[derive(Clone, Debug)]
pub enum Fault {
    Move(BadMove, Blame),
    /// After `route`, which gives `right`, a move was played on `actual`.
    NotRestored {
        route: Vec<Direction>,
        right: Snapshot,
        actual: Snapshot,
        cause: Cause,
    },
    /// Between two moves, something other than a move changed `right` into `actual`.
    Damaged {
        right: Snapshot,
        actual: Snapshot,
    },
    /// Code that should turn or mirror the board leaves it as it was.
    IdleTurn,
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
    NeverGoesOn {
        cause: Cause,
    },
    /// Every move is played on the result of the one before.
    NeverGoesBack {
        cause: Cause,
    },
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

/// A fault, and its place in the user's file.
#[derive(Clone, Debug)]
pub struct Finding {
    pub site: SiteId,
    pub fault: Fault,
}
