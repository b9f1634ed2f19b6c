//! Finds the line of a bad move, in a trace of every statement that the move ran.

use std::collections::HashSet;

use super::super::symmetry::Symmetry;
use super::finding::{BadMove, Blame};
use super::outline::{Outline, SiteId, SiteKind};
use super::place::Layout;
use super::record::Trace;
use super::snapshot::{Snapshot, tiles};
use super::writes::{Write, Writes};

/// The site to show, and what it did. `None` if no code that moves tiles ran at all.
pub fn blame(
    bad: &BadMove,
    trace: &Trace,
    outline: &Outline,
    layouts: &[Layout],
) -> Option<(SiteId, Blame)> {
    let writes = Writes::of(trace, outline, layouts);
    let ran: HashSet<SiteId> = trace.events.iter().map(|event| event.site).collect();
    let [before, right, actual] = bad.lines().map(|line| tiles(&line));
    if actual == before
        && right != before
        && let Some(test) = unused_merge(outline, &ran)
    {
        return Some((test, Blame::DidNotMerge));
    }
    if lacks_merge(bad)
        && let Some(merge) = trace.events.iter().rfind(|it| outline.is_merge(it.site))
    {
        return Some((
            outline.enclosing(merge.site, SiteKind::Branch)?,
            Blame::MissedMerge,
        ));
    }
    // A line that did not change was at most copied, so its last write says nothing.
    let [line_before, _, line_after] = bad.lines();
    if line_after == line_before
        && let Some(site) = moving_code(outline, trace)
    {
        return Some((site, Blame::DidNotWrite));
    }
    let written = last_wrong_write(bad, &writes.boards, outline);
    let until = written.map_or(usize::MAX, |(write, _)| write.event);
    if let Some(write) = wrong_list(bad, &writes.lists, until) {
        return Some((write.site, Blame::MadeTiles));
    }
    if let Some((last, _)) = written
        && actual != right
        && let Some(write) = wrong_merge(bad, last, &writes.boards, outline)
    {
        return Some((write.site, Blame::MadeTiles));
    }
    match written {
        Some((write, blame)) => Some((write.site, blame)),
        None => Some((moving_code(outline, trace)?, Blame::DidNotWrite)),
    }
}

/// Whether the tiles all slid to the wall, and were merged less than they should be.
fn lacks_merge(bad: &BadMove) -> bool {
    let [_, right, actual] = bad.lines();
    let packed = tiles(&actual);
    actual.starts_with(&packed)
        && packed.len() > tiles(&right).len()
        && bad.actual.sum() == bad.right.sum()
}

/// Whether the first of these writes makes the wrong board, and not only something equal to it.
fn is_result(bad: &BadMove, writes: &[Write<Snapshot>], outline: &Outline) -> bool {
    let write = &writes[0];
    if !write.is_settled || !write.new.is_like(&bad.actual) {
        return false;
    }
    // A table that is made or cleared is empty too.
    let is_cleared =
        write.new.largest() == 0 && outline.enclosing(write.site, SiteKind::Branch).is_none();
    // In the middle of a swap or a slide, a tile is missing or is there twice.
    let next = writes[1..].iter().find(|it| it.owner == write.owner);
    let is_midway = next.is_some_and(|next| {
        let is_beside = outline[write.site]
            .parent
            .is_some_and(|block| outline.within(block).contains(&next.site));
        is_beside && write.new.sum() != bad.before.sum() && next.new.sum() == bad.before.sum()
    });
    !is_cleared && !is_midway
}

/// Starts where the wrong board first appears, before any copying or turning back, and follows
/// that table's earlier states to the last write of a wrong cell.
fn last_wrong_write<'a>(
    bad: &BadMove,
    writes: &'a [Write<Snapshot>],
    outline: &Outline,
) -> Option<(&'a Write<Snapshot>, Blame)> {
    if bad.actual == bad.before {
        return None;
    }
    let mut at = (0..writes.len()).find(|&at| is_result(bad, &writes[at..], outline))?;
    let result = &writes[at];
    let symmetry = Symmetry::all().find(|&it| bad.actual.turned(it) == result.new)?;
    let wrong = bad.right.turned(symmetry).differences(&result.new);
    let start = bad.before.turned(symmetry);
    while let Some(old) = &writes[at].old {
        if wrong.iter().any(|&cell| old[cell] != writes[at].new[cell]) {
            return Some((&writes[at], Blame::WroteCell));
        }
        match writes[..at].iter().rposition(|it| it.new == *old) {
            Some(earlier) if *old != start => at = earlier,
            _ => break,
        }
    }
    // The wrong cell was left as it was, so the move's last write is the nearest that there is.
    let blame = if result.old.is_some() {
        Blame::LeftCell
    } else {
        Blame::WroteCell
    };
    Some((result, blame))
}

