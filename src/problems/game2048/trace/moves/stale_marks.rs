//! Finds the marks of merged tiles that are left from an earlier move.

use crate::problems::game2048::trace::finding::Blame;
use crate::problems::game2048::trace::place::Value;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::writes::Writes;
use crate::syntax::{SiteId, SiteKind};

/// If a merge's `test` read a mark that was set before the move had merged anything: the one
/// statement that clears the marks, or else the first thing that the move did to the board.
pub fn stale_marks(
    outline: &TileOutline,
    trace: &Trace,
    writes: &Writes,
    test: SiteId,
) -> Option<(SiteId, Blame)> {
    let choice = outline.choice_of(test);
    let written = |site: SiteId| {
        let facts = &outline[site].facts;
        (facts.target.as_ref()).or(facts.names.first().filter(|_| facts.stores_element))
    };
    // The marks are what the merge sets beside its tiles, and what its test reads.
    let (merges, others): (Vec<_>, Vec<_>) =
        outline.within(test).partition(|&it| outline.doubles(it));
    let marks = others.into_iter().flat_map(written).find(|name| {
        outline[choice].facts.names.contains(name)
            && (merges.iter()).all(|&it| !outline[it].facts.names.contains(name))
    })?;
    let first = (trace.events.iter()).position(|it| outline.within(choice).contains(&it.site))?;
    let sets_marks = |&site: &SiteId| {
        let facts = &outline[site].facts;
        let fills = facts
            .calls
            .iter()
            .any(|it| it.starts_with("fill") || it == "memset");
        outline[site].kind == SiteKind::Simple
            && (written(site) == Some(marks) || fills && facts.names.contains(marks))
    };
    let was_marked = match outline.variable(marks) {
        Some(variable) => trace.value(first, variable).is_some_and(has_mark),
        // A mark in a field of the cell has no variable. It decided a test that reads nothing else.
        None => {
            outline[choice].facts.conditions.len() == 1
                && !trace.events.iter().any(|it| sets_marks(&it.site))
        }
    };
    let is_clear = |site: &SiteId| sets_marks(site) && outline.guard(*site).is_none();
    let site = match Vec::from_iter(outline.ids().filter(is_clear))[..] {
        [clear] => clear,
        [] if outline.variable(marks).is_none() => writes.boards.first()?.site,
        _ => outline
            .ancestors(test)
            .filter(|&it| outline[it].kind == SiteKind::Loop)
            .last()?,
    };
    was_marked.then(|| (site, Blame::StaleMark(marks.clone())))
}

fn has_mark(value: &Value) -> bool {
    match value {
        Value::List(members) => members
            .iter()
            .any(|it| it.number() == Some(1) || has_mark(it)),
        _ => false,
    }
}
