//! Searches that play every move correctly, and cut a branch or stop on a wrong estimate of what
//! the branch can still reach. No board is chosen against them: they test the comebacks.

use banrye::internals::{Board, Direction, Tile, fast, orders, plain, tile_value};

/// What a search knows when it decides whether to go on from a board. Tiles are values here.
struct Node<'a> {
    start: &'a Board,
    board: &'a Board,
    depth: u32,
    /// Moves that are still to be played.
    left: u32,
    largest: u64,
    /// The answer so far.
    best: u64,
    /// The largest tile on any earlier board at this depth.
    best_at_depth: u64,
}

/// A condition as a program would write it, and whether it cuts at a node.
type Cut = (&'static str, fn(&Node) -> bool);

/// The correct bound is `largest << left <= best`. Each of these is lower somewhere.
#[rustfmt::skip]
const BOUNDS: &[Cut] = &[
    ("largest << (left - 1) <= best", |at| at.largest << (at.left - 1) <= at.best),
    ("largest << left < 4 * best", |at| at.largest << at.left < 4 * at.best),
    ("largest << left < 8 * best", |at| at.largest << at.left < 8 * at.best),
    ("largest << depth <= best", |at| at.largest << at.depth <= at.best),
    ("largest << depth < best", |at| at.largest << at.depth < at.best),
    ("largest << (left / 2) <= best", |at| at.largest << (at.left / 2) <= at.best),
    ("largest << (left / 2) < best", |at| at.largest << (at.left / 2) < at.best),
    ("largest << (left / 2 + 1) <= best", |at| at.largest << (at.left / 2 + 1) <= at.best),
    ("largest * left <= best", |at| at.largest * at.moves_left() <= at.best),
    ("largest * left < best", |at| at.largest * at.moves_left() < at.best),
    ("largest * (left + 1) <= best", |at| at.largest * (at.moves_left() + 1) <= at.best),
    ("largest * (left + 1) < best", |at| at.largest * (at.moves_left() + 1) < at.best),
    ("largest * 2 * left <= best", |at| at.largest * 2 * at.moves_left() <= at.best),
    ("largest * left * left <= best", |at| at.largest * at.moves_left().pow(2) <= at.best),
    ("largest + (1 << left) <= best", |at| at.largest + (1 << at.left) <= at.best),
    ("largest + (1 << left) < best", |at| at.largest + (1 << at.left) < at.best),
    ("largest * (2 ^ left) <= best, where ^ is xor", |at| at.largest * (2 ^ at.moves_left()) <= at.best),
    ("largest * (2 ^ left) < best, where ^ is xor", |at| at.largest * (2 ^ at.moves_left()) < at.best),
    ("pow(largest, left) <= best", |at| at.largest.saturating_pow(at.left) <= at.best),
    ("largest < best", |at| at.largest < at.best),
    ("largest * 2 < best", |at| at.largest * 2 < at.best),
    ("largest * 4 < best", |at| at.largest * 4 < at.best),
    ("largest * 8 <= best", |at| at.largest * 8 <= at.best),
    ("largest * N <= best", |at| at.largest * at.side() <= at.best),
    ("largest * (tiles equal to it) <= best", |at| at.largest * count(at.board, at.largest) <= at.best),
    ("largest * (tiles equal to it) < best", |at| at.largest * count(at.board, at.largest) < at.best),
    ("second largest << (left - 1) <= best", |at| second(at.board) << (at.left - 1) <= at.best),
    ("largest < best at this depth", |at| at.largest < at.best_at_depth),
    ("largest <= best at this depth", |at| at.largest <= at.best_at_depth),
    ("largest * 2 < best at this depth", |at| at.largest * 2 < at.best_at_depth),
];

/// These are wrong only with at least five moves left, which in 12100 means at the first board.
#[rustfmt::skip]
const BOUNDS_FOR_MANY_MOVES: &[Cut] = &[
    ("largest * 2 * left < best", |at| at.largest * 2 * at.moves_left() < at.best),
    ("largest * 2 * (left + 1) < best", |at| at.largest * 2 * (at.moves_left() + 1) < at.best),
    ("largest * 3 * left <= best", |at| at.largest * 3 * at.moves_left() <= at.best),
    ("largest * 8 < best", |at| at.largest * 8 < at.best),
];

/// These are correct for five moves.
#[rustfmt::skip]
const BOUNDS_FOR_TEN_MOVES: &[Cut] = &[
    ("largest << min(left, 5) <= best", |at| at.largest << at.left.min(5) <= at.best),
    ("largest * 32 < best", |at| at.largest * 32 < at.best),
    ("largest * 4 * left < best", |at| at.largest * 4 * at.moves_left() < at.best),
    ("second largest * 32 < largest", |at| second(at.board) * 32 < at.largest),
    ("best >= 32 * first largest", |at| at.best >= 32 * largest(at.start)),
    ("best >= 64 * first largest", |at| at.best >= 64 * largest(at.start)),
    ("best >= 128 * first largest", |at| at.best >= 128 * largest(at.start)),
    ("best >= 32768", |at| at.best >= 32768),
    ("best >= 65536", |at| at.best >= 65536),
];

#[rustfmt::skip]
const EARLY_EXITS: &[Cut] = &[
    ("best >= 2 * first largest", |at| at.best >= 2 * largest(at.start)),
    ("best >= 4 * first largest", |at| at.best >= 4 * largest(at.start)),
    ("best >= 8 * first largest", |at| at.best >= 8 * largest(at.start)),
    ("best >= 16 * first largest", |at| at.best >= 16 * largest(at.start)),
    ("best >= N * first largest", |at| at.best >= at.side() * largest(at.start)),
    ("best >= 1024", |at| at.best >= 1024),
    ("best >= 2048", |at| at.best >= 2048),
    ("best == 2048", |at| at.best == 2048),
    ("best >= 4096", |at| at.best >= 4096),
    ("best >= 8192", |at| at.best >= 8192),
    ("best >= 16384", |at| at.best >= 16384),
    ("2 * best >= sum of the tiles", |at| 2 * at.best >= sum(at.start)),
    ("2 * best == sum of the tiles", |at| 2 * at.best == sum(at.start)),
    ("4 * best > sum of the tiles", |at| 4 * at.best > sum(at.start)),
    ("no other tile equals the largest", |at| count(at.board, at.largest) < 2),
    ("second largest * 2 < largest", |at| second(at.board) * 2 < at.largest),
    ("second largest * 4 < largest", |at| second(at.board) * 4 < at.largest),
    ("second largest * 8 < largest", |at| second(at.board) * 8 < at.largest),
    ("tiles <= left", |at| at.board.tiles().count() as u64 <= at.moves_left()),
    ("tiles <= 2", |at| at.board.tiles().count() <= 2),
    ("depth >= N", |at| u64::from(at.depth) >= at.side()),
    ("depth >= N * N / 2", |at| u64::from(at.depth) >= at.side().pow(2) / 2),
    ("no move merges", |at| !can_merge(at.board)),
];

/// Where a search tests its condition.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tested {
    /// Once, on reaching a board.
    OnEntry,
    /// Again before each move from the board, when the best may have risen.
    BeforeEachMove,
    /// On each move's result, with `return` where `continue` belongs.
    AndSkipsSiblings,
}

