use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::Config;

use super::*;
use crate::model::Problem;
use crate::problems::game2048::board::{Direction, MAX_SIDE, Tile};
use crate::problems::game2048::game::Game;
use crate::problems::game2048::mistakes::{Mistake, by_label, catalogue};
use crate::problems::game2048::parse::parse_one;
use crate::problems::game2048::route::{ROUTE_MOVES as MOVES, Route};
use crate::problems::game2048::tables::{self, ELEVENTH_MOVE, SIXTH_MOVE, route_needles};
use crate::problems::game2048::{fast, plain};
use crate::text::decode;

fn boards(name: &str, seed: u64, side: Option<usize>) -> impl Iterator<Item = Board> {
    let generator = Generator::named(name).unwrap();
    (0..).map(move |index| generator.board(MOVES, seed, index, side))
}

/// The routes that reach the answer, by playing every sequence on the plain solver.
fn best_routes(board: &Board) -> BTreeSet<Route> {
    let mut ends = vec![(Vec::new(), board.clone())];
    for _ in 0..MOVES {
        let longer = |(moves, board): &(Vec<Direction>, Board)| {
            Direction::ALL.map(|next| ([moves, &[next][..]].concat(), plain::moved(board, next)))
        };
        ends = ends.iter().flat_map(longer).collect();
    }
    let answer = ends.iter().map(|(_, end)| end.largest()).max();
    let best = ends
        .into_iter()
        .filter(|(_, end)| Some(end.largest()) == answer);
    best.map(|(moves, _)| Route::of(moves.try_into().unwrap()))
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, ..crate::model::seeded() })]

    #[test]
    fn every_board_is_valid_repeatable_and_of_the_side_asked_for(
        moves in prop_oneof![Just(5_usize), Just(10)],
        seed in any::<u64>(),
        index in prop_oneof![0..200_u64, any::<u64>(), u64::MAX - 200..=u64::MAX],
        side in proptest::option::of(1..=MAX_SIDE),
    ) {
        for generator in GENERATORS {
            let board = generator.board(moves, seed, index, side);
            prop_assert!(board.is_valid(), "{}: {board:?}", generator.name);
            prop_assert!(side.is_none_or(|side| side == board.side()), "{}", generator.name);
            prop_assert_eq!(board, generator.board(moves, seed, index, side));
        }
    }
}

/// A replay command names a seed and an index, so these must not change by accident.
#[test]
fn generated_boards_are_pinned() {
    let hash = |generator: &Generator| {
        let mut hasher = blake3::Hasher::new();
        for (moves, side) in [(5, None), (5, Some(4)), (5, Some(20)), (10, None)] {
            for index in 0..100 {
                let board = generator.board(moves, 7, index, side);
                hasher.update(board.to_string().as_bytes());
            }
        }
        format!("{} {}", generator.name, &hasher.finalize().to_hex()[..12])
    };
    let pinned = [
        "mix aa67d9f90eea",
        "uniform 3070cc529196",
        "few-values f429048f5a37",
        "tiny d0562a6b5b18",
        "sparse a15e8605a851",
        "chains 670c713fdc5e",
        "triples abfa68a84309",
        "gapped-pairs 1f5c6a4d253a",
        "full 37a0180e331b",
        "frozen 3f5c5c5e1f4d",
        "needle b16df677d150",
        "brink b2a83a0cc474",
        "ladder 8b71ddce7913",
        "crowd aba00b42dc4f",
        "comeback 7db2eb6aa28c",
        "largest 9e5a54dee0ea",
    ];
    assert_eq!(GENERATORS.iter().map(hash).collect::<Vec<_>>(), pinned);
}

#[test]
fn every_route_that_can_have_a_needle_has_one() {
    let needles = route_needles();
    assert_eq!(needles.len(), 448);
    let possible = Route::all().filter(|route| route.has_needle());
    assert!(needles.keys().copied().eq(possible));
    for (route, board) in needles {
        assert_eq!(best_routes(&board), BTreeSet::from([route]), "{board:?}");
    }
}

/// Why some routes have no needle: the claim of `docs/internals/boards.md`, on every short line.
#[test]
fn there_and_back_makes_nothing_that_staying_on_one_side_does_not() {
    use Direction::{Left, Right};
    const LENGTH: u32 = 8;
    for code in 0..4_usize.pow(LENGTH) {
        let line = Board::from_fn(LENGTH as usize, |row, column| match row {
            0 => (code >> (2 * column) & 3) as Tile + 1,
            _ => 0,
        });
        let reach = |moves: [Direction; 3]| plain::after(&line, &moves).largest();
        assert!(
            reach([Left, Right, Left]) <= reach([Left; 3]).max(reach([Right; 3])),
            "{line:?}"
        );
    }
}

