//! Languages and their toolchains. CI runs these on newer compilers too.

mod flags;
mod languages;
mod verdict;