/// A depth-first search with one wrong cut.
#[derive(Clone, Copy)]
pub struct BoundMutant {
    cut: Cut,
    tested: Tested,
    /// Whether only the boards after the last move update the answer.
    counts_only_leaves: bool,
    order: [Direction; 4],
}

impl BoundMutant {
    /// Every cut that is wrong for a game of `moves` moves, in each form and order of directions.
    pub fn all(moves: usize) -> Vec<Self> {
        use Tested::*;
        let correct: Cut = ("largest << left <= best", |at| {
            at.largest << at.left <= at.best
        });
        let anywhere = &[OnEntry, BeforeEachMove][..];
        let mut kinds = vec![(BOUNDS, anywhere), (EARLY_EXITS, anywhere)];
        match moves {
            ..=5 => kinds.push((BOUNDS_FOR_MANY_MOVES, &[BeforeEachMove])),
            _ => kinds
                .extend([BOUNDS_FOR_MANY_MOVES, BOUNDS_FOR_TEN_MOVES].map(|cuts| (cuts, anywhere))),
        }
        let mut forms = vec![(correct, AndSkipsSiblings)];
        for (cuts, places) in kinds {
            forms.extend(
                cuts.iter()
                    .flat_map(|&cut| places.iter().map(move |&place| (cut, place))),
            );
        }
        let mut all = Vec::new();
        for (cut, tested) in forms {
            for counts_only_leaves in [false, true] {
                all.extend(orders().map(|order| Self {
                    cut,
                    tested,
                    counts_only_leaves,
                    order,
                }));
            }
        }
        all
    }

