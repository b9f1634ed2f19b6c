//! A judge and counterexample finder.

mod disk;
mod engine;
mod exec;
mod game2048;
mod model;
mod package;
mod report;
mod suite;
mod text;
