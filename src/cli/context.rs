//! The problem and the builder that a command's flags ask for.

use std::collections::BTreeMap;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::arguments::{Common, DrawArguments, Part, Running};
use super::doctor;
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::cases::{self, UNJUDGED_FOLDER};
use crate::disk::{cannot_read, file_name};
use crate::model::{
    Error, GeneratorOptions, Header, Inputs, Limits, Notes, Problem, Result, SCHEMA, Shard, Test,
};
use crate::problems::game2048::Game;
use crate::problems::package::{Package, ProblemProgram, generated};
use crate::report::terminal::{self, PLAIN};
use crate::run::HiddenFiles;
use crate::text::{either, say};

enum Subject {
    Game(Game),
    Package(Box<Package>),
}

pub struct Context<'a> {
    pub common: &'a Common,
    pub jobs: usize,
    subject: Subject,
    /// Made only when a program is to be run, since it may warn of a missing sandbox.
    builder: OnceLock<Result<Arc<Builder>>>,
    own_generator: OnceLock<ProblemProgram>,
}

impl<'a> Context<'a> {
    pub fn new(common: &'a Common) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut context = Self {
            common,
            jobs: common.jobs.map_or(cores, usize::from),
            subject: Subject::Game(Game::EASY),
            builder: OnceLock::new(),
            own_generator: OnceLock::new(),
        };
        let Some(problem) = &common.problem else {
            return Ok(context);
        };
        context.subject = match problem.to_str().and_then(Game::named) {
            Some(game) => Subject::Game(game),
            None if problem.is_dir() => {
                let package = Package::open(
                    problem,
                    context.testlib()?,
                    context.builder()?,
                    context.jobs,
                )?;
                package
                    .warnings()
                    .iter()
                    .for_each(|warning| terminal::warn(warning));
                Subject::Package(package.into())
            }
            None => {
                return Err(Error::input(say!(
                    "--problem must be 12100, 12094 or a folder",
                    "--problem에는 12100, 12094 또는 폴더를 주어야 합니다"
                ))
                .at(problem.display()));
            }
        };
        Ok(context)
    }

    /// With a generator of the user's own and no problem, nothing is known but the inputs.
    pub fn for_diff(common: &'a Common, draw: &DrawArguments) -> Result<Self> {
        let mut context = Self::new(common)?;
        if let (None, Some(generator)) = (&common.problem, &draw.generator) {
            let stem = file_name(&Path::new(generator).with_extension(""))
                .replace(|letter: char| !letter.is_alphanumeric(), "-");
            context.subject = Subject::Package(
                Package::unknown(
                    format!("diff-{stem}"),
                    context.testlib()?,
                    context.builder()?,
                    context.jobs,
                )
                .into(),
            );
        }
        Ok(context)
    }

    pub fn problem(&self) -> &dyn Problem {
        match &self.subject {
            Subject::Game(game) => game,
            Subject::Package(package) => &**package,
        }
    }

    pub fn game(&self) -> Result<Game> {
        match self.subject {
            Subject::Game(game) => Ok(game),
            Subject::Package(_) => Err(Error::input(say!(
                "this works only for the built-in problems, 12100 and 12094",
                "내장 문제인 12100과 12094에서만 쓸 수 있습니다"
            ))),
        }
    }

    pub fn package(&self) -> Option<&Package> {
        if let Subject::Package(package) = &self.subject {
            Some(package)
        } else {
            None
        }
    }

    pub fn builder(&self) -> Result<&Arc<Builder>> {
        let open = || doctor::check_sandbox(self.common).and_then(|()| open_builder(self.common));
        self.builder
            .get_or_init(open)
            .as_ref()
            .map_err(Error::clone)
    }

    pub fn save_folder(&self, chosen: Option<&Path>) -> PathBuf {
        save_folder(self.problem().name(), chosen)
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

    pub fn options(&self, spec: &ProgramSpec, running: &Running) -> Result<RunOptions> {
        let (usual, has_bonus) = (self.problem().limits(), self.problem().has_language_bonus());
        Ok(RunOptions {
            limits: Limits {
                time: running.time_limit.unwrap_or(usual.time),
                memory_mb: running.memory_limit.unwrap_or(usual.memory_mb),
                ..usual
            },
            time_bonus: has_bonus && running.time_limit.is_none(),
            memory_bonus: has_bonus && running.memory_limit.is_none(),
            ..self.problems_options(spec)?
        })
    }

    pub fn inputs(&self, draw: &DrawArguments, seed: u64) -> Result<Inputs<'_>> {
        let Some(generator) = &draw.generator else {
            return self.problem().inputs(&GeneratorOptions {
                seed,
                generator: draw.name.clone(),
                size: draw.size,
            });
        };
        let spec = ProgramSpec::parse(generator);
        // A generator that cannot be found is the user's slip, not a failure of the problem.
        let options = self.problems_options(&spec)?;
        self.builder()?.fingerprint(&spec, &options)?;
        let jury = ProblemProgram::generator(spec, options, self.builder()?);
        let jury = self.own_generator.get_or_init(|| jury);
        jury.program()?;
        Ok(generated(self.problem(), vec![jury], seed))
    }

    /// `setup` is what else all shards must share; it is worked out only for a shard.
    pub fn header(
        &self,
        command: &str,
        part: Option<Part>,
        setup: impl FnOnce() -> Result<Vec<(&'static str, String)>>,
    ) -> Result<Header> {
        let shard = |Part { part, of }| {
            let jury = self.package().map(Package::fingerprint).into_iter().chain(
                self.own_generator
                    .get()
                    .map(|jury| Ok(jury.fingerprint()?.to_string())),
            );
            let problem = format!(
                "{} {:?}",
                jury.collect::<Result<String>>()?,
                self.problem().limits()
            );
            let setup = setup()?.into_iter().chain([("problem", problem)]);
            let setup: BTreeMap<_, _> = setup
                .map(|(name, value)| {
                    (
                        name.to_owned(),
                        blake3::hash(value.as_bytes()).to_hex()[..16].to_owned(),
                    )
                })
                .collect();
            Ok(Shard { part, of, setup })
        };
        Ok(Header {
            schema: SCHEMA,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_owned(),
            problem: self.problem().name().to_owned(),
            shard: part.map(shard).transpose()?,
            interrupted: false,
        })
    }

    fn problems_options(&self, spec: &ProgramSpec) -> Result<RunOptions> {
        let built_in = || {
            Ok(RunOptions {
                header_folders: Vec::from_iter(self.testlib()?),
                ..RunOptions::new(self.problem().limits())
            })
        };
        self.package()
            .map_or_else(built_in, |package| Ok(package.options(spec)))
    }

    /// The folder that holds `testlib.h`, for a flag that names either.
    fn testlib(&self) -> Result<Option<PathBuf>> {
        let Some(path) = &self.common.testlib else {
            return Ok(None);
        };
        let file = if path.is_dir() {
            path.join("testlib.h")
        } else {
            path.clone()
        };
        file.metadata().map_err(|cause| cannot_read(&file, cause))?;
        Ok(file.parent().map(Path::to_owned))
    }
}

