//! Rules about whole lists, such as "all different" or "a tree".
//!
//! A rule is one [`Property`]: how it is written, checked, imposed on random values and guessed
//! from examples. To add a rule, implement that trait and list it in [`PROPERTIES`].

mod cells;
mod counts;
mod graphs;
mod order;
mod property;
mod words;

pub use graphs::{Components, DistinctPairs, Forest, Parents, Simple, TREE};
pub use order::{Distinct, Sorted, are_distinct};
pub use property::{Draft, Edges, Evidence, List, Property, Rule, Scope, log2};
pub use words::Balanced;

/// Every rule, in the order in which rules are imposed on a list.
pub const PROPERTIES: [&dyn Property; 24] = [
    &cells::Remainder,
    &cells::Among,
    &Forest,
    &graphs::Connected,
    &Simple,
    &graphs::DistinctPairs,
    &Parents,
    &Balanced,
    &Distinct,
    &order::Sorted,
    &words::Numeral,
    &words::Separators,
    &cells::Border,
    &cells::FIRST,
    &cells::LAST,
    &counts::ONCE,
    &counts::TWICE,
    &counts::EXACTLY,
    &counts::AT_LEAST,
    &counts::PRESENT,
    &counts::AT_MOST,
    &counts::Sum,
    &cells::Diagonal,
    &cells::Symmetric,
];
