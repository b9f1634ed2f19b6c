//! The order of the questions: is a move wrong, is the search wrong, is the answer misread?

use super::code::Code;
use super::finding::{Cause, Fault, Finding};
use super::shallow_copy::shallow_copy;
use super::snapshot::Snapshot;
use super::watch::{MAX_EVENTS, Runner, TracedRun, View, Watch};
use super::{answer, moves, restore, search, unplayed};

/// Enough to see a few hundred moves.
const MAX_SAMPLE_EVENTS: usize = 1500;
/// A few bad moves can give back what the first move gave, by chance.
const MAX_FIT_FROM_INPUT: f64 = 0.8;
/// Such as `None`, `16.0` or `[16]`.
const MAX_VALUE_BYTES: usize = 40;

/// A board on which the program prints the wrong answer.
pub struct WrongAnswer {
    pub input: Snapshot,
    pub right: u32,
    /// Without the blank space around it.
    pub output: String,
}

/// No symmetry maps it to itself, and its tiles keep moving and merging for many moves.
fn calibration_board() -> Snapshot {
    Snapshot::new(4, vec![2, 0, 8, 2, 0, 4, 16, 0, 8, 4, 0, 32, 2, 64, 2, 4])
}

/// Even a program whose moves are mostly wrong plays many of them right on this.
fn sparse_board() -> Snapshot {
    Snapshot::new(3, vec![0, 2, 0, 0, 0, 0, 8, 2, 0])
}

/// Its tiles merge at once, for a program that goes on only after a merge or never slides.
fn merging_board() -> Snapshot {
    Snapshot::new(4, vec![2, 2, 4, 0, 8, 0, 4, 4, 8, 16, 0, 2, 0, 16, 2, 2])
}

pub fn watch<'a>(
    outline: &'a Code<'a>,
    runner: &'a dyn Runner,
    moves: usize,
    input: &Snapshot,
) -> Option<Watch<'a>> {
    let mut boards = vec![calibration_board(), sparse_board(), merging_board()];
    // Any list of a few numbers can pass for a smaller board.
    boards.extend(Some(input.clone()).filter(|it| it.side() > 2));
    let mut watches = boards
        .iter()
        .filter_map(|board| Watch::calibrate(outline, runner, moves, board));
    let first = watches.next()?;
    let better = first.has_died.then(|| watches.find(|it| !it.has_died));
    better.flatten().or(Some(first))
}

/// A move that breaks the rules, or that is played on the wrong board. `excess` is a printed tile
/// that the rules cannot make.
pub fn broken_step(watch: &Watch, run: &TracedRun, excess: Option<u32>) -> Option<Finding> {
    if watch
        .reading
        .scores()
        .any(|score| score.from_input == 1.0 && score.fit < MAX_FIT_FROM_INPUT)
    {
        return restore::played_on_input(watch, &sample(watch)?);
    }
    if let Some(suspect) = moves::illegal_move(watch, run, View::Spans, excess) {
        return moves::explain(watch, run, View::Spans, suspect);
    }
    // A board that is not put back shows more plainly where the tiles do not soon come to rest.
    if watch
        .reading
        .recursion
        .as_ref()
        .is_some_and(|(_, score)| score.fit < 1.0)
        && let Some(sample) = sample(watch)
        && let Some(finding) = restore::not_restored(watch, &sample)
    {
        return restore::not_restored(watch, run).or(Some(finding));
    }
    let suspect = moves::illegal_move(watch, run, View::Recursion, excess)?;
    let elsewhere = restore::played_elsewhere(watch, run, &suspect.step);
    if elsewhere.is_some() || restore::is_vouched_for(watch, run, &suspect.step) {
        return elsewhere.or_else(|| restore::not_restored(watch, run));
    }
    restore::damaged(watch, run, &suspect.step)
        .or_else(|| moves::explain(watch, run, View::Recursion, suspect))
}

fn sample(watch: &Watch) -> Option<TracedRun> {
    watch.play(&calibration_board(), MAX_SAMPLE_EVENTS, false)
}

/// A bad move on the failing board can pass for a right one in another direction. If calibration
/// met bad moves, they are shown instead of a search that only seems to skip a move.
fn broken_step_elsewhere(watch: &Watch) -> Option<Finding> {
    if watch.sees_only_right_moves() {
        return None;
    }
    broken_step(watch, &sample(watch)?, None)
}

/// The fault behind a wrong answer, if the trace shows one.
pub fn locate(
    outline: &Code,
    runner: &dyn Runner,
    moves: usize,
    wrong: &WrongAnswer,
) -> Option<Finding> {
    let watch = watch(outline, runner, moves, &wrong.input)?;
    let mut finding = fault(&watch, wrong)?;
    if let Fault::NotRestored { cause, .. } | Fault::NeverGoesBack { cause } = &mut finding.fault
        && let Some(site) = shallow_copy(&watch)
    {
        (finding.site, *cause) = (site, Cause::ShallowCopy);
    }
    Some(finding)
}

fn fault(watch: &Watch, wrong: &WrongAnswer) -> Option<Finding> {
    let printed = wrong.output.parse::<u32>().ok();
    let excess = printed.filter(|&printed| printed > wrong.right);
    let is_too_deep = watch
        .reading
        .recursion
        .as_ref()
        .is_some_and(|(_, score)| score.depth > watch.moves + 1);
    let max_events = if is_too_deep && excess.is_some() {
        MAX_SAMPLE_EVENTS
    } else {
        MAX_EVENTS
    };
    let run = watch.play(&wrong.input, max_events, true)?;
    if let Some(finding) = broken_step(watch, &run, excess) {
        return Some(finding);
    }
    let Some(printed) = printed else {
        // Longer output is mostly left from debugging, and may end in the right answer.
        let is_one_value =
            (1..=MAX_VALUE_BYTES).contains(&wrong.output.len()) && !wrong.output.contains('\n');
        let quoted = is_one_value.then(|| format!("`{}`", wrong.output.replace('`', "'")))?;
        return answer::overlooked(watch, &run, wrong.right, &quoted);
    };
    if printed == wrong.right {
        return None;
    }
    if watch.reading.recursion.is_none()
        && !watch.trusts(View::Spans)
        && watch.sees_only_right_moves()
        && let Some(finding) = sample(watch).and_then(|it| restore::partly_reset(watch, &it))
    {
        return Some(finding);
    }
    if let Some(finding) = search::never_goes_back(watch, &run) {
        return Some(finding);
    }
    if excess.is_some() {
        search::too_deep(watch, &run, printed)
            .or_else(|| broken_step_elsewhere(watch))
            .or_else(|| answer::invented(watch, &run, wrong.right, printed))
    } else {
        search::never_goes_on(watch, &run)
            .or_else(|| answer::overlooked(watch, &run, wrong.right, &wrong.output))
            .or_else(|| broken_step_elsewhere(watch))
            .or_else(|| unplayed::missed(watch, &run, wrong.right))
    }
}