pub fn open_builder(common: &Common) -> Result<Arc<Builder>> {
    Builder::new(
        common.languages.as_deref(),
        (!common.no_sandbox).then(|| common.allow_read.clone()),
    )
}

pub fn save_folder(problem: &str, chosen: Option<&Path>) -> PathBuf {
    chosen.map_or_else(
        || Path::new("counterexamples").join(file_name(problem.as_ref())),
        Path::to_owned,
    )
}

/// Says at once which seed was drawn, in case the run never gets to its report.
pub fn seed(draw: &DrawArguments) -> u64 {
    draw.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        terminal::tell(PLAIN, either("seed", "시드"), &seed.to_string());
        seed
    })
}

/// Saves the input on which the judge failed, and adds to the error where it is.
pub fn keep_input(mut error: Error, save_folder: &Path) -> Error {
    let Some(input) = error.input.take() else {
        return error;
    };
    let name = blake3::hash(&input).to_hex();
    let notes = Notes {
        reason: error.message.lines().next().map(str::to_owned),
        command: None,
    };
    let outcome = match cases::save(
        &save_folder.join(UNJUDGED_FOLDER),
        &name[..8],
        &Test {
            input,
            ..Test::default()
        },
        &notes,
    ) {
        Ok(folder) => say!(
            "The input is kept in {}",
            "입력을 저장했습니다: {}",
            folder.join("input.txt").display()
        ),
        Err(failure) => say!(
            "The input could not be kept: {failure}",
            "입력을 저장하지 못했습니다: {failure}"
        ),
    };
    Error {
        message: format!("{error}\n{outcome}"),
        ..error
    }
}
