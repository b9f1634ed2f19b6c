//! The problem that a command works on, whichever kind it is.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choice::Choice;
use super::game2048::Game;
use super::package::{Generator, Interactor, Package, ProblemFlags, ProblemProgram};
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::cases;
use crate::disk::RealPath;
use crate::model::{Error, Problem, Result};
use crate::run::HiddenFiles;
use crate::text::say;

/// A built-in problem, or any other.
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
    pub fn open(
        choice: Choice,
        flags: &ProblemFlags,
        builder: &Arc<Builder>,
        jobs: usize,
    ) -> Result<Self> {
        match choice {
            Choice::Package(place) => Ok(Self::Package(
                Package::open(place, flags, builder, jobs)?.into(),
            )),
            Choice::Game(game) if flags.is_empty() => Ok(Self::Game(game)),
            Choice::Game(_) => Err(Error::input(say!(
                "--reference, --statement, --validator, --checker, --tolerance and --ignore-case do not apply to the built-in problems, 12100 and 12094. Another problem needs samples, a problem folder, or --reference with no --problem",
                "--reference, --statement, --validator, --checker, --tolerance, --ignore-case는 내장 문제인 12100과 12094에는 쓸 수 없습니다. 다른 문제라면 예제나 문제 폴더를 마련하거나, --problem 없이 --reference를 주세요"
            ))),
        }
    }

    pub fn game(&self) -> Result<Game> {
        match self {
            Self::Game(game) => Ok(*game),
            Self::Package(_) => Err(Error::input(say!(
                "this works only for the built-in problems; give --problem 12100 or --problem 12094",
                "내장 문제에서만 쓸 수 있습니다. --problem 12100이나 --problem 12094를 주세요"
            ))),
        }
    }

    pub fn package(&self) -> Option<&Package> {
        match self {
            Self::Game(_) => None,
            Self::Package(package) => Some(package),
        }
    }

    /// The reference, unless it is built in.
    pub fn reference_program(&self) -> Option<&ProblemProgram> {
        self.package()?.reference()
    }

    pub fn interactor(&self) -> Option<&Interactor> {
        self.package()?.interactor()
    }

    pub fn counts_errors_as_output(&self) -> bool {
        self.package().is_some_and(Package::counts_errors_as_output)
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
        let known = self.package().map_or(&[][..], Package::solutions);
        known.iter().any(|solution| {
            solution.path.file_name() == folder.file_name()
                && solution.path.is_dir()
                && solution.path.real_path().ok() == folder.real_path().ok()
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
    pub fn own_generator(&self, spec: ProgramSpec, builder: &Arc<Builder>) -> Result<Generator> {
        let options = self.run_options(&spec, builder);
        // A generator that cannot be found is bad usage, and no failure of the problem.
        builder.fingerprint(&spec, &options)?;
        let generator = Generator::new(spec, options, builder);
        generator.program.program()?;
        generator.prepare()?;
        Ok(generator)
    }

    /// Tells problems apart by what generates, answers and judges.
    pub fn fingerprint(&self, own_generator: Option<&Generator>) -> Result<String> {
        let mut programs = self
            .package()
            .map_or(Ok(String::new()), Package::fingerprint)?;
        if let Some(generator) = own_generator {
            programs += &generator.program.fingerprint()?.to_string();
        }
        Ok(format!("{programs} {:?}", self.limits()))
    }
}
