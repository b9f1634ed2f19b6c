//! Finds the code that should have changed the board in a bad move, and did not.

use std::collections::{BTreeSet, HashSet};

use crate::problems::game2048::trace::finding::{BadMove, Blame};
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::snapshot::tiles;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::syntax::{SiteId, SiteKind};

/// The test or the jump that kept a pair from merging, if that is what is wrong.
pub fn missing_merge(
    bad: &BadMove,
    trace: &Trace,
    outline: &TileOutline,
) -> Option<(SiteId, Blame)> {
    let [before, right, actual] = bad.lines();
    let (before, right, packed) = (tiles(&before), tiles(&right), tiles(&actual));
    let Some(last) = trace
        .events
        .iter()
        .rposition(|it| outline.is_merge(it.site))
    else {
        let test = unused_merge(outline, &trace.sites())?;
        return (right != before && packed == before).then_some((test, Blame::DidNotMerge));
    };
    if !actual.starts_with(&packed)
        || packed.len() <= right.len()
        || bad.actual.sum() != bad.right.sum()
    {
        return None;
    }
    let test = outline.enclosing(trace.events[last].site, SiteKind::Branch)?;
    let later = trace.events[last..].iter().map(|it| it.site);
    let mut beside = later.take_while(|&it| outline[it].parent == Some(test));
    // Within a third loop, it only ends the search for one tile's partner.
    let loops = outline
        .ancestors(test)
        .filter(|&it| outline[it].kind == SiteKind::Loop);
    let exit = beside.find(|&it| outline[it].kind == SiteKind::Break);
    let exit = exit.filter(|_| loops.count() <= 2 && actual.len() > 3);
    Some(exit.map_or((test, Blame::MissedMerge), |it| (it, Blame::LeftLoop)))
}

/// The test in front of the merging statement that came nearest to running.
fn unused_merge(outline: &TileOutline, ran: &HashSet<SiteId>) -> Option<SiteId> {
    let is_loop = |site: SiteId| outline[site].kind == SiteKind::Loop;
    let merges = outline.ids().filter(|&it| outline.is_merge(it));
    // The branch for another direction is not entered at all, whereas this one's loop starts.
    let reached = merges.filter_map(|merge| {
        let mut ancestors = outline.ancestors(merge).enumerate();
        let (distance, nearest) = ancestors.find(|(_, it)| ran.contains(it))?;
        let skipped = outline.ancestors(merge).take(distance);
        let skipped_loops = skipped.filter(|&it| is_loop(it)).count();
        let in_loop = is_loop(nearest) || outline.ancestors(nearest).any(is_loop);
        (skipped_loops == 0 || in_loop).then_some((skipped_loops, distance, merge))
    });
    let (skipped_loops, _, merge) = reached.min()?;
    let test = outline.enclosing(merge, SiteKind::Branch);
    test.filter(|_| skipped_loops <= 1)
}

/// The outermost loop that ran and can store a tile under a condition, which copying never needs.
/// If none did, the one that should have called such code.
pub fn moving_loop(outline: &TileOutline, trace: &Trace) -> Option<SiteId> {
    let ran = started_loops(outline, trace);
    // A loop over the rows may hold a loop for each direction.
    let is_of_one_direction = |it: SiteId| {
        let branch = outline
            .guard(it)
            .filter(|_| outline[it].kind == SiteKind::Loop);
        branch.is_some_and(|branch| outline.reaches_merge(outline.within(branch)))
    };
    let mut loops = ran.iter().copied().filter(|&outer| {
        let mut inner = outline
            .within(outer)
            .skip(1)
            .filter(|&it| is_of_one_direction(it));
        inner.clone().all(|it| ran.contains(&it)) || inner.all(|it| !ran.contains(&it))
    });
    let moves = |&outer: &SiteId| {
        outline.within(outer).any(|site| {
            let mut blocks = outline.ancestors(site).take_while(|&it| it != outer);
            let facts = &outline[site].facts;
            (facts.stores_element || facts.appends || outline.doubles(site))
                && (blocks.any(|it| outline[it].kind == SiteKind::Branch)
                    || outline.follows_jump(site))
        })
    };
    (loops.clone().find(moves))
        .or_else(|| loops.find(|&it| outline.reaches_merge(outline.within(it))))
}

/// The loops that began in a trace, those of the outermost calls first.
fn started_loops(outline: &TileOutline, trace: &Trace) -> Vec<SiteId> {
    let (mut started, mut loops) = (HashSet::new(), BTreeSet::new());
    for event in &trace.events {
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
