//! The problem that a command works on, whichever kind it is.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::game2048::Game;
use super::package::{Package, ProblemProgram};
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::cases;
use crate::model::{Error, Event, Problem, Result};
use crate::run::HiddenFiles;
use crate::text::say;

/// A built-in problem or a problem folder.
pub enum AnyProblem {
    Game(Game),
    Package(Box<Package>),
}

impl Deref for AnyProblem {
    type Target = dyn Problem;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Game(game) => game,
            Self::Package(package) => &**package,
        }
    }
}

impl AnyProblem {
    pub fn open(name: &Path, builder: &Arc<Builder>, jobs: usize) -> Result<Self> {
        if let Some(game) = name.to_str().and_then(Game::named) {
            return Ok(Self::Game(game));
        }
        if !name.is_dir() {
            return Err(Error::input(say!(
                "--problem must be 12100, 12094 or a folder",
                "--problem에는 12100, 12094 또는 폴더를 주어야 합니다"
            ))
            .at(name.display()));
        }
        let package = Package::open(name, builder.testlib().map(Path::to_owned), builder, jobs)?;
        for warning in package.warnings() {
            builder.events().notify(Event::Warning(warning));
        }
        Ok(Self::Package(package.into()))
    }

    pub fn game(&self) -> Result<Game> {
        match self {
            Self::Game(game) => Ok(*game),
            Self::Package(_) => Err(Error::input(say!(
                "this works only for the built-in problems, 12100 and 12094",
                "내장 문제인 12100과 12094에서만 쓸 수 있습니다"
            ))),
        }
    }

    fn package(&self) -> Option<&Package> {
        match self {
            Self::Game(_) => None,
            Self::Package(package) => Some(package),
        }
    }

    pub fn has_reference(&self) -> bool {
        self.package().is_none_or(Package::has_reference)
    }

    /// Where its counterexamples are saved.
    pub fn save_folder(&self, chosen: Option<&Path>) -> PathBuf {
        cases::save_folder(self.name(), chosen)
    }

    /// The files of the problem's own cases, and of those under `folders`.
    pub fn hidden_files<'p>(
        &self,
        folders: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Arc<HiddenFiles> {
        let stored: Vec<_> = folders
            .into_iter()
            .flat_map(|folder| cases::find(folder))
            .flatten()
            .collect();
        let own = self.package().into_iter().flat_map(Package::case_files);
        Arc::new(
            stored
                .iter()
                .flat_map(|case| case.files())
                .chain(own)
                .collect(),
        )
    }

    /// Whether the problem knows this folder as one program of several files.
    pub fn is_one_program(&self, folder: &Path) -> bool {
        let known = self.package().map_or(&[][..], Package::folder_programs);
        known.iter().any(|program| {
            program.file_name() == folder.file_name()
                && program.canonicalize().ok() == folder.canonicalize().ok()
        })
    }

    pub fn run_options(&self, spec: &ProgramSpec, builder: &Builder) -> RunOptions {
        match self {
            Self::Package(package) => package.options(spec),
            Self::Game(game) => RunOptions {
                header_folders: Vec::from_iter(builder.testlib().map(Path::to_owned)),
                ..RunOptions::new(game.limits())
            },
        }
    }

    /// Builds a generator of the user's own.
    pub fn own_generator(
        &self,
        spec: ProgramSpec,
        builder: &Arc<Builder>,
    ) -> Result<ProblemProgram> {
        let options = self.run_options(&spec, builder);
        // A generator that cannot be found is bad usage, and no failure of the problem.
        builder.fingerprint(&spec, &options)?;
        let generator = ProblemProgram::generator(spec, options, builder);
        generator.program()?;
        Ok(generator)
    }

    /// Tells problems apart by what generates, answers and judges.
    pub fn fingerprint(&self, own_generator: Option<&ProblemProgram>) -> Result<String> {
        let mut programs = self
            .package()
            .map_or(Ok(String::new()), Package::fingerprint)?;
        if let Some(generator) = own_generator {
            programs += &generator.fingerprint()?.to_string();
        }
        Ok(format!("{programs} {:?}", self.limits()))
    }
}
