//! A problem folder, or samples and flags, as a problem that the engine can judge.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::background::BackgroundBuilds;
use super::checker::{Checker, Question};
use super::examples::{check_stated_format, draw, smallest_cases};
use super::flags::ProblemFlags;
use super::folder::{self, Place};
use super::formats::{FORMAT_GENERATOR, FormatGenerator, examples};
use super::generator::{Generator, generated};
use super::hint::output_hint;
use super::interactor::Interactor;
use super::layout::{Origin, OwnCase};
use super::program::{ProblemProgram, short_name, unless_failed};
use super::programs::{Context, Programs};
use super::reference::check_on_samples;
use super::search::{EXAMPLE_DRAWS, Search, SearchParts, Source};
use super::shrink::PackageShrinker;
use super::solutions::Solution;
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::disk::{self, MAX_INPUT_MB};
use crate::engine::pool;
use crate::model::compare::TokenRules;
use crate::model::{
    Case, Error, ErrorKind, Event, GeneratorOptions, Identity, Inputs, Judgement, Limits, Problem,
    Result, ShrinkDriver, Shrinker, Stopped, Test, Tests, unknown_generator,
};
use crate::problems::input_format::{self, Format};
use crate::text::{normalize, say};

/// A problem that is not built in.
pub struct Package {
    context: Context,
    programs: Programs,
    jobs: usize,
    has_reference_flag: bool,
    /// The valid inputs of its smallest cases.
    samples: OnceLock<Result<Vec<Vec<u8>>>>,
    reference_on_samples: OnceLock<Result<()>>,
    /// Whether the inputs come from the format, and so can teach nothing about it.
    is_format_generating: AtomicBool,
    background: OnceLock<BackgroundBuilds>,
}

impl Package {
    pub fn open(
        place: Place,
        flags: &ProblemFlags,
        builder: &Arc<Builder>,
        jobs: usize,
    ) -> Result<Self> {
        let mut layout = folder::read(place, flags, builder)?;
        check_stated_format(&mut layout)?;
        for warning in &layout.warnings {
            builder.events().notify(Event::Warning(warning));
        }
        let context = Context::new(layout, builder);
        // A program that the user names and that cannot be found is bad usage, and no failure of the problem.
        for spec in flags.programs() {
            builder.fingerprint(spec, &context.options(spec))?;
        }
        Ok(Self {
            programs: context.programs(),
            context,
            jobs,
            has_reference_flag: flags.reference.is_some(),
            samples: OnceLock::new(),
            reference_on_samples: OnceLock::new(),
            is_format_generating: AtomicBool::new(false),
            background: OnceLock::new(),
        })
    }

    pub fn reference(&self) -> Option<&ProblemProgram> {
        self.programs.reference.as_ref()
    }

    pub fn interactor(&self) -> Option<&Interactor> {
        self.programs.interactor.as_ref()
    }

    /// Its own solutions, each with the verdicts that its folder or name states.
    pub fn solutions(&self) -> &[Solution] {
        &self.context.layout.solutions
    }

    /// The files of its own cases.
    pub fn case_files(&self) -> impl Iterator<Item = &PathBuf> {
        let cases = self.context.layout.cases.iter();
        cases.flat_map(|case| {
            case.stored
                .files()
                .skip(usize::from(case.origin != Origin::File))
        })
    }