#[test]
fn the_mix_deals_every_needle_within_2000_inputs() {
    let plain_form = |board: &Board| {
        board
            .without_empty_lines()
            .scaled(board.lowest_scale())
            .to_string()
    };
    for (seed, side) in [
        (0, None),
        (u64::MAX, None),
        (1, Some(4)),
        (2, Some(MAX_SIDE)),
    ] {
        let dealt: BTreeSet<_> = boards("mix", seed, side)
            .take(2000)
            .map(|board| plain_form(&board))
            .collect();
        for (route, needle) in route_needles() {
            let fits = needle.side() <= side.unwrap_or(MAX_SIDE);
            assert!(!fits || dealt.contains(&plain_form(&needle)), "{route:?}");
        }
    }
}

#[test]
fn a_disguised_needle_is_still_a_needle() {
    for board in boards("needle", 3, None)
        .take(30)
        .chain(boards("needle", 3, Some(MAX_SIDE)).take(5))
    {
        assert_eq!(best_routes(&board).len(), 1, "{board:?}");
    }
}

#[test]
fn long_needles_need_all_ten_moves() {
    let long: Vec<_> = tables::entries(tables::NEEDLES)
        .filter(|(label, _)| label.len() == 10)
        .collect();
    assert_eq!(long.len(), 24);
    for (label, board) in long {
        let end = plain::after(&board, &tables::moves(label));
        assert_eq!(end.largest(), fast::best_tile(&board, 10), "{label}");
        assert!(end.largest() > fast::best_tile(&board, 9), "{label}");
    }
}

#[test]
fn every_brink_is_raised_by_the_mistake_in_its_label() {
    for (label, board) in tables::entries(tables::BRINKS) {
        let value = |moves| fast::answer(&board, moves);
        let is_raised = match label {
            SIXTH_MOVE => value(6) > value(5),
            ELEVENTH_MOVE => value(11) > value(10),
            id => by_label(&format!("{id} L"), MOVES).answer(&board, MOVES) > value(MOVES),
        };
        assert!(is_raised, "{label}: {board:?}");
    }
}

/// The first 40 boards of the mix, for both problems and several seeds.
fn first_inputs() -> impl Iterator<Item = (Game, Vec<Board>)> {
    let games = ["12100", "12094"].map(|name| Game::named(name).unwrap());
    let pairs = games
        .into_iter()
        .flat_map(|game| (0..16).map(move |seed| (game, seed)));
    pairs.map(|(game, seed)| {
        let boards = (0..40).map(|index| MIX.board(game.moves, seed, index, None));
        (game, boards.collect())
    })
}

#[test]
fn the_first_40_inputs_hold_the_suites_tiny_edge_cases() {
    for (game, first) in first_inputs().step_by(5) {
        for case in game.suite() {
            let groups = ["sample/", "tiny/", "frozen/", "mistakes/last-move"];
            if groups.iter().any(|group| case.name.starts_with(group)) {
                let board = parse_one(&decode(&(case.load)().unwrap().input)).unwrap();
                assert!(
                    board.side() == MAX_SIDE || first.contains(&board),
                    "{}",
                    case.name
                );
            }
        }
    }
}

#[test]
fn the_first_40_inputs_are_frozen_with_the_largest_tile_in_each_place() {
    for (_, first) in first_inputs() {
        let mut peaks = BTreeSet::new();
        for board in first.iter().filter(|board| plain::is_frozen(board)) {
            let cells = board.cells().filter(|&cell| board[cell] == board.largest());
            if let [peak] = Vec::from_iter(cells)[..] {
                peaks.insert((board.side(), peak));
            }
        }
        assert!(
            Board::empty(3)
                .cells()
                .all(|cell| peaks.contains(&(3, cell)))
        );
        let inside = [(1, 1), (1, 2), (2, 1), (2, 2)];
        assert!(inside.iter().all(|&cell| peaks.contains(&(4, cell))));
    }
}

#[test]
fn the_first_40_inputs_catch_mistakes_in_reading_the_answer() {
    let ids = [
        "start-max-ignored",
        "last-move-max",
        "stuck-board-ignored",
        "max-misses-edge",
    ];
    for (game, first) in first_inputs() {
        for mistake in ids.map(|id| by_label(id, game.moves)) {
            let mut tiny = first.iter().filter(|board| board.side() <= 3);
            assert!(
                tiny.any(|board| mistake.is_caught_by(board, game.moves)),
                "{}",
                mistake.id
            );
        }
    }
}

