//! Tells a fault in one direction's own code from one in a function that all directions share.

use std::collections::HashSet;

use super::super::symmetry::Symmetry;
use super::finding::BadMove;
use super::outline::{Outline, SiteId, SiteKind};
use super::record::Trace;
use super::watch::{MAX_FIRST_MOVE_EVENTS, View, Watch};

/// The loop that hands the tiles to the `blamed` function, if that function moves the same tiles
/// right for another direction, which does without the loop.
pub fn own_loop(
    watch: &Watch,
    view: View,
    bad: &BadMove,
    trace: &Trace,
    blamed: SiteId,
) -> Option<SiteId> {
    let outline = watch.outline;
    let shared = outline[blamed].function;
    let ran = trace.sites();
    let callers = outline.calls_reaching(shared).into_iter();
    let mut loops = Vec::from_iter(callers.flat_map(|call| outline.ancestors(call)));
    loops.retain(|&it| {
        outline[it].kind == SiteKind::Loop && outline[it].function != shared && ran.contains(&it)
    });
    loops.sort_unstable();
    loops.first()?;
    let right = right_elsewhere(watch, view, bad)?;
    // If the loop makes as many calls as the right one, its function is what depends on the direction.
    let calls = |trace: &Trace| {
        let is_entry = |site: SiteId| outline[site].kind == SiteKind::Entry;
        trace.events.iter().filter(|it| is_entry(it.site)).count()
    };
    if calls(trace) == calls(&right) {
        return None;
    }
    let ran_when_right = right.sites();
    let mut own = outline
        .within(shared)
        .filter(|it| ran.contains(it) && !ran_when_right.contains(it));
    if own.any(|it| it == shared || may_choose_direction(outline, it)) {
        return None;
    }
    loops.into_iter().find(|it| !ran_when_right.contains(it))
}

/// Whether a site starts a branch whose test looks at no tile and no bound, as `if (way == LEFT)`.
fn may_choose_direction(outline: &Outline, site: SiteId) -> bool {
    let test = outline[site].parent.map(|it| &outline[it].facts);
    outline[site].kind == SiteKind::Branch
        && test.is_some_and(|it| !it.reads_cell && !it.compares && it.calls.is_empty())
}

/// Turns the board so that the same move goes another way, and replays it if it is then right.
fn right_elsewhere(watch: &Watch, view: View, bad: &BadMove) -> Option<Trace> {
    let mut tried = HashSet::from([bad.direction]);
    let mut turns = Symmetry::all().filter(|it| tried.insert(it.direction(bad.direction)));
    turns.find_map(|symmetry| {
        let (before, right) = (bad.before.turned(symmetry), bad.right.turned(symmetry));
        let run = watch.play(&before, MAX_FIRST_MOVE_EVENTS, false)?;
        let direction = symmetry.direction(bad.direction);
        let step = run.tree(view)?.moves().find(|step| {
            let pose = watch
                .directions(view)
                .and_then(|it| it.known(&run.trace, step));
            (&step.before, &step.after) == (&before, &right)
                && pose.is_none_or(|it| it.direction == direction)
        })?;
        watch.replay_step(&run, view, step)
    })
}
