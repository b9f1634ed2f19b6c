//! Picks a bad move, finds the smallest board that shows it, and names its line.

use std::collections::HashSet;

use super::super::board::{Board, Direction, Tile};
use super::blame::blame;
use super::directions::Pose;
use super::finding::{BadMove, Blame, Fault, Finding};
use super::one_direction::own_code;
use super::snapshot::{Snapshot, tiles};
use super::survey::MIN_FIT;
use super::tree::Step;
use super::turns::broken_turn;
use super::watch::{MAX_FIRST_MOVE_EVENTS, TracedRun, View, Watch};
use super::wrong_helpers::wrong_helper;

const MAX_SHRINK_RUNS: usize = 6;

/// A step that is taken to be a move in one direction, and is not.
#[derive(Clone)]
pub struct Suspect {
    pub step: Step,
    pub bad: BadMove,
}

impl Suspect {
    /// `None` if the step did what that move does.
    pub fn new(step: &Step, pose: Pose) -> Option<Self> {
        Self::unless_exact(step, pose).filter(|it| !it.bad.right.is_like(&step.after))
    }

    fn unless_exact(step: &Step, pose: Pose) -> Option<Self> {
        let right = step.before.moved(pose.direction)?;
        let bad = BadMove {
            before: step.before.clone(),
            direction: pose.direction,
            right: right.clone(),
            actual: step.after.turned(pose.symmetry),
        };
        let step = step.clone();
        (bad.right != bad.actual).then_some(Self { step, bad })
    }

    /// Of equal boards, the input is best: no earlier move can have a part in the fault.
    fn size(&self) -> (usize, usize, u64, bool) {
        let before = &self.bad.before;
        let is_later = self.step.depth != Some(1);
        (
            before.side(),
            tiles(before.values()).len(),
            before.sum(),
            is_later,
        )
    }
}

/// The smallest move that no direction allows, if the program goes on from any such move, or prints
/// the `excess` tile that one made.
pub fn illegal_move(
    watch: &Watch,
    run: &TracedRun,
    view: View,
    excess: Option<u32>,
) -> Option<Suspect> {
    let tree = run.tree(view).filter(|_| watch.trusts(view))?;
    let steps: Vec<&Step> = tree.unspoiled().filter(|step| step.is_bad()).collect();
    let starts: HashSet<_> = tree.moves().map(|step| step.before.shape()).collect();
    let is_used = |step: &&Step| {
        view == View::Recursion
            || starts.contains(&step.after.shape())
            || starts.len() > 1 && excess == Some(step.after.largest())
    };
    if !steps.iter().any(is_used) {
        return None;
    }
    let directions = watch.directions(view)?;
    let mut seen = HashSet::new();
    let mut suspects = Vec::new();
    for step in steps {
        if seen.insert((step.before.shape(), step.after.shape())) {
            let known = directions.known(&run.trace, step);
            let poses = known.map_or_else(|| directions.nearest(step), |pose| vec![pose]);
            suspects.extend(Suspect::new(step, poses[0]).map(|it| (poses.len() > 1, it)));
        }
    }
    // A first move cannot have been played on a board that was not put back.
    let smallest = suspects
        .into_iter()
        .min_by_key(|(is_tie, it)| (it.step.ordinal > 0, *is_tie, it.size()));
    smallest.map(|(_, suspect)| suspect)
}

/// The smallest step of a run that goes wrong in the same direction as `like`.
fn recurrence(watch: &Watch, run: &TracedRun, view: View, like: &Suspect) -> Option<Suspect> {
    let (is_first, like) = (like.step.ordinal == 0, &like.bad);
    let directions = watch.directions(view)?;
    let is_unmoved = like.actual == like.before;
    let mut suspects = Vec::new();
    for step in run
        .tree(view)?
        .unspoiled()
        .filter(|step| !is_first || step.ordinal == 0)
    {
        let poses = match directions.known(&run.trace, step) {
            // A line that stays as it was can be the mirror image of the right one.
            Some(pose) if pose.direction == like.direction && step.before == step.after => {
                suspects.extend(Suspect::unless_exact(step, pose).filter(|_| !directions.turns()));
                continue;
            }
            Some(pose) => vec![pose],
            None if step.is_bad() || is_unmoved && !step.is_legal() => directions.nearest(step),
            None => continue,
        };
        let pose = poses.into_iter().find(|it| it.direction == like.direction);
        suspects.extend(pose.and_then(|pose| Suspect::new(step, pose)));
    }
    suspects.into_iter().min_by_key(Suspect::size)
}

/// A board that has only this line, as the row or column numbered `index`.
fn board_of_line(line: &[u32], direction: Direction, index: usize) -> Snapshot {
    let side = line.len();
    // The smallest tiles that are still equal, or still double, where the line's are.
    let mut values = tiles(line);
    values.sort_unstable();
    values.dedup();
    let mut board = Board::empty(side);
    for (depth, value) in line.iter().enumerate() {
        if let Ok(rank) = values.binary_search(value) {
            let gaps = values[..=rank]
                .windows(2)
                .filter(|it| it[1] != 2 * it[0])
                .count();
            board[direction.cell(side, index, depth)] = (1 + rank + gaps) as Tile;
        }
    }
    Snapshot::of(&board)
}

