//! Finds the marks of merged tiles that are left from an earlier move.

use super::code::Code;
use super::finding::Blame;
use super::place::Value;
use super::record::Trace;
use crate::syntax::{SiteId, SiteKind};

/// If a mark that a merge's `test` reads was set before the move had merged anything: the one statement
/// that clears the marks, or the one direction that does not.
pub fn stale_marks(outline: &Code, trace: &Trace, test: SiteId) -> Option<(SiteId, Blame)> {
    let choice = outline[test].parent?;
    // The marks are what the merge sets beside its tiles.
    let sets = outline.within(test);
    let (merges, others): (Vec<_>, Vec<_>) = sets.partition(|&it| outline.doubles(it));
    let stores = others
        .into_iter()
        .map(|it| &outline[it].facts)
        .filter(|it| it.stores_element);
    let marks = stores.flat_map(|it| it.names.first()).find(|name| {
        outline[choice].facts.names.contains(name)
            && merges
                .iter()
                .all(|&it| !outline[it].facts.names.contains(name))
    })?;
    let variable = outline.variable(marks)?;
    let is_test = |site: SiteId| outline.within(choice).contains(&site);
    let first = trace.events.iter().position(|it| is_test(it.site))?;
    if !trace.value(first, variable).is_some_and(has_mark) {
        return None;
    }
    let names_marks = |&site: &SiteId| {
        let facts = &outline[site].facts;
        let is_filled = facts
            .calls
            .iter()
            .any(|it| it.starts_with("fill") || it == "memset");
        let is_set = facts.target.as_ref() == Some(marks)
            || facts.stores_element && facts.names.first() == Some(marks)
            || is_filled && facts.names.contains(marks);
        outline[site].kind == SiteKind::Simple && is_set
    };
    let stores = outline.ids().filter(names_marks);
    let (mut sets, clears): (Vec<_>, Vec<_>) = stores.partition(|&it| outline.guard(it).is_some());
    let is_beside = |one: SiteId, other: SiteId| outline[one].function == outline[other].function;
    sets.retain(|&set| match clears.is_empty() {
        true => outline.within(test).contains(&set),
        false => clears.iter().all(|&it| !is_beside(it, set)),
    });
    // Where a caller clears them, no function that merges needs to.
    let should_clear = clears.is_empty() || clears.iter().any(|&it| outline.function_merges(it));
    match (&sets[..], &clears[..]) {
        (&[first, ..], _) if should_clear && sets.iter().all(|&it| is_beside(it, first)) => {
            Some((first, Blame::UnclearedMark))
        }
        (_, &[clear]) => Some((clear, Blame::StaleMark)),
        _ => None,
    }
}

fn has_mark(value: &Value) -> bool {
    value.number() == Some(1) || value.members().iter().any(has_mark)
}
