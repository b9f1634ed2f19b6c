//! Wrong searches whose answer does not depend on the order of directions, and so can be pruned.

use super::budget::Budget;
use super::cells::{
    ByFingerprint, Edge, Move, add_up_to, fingerprint, flatten, largest, lines_without,
};
use super::directions::Order;
use super::rule::Rule;
use crate::problems::game2048::board::{Board, Direction, Tile};

/// A search of the whole tree of moves, any part of which may be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    /// Indexed by direction.
    pub plays: [Move; 4],
    pub filter: Filter,
    pub reading: Reading,
    pub counted: Counted,
    /// Whether a move that changes nothing ends its branch.
    pub skips_idle: bool,
    /// Whether the answer starts as the largest tile of the input.
    pub starts_from_input: bool,
}

/// Which moves the search follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    All,
    /// Holds the direction that the first move is taken to follow.
    NoRepeat(Option<Direction>),
    NoReverse,
    AxesAlternate,
    Sorted(Order),
    AfterMerge,
    AfterGrowth,
}

/// What the search takes for a board's largest tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Largest,
    /// The largest tile that the last move made.
    Merged,
    /// The largest tile of the lexicographically largest row. A program that rotates the board and
    /// always moves one way reads it with the last move facing that way.
    GreatestRow(Option<Direction>),
    /// The largest tile outside this row and this column.
    Without(Option<Edge>, Option<Edge>),
}

/// Which boards are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Everywhere,
    AfterEachMove,
    AtLeaves,
}

impl Tree {
    pub const CORRECT: Self = Self {
        plays: [Move::CORRECT; 4],
        filter: Filter::All,
        reading: Reading::Largest,
        counted: Counted::Everywhere,
        skips_idle: false,
        starts_from_input: false,
    };

    /// The search with the mistakes of both. Where both change the same part, `over` wins.
    pub fn with(self, over: Self) -> Self {
        fn part<T: PartialEq>(under: T, over: T, right: T) -> T {
            if over == right { under } else { over }
        }
        Self {
            plays: std::array::from_fn(|at| part(self.plays[at], over.plays[at], Move::CORRECT)),
            filter: part(self.filter, over.filter, Self::CORRECT.filter),
            reading: part(self.reading, over.reading, Self::CORRECT.reading),
            counted: part(self.counted, over.counted, Self::CORRECT.counted),
            skips_idle: self.skips_idle || over.skips_idle,
            starts_from_input: self.starts_from_input || over.starts_from_input,
        }
    }

    pub fn best_tile(&self, board: &Board, moves: usize, budget: &mut Budget) -> Tile {
        let uses = |test: fn(Rule) -> bool| self.plays.iter().any(|play| test(play.0));
        let legal = |play: &Move| *play == Move::CORRECT || play.0 == Rule::Still;
        let mut search = Search {
            tree: self,
            side: board.side(),
            chains: uses(Rule::chains),
            copies_tiles: uses(|rule| rule == Rule::StaleCells),
            ceiling: match self.plays.iter().all(legal) {
                true => budget.best_tile(board, moves),
                false => Tile::MAX,
            },
            best: match self.starts_from_input {
                true => board.largest(),
                false => 0,
            },
            searched: ByFingerprint::default(),
            budget,
        };
        let cells = flatten(board);
        if self.counted == Counted::Everywhere {
            search.best = search.best.max(search.read(&cells, &cells, None));
        }
        let last = match self.filter {
            Filter::NoRepeat(before_first) => before_first,
            _ => None,
        };
        search.explore(&cells, last, moves, &mut vec![0; cells.len() * moves]);
        search.best
    }
}

