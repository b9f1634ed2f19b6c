//! The order of the questions: is a move wrong, is the search wrong, is the answer misread?

use super::finding::Finding;
use super::search::{self, restore, shallow_copy, unplayed};
use super::session::{MAX_EVENTS, Runner, Session, TracedRun, View};
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use super::{answer, calibrate, moves};

/// Enough to see a few hundred moves.
const MAX_TEST_EVENTS: usize = 1500;
/// Such as `None`, `16.0` or `[16]`.
const MAX_VALUE_BYTES: usize = 40;

/// A board on which the program prints the wrong answer.
pub struct WrongAnswer {
    pub input: Snapshot,
    pub right: u32,
    /// Without the blank space around it.
    pub output: String,
}

/// The fault behind a wrong answer, if the trace shows one.
pub fn locate(
    outline: &TileOutline,
    runner: &dyn Runner,
    moves: usize,
    wrong: &WrongAnswer,
) -> Option<Finding> {
    let session = Session::start(outline, runner, moves, &wrong.input)?;
    let finding = fault(&session, wrong)?;
    Some(shallow_copy::refine(&session, finding))
}

fn fault(session: &Session, wrong: &WrongAnswer) -> Option<Finding> {
    let printed = wrong.output.parse::<u32>().ok();
    let excess = printed.filter(|&printed| printed > wrong.right);
    let recursion = session.score(View::Recursion);
    let max_events = match excess.and(recursion) {
        Some(score) if score.depth > session.moves + 1 => MAX_TEST_EVENTS,
        _ => MAX_EVENTS,
    };
    let run = session.play(&wrong.input, max_events, true)?;
    if let Some(finding) = broken_step(session, &run, excess) {
        return Some(finding);
    }
    let Some(printed) = printed else {
        // Longer output is mostly left from debugging, and may end in the right answer.
        let is_one_value =
            (1..=MAX_VALUE_BYTES).contains(&wrong.output.len()) && !wrong.output.contains('\n');
        let quoted = is_one_value.then(|| format!("`{}`", wrong.output.replace('`', "'")))?;
        return answer::overlooked(session, &run, wrong.right, &quoted);
    };
    if printed == wrong.right {
        return None;
    }
    // A bad move on the failing board can pass for a right one in another direction.
    let on_test_board = || {
        let has_bad_move = !session.sees_only_legal_moves();
        has_bad_move.then(|| on_test_board(session, |run| broken_step(session, run, None)))?
    };
    search::never_goes_back(session, &run).or_else(|| match excess {
        Some(_) => search::too_deep(session, &run, printed)
            .or_else(on_test_board)
            .or_else(|| answer::invented(session, &run, wrong.right, printed)),
        None => search::never_goes_on(session, &run)
            .or_else(|| answer::overlooked(session, &run, wrong.right, &wrong.output))
            .or_else(on_test_board)
            .or_else(|| unplayed::missed(session, &run, wrong.right)),
    })
}

/// A move that breaks the rules, or that is played on the wrong board. `excess` is a printed tile
/// that the rules cannot make.
fn broken_step(session: &Session, run: &TracedRun, excess: Option<u32>) -> Option<Finding> {
    if session.calibration.plays_only_on_input() {
        return on_test_board(session, |run| restore::played_on_input(session, run));
    }
    if let Some(suspect) = moves::illegal_move(session, run, View::MoveCode, excess) {
        return moves::explain(session, run, View::MoveCode, suspect);
    }
    // A board that is not put back shows more plainly where the tiles do not soon come to rest.
    if session.score(View::Recursion)?.legal < 1.0
        && let Some(finding) = on_test_board(session, |run| restore::not_restored(session, run))
    {
        return restore::not_restored(session, run).or(Some(finding));
    }
    let suspect = moves::illegal_move(session, run, View::Recursion, excess)?;
    let elsewhere = restore::played_elsewhere(session, run, &suspect.step);
    if elsewhere.is_some() || restore::was_legal_move(session, run, &suspect.step) {
        return elsewhere.or_else(|| restore::not_restored(session, run));
    }
    restore::damaged(session, run, &suspect.step)
        .or_else(|| moves::explain(session, run, View::Recursion, suspect))
}

fn on_test_board(
    session: &Session,
    find: impl Fn(&TracedRun) -> Option<Finding>,
) -> Option<Finding> {
    let [board, ..] = calibrate::test_boards();
    let mut finding = find(&session.play(&board, MAX_TEST_EVENTS, false)?)?;
    finding.is_on_test_board = true;
    Some(finding)
}
