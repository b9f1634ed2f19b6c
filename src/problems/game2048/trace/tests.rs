//! The analysis on recorded traces of a two-move program, so that no process is run.

use super::analysis::{WrongAnswer, locate};
use super::finding::{Blame, Fault, Finding, Oversight};
use super::session::{Runner, Session, View};
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use crate::instrument::recorded::recorded;
use crate::instrument::{Events, Recording};
use crate::problems::game2048::board::{Board, Direction, tile_value};
use crate::problems::game2048::fast::best_tile;
use crate::syntax::{Language, Outline, Syntax};

const MOVES: usize = 2;
const PROGRAM: &str = "\
def move(board):
    for row in board:
        tiles = [tile for tile in row if tile]
        for i in range(len(tiles) - 1):
            if tiles[i] == tiles[i + 1]:
                tiles[i] *= 2
                tiles[i + 1] = 0
        row[:] = sorted(tiles + [0] * (len(row) - len(tiles)), key=lambda tile: not tile)

def search(board, played):
    if played == 2:
        return max(map(max, board))
    best = 0
    for _ in range(4):
        board = [list(row) for row in zip(*board[::-1])]
        moved = [row[:] for row in board]
        move(moved)
        best = max(best, search(moved, played + 1))
    return best

print(search([list(map(int, input().split())) for _ in range(int(input()))], 0))
";

impl Runner for Outline<'_> {
    fn run(&self, board: &Board, events: Events, _: bool) -> Option<Recording> {
        Some(recorded(self, &board.to_string(), events))
    }
}

/// Reads the program with one edit.
fn with_program<T>([old, new]: [&str; 2], read: impl Fn(&TileOutline, &dyn Runner) -> T) -> T {
    let text = PROGRAM.replace(old, new);
    let syntax = Syntax::parse(Language::Python, &text).unwrap();
    let outline = Outline::of(&syntax).unwrap();
    read(&TileOutline::of(&outline), &outline)
}

fn finding(edit: [&str; 2], board: &str, output: &str) -> Option<Finding> {
    let wrong = WrongAnswer {
        input: Snapshot::of(&Board::of(board)),
        right: tile_value(best_tile(&Board::of(board), MOVES)),
        output: output.to_owned(),
    };
    with_program(edit, |outline, runner| {
        locate(outline, runner, MOVES, &wrong)
    })
}

#[test]
fn calibration_finds_the_move_and_the_search_and_a_right_program_has_no_fault() {
    with_program(["", ""], |outline, runner| {
        let failing = Snapshot::of(&Board::of("2"));
        let session = Session::start(outline, runner, MOVES, &failing).unwrap();
        let (recursion, score) = session.calibration.recursion.as_ref().unwrap();
        assert_eq!(
            (outline.function_name(recursion.site), score.depth),
            ("search", MOVES)
        );
        assert_eq!(
            outline.function_name(session.calibration.pieces()[0].start),
            "move"
        );
        assert!(session.trusts(View::MoveCode) && session.sees_only_legal_moves());
    });
    assert!(finding(["", ""], "2 2 / 4 0", "8").is_none());
}

#[test]
fn a_bad_move_is_named_where_the_wrong_tiles_appear() {
    let found = finding(["*= 2", "*= 4"], "2 2 / 0 0", "8").unwrap();
    let Fault::Move(bad, Blame::MadeTiles) = &found.fault else {
        panic!("{found:?}");
    };
    assert_eq!((found.line, bad.direction), (7, Direction::Left));
    assert_eq!(bad.lines(), [[2, 2], [4, 0], [8, 0]]);
}

#[test]
fn a_tile_that_is_overwritten_is_named_at_the_assignment() {
    let edit = [
        "max(best, search(moved, played + 1))",
        "search(moved, played + 1)",
    ];
    let found = finding(edit, "2 4 / 2 0", "4").unwrap();
    assert!(
        matches!(
            found.fault,
            Fault::Overlooked {
                oversight: Oversight::Lost,
                ..
            }
        ),
        "{found:?}"
    );
    assert_eq!(found.line, 18);
}
