//! Finds the lines that steer a search which is seen only through the code that plays its moves.

use crate::problems::game2048::trace::finding::Cause;
use crate::problems::game2048::trace::session::{Session, TracedRun, View};
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::Step;
use crate::syntax::{SiteId, SiteKind};

/// How many functions that only pass a move on are looked through.
const MAX_CALLERS: usize = 4;

/// The loop around a site, or around the calls that lead to it. With no loop, the outermost call.
fn repeating_loop(outline: &TileOutline, mut site: SiteId) -> Option<(SiteId, Cause)> {
    for _ in 0..MAX_CALLERS {
        let mut blocks = [site].into_iter().chain(outline.ancestors(site));
        if let Some(body) = blocks.find(|&it| outline[it].kind == SiteKind::LoopBody) {
            return Some((body, Cause::Loop));
        }
        // It may be called through a variable, as in `for play in (up, down, left, right)`.
        let name = outline.function_name(site);
        let mut users = outline
            .ids()
            .filter(|&it| outline[it].facts.reads.iter().any(|it| it == name));
        match outline
            .callers(outline[site].function)
            .next()
            .or_else(|| users.next())
        {
            Some(user) if outline[user].kind == SiteKind::Loop => return Some((user, Cause::Loop)),
            Some(user) => site = user,
            None => break,
        }
    }
    (outline[site].kind != SiteKind::Entry).then_some((site, Cause::Call))
}

/// Where the moves are played.
pub fn move_loop(session: &Session) -> Option<(SiteId, Cause)> {
    repeating_loop(session.outline, session.calibration.pieces().first()?.start)
}

/// Where the first moves are chosen, if each call plays the one move that it is told to.
pub fn first_call(session: &Session, view: View) -> Option<(SiteId, Cause)> {
    let (outline, calibration) = (session.outline, &session.calibration);
    let site = match view {
        View::Recursion => {
            calibration
                .recursion
                .as_ref()
                .filter(|it| !it.0.holds_input)?
                .0
                .site
        }
        View::MoveCode => calibration.pieces().first()?.start,
    };
    let is_repeated = outline[site].kind == SiteKind::LoopBody
        || outline.enclosing(site, SiteKind::Loop).is_some();
    let mut callers = outline.callers(outline[site].function);
    let call = callers.find(|&it| !outline.is_recursive(it))?;
    let body = outline.enclosing(call, SiteKind::LoopBody);
    (outline.is_recursive(site) && !is_repeated)
        .then(|| body.map_or((call, Cause::Call), |body| (body, Cause::Loop)))
}

/// Where a search that plays each sequence from the start chooses its sequences.
pub fn sequence_loop(session: &Session) -> Option<(SiteId, Cause)> {
    let outline = session.outline;
    let (player, _) = move_loop(session).filter(|(_, cause)| *cause == Cause::Loop)?;
    // A recursion that lists the sequences plays each at its deepest call.
    let callers = outline.calls_reaching(outline[player].function);
    let mut functions = callers
        .into_iter()
        .chain([player])
        .map(|it| outline[it].function);
    let lister = functions.find_map(|it| outline.recursive_calls(it).first().copied());
    let (site, _) = repeating_loop(outline, lister.or(outline[player].parent)?)?;
    Some((site, Cause::Sequences))
}

/// What limits the search to `played` moves: a test of about that number, or else the loop that plays them.
pub fn depth_limit(session: &Session, played: usize) -> Option<(SiteId, Cause)> {
    let outline = session.outline;
    let (player, cause) = move_loop(session)?;
    let compares = |site: SiteId, number: usize| outline[site].facts.limits.contains(&number);
    let tests = Vec::from_iter(outline.of_kind(SiteKind::Choice).filter(|&site| {
        let mut function = outline.own_sites(outline[site].function);
        let chooses_direction = compares(site, 4) && function.any(|it| compares(it, 2));
        (played.saturating_sub(1).max(3)..=played + 1).any(|it| compares(site, it))
            && !chooses_direction
    }));
    if let [test] = tests[..]
        && (compares(test, played) || outline[test].function == outline[player].function)
    {
        return Some((test, Cause::Test));
    }
    // In `for direction in sequence`, the length is the sequence's.
    let header = &outline[outline[player].parent?].facts;
    let is_listed =
        session.replays_sequences() || played == 1 && session.calibration.recursion.is_none();
    match is_listed && header.limits.is_empty() && !header.compares {
        true => sequence_loop(session),
        false => Some((player, cause)),
    }
}

/// The test that kept a step's board out of the queue, right after the move.
pub fn dropping_test(session: &Session, run: &TracedRun, step: &Step) -> Option<(SiteId, Cause)> {
    let outline = session.outline;
    let (body, _) = move_loop(session)?;
    let is_adder = |&it: &SiteId| outline[it].facts.appends && outline[it].kind == SiteKind::Simple;
    let adder = outline.within(body).rfind(is_adder)?;
    let trace = session.replay(&run.input, Some(step.end), step.end, outline.within(body))?;
    let ran = trace
        .events
        .iter()
        .map(|it| it.site)
        .take_while(|&it| it != body);
    let ran = Vec::from_iter(ran.filter(|it| outline.within(body).contains(it)));
    let test = ran.iter().find_map(|&site| match outline[site].kind {
        SiteKind::Continue | SiteKind::Break => outline.guard(site),
        SiteKind::Choice => outline.within(site).contains(&adder).then_some(site),
        _ => None,
    });
    Some((test.filter(|_| !ran.contains(&adder))?, Cause::Test))
}
