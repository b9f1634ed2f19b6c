//! Finds the move on the way to the answer that a search never plays.

use super::loop_lines::{depth_limit, dropping_test, first_call, move_loop, sequence_loop};
use super::recursion_lines::stopped_recursion;
use super::routes::{Goal, route};
use crate::problems::game2048::board::Direction;
use crate::problems::game2048::trace::calibrate::Directions;
use crate::problems::game2048::trace::finding::{Cause, Fault, Finding};
use crate::problems::game2048::trace::moves::{self, Suspect};
use crate::problems::game2048::trace::session::{Session, TracedRun, View};
use crate::problems::game2048::trace::snapshot::Snapshot;
use crate::problems::game2048::trace::tree::{Step, Tree};
use crate::syntax::SiteId;

/// The board of a run that came nearest to the answer.
struct Nearest {
    step: usize,
    route: Vec<Direction>,
    board: Snapshot,
    /// How many more moves it needs.
    distance: usize,
    /// The moves that lead on to the answer, and their results.
    nexts: Vec<Direction>,
    wanted: Vec<Snapshot>,
}

impl Nearest {
    fn of(tree: &Tree, input: &Snapshot, tile: u32, moves: usize) -> Option<Self> {
        let mut goal = Goal::new(tile);
        let (step, distance) = nearest_step(tree, &mut goal, moves)?;
        let (route, board) = route(tree, step, input)?;
        let results = Direction::ALL
            .into_iter()
            .zip(board.moves().iter().cloned());
        let (nexts, wanted) = results
            .filter(|(_, next)| goal.distance(next, distance - 1).is_some())
            .unzip();
        Some(Self {
            step,
            route,
            board,
            distance,
            nexts,
            wanted,
        })
    }

    /// A bad move that should have led on from this board, or to it sooner.
    fn failed_move(&self, session: &Session, run: &TracedRun) -> Option<Finding> {
        let mut stages = vec![(run.input.clone(), Vec::new())];
        for &direction in &self.route {
            let (board, wanted) = stages.last_mut()?;
            let next = board.moved(direction)?.clone();
            wanted.push(next.clone());
            stages.push((next, Vec::new()));
        }
        stages.last_mut()?.1.clone_from(&self.wanted);
        // A recursion cannot tell a bad move from a right one on a board that was not rotated.
        let sees_moves = session.trusts(View::MoveCode) && session.sees_every_merge();
        let views = &[View::MoveCode, View::Recursion][..if sees_moves { 1 } else { 2 }];
        stages.iter().rev().find_map(|(board, wanted)| {
            views.iter().find_map(|&view| {
                let suspect = failed_attempt(session, run, view, board, wanted)?;
                moves::explain(session, run, view, suspect)
            })
        })
    }

    /// How many moves the program played on it.
    fn attempts(&self, tree: &Tree, view: View) -> usize {
        let attempts = tree.moves().filter(|step| match view {
            View::Recursion => step.parent == Some(self.step),
            View::MoveCode => step.before.is_equivalent(&self.board),
        });
        attempts.count()
    }
}

/// Why a whole run never held the tile `right`.
pub fn missed(session: &Session, run: &TracedRun, right: u32) -> Option<Finding> {
    let (view, tree) = *session
        .trusted_trees(run)
        .first()
        .filter(|_| run.trace.is_whole())?;
    // Move code that always starts from the input may see only the first move of each sequence.
    if view == View::MoveCode && session.score(view)?.depth < 2 && !session.sees_every_merge() {
        return None;
    }
    let nearest = Nearest::of(tree, &run.input, right, session.moves)?;
    if let Some(finding) = nearest.failed_move(session, run) {
        return Some(finding);
    }
    let attempts = nearest.attempts(tree, view);
    let plays_others = attempts > 0;
    let is_unseen = session.misses_last_move() && !plays_others && nearest.distance == 1;
    if is_unseen || !session.sees_only_legal_moves() {
        return None;
    }
    let (site, cause) = deciding_line(session, run, (view, tree), &nearest, attempts)?;
    let fault = Fault::Unplayed {
        next: *nearest.nexts.first()?,
        route: nearest.route,
        board: nearest.board,
        plays_others,
        goal: right,
        cause,
    };
    Some(fault.at(session.outline[site].line))
}

