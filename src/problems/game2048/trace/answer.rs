//! Finds the line of a program that holds the right boards and prints something else.

use super::finding::{Fault, Finding, Oversight};
use super::first_value::first_value;
use super::lost_tile::{assignments, printer, where_lost};
use super::slice::backward_slice;
use super::survey::MIN_STEPS;
use super::tree::Step;
use super::unread_tile::where_unread;
use super::watch::{TracedRun, View, Watch};

/// A step that holds the tile. The deepest is the likeliest to have been read.
fn holder<'g>(watch: &Watch, run: &'g TracedRun, tile: u32) -> Option<(View, &'g Step)> {
    // Spans that see only some of the moves still show that these boards were held.
    let trees = [View::Recursion, View::Spans].map(|view| Some((view, run.tree(view)?)));
    let is_allowed = |step: &&Step| step.depth.is_some_and(|depth| depth <= watch.moves);
    trees.into_iter().flatten().find_map(|(view, tree)| {
        let holders = tree
            .steps
            .iter()
            .filter(is_allowed)
            .filter(|it| it.after.largest() == tile);
        Some((view, holders.rev().max_by_key(|step| step.depth)?))
    })
}

/// Finds that the program held the tile `right`, and printed a smaller number or none.
pub fn overlooked(watch: &Watch, run: &TracedRun, right: u32, printed: &str) -> Option<Finding> {
    let (view, step) = holder(watch, run, right)?;
    let outline = watch.outline;
    let slice = backward_slice(watch);
    let assigned = assignments(watch, run, &slice)?;
    let lost = where_lost(outline, &slice, &assigned, right);
    let start = first_value(outline, &slice).filter(|_| run.input.largest() == right);
    let unread = || where_unread(watch, run, (view, step), &slice, &assigned);
    let (site, oversight) = lost
        .map(|it| (it, Oversight::Lost))
        .or(start)
        .or_else(|| Some((unread()?, Oversight::Unread)))?;
    Some(Finding {
        site,
        fault: Fault::Overlooked {
            board: step.after.clone(),
            printed: printed.to_owned(),
            oversight,
        },
    })
}

/// Finds that the program printed a number larger than any tile that it held.
pub fn invented(watch: &Watch, run: &TracedRun, right: u32, printed: u32) -> Option<Finding> {
    let trees = [View::Recursion, View::Spans].map(|view| run.tree(view));
    let largest = trees
        .into_iter()
        .flatten()
        .map(|tree| tree.largest())
        .max()?;
    // Where moves seem to break the rules, some of the boards may not have been seen.
    let sees_all = run.trace.is_whole()
        && !watch.misses_last_move()
        && watch.sees_only_right_moves()
        && watch.reading.scores().any(|it| it.moves >= MIN_STEPS);
    if largest >= printed || !sees_all {
        return None;
    }
    let slice = backward_slice(watch);
    let assigned = assignments(watch, run, &slice)?;
    let site = match assigned.iter().find(|it| it.tile == printed) {
        Some(first) => first.site,
        None if assigned.last()?.tile == right => printer(watch.outline, &slice)?,
        None => return None,
    };
    Some(Finding {
        site,
        fault: Fault::Invented { largest, printed },
    })
}
