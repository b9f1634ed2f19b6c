//! Finds the move on the way to the answer that a search never plays.

use std::collections::{HashMap, HashSet};

use super::super::board::Direction;
use super::directions::Directions;
use super::finding::{Cause, Fault, Finding};
use super::moves::{self, Suspect};
use super::one_direction::repeating_choice;
use super::routes::{Goal, route};
use super::search_lines::{first_call, stopped_recursion};
use super::sequence_lines::sequence_source;
use super::snapshot::{Shape, Snapshot};
use super::span_lines::{dropping_test, skipping_test, span_limit, span_loop};
use super::tree::{Step, Tree};
use super::turns::{broken_turn, skipped_turn, wrong_turn};
use super::visited::shared_key;
use super::watch::{TracedRun, View, Watch};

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
    fn failed_move(&self, watch: &Watch, run: &TracedRun) -> Option<Finding> {
        let mut stages = vec![(run.input.clone(), Vec::new())];
        for &direction in &self.route {
            let (board, wanted) = stages.last_mut()?;
            let next = board.moved(direction)?.clone();
            wanted.push(next.clone());
            stages.push((next, Vec::new()));
        }
        stages.last_mut()?.1.clone_from(&self.wanted);
        // A recursion cannot tell a bad move from a right one on a board that was not turned.
        let sees_moves = watch.trusts(View::Spans) && watch.spans_hold_every_merge();
        let views = &[View::Spans, View::Recursion][..if sees_moves { 1 } else { 2 }];
        stages.iter().rev().find_map(|(board, wanted)| {
            views.iter().find_map(|&view| {
                let suspect = failed_attempt(watch, run, view, board, wanted)?;
                moves::explain(watch, run, view, suspect)
            })
        })
    }

    /// How many moves the program played on it.
    fn attempts(&self, tree: &Tree, view: View) -> usize {
        let attempts = tree.moves().filter(|step| match view {
            View::Recursion => step.parent == Some(self.step),
            View::Spans => step.before.is_like(&self.board),
        });
        attempts.count()
    }
}

/// Why a whole run never held the tile `right`.
pub fn missed(watch: &Watch, run: &TracedRun, right: u32) -> Option<Finding> {
    let (view, tree) = *watch
        .trusted_trees(run)
        .first()
        .filter(|_| run.trace.is_whole())?;
    // Spans that all start from the input may see only the first move of each sequence.
    if view == View::Spans && watch.score(view)?.depth < 2 && !watch.spans_hold_every_merge() {
        return None;
    }
    let nearest = Nearest::of(tree, &run.input, right, watch.moves)?;
    let attempts = nearest.attempts(tree, view);
    let directions = watch.directions(View::Spans);
    let lacks_a_way = directions.is_some_and(Directions::lacks_one);
    let has_all = directions.is_some_and(Directions::has_all)
        || plays_every_way(tree)
        || watch.score(view)?.ways == Direction::ALL.len();
    let is_listed = watch.replays_sequences() && has_all;
    // If all four were tried, the fault is in how the board is turned.
    let tries_all = (attempts >= Direction::ALL.len() || attempts == 0 && watch.repeats_a_move())
        && !lacks_a_way
        && !is_listed;
    // After a wrong turn, a right move looks like a bad one in another direction.
    let turn = tries_all.then(|| wrong_turn(watch)).flatten();
    let idle = || tries_all.then(|| broken_turn(watch)).flatten();
    if turn.is_none()
        && let Some(finding) = nearest.failed_move(watch, run).or_else(idle)
    {
        return Some(finding);
    }
    let plays_others = attempts > 0;
    let is_hidden = watch.misses_last_move() && !plays_others && nearest.distance == 1;
    if is_hidden || !watch.sees_only_right_moves() {
        return None;
    }
    let step = &tree.steps[nearest.step];
    let is_deepest = tree.steps.iter().all(|it| it.depth <= step.depth);
    let repeater = || {
        let skip = skipped_turn(watch, run).map(|it| (it, Cause::SkipsTurn));
        let turn = turn.map(|it| (it, Cause::Turn)).or(skip);
        turn.or_else(|| Some((repeating_choice(watch)?, Cause::SameWay)))
    };
    let chooser = || {
        let chooser = match (step.is_move(), plays_others) {
            (false, true) => first_call(watch, view),
            (true, false) if view == View::Spans => dropping_test(watch, run, step, is_deepest),
            _ => None,
        };
        // A board that is left altogether may also be at the limit of the depth.
        let is_skipped = view == View::Spans && has_all && (plays_others || !step.is_move());
        let chooser = chooser.or_else(|| skipping_test(watch).filter(|_| is_skipped));
        chooser.filter(|_| !watch.repeats_a_move())
    };
    let steerer = || match view {
        _ if tries_all && !watch.plays_few_moves() && !has_call_for_each(watch) => None,
        View::Recursion => stopped_recursion(watch, run, nearest.step, &nearest.wanted),
        View::Spans if is_deepest && !plays_others => span_limit(watch, nearest.route.len()),
        View::Spans if watch.replays_sequences() => sequence_source(watch, tree),
        View::Spans => span_loop(watch),
    };
    let table = watch
        .outline
        .wrong_step_table
        .map(|it| (it, Cause::WrongTable));
    let repeated = table.or_else(|| tries_all.then(repeater).flatten());
    let (site, cause) = repeated.or_else(chooser).or_else(steerer)?;
    let wanted = plays_others.then_some(&nearest.wanted[..]);
    let key = shared_key(watch, site, tree, nearest.step, wanted);
    let (site, cause) = key
        .filter(|_| cause == Cause::Test)
        .unwrap_or((site, cause));
    Some(Finding {
        site,
        fault: Fault::Unplayed {
            next: *nearest.nexts.first()?,
            route: nearest.route,
            board: nearest.board,
            plays_others,
            goal: right,
            cause,
        },
    })
}

