//! Finding comebacks: boards that a search gets wrong if it gives up on a branch too soon.
//!
//! Only one first move reaches the answer, and the other three reach half of it. A search that
//! tries any of those first then has the highest possible wrong answer to prune against. The
//! winning moves meanwhile keep the largest tile low for as long as they can.

use banrye::internals::{
    Board, Direction, MAX_INPUT_TILE, MAX_SIDE, Random, Rewind, Tile, comebacks, fast, plain,
    simplified, tile_between, tweaked,
};

use crate::needles::cluttered;
use crate::notation::line;

/// A board has 400 cells, so its largest tile can double at most eight times.
const MAX_DOUBLINGS: usize = 8;
/// With more doublings, no board has been found on which all of them come last.
const MAX_LATE_DOUBLINGS: usize = 5;

const STARTS_PER_SIDE: usize = 8;
const POOL: usize = 200;
const TRIES_PER_MOVE: usize = 10_000;
/// Divided by the square of the number of moves.
const POLISHING_WORK: usize = 500_000;

/// With a `step` above 1, it has only the kinds with one doubling, which are quick to find.
pub fn table(step: usize) -> String {
    let found = |kind: Comeback| {
        let random = &mut Random::new("comeback", kind.moves as u64, kind.doublings as u64);
        line(&kind.moves.to_string(), &kind.find(step, random))
    };
    let kinds = [5, 10].into_iter().flat_map(Comeback::all);
    let wanted = kinds.filter(|kind| step == 1 || kind.doublings == 1);
    wanted.map(found).collect()
}

/// A kind of comeback.
#[derive(Clone, Copy, Debug)]
pub struct Comeback {
    pub moves: usize,
    /// How often the largest tile doubles on the way to the answer.
    pub doublings: usize,
    /// By how many sizes the largest tile exceeds every other at the start.
    pub lead: Tile,
}

impl Comeback {
    /// In the order of the table.
    pub fn all(moves: usize) -> impl Iterator<Item = Self> {
        let kind = move |doublings, lead| Self {
            moves,
            doublings,
            lead,
        };
        // A longer lead needs a board that is too slow for right programs with ten moves.
        let longest_lead = (moves - 1).min(6) as Tile;
        let counts = (1..=moves.min(MAX_DOUBLINGS)).rev();
        (counts.map(move |doublings| kind(doublings, 0))).chain([kind(1, longest_lead)])
    }

    /// The one first move that reaches the answer, if the board is a comeback of this kind.
    pub fn winning_move(self, board: &Board) -> Option<Direction> {
        let largest = board.largest();
        let near_the_largest = board.tiles().filter(|&tile| tile + self.lead > largest);
        if near_the_largest.count() > 1 {
            return None;
        }
        let (answer, mut winner) = (largest + self.doublings as Tile, None);
        for direction in Direction::ALL {
            let reached = fast::best_tile(&plain::moved(board, direction), self.moves - 1);
            if reached == answer && winner.is_none() {
                winner = Some(direction);
            } else if reached != answer - 1 {
                return None;
            }
        }
        winner
    }

    /// Whether every way to the answer leaves all the doublings to its last moves.
    pub fn doubles_last(self, board: &Board) -> bool {
        self.stays_at(board.largest(), board, self.moves)
    }

    fn stays_at(self, largest: Tile, board: &Board, left: usize) -> bool {
        let answer = largest + self.doublings as Tile;
        let loses_or_stays = |direction| {
            let after = plain::moved(board, direction);
            fast::best_tile(&after, left - 1) < answer || self.stays_at(largest, &after, left - 1)
        };
        board.largest() == largest
            && (left <= self.doublings || Direction::ALL.into_iter().all(loses_or_stays))
    }

    fn find(self, step: usize, random: &mut Random) -> Board {
        let mut sides = (3..=MAX_SIDE).flat_map(|side| [side; STARTS_PER_SIDE]);
        let can_grow = self.lead == 0 && self.doublings <= MAX_LATE_DOUBLINGS;
        let found = sides.find_map(|side| match can_grow {
            true => self.grown(side, random),
            false => self.eroded(side, random),
        });
        let rounds = POLISHING_WORK / self.moves.pow(2) / step;
        self.polished(found.expect("some side has one"), rounds, random)
    }

