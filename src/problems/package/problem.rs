//! A problem folder, or samples and flags, as a problem that the engine can judge.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::background::BackgroundBuilds;
use super::checker::{Checker, Question};
use super::examples::{check_stated_format, smallest_cases};
use super::flags::ProblemFlags;
use super::folder::{self, Place};
use super::generation::{Generation, GenerationState};
use super::generator::Generator;
use super::hint::output_hint;
use super::interactor::Interactor;
use super::layout::{Origin, OwnCase, Timing};
use super::own_cases::{has_unstated_length, own_test};
use super::program::{Attempt, ProblemProgram, short_name};
use super::programs::{Context, Programs};
use super::second_opinion::SecondOpinions;
use super::self_tests;
use super::solutions::Solution;
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::disk;
use crate::model::compare::TokenRules;
use crate::model::{
    AnswerSource, Case, Event, GeneratorOptions, Identity, InputKind, Inputs, Judgement, Limits,
    Problem, Result, ShrinkDriver, Shrinker, Stopped, Test, Tests,
};
use crate::problems::input_format::{self, Format};
use crate::syntax::Language;

/// Of the problem's own cases, a search that may involve a brute force tries only those this small.
const MAX_BYTES_FOR_A_BRUTE_FORCE: u64 = 4 << 10;

/// A problem that is not built in.
pub struct Package {
    context: Context,
    programs: Programs,
    jobs: usize,
    state: GenerationState,
    background: OnceLock<BackgroundBuilds>,
    second_opinions: SecondOpinions,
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
            state: GenerationState::default(),
            background: OnceLock::new(),
            second_opinions: SecondOpinions::new(),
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

    /// Given where the time limit follows from the accepted solutions.
    pub fn timing(&self) -> Option<Timing> {
        self.context.layout.timing
    }

    pub fn counts_errors_as_output(&self) -> bool {
        self.context.layout.counts_errors_as_output
    }

    /// What went wrong in the package's tests of its own validators and checker.
    pub fn self_test_failures(&self) -> Result<Vec<String>> {
        self_tests::failures(&self.context.layout, &self.programs)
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
        self.generation().uses_format(options) && !self.has_validator()
    }

    /// Whether generated inputs must stand in for its cases, and can.
    pub fn needs_generated_cases(&self) -> bool {
        let layout = &self.context.layout;
        let vouches =
            !layout.generators.is_empty() || layout.format.is_some() && self.has_validator();
        layout.cases.is_empty()
            && vouches
            && (self.reference().is_some() || self.interactor().is_some())
    }

    /// The stated or inferred format, with the limits that a validator allows.
    pub fn input_format(&self) -> Result<Format> {
        self.generation().format()
    }

    /// The stated format, or else the likeliest layout of the samples and these inputs.
    pub fn layout_of(&self, inputs: &[&[u8]]) -> Option<Format> {
        let layout = &self.context.layout;
        layout.format.clone().or_else(|| {
            let samples = smallest_cases(layout);
            let samples = samples.iter().map(|(_, input)| input.as_slice());
            input_format::layout_of(&Vec::from_iter(samples.chain(inputs.iter().copied())))
        })
    }

    /// Keeps a search to the inputs that the reference answers in good time. That is needed where a
    /// program under test is the reference, or may be a brute force that stands in for one.
    pub fn require_answers(&mut self) {
        self.state.needs_answers = true;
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

    fn generation(&self) -> Generation<'_> {
        Generation {
            problem: self,
            context: &self.context,
            programs: &self.programs,
            state: &self.state,
            jobs: self.jobs,
        }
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
            Identity::Program(_)
                if has_answers && self.generation().reference_on_samples().is_ok() =>
            {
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

    fn has_reference(&self) -> bool {
        self.reference().is_some() || self.interactor().is_some()
    }

    fn suite(&self) -> Vec<Case<'_>> {
        let mut suite = Vec::new();
        for own in &self.context.layout.cases {
            let mut case = own
                .stored
                .as_case(move || own_test(self, &self.context, &self.programs, own));
            // Such an input is usually large, and its program must be built first.
            if own.origin == Origin::Program {
                case.size = u64::MAX;
            }
            suite.push(case);
        }
        suite
    }

    fn generators(&self) -> Vec<(String, String)> {
        let specs = self.context.layout.generators.iter();
        specs
            .map(|spec| (short_name(spec), spec.to_string()))
            .collect()
    }

    fn inputs(&self, options: &GeneratorOptions) -> Result<Inputs<'_>> {
        if !self.has_input() {
            return Ok(Box::new(|_| Ok(Vec::new())));
        }
        self.generation().inputs(options)
    }

