//! Finds the line of a bad move, in a trace of every statement that the move ran.

use std::iter::successors;

use super::code::Code;
use super::finding::{BadMove, Blame};
use super::idle_code::{dispatch, idle_slide, missing_change, moving_code};
use super::missing_slide::{last_call, merge_call, unslid_call};
use super::one_direction::fallen_case;
use super::place::Layout;
use super::record::Trace;
use super::shallow_copy::repeated_row;
use super::snapshot::tiles;
use super::stale_marks::stale_marks;
use super::unread_mark::unread_mark;
use super::writes::Writes;
use super::wrong_boards::{last_wrong_write, merge_elsewhere, spoiled_start, wrong_merge};
use super::wrong_lists::{wrong_argument, wrong_call, wrong_list};
use crate::syntax::SiteId;

/// How many calls a wrong argument is followed back through.
const MAX_CALLERS: usize = 3;

/// The site to show, and what it did. `None` if no code that moves tiles ran at all.
pub fn blame(
    bad: &BadMove,
    trace: &Trace,
    outline: &Code,
    layouts: &[Layout],
) -> Option<(SiteId, Blame)> {
    let (site, blame) = blame_within(bad, trace, outline, layouts)?;
    // The caller may only have passed on what it was given.
    let caller = |&site: &SiteId| wrong_argument(bad, site, trace, outline, layouts);
    match successors(caller(&site), caller).take(MAX_CALLERS).last() {
        Some(call) => Some((call, Blame::WrongArgument)),
        None => Some((site, blame)),
    }
}

/// Takes it that each function was given what it should be.
fn blame_within(
    bad: &BadMove,
    trace: &Trace,
    outline: &Code,
    layouts: &[Layout],
) -> Option<(SiteId, Blame)> {
    let writes = &Writes::of(trace, outline, layouts);
    if let Some(site) = repeated_row(outline, writes) {
        return Some((site, Blame::RepeatedRow));
    }
    if let Some(case) = fallen_case(outline, trace) {
        return Some((case, Blame::FellThrough));
    }
    if let Some(site) = spoiled_start(bad, writes, trace, outline, layouts) {
        return Some((site, Blame::SpoiledStart));
    }
    if let Some(site) = unread_mark(bad, outline, trace) {
        return Some((site, Blame::UnreadMark));
    }
    if let Some((site, blame)) = missing_change(bad, trace, outline, writes) {
        let is_merge = matches!(blame, Blame::DidNotMerge | Blame::MissedMerge);
        let earlier = || {
            let stale = stale_marks(outline, trace, site);
            stale.or_else(|| Some((unslid_call(bad, outline, trace, site)?, Blame::NoFirstSlide)))
        };
        return is_merge.then(earlier).flatten().or(Some((site, blame)));
    }
    let written = last_wrong_write(bad, &writes.boards, trace, outline);
    let until = written.map_or(usize::MAX, |(write, _)| write.event);
    if let Some(write) = wrong_list(bad, &writes.lists, until, outline) {
        let merge = merge_elsewhere(bad, write, trace, outline).map(|it| (it, Blame::Merged));
        let unslid = || {
            Some((
                last_call(bad, outline, trace, write.event)?,
                Blame::NoLastSlide,
            ))
        };
        return merge
            .or_else(unslid)
            .or(Some((write.site, Blame::MadeTiles)));
    }
    let Some((last, blame)) = written else {
        let idle = moving_code(outline, trace).map(|it| (it, Blame::DidNotWrite));
        return idle.or_else(|| Some((dispatch(bad, outline, trace)?, Blame::DidNotRun)));
    };
    let [_, right, actual] = bad.lines().map(|line| tiles(&line));
    if actual == right {
        let slide = idle_slide(outline, trace, last.event, writes);
        let slide = slide.map(|it| (it, Blame::DidNotWrite));
        let merge = || Some((merge_call(outline, trace, last.event)?, Blame::NoLastSlide));
        return slide.or_else(merge).or(Some((last.site, blame)));
    }
    if let Some(write) = wrong_merge(bad, last, &writes.boards, outline) {
        return Some((write.site, Blame::MadeTiles));
    }
    wrong_call(bad, last, &writes.lists, outline)
        .map(|site| (site, Blame::MadeTiles))
        .or_else(|| Some((merge_elsewhere(bad, last, trace, outline)?, Blame::Merged)))
        .or(Some((last.site, blame)))
}
