//! Finds the line that made a recursive search stop, skip a move or go on.

use super::code::Code;
use super::finding::Cause;
use super::predicates::{decider, deciding_returns};
use super::record::Trace;
use super::snapshot::Snapshot;
use super::span_lines::repeating_loop;
use super::tree::Tree;
use super::watch::{TracedRun, View, Watch};
use crate::syntax::{SiteId, SiteKind};

/// The recursive call that a replayed step ends in.
pub fn call_played(outline: &Code, function: SiteId, trace: &Trace) -> Option<SiteId> {
    let calls = outline.recursive_calls(function);
    let depth = trace.events.first()?.depth;
    let latest = trace
        .events
        .iter()
        .rfind(|event| event.depth == depth)?
        .site;
    calls
        .iter()
        .find(|&&call| call >= latest)
        .or(calls.first())
        .copied()
}

/// What one call of the recursive function ran itself, without the calls below it.
struct Call<'a> {
    outline: &'a Code<'a>,
    trace: Trace,
    recursive_calls: Vec<SiteId>,
}

impl<'a> Call<'a> {
    fn replay(watch: &Watch<'a>, run: &TracedRun, tree: &Tree, index: usize) -> Option<Self> {
        let (outline, step) = (watch.outline, &tree.steps[index]);
        let (recursion, _) = watch.reading.recursion.as_ref()?;
        let function = outline[recursion.site].function;
        // With no event for the input, the outermost call starts before the first event.
        let start = Some(step.end).filter(|_| recursion.holds_input || step.is_move());
        let next = tree.steps[index + 1..]
            .iter()
            .find(|it| it.depth <= step.depth);
        let end = next.map_or(run.trace.events.len(), |next| next.end - 1);
        let own = outline.own_sites(function);
        let returns = deciding_returns(outline, own.clone());
        let mut trace = watch.replay(run, start, end, own.chain(returns.clone()).collect())?;
        trace.events.retain_mut(|event| {
            // These count as a part of the call that asked.
            let is_return = returns.contains(&event.site);
            event.depth = event.depth.saturating_sub(is_return.into());
            is_return || outline[event.site].function == function
        });
        let mut depth = trace.events.first()?.depth;
        // A board that is seen before the recursive call is searched by that call.
        if outline[recursion.site].kind != SiteKind::Entry && start.is_some() {
            let next_turn = trace.events.iter().skip(1).position(|it| {
                it.depth <= depth
                    && outline[it.site].kind == SiteKind::LoopBody
                    && outline.within(it.site).contains(&recursion.site)
            });
            trace
                .events
                .truncate(next_turn.map_or(usize::MAX, |at| at + 1));
            let is_in_loop = outline.enclosing(recursion.site, SiteKind::Loop).is_some();
            // Calls that all stop before they play a move are where the search stops.
            let mut deeper = trace.events.iter().filter(|it| it.depth > depth);
            let stops_below = deeper.all(|it| it.site != recursion.site);
            if let Some(entry) = trace
                .events
                .iter()
                .position(|it| it.depth > depth)
                .filter(|_| is_in_loop || stops_below)
            {
                trace.events.drain(..entry);
                depth = trace.events[0].depth;
            }
        }
        let is_over = |site: SiteId, at: usize| {
            at < depth || at == depth && outline[site].kind == SiteKind::Entry
        };
        let over = trace
            .events
            .iter()
            .skip(1)
            .position(|it| is_over(it.site, it.depth));
        trace.events.truncate(over.map_or(usize::MAX, |at| at + 1));
        trace.events.retain(|event| event.depth == depth);
        Some(Self {
            outline,
            trace,
            recursive_calls: outline.recursive_calls(function),
        })
    }

    fn recurses(&self, site: SiteId) -> bool {
        self.recursive_calls
            .iter()
            .any(|call| self.outline.within(site).contains(call))
    }

    /// Each test that kept the search from a recursive call, with its event.
    fn stopping_tests(&self) -> Vec<(usize, SiteId)> {
        let outline = self.outline;
        let mut tests = Vec::new();
        let mut last_call = None;
        for (index, event) in self.trace.events.iter().enumerate() {
            let (id, site) = (event.site, &outline[event.site]);
            if self.recursive_calls.contains(&id) {
                last_call = Some(id);
            } else if site.kind.is_jump() && self.recurses(site.function) {
                let leaves_search = site.kind == SiteKind::Return
                    || outline
                        .enclosing(id, SiteKind::Loop)
                        .is_some_and(|it| self.recurses(it));
                let test = outline.guard(id).filter(|&it| !self.recurses(it));
                tests.extend(test.filter(|_| leaves_search).map(|test| (index, test)));
            } else if site.kind == SiteKind::Choice && self.recurses(id) {
                if !last_call.is_some_and(|call| outline.within(id).contains(&call)) {
                    tests.push((index, id));
                }
            } else if site.kind == SiteKind::LoopBody && self.recurses(id) {
                last_call = None;
            }
        }
        tests
    }

