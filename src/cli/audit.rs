//! `audit`.

use clap::Args;

use super::exit::Exit;
use super::options::CaseArgs;
use super::setup::Setup;
use crate::cases;
use crate::engine::Suite;
use crate::model::Result;
use crate::problems::game2048::audit::audit;
use crate::report::{stdout, terminal};

#[derive(Args)]
pub struct AuditArgs {
    #[command(flatten)]
    cases: CaseArgs,
}

pub fn run(setup: &Setup, arguments: &AuditArgs) -> Result<Exit> {
    let game = setup.problem.game()?;
    let save_folder = setup.problem.save_folder(arguments.cases.save.as_deref());
    let suite = Suite::new(cases::choose(&game, &arguments.cases.cases, &save_folder)?)?;
    suite.load_all(setup.jobs)?;
    let bad_cases = suite.bad_cases();
    for bad in &bad_cases {
        terminal::print_error(&bad.message);
    }
    let (page, members) = audit(game, &suite, setup.jobs)?;
    stdout::print_either(setup.json, &page, members)?;
    Ok(Exit::BadInput.when(!bad_cases.is_empty()))
}
