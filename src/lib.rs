//! A judge and counterexample finder.

mod game2048;
mod model;
