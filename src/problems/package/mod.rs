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
mod kattis;
mod layout;
mod manifest;
mod own_cases;
pub mod paste;
mod problem;
mod program;
mod programs;
mod protocol;
mod reference;
pub mod samples;
pub mod scaffold;
mod search;
mod shrink;
mod solutions;
mod testcase_ac;
mod validators;
mod yaml;

pub use flags::ProblemFlags;
pub use folder::{Place, is_problem_folder};
pub use generator::{Generator, generated};
pub use interactor::Interactor;
pub use manifest::checked_tolerance;
pub use problem::Package;
pub use program::ProblemProgram;
pub use solutions::Solution;
