//! A problem folder as a problem that the engine can judge.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checker::Checker;
use super::layout::{Arguments, Layout, Origin, OwnCase};
use super::program::{ProblemProgram, generated};
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::disk::{self, MAX_INPUT_MB, file_name};
use crate::engine::pool;
use crate::model::{
    Case, Crash, Error, GeneratorOptions, Inputs, Judgement, Limits, Problem, Result, ShrinkDriver,
    Shrinker, Stopped, Test, unknown_generator,
};
use crate::text::{clip, excerpt, normalize, say, words};

pub struct Package {
    layout: Layout,
    reference: Option<ProblemProgram>,
    generators: Vec<ProblemProgram>,
    validators: Vec<ProblemProgram>,
    checker: Checker<ProblemProgram>,
    header_folders: Vec<PathBuf>,
    builder: Arc<Builder>,
    jobs: usize,
}

impl Package {
    /// `testlib` is the folder that holds `testlib.h`, if the user has named one.
    pub fn open(
        folder: &Path,
        testlib: Option<PathBuf>,
        builder: &Arc<Builder>,
        jobs: usize,
    ) -> Result<Self> {
        let layout = Layout::read(folder, builder)?;
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let nearby = absolute.ancestors().flat_map(|above| {
            ["", "third_party/testlib", "third_party"].map(|inside| above.join(inside))
        });
        let testlib = testlib.or_else(|| {
            nearby
                .into_iter()
                .find(|place| place.join("testlib.h").is_file())
        });
        Ok(Self::new(layout, testlib, builder, jobs))
    }

    /// A problem with no reference, for comparing two programs.
    pub fn unknown(
        name: String,
        testlib: Option<PathBuf>,
        builder: &Arc<Builder>,
        jobs: usize,
    ) -> Self {
        Self::new(Layout::named(name), testlib, builder, jobs)
    }

    fn new(layout: Layout, testlib: Option<PathBuf>, builder: &Arc<Builder>, jobs: usize) -> Self {
        let header_folders = Vec::from_iter(testlib);
        let blank = Self {
            layout,
            reference: None,
            generators: Vec::new(),
            validators: Vec::new(),
            checker: Checker::Missing,
            header_folders,
            builder: builder.clone(),
            jobs,
        };
        let layout = &blank.layout;
        Self {
            reference: layout
                .reference
                .as_ref()
                .map(|path| blank.jury(say!("reference", "기준 풀이"), path)),
            generators: layout
                .generators
                .iter()
                .map(|path| blank.generator(path))
                .collect(),
            validators: layout
                .validators
                .iter()
                .map(|path| blank.jury(say!("validator", "검증기"), path))
                .collect(),
            checker: layout
                .checker
                .map(|path| blank.jury(say!("checker", "체커"), path)),
            ..blank
        }
    }

    pub fn warnings(&self) -> &[String] {
        &self.layout.warnings
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    pub fn folder_programs(&self) -> &[PathBuf] {
        &self.layout.folder_programs
    }

    /// The files of its own cases.
    pub fn case_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.layout.cases.iter().flat_map(|case| {
            case.stored
                .files()
                .skip(usize::from(case.origin != Origin::File))
        })
    }

    pub fn options(&self, spec: &ProgramSpec) -> RunOptions {
        let languages = match spec {
            ProgramSpec::Path(path) => self.layout.languages.get(&file_name(path)).copied(),
            ProgramSpec::Command(_) => None,
        };
        RunOptions {
            header_folders: self.header_folders.clone(),
            languages: languages.unwrap_or_default(),
            ..RunOptions::new(self.layout.limits)
        }
    }

    /// Tells problems apart by what generates, answers and judges.
    pub fn fingerprint(&self) -> Result<String> {
        let programs = self
            .juries()
            .chain(&self.generators)
            .map(|jury| Ok(jury.fingerprint()?.to_string()))
            .collect::<Result<String>>()?;
        Ok(format!(
            "{programs} {:?} {:?}",
            self.checker.map(|_| ()),
            self.layout.arguments
        ))
    }

    fn jury(&self, role: String, path: &Path) -> ProblemProgram {
        let spec = ProgramSpec::Path(path.to_owned());
        ProblemProgram::new(role, spec.clone(), self.options(&spec), &self.builder)
    }

    fn generator(&self, path: &Path) -> ProblemProgram {
        let spec = ProgramSpec::Path(path.to_owned());
        ProblemProgram::generator(spec.clone(), self.options(&spec), &self.builder)
    }

    /// Those that take part whichever generator is chosen.
    fn juries(&self) -> impl Iterator<Item = &ProblemProgram> {
        let checker = if let Checker::Program(_, jury) = &self.checker {
            Some(jury)
        } else {
            None
        };
        self.validators.iter().chain(&self.reference).chain(checker)
    }

    fn own_test(&self, case: &OwnCase) -> Result<Test> {
        let OwnCase {
            stored,
            origin,
            arguments,
        } = case;
        let input = match origin {
            Origin::File => self
                .validated(disk::read(&stored.input, MAX_INPUT_MB)?, arguments)
                .map_err(|error| error.at(stored.input.display()))?,
            Origin::Program => {
                let generator = self.generator(&stored.input);
                generator.checked_input(self, generator.output(&[], b"")?)?
            }
            Origin::NoInput => Vec::new(),
        };
        let test = match stored.read_expected()? {
            Some(expected) if self.layout.answers_rule => Test {
                input,
                expected: Some(normalize(expected)),
                ..Test::default()
            },
            expected => stored.checked_against_reference(self, input, expected)?,
        };
        Ok(Test {
            checker_arguments: Some(arguments.checker.clone()),
            ..test
        })
    }

