//! Finds a search that misses the way to the answer, or that plays too many moves.

use super::super::board::Direction;
use super::directions::Directions;
use super::finding::{Cause, Fault, Finding};
use super::moves::{self, Suspect};
use super::routes::{Goal, route};
use super::search_lines::stopped_recursion;
use super::snapshot::Snapshot;
use super::span_lines::{reset, sequence_loop, span_limit, span_loop};
use super::survey::MIN_STEPS;
use super::tree::{Step, Tree};
use super::turns::wrong_turn;
use super::watch::{TracedRun, View, Watch};

/// No tile is looked for beyond this many moves.
const MAX_DEPTH: usize = 12;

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

/// Why a whole run never held the tile `right`.
pub fn missed(watch: &Watch, run: &TracedRun, right: u32) -> Option<Finding> {
    let (view, tree) = *watch
        .trusted_trees(run)
        .first()
        .filter(|_| run.trace.is_whole)?;
    // Spans that all start from the input may see only the first move of each sequence.
    if view == View::Spans && watch.score(view)?.depth < 2 && !watch.spans_hold_every_merge() {
        return None;
    }
    let mut goal = Goal::new(right);
    let (index, distance) = nearest_step(tree, &mut goal, watch.moves)?;
    let (route, board) = route(tree, index, &run.input)?;
    let mut nexts = Direction::ALL.to_vec();
    nexts.retain(|&it| {
        board
            .moved(it)
            .is_some_and(|next| goal.distance(next, distance - 1).is_some())
    });
    let wanted: Vec<Snapshot> = nexts
        .iter()
        .flat_map(|&it| board.moved(it))
        .cloned()
        .collect();
    let attempts = tree.moves().filter(|step| match view {
        View::Recursion => step.parent == Some(index),
        View::Spans => step.before.is_like(&board),
    });
    let attempts = attempts.count();
    let directions = watch.directions(View::Spans);
    let lacks_a_way = directions.is_some_and(Directions::lacks_one);
    let is_listed = watch.replays_sequences() && directions.is_some_and(Directions::has_all);
    // If all four were tried, the fault is in how the board is turned.
    let tries_all = attempts >= Direction::ALL.len() && !lacks_a_way && !is_listed;
    // After a wrong turn, a right move looks like a bad one in another direction.
    let turn = tries_all.then(|| wrong_turn(watch)).flatten();
    for view in [View::Spans, View::Recursion] {
        if turn.is_none()
            && let Some(suspect) = failed_attempt(watch, run, view, &board, &wanted)
            && let Some(finding) = moves::explain(watch, run, view, suspect)
        {
            return Some(finding);
        }
    }
    if !watch.sees_only_right_moves() {
        return None;
    }
    let plays_others = attempts > 0;
    let is_hidden = watch.misses_last_move() && !plays_others && distance == 1;
    if is_hidden {
        return None;
    }
    let is_deepest = tree
        .steps
        .iter()
        .all(|step| step.depth <= tree.steps[index].depth);
    let (site, cause) = match view {
        _ if tries_all => (turn?, Cause::Turn),
        View::Recursion => stopped_recursion(watch, run, index, &wanted)?,
        View::Spans if is_deepest && !plays_others => span_limit(watch, route.len())?,
        View::Spans if watch.replays_sequences() => sequence_loop(watch)?,
        View::Spans => span_loop(watch)?,
    };
    let next = *nexts.first()?;
    Some(Finding {
        line: watch.outline[site].line,
        fault: Fault::Unplayed {
            route,
            board,
            next,
            plays_others,
            goal: right,
            cause,
        },
    })
}

/// Finds a search that plays every move on the input, and drops the result.
pub fn never_goes_on(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let (spans, score) = watch
        .reading
        .spans
        .as_ref()
        .filter(|_| watch.trusts(View::Spans))?;
    let calls = watch
        .outline
        .recursive_calls(watch.outline[spans[0].start].function);
    let tree = run.tree(View::Spans)?;
    let goes_on = score.depth > 1
        || tree
            .moves()
            .any(|step| step.depth != Some(1) || step.is_bad());
    if goes_on || tree.moves().count() < MIN_STEPS || watch.reading.recursion.is_some() {
        return None;
    }
    let (site, cause) = calls
        .first()
        .map(|&call| (call, Cause::Call))
        .or_else(|| span_loop(watch))?;
    Some(Finding {
        line: watch.outline[site].line,
        fault: Fault::NeverGoesOn { cause },
    })
}

/// Finds a search that plays every move on the result of the last, and never starts again.
pub fn never_goes_back(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let tree = run
        .tree(View::Spans)
        .filter(|_| watch.trusts(View::Spans))?;
    let is_chain = tree
        .steps
        .windows(2)
        .all(|pair| pair[1].before.is_like(&pair[0].after));
    let first_change = tree.steps.iter().position(Step::changes)?;
    // Moves that only slide can bring the input back by themselves.
    let is_input_gone = tree.steps[first_change..]
        .iter()
        .filter(|it| it.after.is_like(&run.input))
        .count()
        * 2
        * watch.moves
        < tree.steps.len();
    let score = watch.score(View::Spans)?;
    let is_habit = is_input_gone && tree.steps.len() - first_change >= MIN_STEPS
        || score.depth == score.moves && score.moves >= Direction::ALL.len();
    if !is_chain || !is_habit {
        return None;
    }
    let (site, cause) = reset(watch).or_else(|| span_loop(watch))?;
    Some(Finding {
        line: watch.outline[site].line,
        fault: Fault::NeverGoesBack { cause },
    })
}

/// Finds that the printed tile was made by right moves, but by too many.
pub fn too_deep(watch: &Watch, run: &TracedRun, printed: u32) -> Option<Finding> {
    let trees = Vec::from_iter(watch.trusted_trees(run).into_iter().map(|(_, tree)| tree));
    let steps = trees.iter().flat_map(|tree| &tree.steps);
    let moves = steps
        .flat_map(|step| step.depth)
        .max()
        .filter(|&it| it > watch.moves)?;
    // The tile may lie beyond the end of a trace that was cut short.
    let is_made = trees.iter().any(|tree| tree.largest() == printed)
        || !run.trace.is_whole
            && Goal::new(printed)
                .distance(&run.input, moves.min(MAX_DEPTH))
                .is_some();
    if !is_made {
        return None;
    }
    let (site, cause) = match run.tree(View::Recursion) {
        Some(tree) => {
            let deepest = tree.steps.iter().map(|step| step.depth).max()?;
            let index = tree.steps.iter().position(|step| step.depth == deepest)?;
            stopped_recursion(watch, run, index, &[])?
        }
        None => span_limit(watch, moves)?,
    };
    Some(Finding {
        line: watch.outline[site].line,
        fault: Fault::TooDeep {
            moves,
            allowed: watch.moves,
            printed,
            cause,
        },
    })
}
