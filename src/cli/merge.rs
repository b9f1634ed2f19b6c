//! `merge`.

use std::path::PathBuf;

use clap::Args;

use super::exit::Exit;
use super::options::{ReportArgs, save_help};
use super::search;
use crate::cases;
use crate::model::{Problem, Result};
use crate::problems::game2048::Game;
use crate::report::merge::Shards;
use crate::report::{Progress, Reporter};
use crate::text::either;

/// The arguments of `merge`.
#[derive(Args)]
pub struct MergeArgs {
    #[arg(value_name = "REPORT", required = true, help = either("What each shard printed with --json", "각 샤드가 --json으로 출력한 보고서"))]
    shards: Vec<PathBuf>,
    #[arg(long, value_name = "DIR", help = save_help())]
    save: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(progress: &Progress, as_json: bool, arguments: &MergeArgs) -> Result<Exit> {
    let files = arguments.reports.files()?;
    let shards = Shards::open(&arguments.shards)?;
    let game = Game::named(&shards.header.problem);
    let reporter = Reporter::new(
        progress,
        game.as_ref().and_then(Problem::explainer),
        as_json,
        files,
    );
    if shards.header.command == "test" {
        shards.replay_test(&reporter)?;
        return reporter.finish().map(Exit::from);
    }
    let report = shards.search()?;
    let save_folder = cases::save_folder(&report.header.problem, arguments.save.as_deref());
    search::conclude(reporter, &report, &save_folder)
}
