//! Finds the code that should have read a tile which no variable of the answer ever had.

use super::lost_tile::Assignment;
use crate::problems::game2048::trace::finding::Oversight;
use crate::problems::game2048::trace::session::{Session, TracedRun, View};
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::Step;
use crate::syntax::slice::keeps_larger;
use crate::syntax::{SiteId, SiteKind};

/// The statement that misses the largest tile of a step's board, judging by what ran right after it.
pub fn where_unread(
    session: &Session,
    run: &TracedRun,
    (view, step): (View, &Step),
    slice: &[SiteId],
    assigned: &[Assignment],
) -> Option<(SiteId, Oversight)> {
    let outline = session.outline;
    // A sequence that is played from the start is read only after its last move.
    let later = if view == View::MoveCode {
        2 * session.moves
    } else {
        0
    };
    let start = Some(step.end).filter(|_| step.is_move());
    let trace = session.replay(&run.input, start, step.end + later, outline.ids())?;
    let ran = trace.sites();
    let mut readers = slice.to_vec();
    readers.retain(|&it| keeps_larger(outline, it) && !passes_on_result(outline, slice, it));
    // A loop that ran has missed the tile, even if the statement in it was never reached.
    let was_tried = |&site: &SiteId| {
        let mut loops = outline
            .ancestors(site)
            .filter(|&it| outline[it].kind == SiteKind::Loop);
        ran.contains(&site)
            || loops.any(|it| ran.contains(&it) && !outline.reaches_merge(outline.within(it)))
    };
    let is_start = |&site: &SiteId| {
        let facts = &outline[site].facts;
        ran.contains(&site)
            && facts.is_local
            && facts.names.len() == 1
            && outline.is_recursive(site)
    };
    let found = (readers.iter().copied().rfind(was_tried)).map(|it| (it, Oversight::Unread));
    let found = found.or_else(|| Some((slice.iter().copied().find(is_start)?, Oversight::Start)));
    let found = found.or_else(|| Some((*readers.last()?, Oversight::NotRun)));
    found.filter(|&(site, _)| is_recorded(outline, slice, assigned, site))
}

/// Whether a statement only takes what another of the slice returns, and reads no board itself.
fn passes_on_result(outline: &TileOutline, slice: &[SiteId], site: SiteId) -> bool {
    let calls = &outline[site].facts.calls;
    (slice.iter()).any(|&it| calls.iter().any(|call| call == outline.function_name(it)))
}

/// The values of a field are not recorded, so it may have had the tile, unless it is what is printed.
fn is_recorded(
    outline: &TileOutline,
    slice: &[SiteId],
    assigned: &[Assignment],
    site: SiteId,
) -> bool {
    let facts = |site: SiteId| &outline[site].facts;
    facts(site).target.as_ref().is_none_or(|name| {
        facts(site).is_local
            || (slice.iter()).any(|&it| facts(it).prints && facts(it).names.contains(name))
            || (assigned.iter()).any(|it| facts(it.site).target.as_ref() == Some(name))
    })
}
