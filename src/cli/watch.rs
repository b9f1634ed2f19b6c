//! `test --watch`. It polls, which works for any editor's way of saving and on any file system.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::exit::Exit;
use super::global::GlobalArgs;
use super::setup::Setup;
use super::test::{self, TestArgs};
use crate::build::ProgramSpec;
use crate::disk;
use crate::model::{ErrorKind, Result};
use crate::report::Progress;
use crate::report::terminal::{self, STRONG};
use crate::run::file_id;
use crate::run::interrupt;
use crate::submissions;
use crate::text::{either, say};
use std::sync::Arc;

const PERIOD: Duration = Duration::from_millis(150);

pub fn run(global: &GlobalArgs, progress: &Arc<Progress>, arguments: &TestArgs) -> Result<Exit> {
    interrupt::defer();
    loop {
        let setup = Setup::new(global, progress, &arguments.purpose());
        let places = places(global, arguments, setup.as_ref().ok());
        let mut seen = snapshot(&places, arguments);
        match setup.and_then(|setup| test::run(&setup, arguments)) {
            Ok(Exit::Interrupted) => return Ok(Exit::Interrupted),
            Err(error) if error.kind != ErrorKind::Interrupted => {
                terminal::print_error(&error.message)
            }
            _ => {}
        }
        terminal::tell(
            STRONG,
            either("watching", "감시 중"),
            &say!(
                "save a file to run again, or press Ctrl-C",
                "파일을 저장하면 다시 실행합니다. 끝내려면 Ctrl-C를 누르세요"
            ),
        );
        // Waits for a change, and then for the editor to finish.
        let mut has_changed = false;
        loop {
            std::thread::sleep(PERIOD);
            if interrupt::check().is_err() {
                return Ok(Exit::Interrupted);
            }
            let before = std::mem::replace(&mut seen, snapshot(&places, arguments));
            if has_changed && before == seen {
                break;
            }
            has_changed |= before != seen;
        }
    }
}

fn places(global: &GlobalArgs, arguments: &TestArgs, setup: Option<&Setup>) -> Vec<PathBuf> {
    let mut places: Vec<_> = arguments.programs.iter().map(PathBuf::from).collect();
    places.extend(
        arguments
            .cases
            .cases
            .iter()
            .chain(&global.problem.problem)
            .cloned(),
    );
    if let Some(Setup {
        problem, builder, ..
    }) = setup
    {
        places.push(problem.save_folder(arguments.cases.save.as_deref()));
        for program in submissions::find(&arguments.programs, problem, builder).unwrap_or_default()
        {
            places.extend(builder.files_of(&ProgramSpec::parse(&program)));
        }
    }
    places
}

/// Leaves out what the run itself writes, which would set it off again, and editors' hidden files.
fn snapshot(
    places: &[PathBuf],
    arguments: &TestArgs,
) -> Vec<(PathBuf, (u64, u64), u64, Option<SystemTime>)> {
    let reports = arguments.reports.wanted();
    let streams = ["/dev/stdout", "/dev/stderr"].map(PathBuf::from);
    let own: Vec<_> = reports
        .into_iter()
        .map(|(_, path)| path)
        .chain(streams)
        .flat_map(|report| report.metadata())
        .map(|report| file_id(&report))
        .collect();
    let files = places
        .iter()
        .flat_map(|place| disk::files_under(place))
        .flatten()
        .filter(|file| !disk::file_name(file).starts_with('.'));
    let stamps = files.filter_map(|file| {
        file.metadata().ok().map(|metadata| {
            (
                file,
                file_id(&metadata),
                metadata.len(),
                metadata.modified().ok(),
            )
        })
    });
    stamps
        .filter(|(_, inode, ..)| !own.contains(inode))
        .collect()
}
