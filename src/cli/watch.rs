//! `test --watch`. It polls, which works for any editor's way of saving and on any file system.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::arguments::{Common, TestArguments};
use super::context::{Context, open_builder};
use super::{Exit, programs, test};
use crate::build::ProgramSpec;
use crate::disk;
use crate::model::{ErrorKind, Result};
use crate::report::terminal::{self, STRONG};
use crate::run::interrupt;
use crate::text::{either, say};

const PERIOD: Duration = Duration::from_millis(150);

pub fn run(common: &Common, arguments: &TestArguments) -> Result<Exit> {
    interrupt::defer();
    loop {
        let context = Context::new(common);
        let places = places(common, arguments, context.as_ref().ok())?;
        let mut seen = snapshot(&places, arguments);
        match context.and_then(|context| test::run(&context, arguments)) {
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

fn places(
    common: &Common,
    arguments: &TestArguments,
    context: Option<&Context<'_>>,
) -> Result<Vec<PathBuf>> {
    let builder = open_builder(common)?;
    let expanded = context
        .and_then(|context| programs::expand(context, &arguments.programs).ok())
        .unwrap_or_default()
        .0;
    let sources = expanded
        .iter()
        .flat_map(|program| builder.files_of(&ProgramSpec::parse(program)));
    let saved = context.map(|context| context.save_folder(arguments.cases.save.as_deref()));
    let named = arguments
        .programs
        .iter()
        .map(PathBuf::from)
        .chain(arguments.cases.cases.clone())
        .chain(common.problem.clone());
    Ok(sources.chain(named).chain(saved).collect())
}

/// Leaves out what the run itself writes, which would set it off again, and editors' hidden files.
fn snapshot(
    places: &[PathBuf],
    arguments: &TestArguments,
) -> Vec<(PathBuf, u64, u64, Option<SystemTime>)> {
    let reports = [&arguments.reports.html, &arguments.reports.junit];
    let streams = ["/dev/stdout", "/dev/stderr"].map(PathBuf::from);
    let own: Vec<_> = reports
        .into_iter()
        .flatten()
        .chain(&streams)
        .flat_map(|report| report.metadata())
        .map(|report| report.ino())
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
                metadata.ino(),
                metadata.len(),
                metadata.modified().ok(),
            )
        })
    });
    stamps
        .filter(|(_, inode, ..)| !own.contains(inode))
        .collect()
}
