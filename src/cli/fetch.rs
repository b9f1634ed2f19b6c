//! `fetch`.

use clap::Args;

use super::exit::Exit;
use crate::model::{Error, Result};

#[derive(Args)]
pub struct FetchArgs {}

pub fn run(_: &super::global::GlobalArgs, _: &FetchArgs) -> Result<Exit> {
    Err(Error::input("not available yet"))
}