    /// The loop over the directions, and how many turns it took.
    fn direction_loop(&self) -> Option<(SiteId, usize)> {
        let call = *self.recursive_calls.first()?;
        let body = self.outline.enclosing(call, SiteKind::LoopBody)?;
        Some((
            body,
            self.trace
                .events
                .iter()
                .filter(|it| it.site == body)
                .count(),
        ))
    }

    /// The first event at which any variable holds one of the boards.
    fn first_holding(&self, watch: &Watch, boards: &[Snapshot]) -> Option<usize> {
        let trace = &self.trace;
        (0..trace.events.len()).find(|&event| {
            let variables = trace.events[event].variables.iter();
            let mut held =
                variables.flat_map(|it| trace.boards(event, it.0, &watch.reading.layouts));
            held.any(|held| boards.iter().any(|board| board.is_like(&held)))
        })
    }
}

/// Where the first moves are chosen, if each call plays the one move that it is told to.
pub fn first_call(watch: &Watch, view: View) -> Option<(SiteId, Cause)> {
    let (outline, reading) = (watch.outline, &watch.reading);
    let site = match view {
        View::Recursion => {
            reading
                .recursion
                .as_ref()
                .filter(|it| !it.0.holds_input)?
                .0
                .site
        }
        View::Spans => reading.spans.as_ref()?.0.first()?.start,
    };
    let function = outline[site].function;
    let is_repeated = outline[site].kind == SiteKind::LoopBody
        || outline.enclosing(site, SiteKind::Loop).is_some();
    let call = outer_call(outline, function)?;
    (outline.is_recursive(site) && !is_repeated).then(|| repeating_loop(outline, call))
}

fn outer_call(outline: &Code, function: SiteId) -> Option<SiteId> {
    outline
        .callers(function)
        .find(|&it| !outline.is_recursive(it))
}

/// If a test of the depth has no wrong number of its own, the call that starts the count matters too.
fn counted_from(watch: &Watch, test: SiteId) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let facts = &outline[outline.choice_of(test)].facts;
    let call = outer_call(outline, outline[test].function)?;
    let is_in_loop = outline.enclosing(test, SiteKind::Loop).is_some();
    let counts_down = !is_in_loop && facts.names.len() == 1 && facts.limits == [0];
    if counts_down && !facts.compares {
        return Some((call, Cause::FirstCall));
    }
    let is_right = counts_down || facts.limits.contains(&watch.moves);
    is_right.then_some((test, Cause::Count(outline[call].line)))
}

/// Why a recursive search did not go from a step to any of the `wanted` boards.
pub fn stopped_recursion(
    watch: &Watch,
    run: &TracedRun,
    step: usize,
    wanted: &[Snapshot],
) -> Option<(SiteId, Cause)> {
    let tree = run.tree(View::Recursion)?;
    let call = Call::replay(watch, run, tree, step)?;
    let tests = call.stopping_tests();
    let made = call.first_holding(watch, wanted);
    let after_made = tests
        .iter()
        .find(|(event, _)| made.is_some_and(|made| *event >= made));
    let jumps_out = tests.last().filter(|(event, _)| {
        let kind = watch.outline[call.trace.events[*event].site].kind;
        matches!(kind, SiteKind::Return | SiteKind::Break)
    });
    let short_loop = call
        .direction_loop()
        .filter(|(_, turns)| (1..4).contains(turns));
    let is_deepest = tree
        .steps
        .iter()
        .all(|it| it.depth <= tree.steps[step].depth);
    let decided = |&(event, test): &(usize, SiteId)| {
        let ran = Vec::from_iter(call.trace.events[..event].iter().map(|it| it.site));
        let (site, cause) = decider(watch.outline, test, &ran, is_deepest);
        let counted = (is_deepest && cause == Cause::Test).then(|| counted_from(watch, test));
        counted.flatten().or(Some((site, cause)))
    };
    match (after_made, jumps_out, short_loop, tests.first()) {
        (Some(test), ..) => decided(test),
        // Leaving the loop skips the other moves too, however right the reason is.
        (None, Some(&(_, test)), Some(_), _) => Some((test, Cause::Test)),
        (None, Some(test), None, _) => decided(test),
        (None, None, Some((body, _)), _) => Some((body, Cause::Loop)),
        (None, None, None, Some(test)) => decided(test),
        (None, None, None, None) => match call.direction_loop() {
            Some((body, _)) => Some((body, Cause::Loop)),
            None => Some((*call.recursive_calls.first()?, Cause::Call)),
        },
    }
}
