//! Finds the code that should have changed the board in a bad move, and did not.

use std::collections::{BTreeSet, HashSet};

use super::super::board::Direction;
use super::code::Code;
use super::finding::{BadMove, Blame};
use super::record::Trace;
use super::snapshot::{Snapshot, tiles};
use super::writes::Writes;
use crate::instrument::Event;
use crate::syntax::{SiteId, SiteKind};

/// The code that should have merged or moved tiles, if that is all that is wrong.
pub fn missing_change(
    bad: &BadMove,
    trace: &Trace,
    outline: &Code,
    writes: &Writes,
) -> Option<(SiteId, Blame)> {
    let [before, right, actual] = bad.lines();
    let must_merge = tiles(&right) != tiles(&before);
    if (lacks_merge(bad) || must_merge && tiles(&actual) == tiles(&before))
        && let Some(slide) = short_slide(bad, trace, outline, writes)
    {
        return Some((slide, Blame::LeftGap));
    }
    if must_merge
        && tiles(&actual) == tiles(&before)
        && let Some(test) = unused_merge(outline, &trace.sites())
    {
        return Some((test, Blame::DidNotMerge));
    }
    if lacks_merge(bad)
        && let Some(merge) = trace.events.iter().rfind(|it| outline.is_merge(it.site))
    {
        let test = outline.enclosing(merge.site, SiteKind::Branch)?;
        return Some((test, Blame::MissedMerge));
    }
    // A line that did not change was at most copied, so its last write says nothing.
    if actual != before {
        return None;
    }
    let slide = slide(outline, &trace.events).filter(|_| !must_merge);
    Some((slide.or(moving_code(outline, trace))?, Blame::DidNotWrite))
}

/// A function that slides the board before its tiles are merged, and that never closed the line's gaps.
fn short_slide(bad: &BadMove, trace: &Trace, outline: &Code, writes: &Writes) -> Option<SiteId> {
    let merges = |event: &Event| {
        let mut code = outline.within(event.site);
        outline[event.site].kind == SiteKind::LoopBody && code.any(|it| outline.is_merge(it))
    };
    let start = 1 + trace.events.get(1..)?.iter().position(merges)?;
    let slide = slide(outline, &trace.events[..start])?;
    let [before, ..] = bad.lines();
    let packed = tiles(&before);
    let is_packed = |line: &[u32]| {
        let mut runs = line.windows(packed.len().max(1));
        tiles(line).len() == packed.len()
            && runs.any(|it| it == packed || it.iter().rev().eq(&packed))
    };
    let has_packed = |board: &Snapshot| {
        let mut lines = (0..board.side())
            .flat_map(|it| [Direction::Up, Direction::Left].map(|way| board.line(way, it)));
        lines.any(|it| is_packed(&it))
    };
    let end = trace.events.iter().rposition(merges)?;
    let mut boards = writes.boards.iter().filter(|it| it.event < end);
    let was_packed = is_packed(&before)
        || boards.any(|it| has_packed(&it.new))
        || writes.lists.iter().any(|it| is_packed(&it.new));
    (!was_packed).then_some(slide)
}

/// A function that only slides, and that ran after the last merge without changing anything.
pub fn idle_slide(outline: &Code, trace: &Trace, last: usize, writes: &Writes) -> Option<SiteId> {
    let is_last = writes.boards.iter().all(|it| it.event <= last);
    let has_merged = outline.function_merges(trace.events[last].site);
    slide(outline, &trace.events[last..]).filter(|_| is_last && has_merged)
}

/// Whether the tiles all slid to the wall, and were merged less than they should be.
fn lacks_merge(bad: &BadMove) -> bool {
    let [_, right, actual] = bad.lines();
    let packed = tiles(&actual);
    actual.starts_with(&packed)
        && packed.len() > tiles(&right).len()
        && bad.actual.sum() == bad.right.sum()
}

