//! Finds the lines that steer a search which is seen only through its spans.

use super::code::Code;
use super::finding::Cause;
use super::predicates::{decider, deciding_returns};
use super::sequence_lines::sequence_loop;
use super::tree::Step;
use super::watch::{TracedRun, Watch};
use crate::syntax::{SiteId, SiteKind};

/// How many functions that only pass a move on are looked through.
const MAX_CALLERS: usize = 4;

/// The site itself if it is in a loop, or else the call that leads to it.
pub fn repeated_site(outline: &Code, mut site: SiteId) -> SiteId {
    for _ in 0..MAX_CALLERS {
        let is_in_loop = outline[site].kind == SiteKind::LoopBody
            || outline.enclosing(site, SiteKind::Loop).is_some();
        // It may be called through a variable, as in `move = up if way else down`.
        let name = outline.function_name(site);
        let mut users = outline
            .ids()
            .filter(|&it| outline[it].facts.reads.iter().any(|it| it == name));
        let user = || users.find(|&it| outline.enclosing(it, SiteKind::Loop).is_some());
        let through_table = || {
            let is_indirect =
                |it: SiteId| outline[it].facts.calls.iter().any(|it| it.ends_with(']'));
            outline
                .ids()
                .find(|&it| is_indirect(it))
                .filter(|_| outline.is_used(site) && !outline.is_in_main(site))
        };
        let caller = outline.callers(outline[site].function).next();
        match caller.or_else(user).or_else(through_table) {
            Some(caller) if !is_in_loop => site = caller,
            _ => break,
        }
    }
    site
}

/// The loop that repeats a site, or else the site.
fn repeater(outline: &Code, site: SiteId) -> Option<(SiteId, Cause)> {
    let site = repeated_site(outline, site);
    match outline[site].kind {
        SiteKind::Entry => None,
        SiteKind::LoopBody => Some((site, Cause::Loop)),
        _ => Some(repeating_loop(outline, site)),
    }
}

/// The loop around a call, or else the call.
pub fn repeating_loop(outline: &Code, call: SiteId) -> (SiteId, Cause) {
    let body = outline.enclosing(call, SiteKind::LoopBody);
    body.map_or((call, Cause::Call), |body| (body, Cause::Loop))
}

/// Where the moves are played.
pub fn span_loop(watch: &Watch) -> Option<(SiteId, Cause)> {
    repeater(
        watch.outline,
        watch.reading.spans.as_ref()?.0.first()?.start,
    )
}

/// The statement that fills a table just before the moves are played, in their block or in a function that it calls.
pub fn reset(watch: &Watch) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let moves = outline[span_loop(watch)?.0].parent?;
    let block = outline[moves].parent?;
    // What the outermost block does, it does only once.
    if block == outline[block].function && outline.is_in_main(block) {
        return None;
    }
    let earlier = block..moves;
    let called = outline
        .functions()
        .filter(|&it| outline.callers(it).any(|call| earlier.contains(&call)));
    let called = called
        .map(|it| outline.within(it))
        .filter(|code| !outline.moves_tiles(code.clone()));
    let mut code = earlier.clone().rev().chain(called.flatten());
    let site = code.find(|&it| outline[it].facts.stores_element && outline.guard(it).is_none())?;
    Some((site, Cause::Copy))
}

/// The only test that can skip a move, in the loop over the directions.
pub fn skipping_test(watch: &Watch) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let (body, _) = span_loop(watch).filter(|_| !watch.replays_sequences())?;
    let call = *outline.merging.range(outline.within(body)).next()?;
    let mut tests = (body..call).filter(|&it| outline[it].kind == SiteKind::Choice);
    let test = tests.next().filter(|_| tests.next().is_none())?;
    let code = outline.within(test);
    let skips = match code.contains(&call) {
        true => outline.merging.range(code).count() == 1 && !outline.is_merge(call),
        false => code
            .into_iter()
            .any(|it| outline[it].kind == SiteKind::Continue),
    };
    let decided = deciding_returns(outline, [test].into_iter()).pop();
    let decided = decided.filter(|_| outline[test].facts.conditions.len() == 1);
    skips.then(|| {
        decided.map_or((test, Cause::Test), |it| {
            (it, Cause::Predicate(outline[test].line))
        })
    })
}

/// The tests that compare with about `played`, without those that choose among four directions.
fn limit_tests(outline: &Code, played: usize) -> Vec<SiteId> {
    let compares_with = |site: SiteId, number: usize| outline[site].facts.limits.contains(&number);
    let mut tests = Vec::new();
    for site in outline
        .ids()
        .filter(|&it| outline[it].kind == SiteKind::Choice)
    {
        let is_near =
            (played.saturating_sub(1)..=played + 1).any(|it| it > 2 && compares_with(site, it));
        let mut function = outline.own_sites(outline[site].function);
        if is_near && !(compares_with(site, 4) && function.any(|it| compares_with(it, 2))) {
            tests.push(site);
        }
    }
    tests
}

/// What limits the search to `played` moves: a test of that number, or else the loop that plays them.
pub fn span_limit(watch: &Watch, played: usize) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let (player, cause) = span_loop(watch)?;
    let tests = limit_tests(outline, played);
    for &test in &tests {
        let is_exact = outline[test].facts.limits.contains(&played);
        let leaves_loop = outline.enclosing(test, SiteKind::LoopBody) == Some(player)
            && outline
                .within(test)
                .any(|it| outline[it].kind == SiteKind::Break);
        let is_only =
            tests.len() == 1 && (is_exact || outline[test].function == outline[player].function);
        if is_only || is_exact && leaves_loop {
            return Some((test, Cause::Test));
        }
    }
    // In `for direction in sequence`, the length is the sequence's.
    let header = &outline[outline[player].parent?].facts;
    let is_listed = watch.replays_sequences() || played == 1 && watch.reading.recursion.is_none();
    if is_listed && header.limits.is_empty() && !header.compares {
        return sequence_loop(watch);
    }
    Some((player, cause))
}

/// The test that kept a step's board out of the queue, right after the move.
pub fn dropping_test(
    watch: &Watch,
    run: &TracedRun,
    step: &Step,
    is_deepest: bool,
) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let (body, _) = span_loop(watch)?;
    let code = outline.within(body);
    let adder = code
        .clone()
        .rfind(|&it| outline[it].facts.appends && outline[it].kind == SiteKind::Simple)?;
    let detailed = code.clone().chain(deciding_returns(outline, code.clone()));
    let trace = watch.replay(run, Some(step.end), step.end, detailed.collect())?;
    let later = trace.events.iter().map(|it| it.site);
    let ran = Vec::from_iter(later.take_while(|&it| it != body));
    let stops = |(at, &site): (usize, &SiteId)| match outline[site].kind {
        SiteKind::Continue | SiteKind::Break => Some((at, outline.guard(site)?)),
        SiteKind::Choice => outline.within(site).contains(&adder).then_some((at, site)),
        _ => None,
    };
    let mut own = ran.iter().enumerate().filter(|(_, it)| code.contains(it));
    let (at, test) = own.find_map(stops).filter(|_| !ran.contains(&adder))?;
    Some(decider(outline, test, &ran[..at], is_deepest))
}