/// The line that chose what to play on the nearest board, where it played `attempts` other moves.
fn deciding_line(
    session: &Session,
    run: &TracedRun,
    (view, tree): (View, &Tree),
    nearest: &Nearest,
    attempts: usize,
) -> Option<(SiteId, Cause)> {
    let step = &tree.steps[nearest.step];
    let is_deepest = tree.steps.iter().all(|it| it.depth <= step.depth);
    let directions = session.directions(View::MoveCode);
    let lacks_direction = directions.is_some_and(Directions::lacks_one);
    let first = first_call(session, view).filter(|_| !step.is_move() && attempts > 0);
    match view {
        View::MoveCode if session.replays_sequences() && attempts > 0 && !lacks_direction => {
            sequence_loop(session)
        }
        // Two of the four moves go the same way, and the trace does not show why.
        _ if attempts >= Direction::ALL.len() && !lacks_direction => None,
        View::Recursion => {
            let stopped = stopped_recursion(session, run, nearest.step, &nearest.wanted)?;
            first.filter(|_| stopped.1 != Cause::Test).or(Some(stopped))
        }
        View::MoveCode if attempts > 0 => first.or_else(|| move_loop(session)),
        View::MoveCode => {
            let dropped = step.is_move().then(|| dropping_test(session, run, step));
            dropped.flatten().or_else(|| match is_deepest {
                true => depth_limit(session, nearest.route.len()),
                false if session.replays_sequences() => sequence_loop(session),
                false => move_loop(session),
            })
        }
    }
}

/// The step that came nearest to the goal with enough moves left, and its distance from it.
fn nearest_step(tree: &Tree, goal: &mut Goal, moves: usize) -> Option<(usize, usize)> {
    let mut nearest = Vec::new();
    for (index, step) in tree.steps.iter().enumerate() {
        if let Some(left) = step.depth.and_then(|depth| moves.checked_sub(depth))
            && let Some(distance) = goal.distance(&step.after, left)
        {
            nearest.push((distance, step.depth, index));
        }
    }
    let (distance, _, index) = nearest.into_iter().min()?;
    (goal.is_exact() && distance > 0).then_some((index, distance))
}

/// A step that should have made one of the wanted boards. It may have gone unnoticed so far,
/// because it did nothing or did what another direction does.
fn failed_attempt(
    session: &Session,
    run: &TracedRun,
    view: View,
    from: &Snapshot,
    wanted: &[Snapshot],
) -> Option<Suspect> {
    let directions = session.directions(view).filter(|_| session.trusts(view))?;
    let attempts = run
        .tree(view)?
        .moves()
        .filter(|step| step.before.is_equivalent(from));
    let attempts: Vec<&Step> = attempts.collect();
    let is_made = attempts
        .iter()
        .any(|step| wanted.iter().any(|it| it.is_equivalent(&step.after)));
    for step in attempts {
        let intents = match directions.known(&run.trace, step) {
            // A right move whose result is left rotated may have gone any way.
            Some(_) if step.is_legal() && !step.keeps_lines() => continue,
            // Another direction can make the board later, from a mirror image.
            Some(intent) if view == View::MoveCode || !is_made => vec![intent],
            Some(_) => continue,
            None if is_made => continue,
            None if step.is_bad() => directions.nearest(step),
            None if step.is_legal() => continue,
            // Some programs start the search with a fifth direction, which moves nothing.
            None if directions.has_all() => continue,
            None => directions.unrotated(),
        };
        let mut suspects = intents
            .into_iter()
            .flat_map(|intent| Suspect::new(step, intent));
        if let Some(found) = suspects.find(|it| {
            wanted
                .iter()
                .any(|board| board.is_equivalent(&it.bad.right))
        }) {
            return Some(found);
        }
    }
    None
}