/// The test in front of the merging statement that came nearest to running, if none ran.
fn unused_merge(outline: &Code, ran: &HashSet<SiteId>) -> Option<SiteId> {
    let merges = Vec::from_iter(outline.ids().filter(|&it| outline.is_merge(it)));
    if merges.iter().any(|merge| ran.contains(merge)) {
        return None;
    }
    // The branch for another direction is not entered at all, whereas this one's loop starts.
    let reached = merges.into_iter().filter_map(|merge| {
        let (distance, nearest) = outline
            .ancestors(merge)
            .enumerate()
            .find(|(_, it)| ran.contains(it))?;
        let skipped = outline.ancestors(merge).take(distance);
        let skipped_loops = skipped
            .filter(|&it| outline[it].kind == SiteKind::Loop)
            .count();
        let in_loop = outline[nearest].kind == SiteKind::Loop
            || outline.enclosing(nearest, SiteKind::Loop).is_some();
        (skipped_loops == 0 || in_loop).then_some((skipped_loops, distance, merge))
    });
    let (skipped_loops, _, merge) = reached.min()?;
    let test = outline.enclosing(merge, SiteKind::Branch);
    test.filter(|_| skipped_loops <= 1)
}

/// The choice between pieces of code that merge, for a move that ran none of them.
pub fn dispatch(bad: &BadMove, outline: &Code, trace: &Trace) -> Option<SiteId> {
    let mut ran = trace.events.iter().map(|event| event.site);
    let choice = ran.rfind(|&it| {
        outline[it].kind == SiteKind::Choice && outline.reaches_merge(outline.within(it))
    })?;
    // A loop may skip a turn on purpose, and its table then holds whatever was left in it.
    let is_called = trace.sites().contains(&outline[choice].function);
    (is_called || bad.actual == bad.before).then_some(choice)
}

/// The outermost loop that ran and can store a tile under a condition, which copying never needs.
/// If none did, the one that should have called such code.
pub fn moving_code(outline: &Code, trace: &Trace) -> Option<SiteId> {
    let mut loops = loops(outline, &trace.events);
    // A loop over the lines may hold a loop for each direction.
    let ran = loops.clone();
    let is_other_way = |it: SiteId| {
        let branch = outline
            .guard(it)
            .filter(|_| outline[it].kind == SiteKind::Loop);
        branch.is_some_and(|branch| outline.reaches_merge(outline.within(branch)))
    };
    loops.retain(|&outer| {
        let ways = Vec::from_iter(outline.within(outer).skip(1).filter(|&it| is_other_way(it)));
        ways.iter().all(|it| ran.contains(it)) || ways.iter().all(|it| !ran.contains(it))
    });
    let moves = |&&outer: &&SiteId| {
        conditional_code(outline, outer).any(|it| {
            let facts = &outline[it].facts;
            facts.stores_element || facts.appends || outline.doubles(it)
        })
    };
    let calls = |&&it: &&SiteId| outline.reaches_merge(outline.within(it));
    loops
        .iter()
        .find(moves)
        .or(loops.iter().find(calls))
        .copied()
}

/// A loop that ran and moves cells under a condition, in a function that never merges.
fn slide(outline: &Code, events: &[Event]) -> Option<SiteId> {
    loops(outline, events).into_iter().find(|&outer| {
        let function = outline.within(outline[outer].function);
        !outline.merging.is_empty()
            && !outline.reaches_merge(function)
            && conditional_code(outline, outer).any(|it| outline.reorders(it))
    })
}

/// The statements of a loop that some of its turns do not run.
fn conditional_code(outline: &Code, outer: SiteId) -> impl Iterator<Item = SiteId> {
    outline.within(outer).filter(move |&site| {
        let mut blocks = outline.ancestors(site).take_while(|&it| it != outer);
        blocks.any(|it| outline[it].kind == SiteKind::Branch) || outline.follows_jump(site)
    })
}

/// The loops that began among the events, those of the outermost calls first.
fn loops(outline: &Code, events: &[Event]) -> Vec<SiteId> {
    let mut started = HashSet::new();
    let mut loops = BTreeSet::new();
    for event in events {
        started.insert(event.site);
        // A loop that is left by a `return` has no event of its own.
        let site = match outline[event.site].kind {
            SiteKind::LoopBody => outline[event.site].parent,
            SiteKind::Loop => Some(event.site),
            _ => None,
        };
        let is_new = |&it: &SiteId| outline[it].parent.is_some_and(|it| started.contains(&it));
        loops.extend(site.filter(is_new).map(|it| (event.depth, it)));
    }
    loops.into_iter().map(|(_, site)| site).collect()
}
