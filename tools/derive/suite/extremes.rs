//! The sample, and the ends of every range: least sides, greatest values, no move at all.

use banrye::internals::{
    Board, MAX_INPUT_TILE, MAX_SIDE, ROUTE_MOVES as MOVES, Random, Tile, any_board,
    fast::best_tile, frozen_around, tile_value,
};

use super::builder::SuiteBuilder;
use crate::climb::needs_move;

pub fn add_sample(suite: &mut SuiteBuilder) {
    let board = Board::from_fn(3, |row, _| row as Tile + 1);
    suite.add(
        "sample/1",
        [
            "The sample from the problem statement.",
            "문제에 나온 예제입니다.",
        ],
        board,
    );
}

pub fn add_tiny(suite: &mut SuiteBuilder) {
    let reason = [
        "N is 1, so the answer is the only tile.",
        "N이 1이므로 하나뿐인 블록이 곧 정답입니다.",
    ];
    suite.add("tiny/one-cell", reason, Board::from_fn(1, |_, _| 1));
    let reason = [
        "N is 1 and the only tile has four digits.",
        "N이 1이고, 하나뿐인 블록이 네 자리 수입니다.",
    ];
    suite.add("tiny/one-cell-1024", reason, Board::from_fn(1, |_, _| 10));
    let reason = [
        "One tile slides about and never merges.",
        "블록이 하나뿐이어서 움직이기만 하고 합쳐지지 않습니다.",
    ];
    suite.add("tiny/lone-tile", reason, Board::empty(3).with([(1, 1)], 2));
    for moves in 1..=3 {
        suite.search(
            &format!("tiny/2x2-move-{moves}"),
            [
                &format!("N is 2, and move {moves} is the last to raise the answer."),
                &format!("N이 2이고, {moves}번째 이동에서 정답이 만들어집니다."),
            ],
            |random| any_board(MOVES, 2, random),
            |board| needs_move(board, moves) && best_tile(board, moves) == best_tile(board, MOVES),
        );
    }
}

pub fn add_values(suite: &mut SuiteBuilder) {
    for (goal, side) in [(11, 4), (12, 4), (13, 5), (14, 6)] {
        let value = tile_value(goal);
        suite.search(
            &format!("values/{value}"),
            [
                &format!("Four-digit tiles take all five moves to make {value}."),
                &format!(
                    "네 자리 수 블록으로 {value} 블록을 만드는 데 다섯 번의 이동이 모두 필요합니다."
                ),
            ],
            |random| any_board(MOVES, side, random).scaled(MAX_INPUT_TILE),
            |board| best_tile(board, MOVES) == goal && needs_move(board, MOVES),
        );
    }
    suite.add(
        "values/32768",
        [
            "Just enough tiles of 1024 make 32768, which overflows 16 signed bits.",
            "1024 블록을 모두 합치면 32768이 되어, 부호 있는 16비트 정수의 범위를 넘습니다.",
        ],
        Board::from_fn(8, |row, _| if row % 2 == 0 { 0 } else { MAX_INPUT_TILE }),
    );
    suite.add(
        "values/all-1024",
        [
            "The longest input, the most merges and the largest possible answer.",
            "입력이 가장 길고, 블록이 가장 많이 합쳐지며, 정답도 가장 큰 경우입니다.",
        ],
        Board::from_fn(MAX_SIDE, |_, _| MAX_INPUT_TILE),
    );
}

pub fn add_frozen(suite: &mut SuiteBuilder) {
    let corners = [
        ("top-left", "왼쪽 위", 0, 0, 5),
        ("top-right", "오른쪽 위", 0, 1, 3),
        ("bottom-left", "왼쪽 아래", 1, 0, 4),
        ("bottom-right", "오른쪽 아래", 1, 1, 2),
    ];
    for (corner, korean, row, column, small_side) in corners {
        for side in [small_side, MAX_SIDE] {
            let peak = (row * (side - 1), column * (side - 1));
            let place = [format!("{corner} corner"), format!("{korean} 구석")];
            add_peak(suite, side, peak, corner, [&place[0], &place[1]]);
        }
    }
    add_peak(suite, 3, (1, 1), "centre", ["centre", "한가운데"]);
}

fn add_peak(
    suite: &mut SuiteBuilder,
    side: usize,
    peak: (usize, usize),
    name: &str,
    place: [&str; 2],
) {
    let name = format!("frozen/{side}x{side}-{name}");
    let board = frozen_around(side, peak, &mut Random::new(&name, 0, 0));
    let [english, korean] = place;
    let english = format!("Nothing can move, and the largest tile is in the {english}.");
    let korean = format!("어느 쪽으로도 움직이지 않고, 가장 큰 블록은 {korean}에 있습니다.");
    suite.add(&name, [&english, &korean], board);
}
