//! Follows a tile that a move lost to the last variable that held it.

use std::collections::{HashMap, HashSet};

use crate::problems::game2048::trace::finding::{BadMove, Blame};
use crate::problems::game2048::trace::place::Layout;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::writes::Writes;
use crate::syntax::{SiteId, SiteKind};

/// The assignment that overwrote a tile which a variable had been given to keep, if that tile is
/// missing from the result and was never stored anywhere.
pub fn dropped_tile(
    bad: &BadMove,
    trace: &Trace,
    outline: &TileOutline,
    writes: &Writes,
    layout: Layout,
) -> Option<(SiteId, Blame)> {
    let missing = u32::try_from(bad.before.sum().checked_sub(bad.actual.sum())?).ok();
    let missing = missing.filter(|&it| it > 0)?;
    // For each variable that holds the missing tile, the event that gave it that.
    let (mut holders, mut counters, mut drops) = (HashMap::new(), HashSet::new(), Vec::new());
    for (index, event) in trace.events.iter().enumerate() {
        let site = &outline[event.site];
        let Some(name) = site
            .facts
            .target
            .as_ref()
            .filter(|_| site.kind == SiteKind::Simple)
        else {
            continue;
        };
        let value = outline.variable(name).and_then(|it| trace.value(index, it));
        let Some(number) = value.and_then(|it| it.number()) else {
            continue;
        };
        // An index or a count equals a small tile by chance.
        if site.facts.overwrites.is_empty() && !site.facts.declares {
            counters.insert(name);
        }
        if layout.tile(number) == missing {
            holders.insert(name, index);
        } else if let Some(since) = holders.remove(name)
            && outline.guard(trace.events[since].site).is_some()
        {
            drops.push((name, since, event.site));
        }
    }
    let (name, since, site) = drops.into_iter().rfind(|it| !counters.contains(it.0))?;
    let count = |values: &[u32]| values.iter().filter(|&&it| it >= missing).count();
    let mut lists = writes.lists.iter().filter(|it| it.event > since);
    let mut boards = writes.boards.iter().filter(|it| it.event > since);
    let was_stored = lists.any(|it| count(&it.new) > it.old.as_deref().map_or(0, count))
        || boards
            .any(|it| count(it.new.values()) > it.old.as_ref().map_or(0, |it| count(it.values())));
    (!was_stored).then(|| (site, Blame::DroppedTile(name.clone())))
}
