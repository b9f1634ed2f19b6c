//! Is a move wrong? Picks a bad move, finds the smallest board that shows it, and names its line.

mod blame;
mod dropped_tile;
mod idle_code;
mod smaller_boards;
mod stale_marks;
mod wrong_boards;
mod wrong_lists;

use std::collections::HashSet;

use super::calibrate::{Intent, MIN_LEGAL_SHARE};
use super::finding::{BadMove, Blame, Fault, Finding};
use super::session::{Session, TracedRun, View};
use super::snapshot::{Snapshot, tiles};
use super::tree::Step;
use crate::problems::game2048::board::Board;
use blame::blame;
use smaller_boards::smaller_boards;

const MAX_SHRINK_RUNS: usize = 6;
/// Enough for a five-move search to play each first move.
const MAX_FIRST_MOVE_EVENTS: usize = 10_000;

/// A step that is meant to be a move in one direction, and is not.
pub struct Suspect {
    pub step: Step,
    pub bad: BadMove,
}

impl Suspect {
    /// `None` if the step did what that move does, perhaps leaving the board rotated.
    pub fn new(step: &Step, intent: Intent) -> Option<Self> {
        Self::unless_exact(step, intent).filter(|it| !it.bad.right.is_equivalent(&step.after))
    }

    fn unless_exact(step: &Step, intent: Intent) -> Option<Self> {
        let bad = BadMove {
            before: step.before.clone(),
            direction: intent.direction,
            right: step.before.moved(intent.direction)?.clone(),
            actual: step.after.transformed(intent.symmetry),
        };
        let step = step.clone();
        (bad.right != bad.actual).then_some(Self { step, bad })
    }

    /// Of equal boards, the input is best: no earlier move can have a part in the fault.
    fn size(&self) -> (usize, usize, u64, bool) {
        let (board, is_later) = (&self.bad.before, self.step.depth != Some(1));
        let count = tiles(board.values()).len();
        (board.side(), count, board.sum(), is_later)
    }
}

/// The smallest move that no direction allows, if the program goes on from any such move, or prints
/// the `excess` tile that one made.
pub fn illegal_move(
    session: &Session,
    run: &TracedRun,
    view: View,
    excess: Option<u32>,
) -> Option<Suspect> {
    let tree = run.tree(view).filter(|_| session.trusts(view))?;
    let mut steps = Vec::from_iter(tree.with_legal_history().filter(|step| step.is_bad()));
    let starts: HashSet<_> = tree.moves().map(|step| step.before.shape()).collect();
    steps.iter().find(|step| {
        view == View::Recursion
            || starts.contains(&step.after.shape())
            || starts.len() > 1 && excess == Some(step.after.largest())
    })?;
    let directions = session.directions(view)?;
    let mut seen = HashSet::new();
    steps.retain(|step| seen.insert((step.before.shape(), step.after.shape())));
    let suspects = steps.into_iter().filter_map(|step| {
        let known = directions.known(&run.trace, step);
        let intents = known.map_or_else(|| directions.nearest(step), |it| vec![it]);
        Some((intents.len() > 1, Suspect::new(step, intents[0])?))
    });
    // A first move cannot have been played on a board that was not put back.
    let smallest = suspects.min_by_key(|(is_tie, it)| (it.step.ordinal > 0, *is_tie, it.size()));
    smallest.map(|(_, suspect)| suspect)
}

/// Shrinks the move, replays it, and names the line.
pub fn explain(
    session: &Session,
    run: &TracedRun,
    view: View,
    suspect: Suspect,
) -> Option<Finding> {
    let outline = session.outline;
    let (shrunk, suspect) = shrink(session, run, view, suspect);
    let trace = session.replay_step(shrunk.as_ref().unwrap_or(run), view, &suspect.step)?;
    let (site, blame) = blame(&suspect.bad, &trace, outline, &session.calibration.layouts)?;
    // Code that hardly ever follows the rules may be no move at all.
    let is_move = outline.function_merges(site)
        || outline.moves_tiles(outline.within(outline[site].function))
        || session.score(view)?.legal >= MIN_LEGAL_SHARE;
    (is_move || blame != Blame::WroteCell)
        .then(|| Fault::Move(suspect.bad, blame).at(outline[site].line))
}

/// The smallest such move that a few more runs show, with its run if that is a new one.
fn shrink(
    session: &Session,
    run: &TracedRun,
    view: View,
    mut suspect: Suspect,
) -> (Option<TracedRun>, Suspect) {
    let size = |board: &Snapshot| {
        board
            .board()
            .filter(Board::is_valid)
            .map(|it| it.sort_key())
    };
    let (mut shrunk, mut tried) = (None, vec![run.input.clone()]);
    while tried.len() <= MAX_SHRINK_RUNS {
        let current = suspect.bad.before.board().map(|it| it.sort_key());
        let is_better =
            |size| Some(size) < current || Some(size) == current && suspect.step.depth != Some(1);
        let is_new = |it: &Snapshot| size(it).is_some_and(is_better) && !tried.contains(it);
        let Some(board) = smaller_boards(&suspect.bad).into_iter().find(is_new) else {
            break;
        };
        if let Some(run) = session.play(&board, MAX_FIRST_MOVE_EVENTS, false)
            && let Some(smaller) = recurrence(session, &run, view, &suspect)
            && smaller.size() < suspect.size()
        {
            (shrunk, suspect) = (Some(run), smaller);
        }
        tried.push(board);
    }
    (shrunk, suspect)
}

/// The smallest step of a run that goes wrong in the same direction as `like`.
fn recurrence(session: &Session, run: &TracedRun, view: View, like: &Suspect) -> Option<Suspect> {
    let (is_first, like) = (like.step.ordinal == 0, &like.bad);
    let directions = session.directions(view)?;
    let steps = run.tree(view)?.with_legal_history();
    let steps = steps.filter(|step| !is_first || step.ordinal == 0);
    let suspects = steps.filter_map(|step| {
        let intents = match directions.known(&run.trace, step) {
            Some(intent) => vec![intent],
            None if step.is_bad() || like.actual == like.before && !step.is_legal() => {
                directions.nearest(step)
            }
            None => return None,
        };
        let intent = (intents.into_iter()).find(|it| it.direction == like.direction)?;
        // A row that stays as it was can be the mirror image of the right one.
        match step.before == step.after && !directions.rotates() {
            true => Suspect::unless_exact(step, intent),
            false => Suspect::new(step, intent),
        }
    });
    suspects.min_by_key(Suspect::size)
}