    /// Plays backwards from the answer. Each step keeps a pool of boards, as most are dead ends.
    fn grown(self, side: usize, random: &mut Random) -> Option<Board> {
        let answer = MAX_INPUT_TILE + self.doublings as Tile;
        let mut pool = vec![(Board::empty(side).with([(0, 0)], answer), Direction::Up)];
        for left in 1..=self.moves {
            let largest = answer - left.min(self.doublings) as Tile;
            let one_move_back = |_| {
                let (after, direction) = random.pick(&pool);
                let earlier = *random.pick(&Direction::ALL);
                let rewind = Rewind {
                    direction: *direction,
                    earlier: (left < self.moves).then_some(earlier),
                    fillers: 3..=MAX_INPUT_TILE - 2,
                };
                let chance = random.between(0, 60);
                let after = cluttered(after, *direction, random);
                let splits = |tile, random: &mut Random| tile > largest || random.percent(chance);
                let before = rewind.before(&after, splits, random)?;
                let holds = self.stays_at(largest, &before, left)
                    && fast::best_tile(&before, left) == answer
                    && (left < self.moves || self.winning_move(&before).is_some());
                holds.then_some((before, earlier))
            };
            let found = (0..TRIES_PER_MOVE).filter_map(one_move_back);
            pool = found.take(POOL).collect();
            if pool.is_empty() {
                return None;
            }
        }
        let boards = pool.into_iter().map(|(board, _)| board);
        boards.min_by_key(Board::sort_key)
    }

    /// Starts from a board of equal tiles, and spoils random cells while the answer stays in reach.
    fn eroded(self, side: usize, random: &mut Random) -> Option<Board> {
        let answer = MAX_INPUT_TILE + self.doublings as Tile;
        let equal_tiles = Board::from_fn(side, |_, _| MAX_INPUT_TILE - self.lead);
        let mut board = equal_tiles.with([(0, 0)], MAX_INPUT_TILE);
        for _ in 0..10 * side * side {
            let cell = (random.below(side), random.below(side));
            let next = board.with([cell], tile_between(0, 3, random));
            if fast::best_tile(&next, self.moves) >= answer {
                board = next;
                if self.winning_move(&board).is_some() {
                    return Some(board);
                }
            }
        }
        None
    }

    /// Makes the losing first moves reach their half sooner, and then makes the board simpler.
    fn polished(self, mut board: Board, rounds: usize, random: &mut Random) -> Board {
        let doubles_last = self.doubles_last(&board);
        let is_as_good = |next: &Board, moves_to_half| {
            self.winning_move(next).is_some()
                && self.moves_to_half(next) <= moves_to_half
                && (!doubles_last || self.doubles_last(next))
        };
        let mut moves_to_half = self.moves_to_half(&board);
        for _ in 0..rounds {
            let next = tweaked(&board, random);
            if is_as_good(&next, moves_to_half) {
                (moves_to_half, board) = (self.moves_to_half(&next), next);
            }
        }
        simplified(board, |next| is_as_good(next, moves_to_half))
    }

    /// The moves that half the answer still takes, summed over the four first moves.
    fn moves_to_half(self, board: &Board) -> usize {
        let half = board.largest() + self.doublings as Tile - 1;
        let needed = |direction| {
            let after = plain::moved(board, direction);
            (0..self.moves).find(|&moves| fast::best_tile(&after, moves) >= half)
        };
        Direction::ALL.into_iter().filter_map(needed).sum()
    }
}

/// The stored boards for a game of `moves` moves, each with its kind.
pub fn stored(moves: usize) -> impl Iterator<Item = (Comeback, Board)> {
    Comeback::all(moves).zip(comebacks(moves))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_a_board_of_each_kind() {
        for moves in [5, 10] {
            assert_eq!(stored(moves).count(), Comeback::all(moves).count());
            for (kind, board) in stored(moves) {
                assert!(kind.winning_move(&board).is_some(), "{kind:?}");
                let must_double_last = kind.lead == 0 && kind.doublings <= MAX_LATE_DOUBLINGS;
                assert!(!must_double_last || kind.doubles_last(&board), "{kind:?}");
            }
        }
    }
}