    fn search_tests<'a>(
        &'a self,
        inputs: &'a Inputs<'a>,
        options: &GeneratorOptions,
    ) -> Result<Tests<'a>> {
        if !self.has_input() {
            return Ok(Box::new(|_| (self.suite()[0].load)()));
        }
        self.generation().search_tests(inputs, options)
    }

    /// `--gen` asks for one generator's inputs alone.
    fn search_cases(&self, options: &GeneratorOptions) -> Vec<Case<'_>> {
        if options.generator.is_some() || !self.has_input() {
            return Vec::new();
        }
        let mut cases = self.suite();
        cases.sort_by_key(|case| case.size);
        let needs_answers = self.state.needs_answers;
        cases.retain(|case| !needs_answers || case.size <= MAX_BYTES_FOR_A_BRUTE_FORCE);
        let excused = move |test: Test| Test {
            excuses_timeout: needs_answers || has_unstated_length(&test.input),
            ..test
        };
        let cases = cases.into_iter().map(|case| Case {
            load: Box::new(move || (case.load)().map(excused)),
            ..case
        });
        cases.collect()
    }

    fn has_input(&self) -> bool {
        let (layout, cases) = (&self.context.layout, &self.context.layout.cases);
        let is_blank =
            |file: &PathBuf| disk::read(file, 1).is_ok_and(|text| text.trim_ascii().is_empty());
        let has_none = |case: &OwnCase| match case.origin {
            Origin::NoInput => true,
            Origin::File => layout.generators.is_empty() && is_blank(&case.stored.input),
            Origin::Program => false,
        };
        cases.is_empty() || !cases.iter().all(has_none)
    }

    fn learning_time(&self) -> Duration {
        Duration::from_millis(self.state.learning_ms.load(Ordering::Relaxed))
    }

    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>> {
        self.programs
            .validators
            .canonical(stored, &self.context.layout.arguments)
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        match self.programs.answering() {
            Some(reference) => reference
                .output(&[], input)
                .map(Some)
                .map_err(|error| error.keeping(input)),
            None => (self.interactor())
                .map(|interactor| interactor.answer(self.reference(), input))
                .transpose(),
        }
    }

    fn solved_candidate(&self, input: Vec<u8>) -> Result<Option<Test>> {
        let Some(reference) = self.programs.answering().filter(|_| !self.has_validator()) else {
            return self.solved(input).map(Some);
        };
        match reference.attempt_smaller(&input)? {
            Attempt::Answered(answer) => Ok(Some(Test::answered(input, Some(answer)))),
            Attempt::TooSlow => Ok(None),
            Attempt::Crashed(error) => Err(error),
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

    /// A checker that turns down a sample's own answer must not be believed.
    fn check_unanswered(&self, test: &Test, output: &[u8]) -> Result<Option<Judgement>> {
        let rejection = |input, output| {
            self.programs.checker.rejection(Question {
                arguments: self.checker_arguments(test),
                input,
                expected: output,
                output,
            })
        };
        let rejected =
            rejection(&test.input, output).map_err(|error| error.keeping(&test.input))?;
        if rejected.is_some()
            && let Some((case, input)) = smallest_cases(&self.context.layout).first()
            && let Some(answer) = case.stored.read_expected()?
        {
            let (sample, answer) = (Test::of(input.clone()), self.normalize_answer(answer));
            self.check(&sample, &answer, &answer)?;
        }
        Ok(rejected)
    }

    fn look_ahead(&self, indices: &[u64]) {
        self.generation().look_ahead(indices);
    }

    fn input_kind(&self, index: u64) -> InputKind {
        match self.has_validator() || self.context.layout.format.is_some() {
            true => input_format::kind_at(index),
            false => InputKind::Ordinary,
        }
    }

    fn answers_quickly(&self) -> bool {
        let source = self
            .reference()
            .and_then(|reference| reference.program().ok()?.source());
        let language = source.and_then(|source| Language::named(source.language));
        language.is_some_and(Language::is_native)
    }

    fn confirm(&self, test: &Test) -> Result<Option<Vec<u8>>> {
        self.programs.confirm(test, &self.context.layout.arguments)
    }

    fn vet(&self, test: &Test) -> Result<()> {
        self.generation().vet(test)
    }

    fn shortfall(&self) -> Option<String> {
        self.state.shortfall.get().cloned().flatten()
    }

    fn second_opinion(&self, test: &Test, accused: &[&str]) -> Result<Option<AnswerSource>> {
        let ask = |reference| {
            self.second_opinions
                .ask(self, &self.context, reference, test, accused)
        };
        self.programs.answering().map(ask).transpose()
    }

    /// Where the problem states its comparison, a looser one would only hide a bug.
    fn output_hint(&self, test: &Test, output: &[u8]) -> Option<String> {
        let is_assumed = self.interactor().is_none()
            && matches!(self.programs.checker, Checker::Tokens(rules) if rules == TokenRules::default());
        output_hint(test.expected.as_ref().filter(|_| is_assumed)?, output)
    }

    fn shrinker(&self) -> &dyn Shrinker {
        self
    }

    fn has_validator(&self) -> bool {
        let format = self.context.layout.format.as_ref();
        !self.programs.validators.programs.is_empty() || format.is_some_and(Format::vouches)
    }

    fn trusts_stored_answers(&self) -> bool {
        self.context.layout.trusts_stored_answers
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
        self.generation().shrink(input, further, driver)
    }
}
