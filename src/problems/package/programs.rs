//! All of one problem's own programs, and the conditions under which they run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checker::Checker;
use super::generator::Generator;
use super::interactor::Interactor;
use super::kattis;
use super::layout::{Arguments, Layout};
use super::program::ProblemProgram;
use super::protocol::Protocol;
use super::validators::Validators;
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::model::{Error, Result, Skip, Test};
use crate::sources::archive_roots;
use crate::text::say;

/// A layout, and what is needed to build the programs that it names.
pub struct Context {
    pub layout: Layout,
    pub builder: Arc<Builder>,
    /// The folder that holds `testlib.h`.
    testlib: Option<PathBuf>,
}

/// The programs that generate, validate, answer and judge. None is built until it is needed.
pub struct Programs {
    pub reference: Option<ProblemProgram>,
    pub generators: Vec<Generator>,
    pub validators: Validators,
    pub checker: Checker<ProblemProgram>,
    pub interactor: Option<Interactor>,
}

impl Context {
    pub fn new(layout: Layout, builder: &Arc<Builder>) -> Self {
        let testlib = builder
            .testlib()
            .map(Path::to_owned)
            .or_else(|| testlib_near(&layout.folder));
        Self {
            layout,
            builder: builder.clone(),
            testlib,
        }
    }

    /// For a submission, with the problem's limits.
    pub fn options(&self, spec: &ProgramSpec) -> RunOptions {
        let settings = self.layout.settings(spec).cloned().unwrap_or_default();
        let mut options = RunOptions {
            header_folders: Vec::from_iter(self.testlib.clone()),
            languages: settings.languages,
            entry_point: settings.entry_point,
            extra_memory_mb: self.layout.extra_memory_mb,
            ..RunOptions::new(self.layout.limits)
        };
        if self.layout.is_kattis && matches!(spec, ProgramSpec::Path(path) if path.is_dir()) {
            options.works_among_own_files = true;
            options.skips_file = kattis::is_ignored;
        }
        options
    }

    pub fn generator(&self, spec: &ProgramSpec) -> Generator {
        let mut generator = Generator::new(spec.clone(), self.options(spec), &self.builder);
        if let Some(settings) = self.layout.settings(spec) {
            generator.commands.clone_from(&settings.commands);
        }
        generator
    }

    pub fn programs(&self) -> Programs {
        let layout = &self.layout;
        let checker = layout.checker.map(|spec| {
            self.program(say!("checker", "체커"), spec)
                .allowed(layout.checker_limits)
        });
        let interactor = layout.interactor.as_ref().map(|(protocol, spec)| {
            let program = self
                .program(say!("interactor", "인터랙터"), spec)
                .allowed(layout.checker_limits);
            Interactor {
                protocol: *protocol,
                program,
                arguments: layout.arguments.checker.clone(),
                checker: (*protocol == Protocol::Testlib && layout.checks_interactor_output)
                    .then(|| checker.map(Clone::clone)),
            }
        });
        let validator = |spec| self.program(say!("validator", "검증기"), spec);
        Programs {
            reference: layout
                .reference
                .as_ref()
                .map(|spec| self.program(say!("reference", "기준 풀이"), spec)),
            generators: layout
                .generators
                .iter()
                .map(|spec| self.generator(spec))
                .collect(),
            validators: Validators {
                programs: layout.validators.iter().map(validator).collect(),
                protocol: layout.validator_protocol,
            },
            checker,
            interactor,
        }
    }

    pub fn program(&self, role: String, spec: &ProgramSpec) -> ProblemProgram {
        ProblemProgram::new(role, spec.clone(), self.options(spec), &self.builder)
    }
}

impl Programs {
    /// The reference, unless it can only be run with the interactor.
    pub fn answering(&self) -> Option<&ProblemProgram> {
        self.reference
            .as_ref()
            .filter(|_| self.interactor.is_none())
    }

    /// See [`crate::model::Problem::confirm`].
    pub fn confirm(&self, test: &Test, arguments: &Arguments) -> Result<Option<Vec<u8>>> {
        if !test.is_answered_by_reference {
            return Ok(None);
        }
        let (warm, protocol) = (&self.validators.programs, self.validators.protocol);
        let programs = warm
            .iter()
            .filter_map(ProblemProgram::cold_if_warm)
            .collect();
        if !test.unvalidated
            && let Some(objection) =
                (Validators { programs, protocol }).objection(&test.input, arguments)?
        {
            warm.iter().for_each(ProblemProgram::retire_warm);
            return Err(objection.keeping(&test.input).skipping(Skip::Invalid));
        }
        let Some(reference) = self.answering().and_then(ProblemProgram::cold_if_warm) else {
            return Ok(None);
        };
        let answer = reference.output(&[], &test.input);
        if answer.as_ref().ok() == test.expected.as_ref() {
            return Ok(None);
        }
        self.reference.iter().for_each(ProblemProgram::retire_warm);
        let failed = |error: Error| error.keeping(&test.input).skipping(Skip::ReferenceFailed);
        answer.map(Some).map_err(failed)
    }

    /// Those that validate and judge, and perhaps the one that answers.
    pub fn judging(&self, with_reference: bool) -> Vec<&ProblemProgram> {
        let mut programs = Vec::from_iter(&self.validators.programs);
        programs.extend(self.answering().filter(|_| with_reference));
        programs.extend(self.checker.programs());
        programs.extend(self.interactor.as_ref().map(|one| &one.program));
        programs
    }
}

fn testlib_near(folder: &Path) -> Option<PathBuf> {
    let archives = archive_roots();
    let folders = folder
        .ancestors()
        .chain(archives.iter().map(PathBuf::as_path));
    let mut places = folders.flat_map(|above| {
        ["", "files", "third_party/testlib", "third_party"].map(|inside| above.join(inside))
    });
    places.find(|place| place.join("testlib.h").is_file())
}