/// Whether the search never turns its board, and writes out a recursive call for each direction.
fn has_call_for_each(watch: &Watch) -> bool {
    let (outline, recursion) = (watch.outline, watch.reading.recursion.as_ref());
    let calls = recursion.map_or(0, |it| {
        outline.recursive_calls(outline[it.0.site].function).len()
    });
    calls == Direction::ALL.len()
        && watch
            .directions(View::Spans)
            .is_some_and(|it| it.has_all() && !it.turns())
}

/// Whether some board, whose four moves all differ, had each of them played, or whether each
/// direction alone explains some step.
fn plays_every_way(tree: &Tree) -> bool {
    let mut results: HashMap<Shape, HashSet<Shape>> = HashMap::new();
    let mut ways = HashSet::new();
    for step in tree.moves().filter(|it| it.is_legal()) {
        let made = results.entry(step.before.shape()).or_default();
        made.insert(step.after.shape());
        let moves = step.before.moves();
        let fitting = Vec::from_iter((0..moves.len()).filter(|&it| moves[it].is_like(&step.after)));
        if let [way] = fitting[..]
            && moves[way] == step.after
        {
            ways.insert(way);
        }
    }
    ways.len() == Direction::ALL.len()
        || results.values().any(|it| it.len() == Direction::ALL.len())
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
    watch: &Watch,
    run: &TracedRun,
    view: View,
    from: &Snapshot,
    wanted: &[Snapshot],
) -> Option<Suspect> {
    let directions = watch.directions(view).filter(|_| watch.trusts(view))?;
    let attempts = run
        .tree(view)?
        .moves()
        .filter(|step| step.before.is_like(from));
    let attempts: Vec<&Step> = attempts.collect();
    let is_made = attempts
        .iter()
        .any(|step| wanted.iter().any(|it| it.is_like(&step.after)));
    for step in attempts {
        let poses = match directions.known(&run.trace, step) {
            // A right move whose result is left turned may have gone any way.
            Some(_) if step.is_legal() && !step.keeps_lines() => continue,
            // Another direction can make the board later, from a mirror image.
            Some(pose) if view == View::Spans || !is_made => vec![pose],
            Some(_) => continue,
            None if is_made => continue,
            None if step.is_bad() => directions.nearest(step),
            None if step.is_legal() => continue,
            // Some programs start the search with a fifth direction, which moves nothing.
            None if directions.has_all() => continue,
            None => directions.unturned(),
        };
        let mut suspects = poses.into_iter().flat_map(|pose| Suspect::new(step, pose));
        if let Some(found) =
            suspects.find(|it| wanted.iter().any(|board| board.is_like(&it.bad.right)))
        {
            return Some(found);
        }
    }
    None
}
