//! Follows the best tile through a program's variables, to the statement that lets go of it.

use std::collections::{HashMap, HashSet};

use crate::instrument::Events;
use crate::problems::game2048::trace::session::{Session, TracedRun};
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::syntax::slice::{is_seen_from, keeps_larger, target};
use crate::syntax::{Site, SiteId, SiteKind};

const MAX_TILE: u32 = 1 << 20;
const MAX_SLICE_HITS: usize = 600_000;
/// On a larger board, only changes are recorded.
const MAX_SIDE_IN_FULL: usize = 6;

/// A value that a statement gave its variable.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub site: SiteId,
    pub tile: u32,
    depth: usize,
    /// The same for all that one call of a function assigns.
    call: Option<usize>,
}

/// What the statements of the slice assigned, in order.
pub fn assignments(
    session: &Session,
    run: &TracedRun,
    slice: &[SiteId],
) -> Option<Vec<Assignment>> {
    let outline = session.outline;
    let mut counted = slice.to_vec();
    counted.extend(slice.iter().map(|&it| outline[it].function));
    let request = Events {
        counted,
        variables: slice.iter().flat_map(|&it| target(outline, it)).collect(),
        last_hit: MAX_SLICE_HITS,
        per_site: MAX_SLICE_HITS,
        changes_only: run.input.side() > MAX_SIDE_IN_FULL,
        ..Events::default()
    };
    let trace = session.run(&run.input, request, false)?;
    let layout = session.calibration.layouts.first()?;
    let (mut assigned, mut calls) = (Vec::new(), HashMap::new());
    for (index, event) in trace.events.iter().enumerate() {
        let (site, depth) = (event.site, event.depth);
        if outline[site].kind == SiteKind::Entry {
            calls.insert(depth, index);
        } else if let Some(number) =
            target(outline, site).and_then(|it| trace.value(index, it)?.number())
        {
            // A program that stores exponents has its answer as one until the end.
            let tile = Some(layout.tile(number)).filter(|&it| it <= MAX_TILE);
            assigned.push(Assignment {
                site,
                tile: tile.unwrap_or(number),
                depth,
                call: calls.get(&depth).copied(),
            });
        }
    }
    Some(assigned)
}

/// The statement that let go of the right tile after some variable had it.
pub fn where_lost(
    outline: &TileOutline,
    slice: &[SiteId],
    assigned: &[Assignment],
    right: u32,
) -> Option<SiteId> {
    let since = furthest(outline, slice, assigned, right)?;
    let holder = assigned[since];
    let lowered = lowered(outline, holder, &assigned[since..]);
    // A variable that starts afresh for each board must be read by another before it does.
    let is_suspect = |&site: &SiteId| lowered.is_none() || !keeps_larger(outline, site);
    let reader = variable_reader(outline, slice, holder.site).filter(is_suspect);
    if let Some(adder) = reader.filter(|&it| only_collects(outline, holder.site, it)) {
        return list_reader(outline, slice, adder);
    }
    reader
        .or(lowered)
        .or_else(|| lost_on_return(outline, slice, assigned, holder))
        .or_else(|| printer(outline, slice))
}

/// The assignment in which the tile got furthest: to a variable that outlives calls, or else in the
/// outermost call. A `return` mostly passes on what a variable has.
fn furthest(
    outline: &TileOutline,
    slice: &[SiteId],
    assigned: &[Assignment],
    right: u32,
) -> Option<usize> {
    // A depth or a direction equals a small tile by chance.
    let odd = assigned
        .iter()
        .filter(|it| it.tile > 2 && !it.tile.is_power_of_two());
    let counters = HashSet::<SiteId>::from_iter(odd.map(|it| it.site));
    let mut keepers = slice.to_vec();
    keepers.retain(|&it| {
        keeps_larger(outline, it) || !counters.contains(&it) && !carries_tile(outline, it)
    });
    let holders = (0..assigned.len()).filter_map(|at| {
        let Assignment {
            site, tile, depth, ..
        } = assigned[at];
        let rank = keepers
            .iter()
            .position(|&it| it == site)
            .filter(|_| tile == right)?;
        let level = if ends_with_call(outline, site) {
            depth
        } else {
            0
        };
        Some((level, outline[site].kind != SiteKind::Simple, rank, at))
    });
    holders.min().map(|(.., at)| at)
}

