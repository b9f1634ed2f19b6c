//! Random values, lists and pairs, in the shapes that expose mistakes. Rules play no part here.

mod collisions;
mod domain;
mod pairs;
mod shape;

pub use collisions::HashTable;
pub use domain::Domain;
pub use pairs::Pairs;
pub use shape::{Shape, shuffle};
