//! Needles whose routes between them hold every pair and triple of moves, at every step.

use std::collections::{BTreeMap, BTreeSet};

use banrye::internals::{Board, Direction, Random, Route, rescaled};

use super::builder::SuiteBuilder;
use crate::needles::is_needle;
use crate::notation::label;

/// The step at which three consecutive moves start, and the moves.
type Run = (usize, Vec<Direction>);

const COVERS_TRIED: u64 = 100;

pub fn runs(route: Route) -> BTreeSet<Run> {
    BTreeSet::from_iter(route.moves().windows(3).map(<[_]>::to_vec).enumerate())
}

pub fn add_routes(suite: &mut SuiteBuilder, needles: &BTreeMap<Route, Board>) {
    let routes: Vec<_> = needles.keys().map(|&route| (route, runs(route))).collect();
    let covers = (0..COVERS_TRIED)
        .step_by(suite.coverage.step)
        .map(|index| cover(&routes, &mut Random::new("cover", 0, index)));
    for route in covers.min_by_key(Vec::len).unwrap_or_default() {
        let moves = route.moves();
        let [first @ .., last] = moves;
        let first_ko = first.map(Direction::korean_word).join(", ");
        let first = first.map(Direction::word).join(", ");
        let (last, last_ko) = match last.is_vertical() {
            true => ("up or down", "위나 아래로"),
            false => ("left or right", "왼쪽이나 오른쪽으로"),
        };
        suite.search(
            &format!("routes/{}", label(&moves).to_lowercase()),
            [
                &format!("Only {first}, then {last} reaches the answer."),
                &format!("{first_ko} 순서로 움직인 뒤 {last_ko} 움직여야만 정답이 나옵니다."),
            ],
            |random| rescaled(&needles[&route], random),
            |board| is_needle(board, &moves),
        );
    }
}

/// Greedy, with ties broken at random.
fn cover(routes: &[(Route, BTreeSet<Run>)], random: &mut Random) -> Vec<Route> {
    let mut missing: BTreeSet<_> = routes.iter().flat_map(|(_, runs)| runs).collect();
    let mut chosen = Vec::new();
    while !missing.is_empty() {
        let gain = |runs: &BTreeSet<Run>| runs.iter().filter(|run| missing.contains(run)).count();
        let best = routes
            .iter()
            .max_by_key(|(_, runs)| (gain(runs), random.below(1 << 16)));
        let (route, runs) = best.expect("a missing run is in some route");
        missing.retain(|run| !runs.contains(run));
        chosen.push(*route);
    }
    chosen
}