    /// Whitespace may be part of a problem's data, so it is cleaned only if a validator objects.
    fn validated(&self, stored: Vec<u8>, arguments: &Arguments) -> Result<Vec<u8>> {
        let mut input = normalize(stored);
        input.extend(input.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        let Some(objection) = self.objection(&input, arguments)? else {
            return Ok(input);
        };
        let clean = |line| {
            words(line)
                .map(|(_, word)| word)
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        let cleaned = str::from_utf8(&input).map(|text| {
            text.lines()
                .map(clean)
                .filter(|line| line.len() > 1)
                .collect::<String>()
                .into_bytes()
        });
        match cleaned {
            Ok(cleaned) if cleaned != input && self.objection(&cleaned, arguments)?.is_none() => {
                Ok(cleaned)
            }
            _ => Err(objection),
        }
    }

    fn objection(&self, input: &[u8], arguments: &Arguments) -> Result<Option<Error>> {
        for validator in &self.validators {
            let own = [file_name(&validator.path()), stem(validator), String::new()]
                .into_iter()
                .find_map(|name| arguments.validators.get(&name));
            let own = own.into_iter().flatten().map(OsString::from);
            let (code, run, ()) = validator
                .run(input, |_| Ok(own.clone().collect()), |_| ())
                .map_err(|error| error.keeping(input))?;
            if code != self.layout.validator_protocol.success() {
                let message = run
                    .crash
                    .as_ref()
                    .and_then(Crash::description)
                    .unwrap_or_else(|| {
                        clip(
                            excerpt(&[run.stderr, run.stdout].concat(), 1 << 10).trim(),
                            300,
                        )
                    });
                let validator = &validator.spec;
                return Ok(Some(Error::input(say!(
                    "the validator {validator} rejects it (exit code {code}): {message}",
                    "검증기 {validator}이(가) 거부했습니다(종료 코드 {code}): {message}"
                ))));
            }
        }
        Ok(None)
    }
}

fn stem(jury: &ProblemProgram) -> String {
    file_name(&jury.path().with_extension(""))
}

impl Problem for Package {
    fn name(&self) -> &str {
        &self.layout.name
    }

    fn limits(&self) -> Limits {
        self.layout.limits
    }

    fn has_language_bonus(&self) -> bool {
        self.layout.has_language_bonus
    }

    fn suite(&self) -> Vec<Case<'_>> {
        self.layout
            .cases
            .iter()
            .map(|case| case.stored.as_case(move || self.own_test(case)))
            .collect()
    }

    fn generators(&self) -> Vec<(String, String)> {
        self.generators
            .iter()
            .map(|generator| (stem(generator), generator.spec.to_string()))
            .collect()
    }

    fn inputs(&self, draw: &GeneratorOptions) -> Result<Inputs<'_>> {
        if draw.size.is_some() {
            return Err(Error::input(say!(
                "--size is only for the built-in problems",
                "--size는 내장 문제에만 쓸 수 있습니다"
            )));
        }
        let is_chosen = |generator: &&ProblemProgram| {
            draw.generator.as_ref().is_none_or(|name| {
                *name == stem(generator) || *name == file_name(&generator.path())
            })
        };
        let chosen: Vec<_> = self.generators.iter().filter(is_chosen).collect();
        if chosen.is_empty() {
            let none = || {
                Error::input(say!(
                    "the problem has no generator; give one with --generator",
                    "이 문제에는 생성기가 없습니다. --generator로 지정하세요"
                ))
            };
            return Err(draw
                .generator
                .as_ref()
                .map_or_else(none, |name| unknown_generator(self, name)));
        }
        // Built now and side by side, so that a search's time goes to searching. Faults show on use.
        let needed: Vec<_> = chosen.iter().copied().chain(self.juries()).collect();
        pool::map(self.jobs, &needed, |jury| Ok(jury.program().is_ok()))?;
        Ok(generated(self, chosen, draw.seed))
    }

    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>> {
        self.validated(stored, &self.layout.arguments)
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        self.reference
            .as_ref()
            .map(|reference| {
                reference
                    .output(&[], input)
                    .map_err(|error| error.keeping(input))
            })
            .transpose()
    }

    fn check(&self, test: &Test, expected: &[u8], output: &[u8]) -> Result<Judgement> {
        let arguments = test
            .checker_arguments
            .as_ref()
            .unwrap_or(&self.layout.arguments.checker);
        self.checker
            .check(arguments, &test.input, expected, output)
            .map_err(|error| error.keeping(&test.input))
    }

    fn shrinker(&self) -> &dyn Shrinker {
        self
    }
}

impl Shrinker for Package {
    /// Tries the further inputs that are shorter than the failing one, shortest first.
    fn shrink(
        &self,
        input: &[u8],
        further: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> std::result::Result<(), Stopped> {
        const FURTHER_INPUTS: u64 = 256;
        let Some(further) = further else {
            return Ok(());
        };
        let indices: Vec<u64> = (0..FURTHER_INPUTS).collect();
        // Inputs may be large, so only their lengths are kept, and they are generated again in turn.
        let mut shorter = pool::map(self.jobs, &indices, |&index| {
            Ok((further(index)?.len(), index))
        })
        .map_err(|_| Stopped)?;
        shorter.retain(|&(length, _)| length < input.len());
        shorter.sort_unstable();
        driver
            .first_failing(&mut shorter.iter().flat_map(|&(_, index)| further(index)))
            .map(drop)
    }
}
