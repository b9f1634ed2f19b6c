//! Finds the line that made a recursive search stop or skip a move.

use std::collections::BTreeSet;

use crate::problems::game2048::trace::finding::Cause;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::session::{Session, TracedRun, View};
use crate::problems::game2048::trace::snapshot::Snapshot;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::syntax::{SiteId, SiteKind};

/// What the recursive function ran between one board and the boards that it made from it.
struct Expansion<'a> {
    outline: &'a TileOutline<'a>,
    trace: Trace,
    calls: Vec<SiteId>,
    /// The events that belong to this board and not to one below it.
    own: Vec<usize>,
    /// The events at which a choice that holds a recursive call ended without making it.
    idle_choices: Vec<usize>,
}

impl<'a> Expansion<'a> {
    fn replay(session: &Session<'a>, run: &TracedRun, index: usize) -> Option<Self> {
        let (outline, steps) = (session.outline, &run.tree(View::Recursion)?.steps);
        let (recursion, _) = session.calibration.recursion.as_ref()?;
        let function = outline[recursion.site].function;
        // With no event for the input, the outermost call starts before the first event.
        let has_event = recursion.holds_input || steps[index].is_move();
        let next = steps[index + 1..]
            .iter()
            .find(|it| it.depth <= steps[index].depth);
        let end = next.map_or(run.trace.events.len(), |next| next.end - 1);
        let calls = outline.recursive_calls(function);
        let steering = outline.own_sites(function).filter(|&it| {
            outline[it].kind.is_jump() || calls.iter().any(|call| outline.within(it).contains(call))
        });
        let trace = session.replay(
            &run.input,
            has_event.then_some(steps[index].end),
            end,
            steering,
        )?;
        let mut expansion = Self {
            outline,
            trace,
            calls,
            own: Vec::new(),
            idle_choices: Vec::new(),
        };
        expansion.sort_events(recursion.site, has_event);
        Some(expansion)
    }

    /// A board is being searched from the event at `board_site` until that call or iteration ends.
    fn sort_events(&mut self, board_site: SiteId, has_event: bool) {
        let (outline, function) = (self.outline, self.outline[board_site].function);
        // The depth of calls of each board that is being searched, and of each call that has recursed.
        let mut boards = Vec::from_iter((!has_event).then_some(None));
        let mut has_recursed = BTreeSet::new();
        let events = self.trace.events.iter().enumerate();
        for (index, event) in events.filter(|(_, it)| outline[it.site].function == function) {
            let (kind, depth) = (outline[event.site].kind, Some(event.depth));
            let restarts = matches!(kind, SiteKind::Entry | SiteKind::LoopBody | SiteKind::Loop);
            let ends_board = restarts && outline.within(event.site).contains(&board_site);
            boards.retain(|&it| it < depth || it == depth && !ends_board);
            if boards.is_empty() && !self.own.is_empty() {
                break;
            }
            boards.extend((event.site == board_site).then_some(depth));
            self.own.extend((boards.len() == 1).then_some(index));
            if kind == SiteKind::Entry {
                has_recursed.extend(0..event.depth);
            }
            if kind == SiteKind::Choice && !has_recursed.contains(&event.depth) {
                self.idle_choices.push(index);
            }
            let is_outermost = outline.enclosing(event.site, SiteKind::Branch).is_none();
            if self.recurses(event.site)
                && (restarts && kind != SiteKind::Loop || kind == SiteKind::Choice && is_outermost)
            {
                has_recursed.remove(&event.depth);
            }
        }
    }

    fn recurses(&self, site: SiteId) -> bool {
        (self.calls.iter()).any(|call| self.outline.within(site).contains(call))
    }

    /// The test that kept the search from a recursive call at an event.
    fn stopping_test(&self, event: usize) -> Option<SiteId> {
        let (outline, site) = (self.outline, self.trace.events[event].site);
        let in_search_loop =
            || (outline.enclosing(site, SiteKind::Loop)).is_some_and(|it| self.recurses(it));
        match outline[site].kind {
            SiteKind::Choice => {
                (self.recurses(site) && self.idle_choices.contains(&event)).then_some(site)
            }
            SiteKind::Continue | SiteKind::Break if !in_search_loop() => None,
            kind => outline
                .guard(site)
                .filter(|&it| kind.is_jump() && !self.recurses(it)),
        }
    }
}

/// Why a recursive search did not go from a step to any of the `wanted` boards.
pub fn stopped_recursion(
    session: &Session,
    run: &TracedRun,
    step: usize,
    wanted: &[Snapshot],
) -> Option<(SiteId, Cause)> {
    let expansion = Expansion::replay(session, run, step)?;
    let Expansion {
        outline,
        trace,
        own,
        calls,
        ..
    } = &expansion;
    let tests = own
        .iter()
        .flat_map(|&event| Some((event, expansion.stopping_test(event)?)));
    let tests = Vec::from_iter(tests);
    // A test that stopped it with a wanted board in hand is the surest.
    let with_board = tests.iter().find(|(event, _)| {
        let held = trace.all_boards(*event, &session.calibration.layouts);
        (held.iter()).any(|held| wanted.iter().any(|it| it.is_equivalent(held)))
    });
    let exit = tests.last().filter(|(event, _)| {
        let kind = outline[trace.events[*event].site].kind;
        matches!(kind, SiteKind::Return | SiteKind::Break)
    });
    let call = *calls.first()?;
    let body = outline.enclosing(call, SiteKind::LoopBody);
    let iterations = own
        .iter()
        .filter(|&&it| Some(trace.events[it].site) == body)
        .count();
    // A test that skips a move rightly is not to blame for a loop that is too short.
    let any_test = tests.first().filter(|_| !(1..4).contains(&iterations));
    Some(match (with_board.or(exit).or(any_test), body) {
        (Some(&(_, test)), _) => (test, Cause::Test),
        (None, Some(body)) => (body, Cause::Loop),
        (None, None) => (call, Cause::Call),
    })
}
