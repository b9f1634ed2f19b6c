//! Telling whether a program is meant for 2048.

use std::ffi::OsStr;

use super::find::REFERENCE;
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::model::{Problem, Result, Solver, compare};
use crate::problems::game2048::Game;

/// Nearly every solution of 2048, right or wrong, ends its output with the sample's answer.
pub fn passes_2048_sample(program: &OsStr, builder: &Builder) -> bool {
    program == REFERENCE || run_sample(program, builder).unwrap_or(false)
}

fn run_sample(program: &OsStr, builder: &Builder) -> Result<bool> {
    let sample = (Game::EASY.suite()[0].load)()?;
    let options = RunOptions {
        time_bonus: true,
        memory_bonus: true,
        ..RunOptions::new(Game::EASY.limits())
    };
    let run = builder
        .prepare(&ProgramSpec::parse(program), &options)?
        .run(&sample.input)?;
    Ok(compare::ends_with(
        &run.stdout,
        &sample.expected.unwrap_or_default(),
    ))
}