/// The write that left the wrong tiles in the line, if a function that merges made it and the last
/// write, in one that does not, only slid them along.
fn wrong_merge<'a>(
    bad: &BadMove,
    last: &Write<Snapshot>,
    writes: &'a [Write<Snapshot>],
    outline: &Outline,
) -> Option<&'a Write<Snapshot>> {
    let merges = |site: SiteId| {
        outline
            .within(outline[site].function)
            .any(|it| outline[it].facts.doubles)
    };
    let tiles_of = |board: &Snapshot| tiles(&board.line(bad.direction, bad.wrong_line()));
    let wrong = tiles_of(&bad.actual);
    let mut earlier = writes
        .iter()
        .filter(|it| it.event < last.event && merges(it.site));
    let write = earlier.rfind(|it| {
        it.old
            .as_ref()
            .is_some_and(|old| tiles_of(old) != tiles_of(&it.new))
    })?;
    (!merges(last.site) && tiles_of(&write.new) == wrong).then_some(write)
}

/// Whether a list holds the line, read from either end, and perhaps from index 1.
fn holds(list: &[u32], line: &[u32], with_gaps: bool) -> bool {
    let wanted = if with_gaps {
        line.to_vec()
    } else {
        tiles(line)
    };
    [0, 1].into_iter().any(|first| {
        let part: Vec<u32> = list.iter().skip(first).take(line.len()).copied().collect();
        let part = if with_gaps { part } else { tiles(&part) };
        let is_whole = first == 0 || list.first() == Some(&0);
        is_whole && (part == wanted || part.iter().rev().eq(&wanted))
    })
}

/// Many programs move a line in a list of its own. If the wrong line was there first, the write
/// to the board only copied it.
fn wrong_list<'a>(
    bad: &BadMove,
    lists: &'a [Write<Vec<u32>>],
    until: usize,
) -> Option<&'a Write<Vec<u32>>> {
    let [before, right, actual] = bad.lines();
    let with_gaps = tiles(&actual) == tiles(&right);
    // A list is read from either end, so one that has the right tiles cannot show a wrong order.
    let is_mirrored = if with_gaps {
        actual.iter().rev().eq(&right) || actual.iter().rev().eq(&before)
    } else {
        tiles(&actual).iter().rev().eq(&tiles(&right))
    };
    if tiles(&actual).is_empty() || actual == before || is_mirrored {
        return None;
    }
    let lists: Vec<_> = lists
        .iter()
        .filter(|it| it.event <= until && it.is_settled)
        .collect();
    // Taking from a queue leaves every tail of the line in it for a moment.
    let is_wrong = |write: &&&Write<Vec<u32>>| {
        let is_taken = write.old.as_ref().is_some_and(|old| {
            old.len() > write.new.len()
                && (old.ends_with(&write.new) || old.starts_with(&write.new))
        });
        !is_taken && holds(&write.new, &actual, with_gaps)
    };
    let was_right = |write: &&Write<Vec<u32>>| {
        tiles(&right) != tiles(&before) && holds(&write.new, &right, with_gaps)
    };
    let since = lists.iter().rposition(was_right).unwrap_or(0);
    lists[since..].iter().find(is_wrong).copied()
}

/// The test in front of the merging statement that came nearest to running, if none ran.
fn unused_merge(outline: &Outline, ran: &HashSet<SiteId>) -> Option<SiteId> {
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

/// The outermost loop that ran and can store a cell under a condition, which copying never needs.
fn moving_code(outline: &Outline, trace: &Trace) -> Option<SiteId> {
    let can_move = |site: SiteId, outer: SiteId| {
        let facts = &outline[site].facts;
        let mut blocks = outline.ancestors(site).take_while(|&it| it != outer);
        (facts.stores_cell || facts.doubles)
            && blocks.any(|it| outline[it].kind == SiteKind::Branch)
    };
    let mut started = HashSet::new();
    let mut loops = HashSet::new();
    for event in &trace.events {
        let site = &outline[event.site];
        started.insert(event.site);
        if site.kind == SiteKind::Loop && site.parent.is_some_and(|block| started.contains(&block))
        {
            loops.insert((event.depth, event.site));
        }
    }
    let moving = loops
        .into_iter()
        .filter(|&(_, it)| outline.within(it).any(|site| can_move(site, it)));
    moving.min().map(|(_, site)| site)
}
