//! The flags of every command, turned into values.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::global::GlobalArgs;
use crate::build::Builder;
use crate::disk::file_name;
use crate::model::Result;
use crate::problems::AnyProblem;
use crate::problems::game2048::Game;
use crate::problems::package::Package;
use crate::report::Progress;

/// What a command is about, as far as that helps to choose the problem.
#[derive(Default)]
pub struct Purpose<'a> {
    pub command: &'a str,
    pub programs: &'a [OsString],
    pub cases: &'a [PathBuf],
    pub generator: Option<&'a OsStr>,
}

/// What the flags of every command ask for.
pub struct Setup {
    pub problem: AnyProblem,
    pub builder: Arc<Builder>,
    pub progress: Arc<Progress>,
    pub jobs: usize,
    pub json: bool,
}

impl Setup {
    /// With a generator given to `diff` and no problem, nothing is known but the inputs.
    pub fn new(
        global: &GlobalArgs,
        progress: &Arc<Progress>,
        purpose: &Purpose<'_>,
    ) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = global.jobs.map_or(cores, usize::from);
        let builder = global.build.open(progress.clone())?;
        let problem = match (
            &global.problem.problem,
            purpose
                .generator
                .filter(|_| purpose.command == "diff")
                .map(Path::new),
        ) {
            (Some(name), _) => AnyProblem::open(name, &builder, jobs)?,
            (None, Some(generator)) => {
                let stem = file_name(&generator.with_extension(""))
                    .replace(|letter: char| !letter.is_alphanumeric(), "-");
                let testlib = builder.testlib().map(Path::to_owned);
                AnyProblem::Package(
                    Package::unknown(format!("diff-{stem}"), testlib, &builder, jobs).into(),
                )
            }
            (None, None) => AnyProblem::Game(Game::EASY),
        };
        Ok(Self {
            problem,
            builder,
            progress: progress.clone(),
            jobs,
            json: global.json,
        })
    }
}
