//! The flags that choose the problem.

use std::path::PathBuf;

use clap::Args;

use crate::text::either;

/// Which problem to work on.
#[derive(Args)]
pub struct ProblemArgs {
    #[arg(long, global = true, value_name = "12100|12094|DIR", help = either("12100 (the default), 12094, or a problem's folder", "12100(기본값), 12094 또는 문제 폴더"))]
    pub problem: Option<PathBuf>,
}
