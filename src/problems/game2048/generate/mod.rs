//! Named, seeded generators. A board is a pure function of what was asked for.

pub(super) mod disguise;
pub(super) mod extremes;
mod ladder;
mod mix;
mod patterns;
pub(super) mod rewind;
pub(super) mod route;
mod scatter;
pub(super) mod stock;
pub(super) mod table;
#[cfg(test)]
mod tests;

use super::board::{Board, MAX_INPUT_TILE, Tile};
use crate::model::Random;

pub struct Generator {
    pub name: &'static str,
    pub about_en: &'static str,
    pub about_ko: &'static str,
    draw: Draw,
}

type Draw = fn(&mut Request) -> Board;

/// The first is the default.
pub const GENERATORS: &[Generator] = &[
    Generator {
        name: "mix",
        about_en: "All the others, starting with small boards that catch the most faults",
        about_ko: "모든 생성기를 섞되, 오답을 잘 잡는 작은 보드부터 냅니다",
        draw: mix::mix,
    },
    Generator {
        name: "uniform",
        about_en: "Any size, any tile in any cell",
        about_ko: "크기와 블록을 모두 고르게 무작위로 뽑습니다",
        draw: scatter::uniform,
    },
    Generator {
        name: "few-values",
        about_en: "Small boards with two to four values, so that much merges",
        about_ko: "값이 2~4가지뿐이라 블록이 자주 합쳐지는 작은 보드",
        draw: scatter::few_values,
    },
    Generator {
        name: "tiny",
        about_en: "N from 1 to 3",
        about_ko: "N이 1~3인 아주 작은 보드",
        draw: scatter::tiny,
    },
    Generator {
        name: "sparse",
        about_en: "A few tiles that slide a long way",
        about_ko: "블록 몇 개가 멀리 미끄러지는, 거의 빈 보드",
        draw: scatter::sparse,
    },
    Generator {
        name: "chains",
        about_en: "Lines like 2 2 4, where a merged tile must not merge again",
        about_ko: "2 2 4처럼 한 번 합쳐진 블록이 또 합쳐지면 안 되는 줄",
        draw: patterns::chains,
    },
    Generator {
        name: "triples",
        about_en: "Lines like 2 2 2, where the pair nearest the wall merges",
        about_ko: "2 2 2처럼 벽에 가까운 두 블록이 먼저 합쳐져야 하는 줄",
        draw: patterns::triples,
    },
    Generator {
        name: "gapped-pairs",
        about_en: "Lines like 2 0 2, which merges, and 2 4 2, which does not",
        about_ko: "2 0 2나 2 4 2처럼 같은 블록 사이에 빈칸이나 다른 블록이 낀 줄",
        draw: patterns::gapped_pairs,
    },
    Generator {
        name: "full",
        about_en: "20x20 with no empty cell, up to the largest possible answer",
        about_ko: "빈칸 없는 20x20 보드로, 답이 최댓값인 경우까지 나옵니다",
        draw: extremes::full,
    },
    Generator {
        name: "frozen",
        about_en: "Nothing can move; the largest tile is in each position in turn",
        about_ko: "아무것도 움직이지 않는 보드로, 가장 큰 블록을 칸마다 차례로 놓습니다",
        draw: extremes::frozen,
    },
    Generator {
        name: "needle",
        about_en: "Only one sequence of moves reaches the answer",
        about_ko: "정답에 이르는 이동 순서가 하나뿐인 보드",
        draw: stock::needle,
    },
    Generator {
        name: "brink",
        about_en: "One illegal merge or one more move would raise the answer",
        about_ko: "규칙을 어기고 한 번 합치거나 한 번만 더 움직이면 답이 커지는 보드",
        draw: stock::brink,
    },
    Generator {
        name: "ladder",
        about_en: "Tiles like 2 2 4 8 16, placed so that every move can merge one",
        about_ko: "2 2 4 8 16처럼 한 번 움직일 때마다 하나씩 합쳐지도록 놓은 보드",
        draw: ladder::ladder,
    },
    Generator {
        name: "crowd",
        about_en: "Large, crowded boards whose answer is made by the last row and column",
        about_ko: "작은 블록이 빽빽하고, 마지막 행과 열 근처에서 답이 갈리는 큰 보드",
        draw: ladder::crowd,
    },
];

impl Generator {
    /// A valid board for a game of `moves` moves, exactly `side` by `side` if a side is given.
    pub fn board(&self, moves: usize, seed: u64, index: u64, side: Option<usize>) -> Board {
        let mut request = Request {
            moves,
            seed,
            index,
            side,
            random: Random::new(self.name, seed, index),
        };
        let mut board = (self.draw)(&mut request);
        if board.largest() == 0 {
            let cell = any_cell(board.side(), &mut request.random);
            board[cell] = tile_between(1, MAX_INPUT_TILE, &mut request.random);
        }
        board
    }
}

pub(super) struct Request {
    moves: usize,
    seed: u64,
    index: u64,
    side: Option<usize>,
    random: Random,
}

impl Request {
    /// The side asked for, or else one in `low..=high`.
    fn side_or(&mut self, low: usize, high: usize) -> usize {
        self.side.unwrap_or_else(|| self.random.between(low, high))
    }
}

pub(super) fn tile_between(low: Tile, high: Tile, random: &mut Random) -> Tile {
    random.between(low.into(), high.into()) as Tile
}

pub(super) fn any_cell(side: usize, random: &mut Random) -> (usize, usize) {
    (random.below(side), random.below(side))
}

/// The numbers below `count` in a random order.
pub(super) fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        numbers.swap(last, random.below(last + 1));
    }
    numbers
}

/// Changes a few cells, mostly to tiles that could merge with one already there.
pub(super) fn tweaked(board: &Board, random: &mut Random) -> Board {
    let tiles: Vec<_> = board.tiles().collect();
    let mut board = board.clone();
    for _ in 0..random.between(1, 3) {
        let (cell, other) = (
            any_cell(board.side(), random),
            any_cell(board.side(), random),
        );
        match random.below(5) {
            0 => board[cell] = 0,
            1 => (board[cell], board[other]) = (board[other], board[cell]),
            _ => {
                let near = random.pick(&tiles) + tile_between(0, 2, random) - 1;
                board[cell] = near.min(MAX_INPUT_TILE);
            }
        }
    }
    board
}
