//! Needles whose routes between them hold every pair and triple of moves, at every step.

use std::collections::{BTreeMap, BTreeSet};

use super::Suite;
use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction};
use crate::problems::game2048::derive::direction_word;
use crate::problems::game2048::derive::needles::is_needle;
use crate::problems::game2048::generate::disguise::rescaled;
use crate::problems::game2048::generate::route::Route;
use crate::problems::game2048::generate::table;

/// The step at which three consecutive moves start, and the moves.
type Run = (usize, Vec<Direction>);

const COVERS_TRIED: u64 = 100;

pub fn runs(route: Route) -> BTreeSet<Run> {
    route
        .moves()
        .windows(3)
        .map(<[_]>::to_vec)
        .enumerate()
        .collect()
}

pub fn add_routes(suite: &mut Suite, needles: &BTreeMap<Route, Board>) {
    let routes: Vec<_> = needles.keys().map(|&route| (route, runs(route))).collect();
    let covers = (0..COVERS_TRIED).map(|index| cover(&routes, &mut Random::new("cover", 0, index)));
    for route in covers.min_by_key(Vec::len).unwrap_or_default() {
        let moves = route.moves();
        let [first @ .., last] = moves;
        let first = first.map(direction_word).join(", ");
        let last = if last.is_vertical() {
            "up or down"
        } else {
            "left or right"
        };
        suite.search(
            &format!("routes/{}", table::label(&moves).to_lowercase()),
            &format!("Only {first}, then {last} reaches the answer."),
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
