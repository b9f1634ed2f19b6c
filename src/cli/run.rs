//! `run`.

use clap::Args;

use super::exit::Exit;
use crate::model::{Error, Result};

#[derive(Args)]
pub struct RunArgs {
    pub program: std::ffi::OsString,
}

pub fn run(_: &super::setup::Setup, _: &RunArgs) -> Result<Exit> {
    Err(Error::input("not available yet"))
}
