//! Problems that are not built in: folders in our own layout, testcase.ac's or Kattis's, and
//! problems made of samples and flags.

mod background;
mod checker;
mod examples;
mod flags;
mod folder;
mod formats;
mod generation;
mod generator;
mod hint;
mod interactor;
mod layout;
mod own_cases;
mod problem;
mod program;
mod programs;
mod protocol;
mod readers;
mod reference;
pub mod samples;
pub mod scaffold;
mod search;
mod second_opinion;
mod self_tests;
mod shrink;
mod signs;
mod solutions;
mod statement;
mod validators;
mod warm;

pub use flags::ProblemFlags;
pub use folder::{Place, is_problem_folder};
pub use generator::{Generator, generated};
pub use interactor::Interactor;
pub use manifest::checked_tolerance;
pub use problem::Package;
pub use program::ProblemProgram;
use readers::{kattis, manifest};
pub use solutions::Solution;