/// Whether a variable only holds a tile while it is being moved.
fn carries_tile(outline: &TileOutline, site: SiteId) -> bool {
    let mut loops = outline
        .ancestors(site)
        .filter(|&it| outline[it].kind == SiteKind::Loop);
    // The outer loops of a search hold the code that reads the best tile too.
    let is_search = outline.is_in_main(site) || outline.is_recursive(site);
    let around = if is_search {
        loops.next()
    } else {
        loops.last()
    };
    let mut code = around.map_or(0..0, |it| outline.within(it));
    outline[site].facts.is_local && code.any(|it| outline.is_merge(it))
}

/// The first statement that gave the holder's own variable a smaller value.
fn lowered(outline: &TileOutline, holder: Assignment, later: &[Assignment]) -> Option<SiteId> {
    let is_local = outline[holder.site].facts.is_local;
    let lower = later.iter().find(|it| {
        let facts = &outline[it.site].facts;
        it.tile < holder.tile
            && outline[it.site].kind == SiteKind::Simple
            && target(outline, it.site) == target(outline, holder.site)
            && (facts.is_local, facts.only_raises) == (is_local, false)
            && (!is_local || it.call == holder.call)
    });
    lower.map(|it| it.site)
}

/// Whether the tile is gone with the call, unless the caller takes it.
fn ends_with_call(outline: &TileOutline, holder: SiteId) -> bool {
    outline[holder].kind == SiteKind::Return || outline[holder].facts.is_local
}

/// The statement that should have taken the tile from the holder's variable.
fn variable_reader(outline: &TileOutline, slice: &[SiteId], holder: SiteId) -> Option<SiteId> {
    let name = outline[holder].facts.target.as_ref()?;
    slice.iter().copied().find(|&site| {
        chooses(outline, site)
            && outline[site].facts.reads.contains(name)
            && is_seen_from(outline, holder, site)
            && target(outline, site) != target(outline, holder)
    })
}

/// Whether the `reader` adds the holder's variable to a list, whatever its value. That loses nothing.
fn only_collects(outline: &TileOutline, holder: SiteId, reader: SiteId) -> bool {
    let Site { facts, parent, .. } = &outline[reader];
    facts.appends
        && facts.calls.len() == 1
        && holder < reader
        && parent.is_some_and(|block| outline.within(block).contains(&holder))
}

/// The statement that should take the best of the values that another adds to a list.
fn list_reader(outline: &TileOutline, slice: &[SiteId], adder: SiteId) -> Option<SiteId> {
    let name = outline[adder].facts.target.as_ref()?;
    let reads = |&site: &SiteId| {
        let facts = &outline[site].facts;
        let mut loops = outline.ancestors(site).map(|it| &outline[it].facts);
        let is_named = facts.names.contains(name) || loops.any(|it| it.reads.contains(name));
        is_named && facts.target.as_ref() != Some(name) && is_seen_from(outline, adder, site)
    };
    slice.iter().copied().rfind(reads)
}

/// For a tile that a call had and its caller never got: the caller, or the `return`.
fn lost_on_return(
    outline: &TileOutline,
    slice: &[SiteId],
    assigned: &[Assignment],
    holder: Assignment,
) -> Option<SiteId> {
    let function = outline[holder.site].function;
    let mut own = assigned
        .iter()
        .filter(|it| outline[it.site].function == function);
    // No recursive call is waiting for the outermost one.
    let is_outermost = own.all(|it| it.depth >= holder.depth);
    let mut callers = outline.callers(function).filter(|&it| {
        let is_recursive = outline[it].function == function;
        if is_recursive {
            !is_outermost
        } else {
            slice.contains(&it) && chooses(outline, it)
        }
    });
    let caller = callers
        .next()
        .filter(|_| ends_with_call(outline, holder.site))?;
    if outline[caller].facts.appends && !keeps_larger(outline, caller) {
        return list_reader(outline, slice, caller).or(Some(caller));
    }
    let only_stores = slice.contains(&caller)
        && !keeps_larger(outline, caller)
        && outline[caller].facts.calls.len() == 1;
    let returned = outline
        .within(function)
        .rfind(|&it| outline[it].kind == SiteKind::Return);
    returned.filter(|_| only_stores).or(Some(caller))
}

/// Whether a statement can lose a value. One that only passes it on once, as `best = search()`, cannot.
fn chooses(outline: &TileOutline, site: SiteId) -> bool {
    let is_repeated =
        outline.enclosing(site, SiteKind::Loop).is_some() || outline.is_recursive(site);
    !outline[site].facts.prints
        && (keeps_larger(outline, site) || is_repeated && outline[site].kind == SiteKind::Simple)
}

pub fn printer(outline: &TileOutline, slice: &[SiteId]) -> Option<SiteId> {
    slice.iter().copied().rfind(|&it| outline[it].facts.prints)
}
