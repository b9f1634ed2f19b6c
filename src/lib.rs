//! A judge and counterexample finder for Baekjoon 12100 ("2048") and any stdin/stdout problem.
//!
//! Its interface is the command line and the JSON that it prints; see the README.

mod build;
mod cases;
mod cli;
mod disk;
mod engine;
mod explain;
mod instrument;
mod model;
mod problems;
mod report;
mod run;
mod sources;
mod submissions;
mod syntax;
mod text;

#[doc(hidden)]
pub use problems::game2048::internals;

/// Acts as the `banrye` command on this process's arguments.
///
/// Call it first thing in `main`: the judge starts its own executable again to watch each program.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
