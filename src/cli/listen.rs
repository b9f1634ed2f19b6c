//! `listen`.

use clap::Args;

use super::exit::Exit;
use crate::model::{Error, Result};

#[derive(Args)]
pub struct ListenArgs {}

pub fn run(_: &super::global::GlobalArgs, _: &ListenArgs) -> Result<Exit> {
    Err(Error::input("not available yet"))
}
