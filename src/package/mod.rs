//! Problems loaded from a folder: our own layout, testcase.ac's, and Kattis and ICPC packages.

mod checker;
mod jury;
mod kattis;
mod layout;
mod manifest;
mod problem;
pub mod scaffold;
mod testcase_ac;

pub use jury::{Jury, generated};
pub use problem::Package;