    pub fn label(&self) -> String {
        let order = String::from_iter(self.order.map(Direction::letter));
        format!("{}, {:?}, {order}", self.cut.0, self.tested)
    }

    pub fn is_caught_by(&self, board: &Board, moves: usize, answer: Tile) -> bool {
        let mut search = Search {
            mutant: self,
            start: board,
            moves,
            answer,
            best: 0,
            best_at_depth: vec![0; moves + 1],
        };
        search.visit(board, 0);
        search.best != answer
    }
}

struct Search<'a> {
    mutant: &'a BoundMutant,
    start: &'a Board,
    moves: usize,
    answer: Tile,
    best: Tile,
    best_at_depth: Vec<Tile>,
}

impl Search<'_> {
    /// Tells whether the board was cut on entry.
    fn visit(&mut self, board: &Board, depth: usize) -> bool {
        let (largest, left) = (board.largest(), self.moves - depth);
        let earlier = self.best_at_depth[depth];
        self.best_at_depth[depth] = earlier.max(largest);
        if left == 0 || !self.mutant.counts_only_leaves {
            self.best = self.best.max(largest);
        }
        if left == 0 {
            return false;
        }
        if self.cuts(board, depth, earlier) {
            return true;
        }
        // This only saves time: such a branch changes nothing that a cut reads.
        let lowest_record = match self.mutant.cut.0.contains("at this depth") {
            true => self.best_at_depth[depth + 1].min(self.best),
            false => self.best,
        };
        if fast::best_tile(board, left) <= lowest_record {
            return false;
        }
        for direction in self.mutant.order {
            let tested = self.mutant.tested;
            if self.best == self.answer
                || tested == Tested::BeforeEachMove && self.cuts(board, depth, earlier)
            {
                break;
            }
            let was_cut = self.visit(&plain::moved(board, direction), depth + 1);
            if was_cut && tested == Tested::AndSkipsSiblings {
                break;
            }
        }
        false
    }

    fn cuts(&self, board: &Board, depth: usize, best_at_depth: Tile) -> bool {
        self.mutant.cut.1(&Node {
            start: self.start,
            board,
            depth: depth as u32,
            left: (self.moves - depth) as u32,
            largest: largest(board),
            best: value(self.best),
            best_at_depth: value(best_at_depth),
        })
    }
}

impl Node<'_> {
    fn moves_left(&self) -> u64 {
        self.left.into()
    }

    fn side(&self) -> u64 {
        self.board.side() as u64
    }
}

fn value(tile: Tile) -> u64 {
    tile_value(tile).into()
}

fn largest(board: &Board) -> u64 {
    value(board.largest())
}

/// The largest tile once one of the largest is set aside.
fn second(board: &Board) -> u64 {
    let mut tiles: Vec<_> = board.tiles().collect();
    tiles.sort_unstable();
    tiles.iter().rev().nth(1).map_or(0, |&tile| value(tile))
}

fn count(board: &Board, wanted: u64) -> u64 {
    board.tiles().filter(|&tile| value(tile) == wanted).count() as u64
}

fn sum(board: &Board) -> u64 {
    board.tiles().map(value).sum()
}

fn can_merge(board: &Board) -> bool {
    let tiles = board.tiles().count();
    let merges = |direction| plain::moved(board, direction).tiles().count() < tiles;
    merges(Direction::Up) || merges(Direction::Left)
}
