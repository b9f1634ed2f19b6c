//! Moves that go wrong in one narrow situation. Real programs have such bugs, and no list
//! names them all, so these are made by crossing every effect with every situation.

use banrye::internals::{Board, Direction, MAX_SIDE, Tile, fast, plain, tile_value};

/// A solver whose move in one direction has a wrong effect on tiles in one situation.
#[derive(Clone, Copy, PartialEq)]
pub struct MoveMutant {
    direction: Direction,
    effect: Effect,
    /// A place in `SITUATIONS`.
    situation: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Refuses,
    MergesAgain,
    Cascades,
    PairsLate,
    LeavesCopy,
    Vanishes,
    Sticks,
}

/// Its words, the lowest side on which it arises, and whether a tile is in it.
type Situation = (&'static str, usize, fn(&SlidingTile) -> bool);

/// A tile that is about to slide.
#[derive(Default)]
struct SlidingTile {
    side: usize,
    line: usize,
    depth: usize,
    tile: Tile,
    /// Empty cells between it and the tile before, when the move began.
    gap: usize,
    /// Cells already taken, from the wall.
    taken: usize,
    merges: usize,
    line_is_full: bool,
    /// Whether an earlier line merged at the depth where this tile would.
    depth_merged: bool,
}

const EFFECTS: [Effect; 7] = [
    Effect::Refuses,
    Effect::MergesAgain,
    Effect::Cascades,
    Effect::PairsLate,
    Effect::LeavesCopy,
    Effect::Vanishes,
    Effect::Sticks,
];

const SITUATIONS: &[Situation] = &[
    ("in the first line", 2, |at| at.line == 0),
    ("in the last line", 2, |at| at.line + 1 == at.side),
    ("in the farthest cell", 2, |at| at.depth + 1 == at.side),
    ("that lands by the wall", 2, |at| at.taken == 1),
    ("that lands behind two others", 3, |at| at.taken >= 2),
    ("behind a gap", 2, |at| at.gap >= 1),
    ("behind a wide gap", 3, |at| at.gap >= 2),
    ("behind a merge", 3, |at| at.merges >= 1),
    ("behind two merges", 5, |at| at.merges >= 2),
    ("in a full line", 2, |at| at.line_is_full),
    ("level with an earlier merge", 2, |at| at.depth_merged),
    ("of 512 or more", 2, |at| at.tile >= 9),
    ("of 2048 or more", 2, |at| at.tile >= 11),
    ("of 2", 2, |at| at.tile == 1),
    ("that lands behind eight others", 9, |at| at.taken >= 8),
    ("in the twentieth line", 20, |at| at.line + 1 == MAX_SIDE),
    ("in the twentieth cell", 20, |at| at.depth + 1 == MAX_SIDE),
    ("that lands behind sixteen others", 17, |at| at.taken >= 16),
];

const SITUATIONS_KO: [&str; SITUATIONS.len()] = [
    "첫 행이나 열에 있는",
    "마지막 행이나 열에 있는",
    "벽에서 가장 먼 칸에 있는",
    "벽에 붙은 블록에 닿는",
    "앞에 블록이 둘 이상 놓인",
    "빈칸 뒤에 있는",
    "두 칸 이상의 빈칸 뒤에 있는",
    "합쳐진 블록 뒤에 오는",
    "합쳐진 두 쌍 뒤에 오는",
    "꽉 찬 행이나 열에 있는",
    "앞선 행이나 열에서 합쳐진 칸과 같은 위치에 닿는",
    "값이 512 이상인",
    "값이 2048 이상인",
    "값이 2인",
    "앞에 블록이 8개 이상 놓인",
    "20번째 행이나 열에 있는",
    "20번째 칸에 있는",
    "앞에 블록이 16개 이상 놓인",
];

/// Effects that cannot arise in a situation, and so make no mutant.
const IMPOSSIBLE: [(&str, Effect); 4] = [
    ("in the farthest cell", Effect::PairsLate),
    ("in the twentieth cell", Effect::PairsLate),
    ("that lands by the wall", Effect::Cascades),
    ("of 2", Effect::MergesAgain),
];

impl MoveMutant {
    pub fn all() -> impl Iterator<Item = Self> {
        let mut all = Vec::new();
        for (situation, (words, ..)) in SITUATIONS.iter().enumerate() {
            for effect in EFFECTS
                .into_iter()
                .filter(|&effect| !IMPOSSIBLE.contains(&(words, effect)))
            {
                all.extend(Direction::ALL.map(|direction| Self {
                    direction,
                    effect,
                    situation,
                }));
            }
        }
        all.into_iter()
    }

    /// On a lower side the situation never arises.
    pub fn lowest_side(&self) -> usize {
        SITUATIONS[self.situation].1
    }

    /// Completes "a solution in which" in English, and comes before "풀이" in Korean.
    pub fn describe(&self) -> [String; 2] {
        let (effect, effect_ko) = match self.effect {
            Effect::Refuses => ("does not merge", "합쳐지지 않는"),
            Effect::MergesAgain => (
                "merges with a tile that has just merged",
                "방금 합쳐진 블록과 또 합쳐지는",
            ),
            Effect::Cascades => ("merges twice", "두 번 합쳐지는"),
            Effect::PairsLate => (
                "pairs with the tile behind it rather than the one ahead",
                "앞 블록 대신 뒤 블록과 합쳐지는",
            ),
            Effect::LeavesCopy => ("merges and also stays", "합쳐지고도 그대로 남는"),
            Effect::Vanishes => ("is lost unless it merges", "합쳐지지 않으면 사라지는"),
            Effect::Sticks => (
                "does not slide unless it merges",
                "합쳐지지 않으면 밀리지 않는",
            ),
        };
        let (situation, direction) = (SITUATIONS[self.situation].0, self.direction.word());
        let (situation_ko, direction_ko) =
            (SITUATIONS_KO[self.situation], self.direction.korean_word());
        [
            format!("a tile {situation} {effect} when moving {direction}"),
            format!("{direction_ko} 방향으로 움직일 때 {situation_ko} 블록이 {effect_ko}"),
        ]
    }

    pub fn is_caught_by(&self, board: &Board, moves: usize, answer: Tile) -> bool {
        if board.side() < self.lowest_side() {
            return false;
        }
        // Past the answer the verdict is settled, and only a copy can outgrow the sum of the tiles.
        let sum: u32 = board.tiles().map(tile_value).sum();
        let enough = match self.effect {
            Effect::LeavesCopy => answer + 1,
            _ => (answer + 1).min(sum.ilog2() as Tile),
        };
        self.best_tile(board, moves, enough) != answer
    }

    /// Stops at the first tile that is `enough`.
    fn best_tile(&self, board: &Board, moves: usize, enough: Tile) -> Tile {
        if moves == 1 {
            // The opposite direction is right, so every right last move is still there.
            return fast::best_tile(board, 1).max(self.moved(board).largest());
        }
        let mut best = board.largest();
        for direction in Direction::ALL {
            if best >= enough {
                break;
            }
            let after = match direction == self.direction {
                true => self.moved(board),
                false => plain::moved(board, direction),
            };
            if after != *board {
                best = best.max(self.best_tile(&after, moves - 1, enough));
            }
        }
        best
    }

    fn moved(&self, board: &Board) -> Board {
        let side = board.side();
        let mut after = Board::empty(side);
        let mut merged_depths = 0;
        for line in 0..side {
            let cell = |depth| self.direction.cell(side, line, depth);
            let mut before = [0; MAX_SIDE];
            for (depth, tile) in before[..side].iter_mut().enumerate() {
                *tile = board[cell(depth)];
            }
            let slid = self.slid(&before[..side], line, &mut merged_depths);
            for (depth, &tile) in slid[..side].iter().enumerate() {
                after[cell(depth)] = tile;
            }
        }
        after
    }

    fn slid(&self, before: &[Tile], line: usize, merged_depths: &mut u32) -> [Tile; MAX_SIDE] {
        let mut after = [0; MAX_SIDE];
        let mut at = SlidingTile {
            side: before.len(),
            line,
            line_is_full: !before.contains(&0),
            ..SlidingTile::default()
        };
        let (earlier_merges, mut just_merged) = (*merged_depths, false);
        for (depth, &tile) in before.iter().enumerate() {
            if tile == 0 {
                at.gap += 1;
                continue;
            }
            (at.depth, at.tile) = (depth, tile);
            at.depth_merged = earlier_merges >> at.taken & 1 != 0;
            let effect = SITUATIONS[self.situation].2(&at).then_some(self.effect);
            let behind = || before[depth + 1..].iter().find(|&&next| next != 0);
            let merges = at.taken > 0
                && after[at.taken - 1] == tile
                && match effect {
                    Some(Effect::Refuses) => false,
                    Some(Effect::MergesAgain) => true,
                    Some(Effect::PairsLate) if behind() == Some(&tile) => false,
                    _ => !just_merged,
                };
            if merges {
                after[at.taken - 1] += 1;
                at.merges += 1;
                *merged_depths |= 1 << at.taken;
            }
            just_merged = merges;
            match effect {
                Some(Effect::Cascades)
                    if merges && at.taken > 1 && after[at.taken - 2] == tile + 1 =>
                {
                    at.taken -= 1;
                    (after[at.taken - 1], after[at.taken]) = (tile + 2, 0);
                }
                Some(Effect::Vanishes) => {}
                _ if merges && effect != Some(Effect::LeavesCopy) => {}
                _ => {
                    if effect == Some(Effect::Sticks) {
                        at.taken = depth;
                    }
                    after[at.taken] = tile;
                    at.taken += 1;
                }
            }
            at.gap = 0;
        }
        after
    }
}