/// Boards that may show the same fault, with the most promising first.
fn smaller_boards(bad: &BadMove) -> Vec<Snapshot> {
    let [line, right, actual] = bad.lines();
    let (side, index) = (line.len(), bad.wrong_line());
    let packed = tiles(&line);
    let mut lines: Vec<Vec<u32>> = Vec::new();
    // The first wrong cell is filled from the tiles that the cells before it did not use.
    let wrong = (0..side).find(|&at| right[at] != actual[at]).unwrap_or(0);
    let used: u32 = right[..wrong.saturating_sub(1)].iter().sum();
    let skipped = (0..=side)
        .find(|&at| line[..at].iter().sum::<u32>() >= used)
        .unwrap_or(0);
    if side > 4 {
        lines.push(
            tiles(&line[skipped..])
                .into_iter()
                .chain([0; 4])
                .take(4)
                .collect(),
        );
        lines.push(line[skipped.min(side - 4)..][..4].to_vec());
    }
    if packed.len() < side {
        lines.push(
            packed
                .iter()
                .copied()
                .chain([0; 2])
                .take(packed.len().max(2))
                .collect(),
        );
    }
    lines.push(line.clone());
    let cells = (0..side).rev().filter(|_| side > 2);
    let (gaps, full): (Vec<usize>, Vec<usize>) = cells.partition(|&at| line[at] == 0);
    for &at in gaps.iter().chain(&full) {
        lines.push([&line[..at], &line[at + 1..]].concat());
    }
    for at in (0..side).filter(|&at| line[at] != 0) {
        lines.push([&line[..at], &[0], &line[at + 1..]].concat());
    }
    let place = |line: &Vec<u32>| {
        let index = if index + 1 == side {
            line.len() - 1
        } else {
            index.min(line.len() - 1)
        };
        board_of_line(line, bad.direction, index)
    };
    let mut boards: Vec<Snapshot> = lines.iter().map(place).collect();
    // Large tiles may be the cause, and so may another line.
    let only_line = (0..side * side).map(|at| {
        let cell = (at / side, at % side);
        let own = if bad.direction.is_vertical() {
            cell.1
        } else {
            cell.0
        };
        if own == index { bad.before[cell] } else { 0 }
    });
    boards.insert(
        boards.len().min(4),
        Snapshot::new(side, only_line.collect()),
    );
    boards
}

fn size(snapshot: &Snapshot) -> Option<[u64; 3]> {
    snapshot
        .board()
        .filter(Board::is_valid)
        .map(|board| board.sort_key())
}

/// Shrinks the move, replays it, and names the line.
pub fn explain(
    watch: &Watch,
    run: &TracedRun,
    view: View,
    mut suspect: Suspect,
) -> Option<Finding> {
    let mut shrunk = None;
    let mut tried = vec![run.input.clone()];
    while tried.len() <= MAX_SHRINK_RUNS {
        let current = suspect.bad.before.board()?.sort_key();
        let is_better = |size| size < current || size == current && suspect.step.depth != Some(1);
        let is_new = |it: &Snapshot| size(it).is_some_and(is_better) && !tried.contains(it);
        let Some(board) = smaller_boards(&suspect.bad).into_iter().find(is_new) else {
            break;
        };
        if let Some(run) = watch.play(&board, MAX_FIRST_MOVE_EVENTS, false)
            && let Some(smaller) = recurrence(watch, &run, view, &suspect)
            && smaller.size() < suspect.size()
        {
            (shrunk, suspect) = (Some(run), smaller);
        }
        tried.push(board);
    }
    let trace = watch.replay_step(shrunk.as_ref().unwrap_or(run), view, &suspect.step)?;
    let table = watch
        .outline
        .wrong_step_table
        .map(|it| (it, Blame::WrongTable));
    if let Some((site, blame)) = table.or_else(|| wrong_helper(watch, &suspect.bad, &trace)) {
        let fault = Fault::Move(suspect.bad, blame);
        return Some(Finding { site, fault });
    }
    let blamed = blame(&suspect.bad, &trace, watch.outline, &watch.reading.layouts);
    // After a broken turn, right code moves the wrong tiles.
    if blamed.is_none_or(|(_, blame)| blame != Blame::SpoiledStart)
        && let Some(finding) = broken_turn(watch)
    {
        return Some(finding);
    }
    let (mut site, mut blame) = blamed?;
    // Code that hardly ever follows the rules may be no move at all.
    let code = watch.outline.within(watch.outline[site].function);
    let moves_tiles = watch.outline.function_merges(site) || watch.outline.moves_tiles(code);
    if blame == Blame::WroteCell && !moves_tiles && watch.score(view)?.fit < MIN_FIT {
        return None;
    }
    if suspect.step.depth == Some(1)
        && let Some(own) = own_code(watch, view, &suspect.bad, &trace, (site, blame))
    {
        (site, blame) = own;
    }
    Some(Finding {
        site,
        fault: Fault::Move(suspect.bad, blame),
    })
}
