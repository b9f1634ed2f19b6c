//! These hold the committed cases to their promises, without deriving them again.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::builder::MAX_CASES;
use super::routes::runs;
use super::*;
use crate::model::Problem;
use crate::problems::game2048::board::{Board, Direction, MAX_INPUT_TILE, MAX_SIDE};
use crate::problems::game2048::derive::climb::borders_matter;
use crate::problems::game2048::derive::needles::is_needle;
use crate::problems::game2048::game::Game;
use crate::problems::game2048::generate::SMALL_SIDE;
use crate::problems::game2048::mistakes::{Mistake, catalogue};
use crate::problems::game2048::parse::parse_one;
use crate::problems::game2048::route::Route;
use crate::problems::game2048::{fast, plain};
use crate::text::decode;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// By rising side, so that a search for a catch meets cheap boards first.
static CASES: LazyLock<Vec<DerivedCase>> = LazyLock::new(|| {
    let stored = Game::EASY.suite().into_iter().map(|case| DerivedCase {
        board: parse_one(&decode(&(case.load)().unwrap().input)).unwrap(),
        reasons: reasons(&case.name),
        name: case.name,
    });
    let mut cases: Vec<_> = stored.collect();
    cases.sort_by_key(|case| case.board.side());
    cases
});

fn reasons(name: &str) -> [String; 2] {
    let notes = fs::read_to_string(format!("{ROOT}/cases/12100/{name}/case.toml")).unwrap();
    let notes: toml::Table = toml::from_str(&notes).unwrap();
    ["reason", "reason_ko"].map(|key| notes[key].as_str().unwrap().to_owned())
}

fn boards() -> impl Iterator<Item = &'static Board> + Clone {
    CASES.iter().map(|case| &case.board)
}

#[test]
fn cases_are_few_valid_distinct_and_answered_by_the_plain_solver() {
    assert!(CASES.len() <= MAX_CASES);
    let distinct: BTreeSet<_> = boards().map(Board::to_string).collect();
    assert_eq!(distinct.len(), CASES.len());
    for case in CASES.iter() {
        let is_sound = case.board.is_valid() && case.reasons.iter().all(|one| one.ends_with('.'));
        assert!(is_sound, "{}", case.name);
        for (path, text) in case.files() {
            let stored = fs::read_to_string(Path::new(ROOT).join(&path));
            assert_eq!(stored.unwrap(), text, "{path}");
        }
    }
}

#[test]
fn two_cases_catch_each_basic_mistake() {
    for mistake in catalogue(MOVES).into_iter().filter(Mistake::is_basic) {
        let label = mistake.label();
        let catches = boards().filter(|board| mistake.is_caught_by(board, MOVES));
        assert_eq!(catches.take(CATCHES).count(), CATCHES, "{label}");
    }
}

#[test]
fn unlisted_mutants_are_caught() {
    let mut missed = Mutant::all(|mutant| !matches!(mutant, Mutant::Listed(_)));
    missed.retain(|mutant| !boards().any(|board| mutant.is_caught_by(board)));
    assert_eq!(missed.first().map(Mutant::describe), None);
}

#[test]
fn every_pair_and_triple_of_moves_is_on_the_only_route_of_some_case() {
    let is_needed = |route: &Route| {
        let mut needles = CASES.iter().filter(|case| case.name.starts_with("routes/"));
        needles.any(|case| is_needle(&case.board, &route.moves()))
    };
    let covered: BTreeSet<_> = Route::all().filter(is_needed).flat_map(runs).collect();
    let possible = Route::all()
        .filter(|route| route.has_needle())
        .flat_map(runs);
    assert_eq!(covered, possible.collect());
    // Of the 32 ways to end, four go there, back and along the same axis.
    assert_eq!(covered.len(), 64 + 64 + 28);
}

#[test]
fn every_side_every_tile_and_every_large_answer_appears() {
    let sides: BTreeSet<_> = boards().map(Board::side).collect();
    assert!(sides.into_iter().eq(1..=MAX_SIDE));
    let tiles: BTreeSet<_> = boards().flat_map(Board::tiles).collect();
    assert!(tiles.into_iter().eq(1..=MAX_INPUT_TILE));
    let answers: BTreeSet<_> = boards().map(|one| fast::best_tile(one, MOVES)).collect();
    assert!((MAX_INPUT_TILE..=15).all(|tile| answers.contains(&tile)));
}

#[test]
fn the_last_row_and_column_matter_at_every_large_side() {
    for side in SMALL_SIDE + 1..=MAX_SIDE {
        let mut boards = boards().filter(|board| board.side() == side);
        assert!(
            boards.any(|board| borders_matter(board, &[Direction::Down, Direction::Right])),
            "{side}"
        );
    }
}

#[test]
fn frozen_boards_peak_in_each_corner_small_and_large() {
    for sides in [2..=SMALL_SIDE, MAX_SIDE..=MAX_SIDE] {
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut frozen = boards()
                .filter(|board| sides.contains(&board.side()))
                .filter(|board| plain::is_frozen(board));
            let peaks_there = |board: &Board| {
                let last = board.side() - 1;
                let corner = board[(row * last, column * last)];
                board.tiles().filter(|&tile| tile >= corner).count() == 1
            };
            assert!(frozen.any(peaks_there), "{sides:?}: corner {row}, {column}");
        }
    }
}
