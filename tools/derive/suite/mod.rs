//! The cases of `cases/12100`. Each is there for one stated reason; among the boards that serve
//! it, the search takes the one that catches most of what earlier cases missed.

mod builder;
mod comebacks;
mod extremes;
mod large;
mod routes;
mod targeted;
#[cfg(test)]
mod tests;

use banrye::internals::{ROUTE_MOVES as MOVES, route_needles};

use crate::coverage::Coverage;
use crate::mutants::Mutant;
pub use builder::DerivedCase;
use builder::SuiteBuilder;
pub use comebacks::cases as comeback_cases;

const CATCHES: usize = 2;

pub fn cases(step: usize) -> Vec<DerivedCase> {
    let small = Mutant::all(|one| !one.needs_large_board());
    let mut suite = SuiteBuilder {
        cases: Vec::new(),
        coverage: Coverage::new(small, CATCHES, MOVES, step),
    };
    let needles = &route_needles();
    // Small boards go first: what they catch need not be scored on costly large ones.
    extremes::add_sample(&mut suite);
    extremes::add_tiny(&mut suite);
    targeted::add_merge_patterns(&mut suite);
    routes::add_routes(&mut suite, needles);
    extremes::add_values(&mut suite);
    extremes::add_frozen(&mut suite);
    large::add_large(&mut suite, needles);
    targeted::add_uncaught(&mut suite);
    suite.cases
}