struct Search<'a> {
    tree: &'a Tree,
    side: usize,
    chains: bool,
    copies_tiles: bool,
    /// Legal moves cannot beat the right answer.
    ceiling: Tile,
    best: Tile,
    /// The most moves with which each state has been searched.
    searched: ByFingerprint<usize>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn explore(
        &mut self,
        cells: &[Tile],
        last: Option<Direction>,
        left: usize,
        spare: &mut [Tile],
    ) {
        if left == 0 || !self.may_improve(cells, left) || self.was_searched(cells, last, left) {
            return;
        }
        let tree = self.tree;
        let (child, spare) = spare.split_at_mut(cells.len());
        // Changing axis first finds large tiles sooner, which tightens the bound.
        let first = 2 * usize::from(last.is_some_and(Direction::is_vertical));
        for direction in [0, 1, 2, 3].map(|step| Direction::ALL[(first + step) % 4]) {
            if self.best >= self.ceiling || !tree.filter.allows(last, direction) {
                continue;
            }
            if !self.budget.pay(1, self.side) {
                return;
            }
            child.copy_from_slice(cells);
            tree.plays[direction as usize].play(child, self.side, direction);
            let idle = child == cells;
            if idle && tree.skips_idle {
                continue;
            }
            if left == 1 || tree.counted != Counted::AtLeaves {
                self.best = self.best.max(self.read(cells, child, Some(direction)));
            }
            let goes_on = match tree.filter {
                Filter::AfterMerge => largest_merged(cells, child) != 0,
                Filter::AfterGrowth => largest(child) > largest(cells),
                // A move that changes nothing matters only if just the last boards are read.
                Filter::All => !idle || tree.counted == Counted::AtLeaves,
                _ => true,
            };
            if goes_on {
                self.explore(child, Some(direction), left - 1, spare);
            }
        }
    }

    /// Whether the tiles could add up to more than the best. Unless merges chain, a tile at most
    /// doubles in a move, so only the largest few sizes count.
    fn may_improve(&self, cells: &[Tile], left: usize) -> bool {
        let target = self.best + 1;
        let doublings = if self.chains { target } else { left as Tile };
        let least = target.saturating_sub(doublings);
        match self.copies_tiles {
            true => largest(cells) >= least,
            false => add_up_to(cells, least, target),
        }
    }

    fn was_searched(&mut self, cells: &[Tile], last: Option<Direction>, left: usize) -> bool {
        if left == 1 {
            return false;
        }
        let mut salt = 0;
        if self.tree.filter != Filter::All {
            salt += last.map_or(4, |direction| direction as usize);
        }
        if self.tree.counted == Counted::AtLeaves {
            salt += 5 * left;
        }
        let most = self.searched.entry(fingerprint(cells, salt)).or_default();
        let known = *most >= left;
        *most = left.max(*most);
        known
    }

    fn read(&self, before: &[Tile], cells: &[Tile], last: Option<Direction>) -> Tile {
        let side = self.side;
        if largest(cells) <= self.best {
            return 0;
        }
        match self.tree.reading {
            Reading::Largest => largest(cells),
            Reading::Merged => largest_merged(before, cells),
            Reading::GreatestRow(facing) => {
                let rotations = facing
                    .zip(last)
                    .map_or(0, |(to, from)| clockwise_rotations(from, to));
                let rotated = (0..rotations).fold(cells.to_vec(), |cells, _| rotate(&cells, side));
                rotated.chunks(side).max().map_or(0, largest)
            }
            Reading::Without(row, column) => {
                let columns = lines_without(column, side);
                let rows = lines_without(row, side)
                    .map(|row| largest(&cells[row * side..][columns.clone()]));
                rows.max().unwrap_or(0)
            }
        }
    }
}

impl Filter {
    fn allows(self, last: Option<Direction>, next: Direction) -> bool {
        let Some(last) = last else { return true };
        let changes_axis = last.is_vertical() != next.is_vertical();
        match self {
            Self::All | Self::AfterMerge | Self::AfterGrowth => true,
            Self::NoRepeat(_) => next != last,
            Self::NoReverse => changes_axis || next == last,
            Self::AxesAlternate => changes_axis,
            Self::Sorted(order) => {
                order.iter().find(|one| [last, next].contains(one)) == Some(&last)
            }
        }
    }
}

/// The largest value whose count changed has gained tiles, and only a merge can have made them.
fn largest_merged(before: &[Tile], after: &[Tile]) -> Tile {
    let mut gained = [0i16; 32];
    for (&old, &new) in before.iter().zip(after) {
        gained[usize::from(old)] -= 1;
        gained[usize::from(new)] += 1;
    }
    gained.iter().rposition(|&count| count != 0).unwrap_or(0) as Tile
}

fn clockwise_rotations(from: Direction, to: Direction) -> usize {
    let clock = |direction: Direction| [0, 2, 3, 1][direction as usize];
    (4 + clock(to) - clock(from)) % 4
}

/// By 90 degrees, clockwise.
fn rotate(cells: &[Tile], side: usize) -> Vec<Tile> {
    let source = |at: usize| cells[(side - 1 - at % side) * side + at / side];
    (0..cells.len()).map(source).collect()
}
