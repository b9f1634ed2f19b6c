//! Finds the marks of merged tiles that are left from an earlier move.

use super::outline::{Outline, SiteId, SiteKind};
use super::place::Value;
use super::record::Trace;

/// The one statement that clears the marks which a merge's `test` reads, if one was set before the
/// move had merged anything.
pub fn stale_marks(outline: &Outline, trace: &Trace, test: SiteId) -> Option<SiteId> {
    let choice = outline[test].parent?;
    // The marks are what the merge sets beside its tiles.
    let sets = outline.within(test).map(|it| &outline[it].facts);
    let (merges, others): (Vec<_>, Vec<_>) = sets.partition(|it| it.doubles);
    let stores = others.into_iter().filter(|it| it.stores_cell);
    let marks = stores.flat_map(|it| it.names.first()).find(|name| {
        outline[choice].facts.names.contains(name)
            && merges.iter().all(|it| !it.names.contains(name))
    })?;
    let variable = outline.variables.iter().position(|it| it == marks)?;
    let is_test = |site: SiteId| outline.within(choice).contains(&site);
    let first = trace.events.iter().position(|it| is_test(it.site))?;
    if !trace.value(first, variable).is_some_and(has_mark) {
        return None;
    }
    let mut clears = outline.ids().filter(|&site| {
        let facts = &outline[site].facts;
        let is_cleared = facts.target.as_ref() == Some(marks)
            || facts.stores_cell && facts.names.first() == Some(marks)
            || facts
                .calls
                .iter()
                .any(|it| it.starts_with("fill") || it == "memset")
                && facts.names.contains(marks);
        outline[site].kind == SiteKind::Simple && is_cleared && outline.guard(site).is_none()
    });
    clears.next().filter(|_| clears.next().is_none())
}

fn has_mark(value: &Value) -> bool {
    value.number() == Some(1) || value.members().iter().any(has_mark)
}
