//! Named, seeded generators. A board is a pure function of what was asked for.

mod extremes;
mod ladder;
mod mix;
mod patterns;
mod request;
mod rewind;
mod scatter;
mod stored;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::random::{reoriented, with_a_tile};
use crate::model::Random;
use crate::text::either;
pub use extremes::frozen_around;
use request::{Generate, Request};
pub use rewind::Rewind;

/// Up to this side, boards are cheap both to run and to search.
pub const SMALL_SIDE: usize = 8;

/// A named family of boards.
pub struct Generator {
    pub name: &'static str,
    generate: Generate,
}

/// The default.
pub const MIX: Generator = Generator::new("mix", mix::mix);

pub const GENERATORS: &[Generator] = &[
    MIX,
    Generator::new("uniform", scatter::uniform),
    Generator::new("few-values", scatter::few_values),
    Generator::new("tiny", scatter::tiny),
    Generator::new("sparse", scatter::sparse),
    Generator::new("chains", patterns::chains),
    Generator::new("triples", patterns::triples),
    Generator::new("gapped-pairs", patterns::gapped_pairs),
    Generator::new("full", extremes::full),
    Generator::new("frozen", extremes::frozen),
    Generator::new("needle", stored::needle),
    Generator::new("brink", stored::brink),
    Generator::new("ladder", ladder::ladder),
    Generator::new("crowd", ladder::crowd),
    Generator::new("comeback", stored::comeback),
    Generator::new("largest", mix::largest),
];

/// For the shrinker, which tries the edge boards itself.
pub const MIX_WITHOUT_EDGES: Generator = Generator::new("mix", mix::without_edges);

impl Generator {
    const fn new(name: &'static str, generate: Generate) -> Self {
        Self { name, generate }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        GENERATORS.iter().find(|generator| generator.name == name)
    }

    pub fn about(&self) -> &'static str {
        match self.name {
            "mix" => either(
                "All the others, starting with small boards that catch the most bugs",
                "다른 생성기를 모두 섞은 것 (오답을 잘 잡는 작은 보드부터)",
            ),
            "uniform" => either(
                "Any size, any tile in any cell",
                "크기와 블록을 모두 무작위로 고른 보드",
            ),
            "few-values" => either(
                "Small boards with two to four values, so that much merges",
                "값이 2~4가지뿐이라 블록이 자주 합쳐지는 작은 보드",
            ),
            "tiny" => either("N from 1 to 3", "N이 1~3인 아주 작은 보드"),
            "sparse" => either(
                "A few tiles that slide a long way",
                "블록 몇 개가 멀리 미끄러지는, 거의 빈 보드",
            ),
            "chains" => either(
                "Lines like 2 2 4, where a merged tile must not merge again",
                "2 2 4처럼 한 번 합쳐진 블록이 또 합쳐지면 안 되는 행과 열",
            ),
            "triples" => either(
                "Lines like 2 2 2, where the pair nearest the wall merges",
                "2 2 2처럼 벽에 가까운 두 블록이 먼저 합쳐져야 하는 행과 열",
            ),
            "gapped-pairs" => either(
                "Lines like 2 0 2, which merges, and 2 4 2, which does not",
                "2 0 2나 2 4 2처럼 같은 블록 사이에 빈칸이나 다른 블록이 낀 행과 열",
            ),
            "full" => either(
                "20x20 with no empty cell, up to the largest possible answer",
                "빈칸 없는 20x20 보드 (답이 최댓값인 경우 포함)",
            ),
            "frozen" => either(
                "Nothing can move; the largest tile is in each position in turn",
                "어느 쪽으로도 움직이지 않는 보드 (가장 큰 블록을 칸마다 차례로 놓음)",
            ),
            "needle" => either(
                "Only one sequence of moves reaches the answer",
                "정답에 이르는 이동 순서가 하나뿐인 보드",
            ),
            "brink" => either(
                "One illegal merge or one more move would raise the answer",
                "규칙을 어기고 한 번 합치거나 한 번만 더 움직이면 답이 커지는 보드",
            ),
            "ladder" => either(
                "Tiles like 2 2 4 8 16, placed so that every move can merge one",
                "2 2 4 8 16처럼 한 번 움직일 때마다 하나씩 합쳐지도록 놓은 보드",
            ),
            "crowd" => either(
                "Large, crowded boards whose answer is made by the last row and column",
                "작은 블록이 빽빽하고, 마지막 행과 열 근처에서 답이 갈리는 큰 보드",
            ),
            "comeback" => either(
                "The best moves trail until the end, so pruning too early loses the answer",
                "정답에 이르는 이동이 막판까지 뒤처져서, 너무 일찍 가지치기하면 틀리는 보드",
            ),
            "largest" => either(
                "20x20 boards of several kinds, each with a tile of 1024",
                "1024 블록이 들어 있는 여러 종류의 20x20 보드",
            ),
            other => other,
        }
    }

    /// A valid board for a game of `moves` moves, exactly `side` by `side` if a side is given.
    pub fn board(&self, moves: usize, seed: u64, index: u64, side: Option<usize>) -> Board {
        let random = Random::new(self.name, seed, index);
        let mut request = Request {
            moves,
            seed,
            index,
            side,
            random,
        };
        with_a_tile((self.generate)(&mut request), &mut request.random)
    }
}

/// A board for a search that tries thousands, from one of the generators that need no table.
pub fn any_board(moves: usize, side: usize, random: &mut Random) -> Board {
    let names: &[&str] = match side {
        ..=SMALL_SIDE => &[
            "few-values",
            "few-values",
            "tiny",
            "sparse",
            "chains",
            "triples",
            "gapped-pairs",
            "ladder",
        ],
        _ => &["crowd", "crowd", "crowd", "ladder"],
    };
    let name = *random.pick(names);
    let generator = Generator::named(name).expect("a generator's name");
    let index = random.below(1 << 30) as u64;
    reoriented(&generator.board(moves, 0, index, Some(side)), random)
}
