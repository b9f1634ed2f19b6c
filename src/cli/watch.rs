//! `test --watch`. Each run is a child process, so that a save can end it at once.
//!
//! It polls, which works for any editor's way of saving and on any file system.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::exit::Exit;
use super::global::GlobalArgs;
use super::setup::{Action, Purpose, Setup};
use super::test::{LAST_FAILURE_VARIABLE, TestArgs};
use crate::build::ProgramSpec;
use crate::cases::save_folder;
use crate::model::{Error, Problem, Result};
use crate::problems::game2048::Game;
use crate::problems::package::{Package, samples};
use crate::report::Progress;
use crate::report::terminal::{self, STRONG};
use crate::run::{OUTPUT_DEVICES, file_id, interrupt};
use crate::text::{either, say};
use crate::{disk, submissions};

const PERIOD: Duration = Duration::from_millis(40);
/// A folder that is named may be very large.
const MAX_FILES_PER_PLACE: usize = 5_000;
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[3J\x1b[H";

type Snapshot = Vec<(PathBuf, (u64, u64), u64, Option<SystemTime>)>;

pub fn run(global: &GlobalArgs, arguments: &TestArgs) -> Result<Exit> {
    interrupt::defer();
    let last_failure = tempfile::NamedTempFile::new().map_err(Error::judge)?;
    loop {
        let places = places(global, arguments);
        let seen = snapshot(&places, arguments);
        if io::stdout().is_terminal() && !global.json {
            let _ = write!(anstream::AutoStream::always(io::stdout()), "{CLEAR_SCREEN}")
                .and_then(|()| io::stdout().flush());
        }
        let mut command = Command::new(std::env::current_exe().map_err(Error::judge)?);
        command
            .args(std::env::args_os().skip(1))
            .env(LAST_FAILURE_VARIABLE, last_failure.path())
            .stdin(Stdio::null());
        let mut running = Some(Running(command.spawn().map_err(Error::judge)?));
        if wait_for_save(&places, arguments, seen, &mut running).is_err() {
            return Ok(Exit::Interrupted);
        }
    }
}

/// A run that is ended when it is dropped. Its supervisors then clean up after it.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Waits for a change, and then for the editor to finish. It fails at an interrupt.
fn wait_for_save(
    places: &[PathBuf],
    arguments: &TestArgs,
    mut seen: Snapshot,
    running: &mut Option<Running>,
) -> Result<()> {
    let mut has_changed = false;
    loop {
        std::thread::sleep(PERIOD + Duration::from_micros(50) * seen.len() as u32);
        interrupt::check()?;
        if running
            .take_if(|run| !matches!(run.0.try_wait(), Ok(None)))
            .is_some()
        {
            let advice = say!(
                "save a file to run again, or press Ctrl-C",
                "파일을 저장하면 다시 실행합니다. 끝내려면 Ctrl-C를 누르세요"
            );
            terminal::tell(STRONG, either("watching", "감시 중"), &advice);
        }
        let before = std::mem::replace(&mut seen, snapshot(places, arguments));
        if before != seen {
            (has_changed, *running) = (true, None);
        } else if has_changed {
            return Ok(());
        }
    }
}

/// What goes wrong here goes wrong in the run too, which reports it.
fn places(global: &GlobalArgs, arguments: &TestArgs) -> Vec<PathBuf> {
    let mut places: Vec<_> = arguments.programs.iter().map(PathBuf::from).collect();
    places.extend(
        arguments
            .cases
            .cases
            .iter()
            .chain(&global.problem.problem)
            .cloned(),
    );
    let purpose = Purpose {
        action: Action::Run,
        ..arguments.purpose()
    };
    let Ok(Setup {
        problem, builder, ..
    }) = Setup::new(global, &Arc::new(Progress::silent()), &purpose)
    else {
        return places;
    };
    places.extend(
        problem
            .package()
            .into_iter()
            .flat_map(Package::watched_files),
    );
    places.push(problem.save_folder(arguments.cases.save.as_deref()));
    // Only the run finds out whether the programs are for 2048.
    places.push(save_folder(
        Game::EASY.name(),
        arguments.cases.save.as_deref(),
    ));
    for program in submissions::find(&arguments.programs, &arguments.only, &problem, &builder)
        .unwrap_or_default()
    {
        places.extend(builder.files_of(&ProgramSpec::parse(&program)));
    }
    places
}

/// Leaves out what the run itself writes, which would start it again, and editors' hidden files.
fn snapshot(places: &[PathBuf], arguments: &TestArgs) -> Snapshot {
    let reports = arguments.reports.wanted().into_iter().map(|(_, path)| path);
    let written = reports.chain(OUTPUT_DEVICES.map(PathBuf::from));
    let written: Vec<_> = written
        .flat_map(|path| path.metadata())
        .map(|metadata| file_id(&metadata))
        .collect();
    let mut snapshot = Snapshot::new();
    // Samples that do not exist yet are found by listing their folders each time.
    let folders = arguments
        .programs
        .iter()
        .flat_map(|program| Path::new(program).parent());
    let folders = BTreeSet::from_iter(
        folders
            .chain([Path::new("")])
            .map(|folder| Path::new(".").join(folder)),
    );
    let samples = Vec::from_iter(folders.iter().flat_map(|folder| samples::places_in(folder)));
    for place in places.iter().chain(&samples) {
        for file in disk::files_under(place).flatten().take(MAX_FILES_PER_PLACE) {
            if let Ok(metadata) = file.metadata()
                && (!disk::file_name(&file).starts_with('.') || disk::extension(&file) == "prob")
                && !written.contains(&file_id(&metadata))
            {
                snapshot.push((
                    file,
                    file_id(&metadata),
                    metadata.len(),
                    metadata.modified().ok(),
                ));
            }
        }
    }
    snapshot
}