#[test]
fn a_mix_of_one_side_soon_has_a_lone_tile_and_a_frozen_board() {
    for side in 2..=MAX_SIDE {
        let first: Vec<_> = boards("mix", side as u64, Some(side)).take(8).collect();
        assert!(
            first.iter().any(|board| board.tiles().count() == 1),
            "{side}"
        );
        assert!(first.iter().any(plain::is_frozen), "{side}");
    }
}

#[test]
fn the_mix_starts_small_and_soon_depends_on_the_last_row_and_column_of_20() {
    for seed in 0..32 {
        let opening: Vec<_> = boards("mix", seed, None).take(15).collect();
        assert!(opening[..14].iter().all(|board| board.side() <= 5));
        let large = opening.iter().find(|one| one.side() == MAX_SIDE).unwrap();
        for wall in [Direction::Down, Direction::Right] {
            let cut = large.with((0..MAX_SIDE).map(|line| wall.cell(MAX_SIDE, line, 0)), 0);
            assert_ne!(fast::best_tile(&cut, MOVES), fast::best_tile(large, MOVES));
        }
    }
}

#[test]
fn the_mix_finds_every_basic_mistake_and_most_at_once() {
    let mut mistakes = catalogue(MOVES);
    mistakes.retain(|mistake| mistake.is_basic());
    for seed in 0..8 {
        let mut uncaught = mistakes.clone();
        for (index, board) in boards("mix", seed, None).take(2000).enumerate() {
            uncaught.retain(|mistake| !mistake.is_caught_by(&board, MOVES));
            assert!(
                index < 3 || 2 * uncaught.len() < mistakes.len(),
                "seed {seed}"
            );
        }
        let labels: Vec<_> = uncaught.iter().map(Mistake::label).collect();
        assert!(labels.is_empty(), "seed {seed}: {labels:?}");
    }
}

#[test]
fn the_mix_soon_has_every_growth_that_one_first_move_alone_reaches() {
    for (moves, inputs, doublings) in [(5, 36, 5..=5), (5, 65, 1..=5), (10, 80, 1..=8)] {
        let mut winners = BTreeSet::new();
        for board in (0..inputs).map(|index| MIX.board(moves, 1, index, None)) {
            let reach = |first| fast::best_tile(&plain::moved(&board, first), moves - 1);
            let mut reached = Direction::ALL.map(|first| (reach(first), first));
            reached.sort_unstable();
            let [(lowest, _), .., (answer, winner)] = reached;
            if lowest + 1 == answer && reached[2].0 == lowest {
                winners.insert((answer - board.largest(), winner));
            }
        }
        for count in doublings {
            let directions = winners.iter().filter(|(found, _)| *found == count);
            assert!(directions.count() >= 2, "{moves} moves, {count} doublings");
        }
    }
}

#[test]
fn the_largest_boards_are_at_both_limits() {
    for board in boards("largest", 0, None).take(40) {
        assert_eq!((board.side(), board.largest()), (MAX_SIDE, 10), "{board:?}");
    }
}

#[test]
fn full_boards_reach_the_largest_answer() {
    let full: Vec<_> = boards("full", 0, None).take(8).collect();
    assert!(
        full.iter()
            .all(|board| board.tiles().count() == MAX_SIDE * MAX_SIDE)
    );
    assert_eq!(fast::answer(&full[0], MOVES), 32768);
}

#[test]
fn frozen_boards_cannot_move_and_peak_in_each_cell_in_turn() {
    for (position, board) in boards("frozen", 0, Some(4)).take(16).enumerate() {
        assert!(plain::is_frozen(&board));
        let peaks = (0..16).filter(|at| board[(at / 4, at % 4)] == board.largest());
        assert!(peaks.eq([position]), "{board:?}");
    }
}

#[test]
fn pattern_generators_catch_their_mistake_in_each_direction() {
    let mistakes = catalogue(MOVES);
    for (name, id) in [
        ("chains", "merges-twice"),
        ("triples", "merges-far-end"),
        ("gapped-pairs", "no-merge-over-gap"),
        ("gapped-pairs", "merges-over-tile"),
    ] {
        for mistake in mistakes.iter().filter(|one| one.id == id && one.is_basic()) {
            let mut first = boards(name, 0, None).take(2000);
            let is_caught = first.any(|board| mistake.is_caught_by(&board, MOVES));
            assert!(is_caught, "{name}: {}", mistake.label());
        }
    }
}
