//! A reader for each kind of problem folder. Each fills a `Layout`.

pub mod kattis;
pub mod manifest;
pub mod polygon;
pub mod testcase_ac;
mod unsupported;
mod yaml;
