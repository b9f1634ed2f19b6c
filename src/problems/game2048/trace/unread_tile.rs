//! Finds the code that should have read a tile which no variable of the answer ever had.

use std::collections::BTreeSet;

use super::code::Code;
use super::lost_tile::Assignment;
use super::record::Trace;
use super::slice::keeps_larger;
use super::tree::Step;
use super::watch::{MAX_EVENTS, TracedRun, View, Watch};
use crate::instrument::Events;
use crate::syntax::{SiteId, SiteKind};

/// The statement that misses the largest tile of a step's board.
pub fn where_unread(
    watch: &Watch,
    run: &TracedRun,
    (view, step): (View, &Step),
    slice: &[SiteId],
    assigned: &[Assignment],
) -> Option<SiteId> {
    if let Some(site) = scanner(watch, run, slice, step.after.largest()) {
        return Some(site);
    }
    let outline = watch.outline;
    // A sequence that is played from the start is read only after its last move.
    let later = if view == View::Spans {
        2 * watch.moves
    } else {
        0
    };
    let nearby = watch.replay(
        run,
        Some(step.end),
        step.end + later,
        outline.ids().collect(),
    )?;
    reader(outline, slice, &nearby).filter(|&it| is_known_to_miss(outline, slice, assigned, it))
}

/// A statement that calls another one's function takes its word.
fn is_direct(outline: &Code, slice: &[SiteId], site: SiteId) -> bool {
    let calls = &outline[site].facts.calls;
    let mut names = slice.iter().map(|&it| outline.function_name(it));
    names.all(|name| calls.iter().all(|call| call != name))
}

/// The statement of a function that only looks for the best tile, if it was ever handed this one.
/// If not, its only call.
fn scanner(watch: &Watch, run: &TracedRun, slice: &[SiteId], tile: u32) -> Option<SiteId> {
    let outline = watch.outline;
    let site = slice.iter().copied().rfind(|&it| {
        let code = outline.within(outline[it].function);
        keeps_larger(outline, it)
            && is_direct(outline, slice, it)
            && !outline.is_in_main(it)
            && !outline.reaches_merge(code)
            && !outline.is_recursive(it)
    })?;
    let function = outline[site].function;
    let code = outline.within(function);
    let mut variables = Vec::from_iter(watch.reading.tables.iter().copied());
    variables.retain(|&it| outline.may_use(code.clone(), it));
    let request = Events {
        counted: vec![function],
        variables: variables.clone(),
        last_hit: MAX_EVENTS,
        per_site: MAX_EVENTS,
        changes_only: true,
        ..Events::default()
    };
    let trace = watch.run(&run.input, request)?;
    let mut seen = BTreeSet::new();
    for event in 0..trace.events.len() {
        let boards = variables
            .iter()
            .flat_map(|&it| trace.boards(event, it, &watch.reading.layouts));
        seen.extend(boards.map(|it| it.largest()));
    }
    if seen.contains(&tile) {
        return Some(site);
    }
    let mut callers = outline.callers(function).filter(|it| slice.contains(it));
    callers
        .next()
        .filter(|_| !seen.is_empty() && callers.next().is_none())
}

/// The statement that had the board in front of it, or else the one that should have been run.
fn reader(outline: &Code, slice: &[SiteId], nearby: &Trace) -> Option<SiteId> {
    let ran = nearby.sites();
    let mut candidates: Vec<SiteId> = slice
        .iter()
        .copied()
        .filter(|&it| keeps_larger(outline, it))
        .collect();
    if candidates.is_empty() {
        candidates = slice
            .iter()
            .copied()
            .filter(|&it| !outline[it].facts.reads.is_empty())
            .collect();
    }
    let was_near = |&&site: &&SiteId| {
        let mut loops = outline
            .ancestors(site)
            .filter(|&it| outline[it].kind == SiteKind::Loop);
        ran.contains(&site) || loops.any(|it| ran.contains(&it))
    };
    let near: Vec<SiteId> = candidates.iter().filter(was_near).copied().collect();
    if let Some(site) = near
        .iter()
        .copied()
        .rfind(|&it| is_direct(outline, slice, it))
        .or(near.last().copied())
    {
        return Some(site);
    }
    let reads_tiles = |&site: &SiteId| {
        let facts = &outline[site].facts;
        !facts.prints || facts.compares || facts.reads_element
    };
    let site = candidates.first().copied().filter(reads_tiles)?;
    // A function that only reads the board is right, if it was never called for this one.
    let is_entered = ran.contains(&outline[site].function) || outline.function_merges(site);
    let caller = outline
        .callers(outline[site].function)
        .find(|&it| ran.contains(&outline[it].function));
    Some(caller.filter(|_| !is_entered).unwrap_or(site))
}

/// The values of a field are not recorded, so it may have had the tile, unless it is what is printed.
fn is_known_to_miss(
    outline: &Code,
    slice: &[SiteId],
    assigned: &[Assignment],
    site: SiteId,
) -> bool {
    let Some(name) = &outline[site].facts.target else {
        return true;
    };
    let is_printed =
        |it: &SiteId| outline[*it].facts.prints && outline[*it].facts.names.contains(name);
    outline[site].facts.is_local
        || slice.iter().any(is_printed)
        || assigned
            .iter()
            .any(|it| outline[it.site].facts.target.as_ref() == Some(name))
}
