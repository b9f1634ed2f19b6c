//! Searches that play every move correctly, and skip some on a plausible but unsound ground.

use std::collections::BTreeSet;

use banrye::internals::{Board, Direction, Tile, plain};

use PruningMutant::*;

/// A search with one unsound reason to skip a move.
#[derive(Clone, Copy, PartialEq)]
pub enum PruningMutant {
    /// Gives up after this many moves in a row that merge nothing.
    Idle(usize),
    /// Gives up after this many moves in a row that make no new largest tile.
    Flat(usize),
    /// The move after this many must merge.
    MustMerge(usize),
    /// The move after this many must be one that merges the most.
    Greedy(usize),
    NeverFollows(Direction, Direction),
    /// Leaves the loop over directions, which starts with this one, at a move that does nothing.
    BreaksWhenStill(Direction),
    /// Takes a board with no empty cell for a finished game.
    FullIsOver,
    /// Counts one doubling too few when it bounds a branch; starts with this direction.
    TightBound(Direction),
    /// Takes two boards at one depth for the same if they have the same occupied cells.
    SeenByShape(Direction),
    /// The same, if they have the same tiles in reading order.
    SeenByTiles(Direction),
}

impl PruningMutant {
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        all.extend((2..=4).flat_map(|run| [Idle(run), Flat(run)]));
        all.extend((0..4).flat_map(|depth| [MustMerge(depth), Greedy(depth)]));
        all.push(FullIsOver);
        for first in Direction::ALL {
            all.extend(Direction::ALL.map(|second| NeverFollows(first, second)));
            let ordered = [BreaksWhenStill, TightBound, SeenByShape, SeenByTiles];
            all.extend(ordered.map(|mutant| mutant(first)));
        }
        all
    }

    /// Completes "a solution in which" in English, and comes before "풀이" in Korean.
    pub fn describe(self) -> [String; 2] {
        let (english, korean) = match self {
            Idle(run) => (
                format!("gives up after {run} moves without a merge"),
                format!("{run}회 연속으로 아무것도 합쳐지지 않으면 탐색을 멈추는"),
            ),
            Flat(run) => (
                format!("gives up after {run} moves without a new largest tile"),
                format!("{run}회 연속으로 최댓값이 그대로이면 탐색을 멈추는"),
            ),
            MustMerge(depth) => (
                format!("requires move {} to merge", depth + 1),
                format!("{}번째 이동에서 블록이 합쳐지는 경우만 탐색하는", depth + 1),
            ),
            Greedy(depth) => (
                format!("picks move {} for the most merges", depth + 1),
                format!(
                    "{}번째 이동에서 가장 많이 합쳐지는 방향만 고르는",
                    depth + 1
                ),
            ),
            NeverFollows(one, next) => (
                format!("never moves {} straight after {}", next.word(), one.word()),
                format!(
                    "{} 방향 바로 다음에는 {} 방향으로 움직이지 않는",
                    one.korean_word(),
                    next.korean_word()
                ),
            ),
            BreaksWhenStill(_) => (
                "tries no more directions after one does nothing".into(),
                "한 방향에서 보드가 그대로이면 남은 방향을 시도하지 않는".into(),
            ),
            FullIsOver => (
                "gives up on a full board".into(),
                "보드가 꽉 차면 탐색을 멈추는".into(),
            ),
            TightBound(_) => (
                "prunes as if one move fewer were left".into(),
                "남은 이동 횟수를 하나 적게 보고 가지치기하는".into(),
            ),
            SeenByShape(_) => (
                "tells boards apart only by their empty cells".into(),
                "빈칸의 위치만 같으면 같은 보드로 보는".into(),
            ),
            SeenByTiles(_) => (
                "tells boards apart only by their tiles in order".into(),
                "블록의 순서만 같으면 같은 보드로 보는".into(),
            ),
        };
        [format!("the search {english}"), korean]
    }

    pub fn is_caught_by(self, board: &Board, moves: usize, answer: Tile) -> bool {
        let mut search = Search {
            mutant: self,
            moves,
            answer,
            best: board.largest(),
            seen: BTreeSet::new(),
        };
        search.visit(board, Path::default());
        search.best != answer
    }

    fn order(self) -> [Direction; 4] {
        let mut order = Direction::ALL;
        if let BreaksWhenStill(first)
        | TightBound(first)
        | SeenByShape(first)
        | SeenByTiles(first) = self
        {
            order.rotate_left(first as usize);
        }
        order
    }
}

#[derive(Clone, Copy, Default)]
struct Path {
    depth: usize,
    last: Option<Direction>,
    idle_run: usize,
    flat_run: usize,
}

struct Search {
    mutant: PruningMutant,
    moves: usize,
    answer: Tile,
    best: Tile,
    seen: BTreeSet<(usize, Vec<Tile>)>,
}

impl Search {
    fn visit(&mut self, board: &Board, path: Path) {
        let largest = board.largest();
        self.best = self.best.max(largest);
        if path.depth == self.moves || self.best == self.answer || self.cuts(board, path) {
            return;
        }
        let children = self.mutant.order().map(|direction| {
            let mut merges = 0;
            let child = plain::play(board, direction, |_| merges += 1);
            (direction, child, merges)
        });
        let max_merges = children.iter().map(|&(.., merges)| merges).max();
        for (direction, child, merges) in &children {
            match self.mutant {
                BreaksWhenStill(_) if child == board => break,
                MustMerge(depth) if depth == path.depth && *merges == 0 => continue,
                Greedy(depth) if depth == path.depth && Some(*merges) < max_merges => continue,
                NeverFollows(one, next) if (Some(one), next) == (path.last, *direction) => continue,
                _ => {}
            }
            let grew = child.largest() > largest;
            let longer = Path {
                depth: path.depth + 1,
                last: Some(*direction),
                idle_run: if *merges == 0 { path.idle_run + 1 } else { 0 },
                flat_run: if grew { 0 } else { path.flat_run + 1 },
            };
            self.visit(child, longer);
        }
    }

    fn cuts(&mut self, board: &Board, path: Path) -> bool {
        let key = match self.mutant {
            Idle(run) => return path.idle_run == run,
            Flat(run) => return path.flat_run == run,
            FullIsOver => return board.tiles().count() == board.side().pow(2),
            TightBound(_) => {
                return board.largest() + (self.moves - path.depth - 1) as Tile <= self.best;
            }
            SeenByShape(_) => board.rows().flatten().map(|&tile| tile.min(1)).collect(),
            SeenByTiles(_) => board.tiles().collect(),
            _ => return false,
        };
        !self.seen.insert((path.depth, key))
    }
}