    /// The files and folders whose change would change how a program is judged.
    pub fn watched_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.case_files().cloned());
        for program in self.programs.judging(true) {
            files.extend(self.context.builder.files_of(&program.spec));
        }
        let folder = &self.context.layout.folder;
        files.extend(["problem.toml", "cases", "test", "tests"].map(|name| folder.join(name)));
        files
    }

    pub fn options(&self, spec: &ProgramSpec) -> RunOptions {
        self.context.options(spec)
    }

    pub fn has_repeatable_generators(&self) -> bool {
        self.programs
            .generators
            .iter()
            .all(Generator::is_repeatable)
    }

    /// Whether these inputs come from the format, with nothing to vouch for them.
    pub fn generates_unvalidated(&self, options: &GeneratorOptions) -> bool {
        self.uses_format(options) && !self.has_validator()
    }

    /// The stated or inferred format, with the limits that a validator allows.
    pub fn input_format(&self) -> Result<Format> {
        if let Some(stated) = &self.context.layout.format {
            return Ok(stated.clone());
        }
        let mut drawn = Vec::new();
        if !self.programs.generators.is_empty() {
            drawn = draw(
                &self.inputs(&GeneratorOptions::default())?,
                EXAMPLE_DRAWS,
                self.jobs,
            )?;
        }
        self.format_generator(&drawn)?.format()
    }

    /// Starts on the programs that judging will need, and leaves the generators for later.
    pub fn build_in_background(&self, has_other_inputs: bool) {
        let layout = &self.context.layout;
        let needs_reference = has_other_inputs || !layout.trusts_stored_answers;
        let programs = Vec::from_iter(self.programs.judging(needs_reference).into_iter().cloned());
        if self.jobs > 1 && !programs.is_empty() {
            self.background
                .get_or_init(|| BackgroundBuilds::start(programs, self.jobs));
        }
    }

    /// Tells problems apart by what generates, answers and judges.
    pub fn fingerprint(&self) -> Result<String> {
        let layout = &self.context.layout;
        let mut programs = self.programs.judging(true);
        programs.extend(self.programs.generators.iter().map(|one| &one.program));
        let mut hasher = blake3::Hasher::new();
        for program in programs {
            hasher.update(program.fingerprint()?.as_bytes());
        }
        for (_, example) in smallest_cases(layout) {
            hasher.update(blake3::hash(&example).as_bytes());
        }
        let (checker, format) = (
            layout.checker.map(|_| ()),
            layout.format.as_ref().map(Format::to_string),
        );
        Ok(format!(
            "{} {checker:?} {:?} {format:?}",
            hasher.finalize(),
            layout.arguments
        ))
    }

    fn own_test(&self, case: &OwnCase) -> Result<Test> {
        let OwnCase {
            stored,
            origin,
            arguments,
        } = case;
        let input = match origin {
            Origin::File => {
                let input = disk::read(&stored.input, MAX_INPUT_MB)?;
                let input = self.programs.validators.canonical(input, arguments);
                input.map_err(|error| error.at(stored.input.display()))?
            }
            Origin::Program => {
                let generator = self
                    .context
                    .generator(&ProgramSpec::Path(stored.input.clone()));
                generator.checked_input(self, generator.program.output(&[], b"")?)?
            }
            Origin::NoInput => Vec::new(),
        };
        let test = match stored.read_expected()? {
            Some(expected) if self.context.layout.trusts_stored_answers => Test {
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

    fn samples(&self) -> Result<&[Vec<u8>]> {
        let samples = self.samples.get_or_init(|| {
            let valid = pool::map(
                self.jobs,
                &smallest_cases(&self.context.layout),
                |(case, input)| {
                    unless_failed(
                        self.programs
                            .validators
                            .canonical(input.clone(), &case.arguments),
                    )
                },
            )?;
            Ok(valid.into_iter().flatten().collect())
        });
        samples.as_deref().map_err(Clone::clone)
    }

    fn format_generator(&self, drawn: &[Vec<u8>]) -> Result<FormatGenerator<'_>> {
        let layout = &self.context.layout;
        let examples = examples(self.samples()?, drawn);
        // If no sample is valid, the validator's objection says more than that there is no example.
        if examples.is_empty()
            && let Some((case, _)) = smallest_cases(layout).first()
        {
            self.own_test(case)?;
        }
        FormatGenerator::new(
            layout.format.as_ref(),
            &examples,
            &self.programs.validators,
            &layout.arguments,
        )
    }

    /// Beside a generator program, the format serves only to grow inputs as far as known limits.
    fn grower(&self, inputs: &Inputs<'_>) -> Result<Option<FormatGenerator<'_>>> {
        if self.programs.validators.programs.is_empty() && self.context.layout.format.is_none() {
            return Ok(None);
        }
        unless_failed(self.format_generator(&draw(inputs, EXAMPLE_DRAWS, self.jobs)?))
    }

    fn uses_format(&self, options: &GeneratorOptions) -> bool {
        let is_named = |name| {
            self.programs
                .generators
                .iter()
                .any(|one| one.program.is_named(name))
        };
        match options.generator.as_deref() {
            Some(name) => name == FORMAT_GENERATOR && !is_named(name),
            None => !options.is_own_generator && self.programs.generators.is_empty(),
        }
    }

    fn reference_on_samples(&self) -> &Result<()> {
        self.reference_on_samples
            .get_or_init(|| check_on_samples(self, &self.context.layout, &self.programs))
    }

    fn checker_arguments<'a>(&'a self, test: &'a Test) -> &'a [String] {
        test.checker_arguments
            .as_ref()
            .unwrap_or(&self.context.layout.arguments.checker)
    }
}

impl Problem for Package {
    fn name(&self) -> &str {
        &self.context.layout.name
    }

    /// A reference that gives the samples' answers solves the problem of their folder.
    fn identity(&self) -> Identity {
        let layout = &self.context.layout;
        let has_answers = layout
            .cases
            .iter()
            .any(|case| case.stored.expected.is_some());
        match &layout.identity {
            Identity::Program(_) if has_answers && self.reference_on_samples().is_ok() => {
                Identity::Folder(layout.folder.clone())
            }
            identity => identity.clone(),
        }
    }

    fn limits(&self) -> Limits {
        self.context.layout.limits
    }

    fn has_language_bonus(&self) -> bool {
        self.context.layout.has_language_bonus
    }

    fn suite(&self) -> Vec<Case<'_>> {
        let cases = self.context.layout.cases.iter();
        cases
            .map(|case| case.stored.as_case(move || self.own_test(case)))
            .collect()
    }

    fn generators(&self) -> Vec<(String, String)> {
        let specs = self.context.layout.generators.iter();
        specs
            .map(|spec| (short_name(spec), spec.to_string()))
            .collect()
    }

    fn inputs(&self, options: &GeneratorOptions) -> Result<Inputs<'_>> {
        let seed = options.seed;
        if options.size.is_some() {
            return Err(Error::input(say!(
                "--size is only for the built-in problems",
                "--size는 내장 문제에만 쓸 수 있습니다"
            )));
        }
        if self.uses_format(options) {
            self.is_format_generating.store(true, Ordering::Relaxed);
            let format = self.format_generator(&[]).map_err(without_generator)?;
            format.announce(&**self.context.builder.events())?;
            return Ok(Box::new(move |index| Ok(format.small(seed, index)?.input)));
        }
        let mut chosen = Vec::from_iter(&self.programs.generators);
        if let Some(name) = &options.generator {
            chosen.retain(|generator| generator.program.is_named(name));
            if chosen.is_empty() {
                return Err(unknown_generator(self, name));
            }
        }
        // Built now and side by side, so that a search's time goes to searching.
        pool::map(self.jobs, &chosen, |generator| generator.prepare())?;
        Ok(generated(self, chosen, seed))
    }

    fn search_tests<'a>(
        &'a self,
        inputs: &'a Inputs<'a>,
        options: &GeneratorOptions,
    ) -> Result<Tests<'a>> {
        let events = &**self.context.builder.events();
        let uses_format = self.uses_format(options);
        pool::map(self.jobs, &self.programs.judging(true), |program| {
            unless_failed(program.program().map(drop))
        })?;
        if (uses_format || self.has_reference_flag)
            && let Err(error) = self.reference_on_samples()
        {
            // Beside a generator, the samples may be those of another problem in the same folder.
            if uses_format || error.kind == ErrorKind::Interrupted {
                return Err(error.clone());
            }
            events.notify(Event::Warning(&error.message));
        }
        let reference = self.programs.answering();
        let is_reference = |solution: &Solution| {
            reference.is_some_and(|own| own.spec == ProgramSpec::Path(solution.path.clone()))
        };
        let search = Search::new(SearchParts {
            problem: self,
            source: if uses_format {
                Source::Format
            } else {
                Source::Programs(inputs)
            },
            seed: options.seed,
            make_format: Box::new(move || {
                if uses_format {
                    self.format_generator(&[]).map(Some)
                } else {
                    self.grower(inputs)
                }
            }),
            reference,
            is_reference_complete: self.solutions().iter().any(is_reference),
            events,
        });
        Ok(Box::new(move |index| search.test(index)))
    }

    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>> {
        self.programs
            .validators
            .canonical(stored, &self.context.layout.arguments)
    }

    /// An interactor needs no answer.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        match self.programs.answering() {
            Some(reference) => reference
                .output(&[], input)
                .map(Some)
                .map_err(|error| error.keeping(input)),
            None => Ok(self.interactor().map(|_| Vec::new())),
        }
    }

    fn check(&self, test: &Test, expected: &[u8], output: &[u8]) -> Result<Judgement> {
        let question = Question {
            arguments: self.checker_arguments(test),
            input: &test.input,
            expected,
            output,
        };
        let judgement = self
            .programs
            .checker
            .check(question, self.programs.answering());
        judgement.map_err(|error| error.keeping(&test.input))
    }

    fn output_hint(&self, test: &Test, output: &[u8]) -> Option<String> {
        let rules = match &self.programs.checker {
            _ if self.interactor().is_some() => return None,
            Checker::Lines | Checker::TestcaseAcDefault => TokenRules::default(),
            checker => checker.token_rules(self.checker_arguments(test))?,
        };
        output_hint(rules, test.expected.as_ref()?, output)
    }

    fn shrinker(&self) -> &dyn Shrinker {
        self
    }

    fn has_validator(&self) -> bool {
        let format = self.context.layout.format.as_ref();
        !self.programs.validators.programs.is_empty() || format.is_some_and(Format::is_bounded)
    }

    fn is_valid(&self, input: &[u8]) -> Result<bool> {
        let (layout, validators) = (&self.context.layout, &self.programs.validators);
        match &layout.format {
            Some(format) if validators.programs.is_empty() => Ok(format.check(input).is_ok()),
            _ => Ok(validators.objection(input, &layout.arguments)?.is_none()),
        }
    }

    fn sort_key(&self, input: &[u8]) -> [u64; 3] {
        input_format::sort_key(input)
    }
}

impl Shrinker for Package {
    fn shrink(
        &self,
        input: &[u8],
        further: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> std::result::Result<(), Stopped> {
        let shrinker = PackageShrinker {
            stated: self.context.layout.format.as_ref(),
            samples: self.samples().map_err(|_| Stopped)?,
            has_validator: !self.programs.validators.programs.is_empty(),
            jobs: self.jobs,
        };
        let further = further.filter(|_| !self.is_format_generating.load(Ordering::Relaxed));
        shrinker.shrink(input, further, driver)
    }
}

fn without_generator(error: Error) -> Error {
    match error.kind {
        ErrorKind::Input => error.at(say!(
            "the problem has no generator (--generator gives one)",
            "이 문제에는 생성기가 없습니다(--generator로 지정할 수 있습니다)"
        )),
        _ => error,
    }
}
