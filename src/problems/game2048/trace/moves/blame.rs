//! Finds the line of a bad move, in a trace of every statement that the move ran.

use super::dropped_tile::dropped_tile;
use super::idle_code::{missing_merge, moving_loop};
use super::stale_marks::stale_marks;
use super::wrong_boards::{damaged_start, last_wrong_write, wrong_merge};
use super::wrong_lists::wrong_list;
use crate::problems::game2048::trace::finding::{BadMove, Blame};
use crate::problems::game2048::trace::place::Layout;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::writes::Writes;
use crate::syntax::SiteId;

/// The site to show, and what it did. `None` if no code that moves tiles ran at all.
///
/// The questions go in the order in which a move does things: is the right code run, does it start
/// from the right board, does it merge, and what does it write?
pub fn blame(
    bad: &BadMove,
    trace: &Trace,
    outline: &TileOutline,
    layouts: &[Layout],
) -> Option<(SiteId, Blame)> {
    let writes = &Writes::of(trace, outline, layouts);
    if let Some(case) = fallen_case(outline, trace) {
        return Some((case, Blame::FellThrough));
    }
    if let Some(site) = damaged_start(bad, writes, trace, outline, layouts) {
        return Some((site, Blame::DamagedStart));
    }
    if let Some((site, blame)) = missing_merge(bad, trace, outline) {
        return stale_marks(outline, trace, writes, site).or(Some((site, blame)));
    }
    // A row that did not change was at most copied, so its last write says nothing.
    let [before, _, actual] = bad.lines();
    if actual == before {
        return Some((moving_loop(outline, trace)?, Blame::DidNotMove));
    }
    if let Some(found) = dropped_tile(bad, trace, outline, writes, *layouts.first()?) {
        return Some(found);
    }
    let written = last_wrong_write(bad, &writes.boards, trace, outline);
    let until = written
        .as_ref()
        .map_or(usize::MAX, |(write, _)| write.event);
    if let Some(write) = wrong_list(bad, &writes.lists, until, outline) {
        return Some((write.site, Blame::MadeTiles));
    }
    let Some((last, blame)) = written else {
        return Some((moving_loop(outline, trace)?, Blame::InLoop));
    };
    let merge = wrong_merge(bad, last, &writes.boards, outline);
    Some(merge.map_or((last.site, blame), |it| (it.site, Blame::MadeTiles)))
}

/// The `case` of one direction that ran on into another's.
fn fallen_case(outline: &TileOutline, trace: &Trace) -> Option<SiteId> {
    trace.events.windows(2).find_map(|pair| {
        let (last, next) = (pair[0].site, pair[1].site);
        let case = outline.guard(last)?;
        let is_next = outline[case].end == next && outline[case].parent == outline[next].parent;
        let merges = |it: SiteId| outline.reaches_merge(outline.within(it));
        (is_next && !outline[last].kind.is_jump() && merges(case) && merges(next)).then_some(case)
    })
}
