//! Problems loaded from a folder: our own layout, testcase.ac's, and Kattis and ICPC packages.

mod checker;
mod kattis;
mod layout;
mod manifest;
mod problem;
mod program;
pub mod scaffold;
mod testcase_ac;

pub use problem::Package;
pub use program::{ProblemProgram, generated};
