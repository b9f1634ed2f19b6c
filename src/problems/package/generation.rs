//! Where a problem's inputs come from: its generators, or else its format.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::examples::{check_sample_size, draw, smallest_cases};
use super::formats::{FORMAT_GENERATOR, LARGEST_GENERATOR, examples, format_generator};
use super::generator::{Generator, generate_ahead, generated};
use super::program::unless_failed;
use super::programs::{Context, Programs};
use super::reference::check_on_samples;
use super::search::{EXAMPLE_DRAWS, Search, SearchParts, Source};
use super::shrink::PackageShrinker;
use super::signs::Signs;
use crate::engine::pool;
use crate::model::{
    Error, ErrorKind, Event, GeneratorOptions, Inputs, Problem, Result, ShrinkDriver, Skip,
    Stopped, Test, Tests, unknown_generator,
};
use crate::problems::input_format::{Format, Generator as FormatGenerator};
use crate::run::Job;
use crate::text::say;

/// What generation keeps from one call to the next.
#[derive(Default)]
pub struct GenerationState {
    /// Whether a search can use only inputs that the reference answers in good time.
    pub needs_answers: bool,
    /// How long a search has spent on asking programs about the format.
    pub learning_ms: AtomicU64,
    /// Why a search has tried no input at the limits, once that is known.
    pub shortfall: OnceLock<Option<String>>,
    signs: Signs,
    /// The valid inputs of its smallest cases.
    samples: OnceLock<Result<Vec<Vec<u8>>>>,
    reference_on_samples: OnceLock<Result<()>>,
    /// Whether the inputs come from the format, and so can teach nothing about it.
    is_format_generating: AtomicBool,
    /// Those of the latest search, if its inputs come from programs.
    searched: Mutex<Option<GeneratorOptions>>,
}

/// The parts of a problem that make inputs.
#[derive(Clone, Copy)]
pub struct Generation<'a> {
    pub problem: &'a dyn Problem,
    pub context: &'a Context,
    pub programs: &'a Programs,
    pub state: &'a GenerationState,
    pub jobs: usize,
}

impl<'a> Generation<'a> {
    pub fn inputs(self, options: &GeneratorOptions) -> Result<Inputs<'a>> {
        let seed = options.seed;
        if options.size.is_some() {
            return Err(Error::input(say!(
                "--size is only for the built-in problems",
                "--size는 내장 문제에만 쓸 수 있습니다"
            )));
        }
        if self.uses_format(options) {
            self.state
                .is_format_generating
                .store(true, Ordering::Relaxed);
            let is_largest = options.generator.as_deref() == Some(LARGEST_GENERATOR);
            let format = self
                .own_format_generator(is_largest)
                .map_err(|error| self.without_generator(error))?;
            let make = if is_largest {
                FormatGenerator::largest
            } else {
                FormatGenerator::small
            };
            return Ok(Box::new(move |index| Ok(make(&format, seed, index)?.input)));
        }
        let chosen = self.chosen_generators(options)?;
        // Built now and side by side, so that a search's time goes to searching.
        pool::map(self.jobs, &chosen, |generator| generator.prepare())?;
        Ok(generated(self.problem, chosen, seed))
    }

    fn chosen_generators(self, options: &GeneratorOptions) -> Result<Vec<&'a Generator>> {
        let mut chosen = Vec::from_iter(&self.programs.generators);
        if let Some(name) = &options.generator {
            chosen.retain(|generator| generator.program.is_named(name));
            if chosen.is_empty() {
                return Err(unknown_generator(self.problem, name));
            }
        }
        Ok(chosen)
    }

    /// See [`Problem::look_ahead`].
    pub fn look_ahead(self, indices: &[u64]) {
        let searched = self
            .state
            .searched
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        if let Some(options) = searched
            && let Ok(chosen) = self.chosen_generators(&options)
        {
            let inputs = generate_ahead(&chosen, options.seed, indices);
            let valid = self
                .programs
                .validators
                .run_ahead(inputs, &self.context.layout.arguments);
            if let Some(reference) = self.programs.answering() {
                reference.run_ahead(&Vec::from_iter(valid.iter().map(|input| Job {
                    arguments: &[],
                    input,
                })));
            }
        }
    }

    pub fn search_tests(
        self,
        inputs: &'a Inputs<'a>,
        options: &GeneratorOptions,
    ) -> Result<Tests<'a>> {
        let (uses_format, reference) = (self.uses_format(options), self.programs.answering());
        *self
            .state
            .searched
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = (!uses_format).then(|| options.clone());
        let judging = self.programs.judging(true);
        pool::map(self.jobs, &judging, |program| {
            unless_failed(program.program().map(drop))
        })?;
        self.vet_reference(uses_format)?;
        let needs_answers = self.state.needs_answers;
        let is_largest = uses_format && options.generator.as_deref() == Some(LARGEST_GENERATOR);
        let search = Search::new(SearchParts {
            problem: self.problem,
            source: if is_largest {
                Source::Largest
            } else if uses_format {
                Source::Format
            } else {
                Source::Programs(inputs)
            },
            seed: options.seed,
            make_format: Box::new(move || {
                if uses_format {
                    self.own_format_generator(is_largest).map(Some)
                } else {
                    self.grower(inputs)
                }
            }),
            reference,
            is_reference_complete: reference
                .is_some_and(|own| self.context.layout.is_solution(&own.spec)),
            grows: (uses_format || options.generator.is_none())
                && (reference.is_some() || !needs_answers),
            needs_answers,
            shortfall: &self.state.shortfall,
        });
        Ok(Box::new(move |index| search.test(index)))
    }

    /// Skips a failing input that nothing vouches for, if the reference shows that it is invalid.
    pub fn vet(self, test: &Test) -> Result<()> {
        if let (true, Some(reference), Some(answer)) =
            (test.unvalidated, self.programs.answering(), &test.expected)
            && self.state.signs.are_shown(
                reference,
                self.samples().unwrap_or_default(),
                &test.input,
                answer,
            )?
        {
            return Err(Error::skipped(Skip::Invalid).keeping(&test.input));
        }
        Ok(())
    }

    pub fn shrink(
        self,
        input: &[u8],
        further: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> std::result::Result<(), Stopped> {
        let shrinker = PackageShrinker {
            stated: self.context.layout.format.as_ref(),
            samples: self.samples().unwrap_or_default(),
            has_validator: !self.programs.validators.programs.is_empty(),
            jobs: self.jobs,
        };
        let further = further.filter(|_| !self.state.is_format_generating.load(Ordering::Relaxed));
        shrinker.shrink(input, further, driver)
    }

    /// The stated or inferred format, with the limits that a validator allows.
    pub fn format(self) -> Result<Format> {
        if let Some(stated) = &self.context.layout.format {
            return Ok(stated.clone());
        }
        Ok(self.own_format_generator(true)?.format()?.unverified())
    }

    pub fn uses_format(self, options: &GeneratorOptions) -> bool {
        let mut generators = self.programs.generators.iter();
        match options.generator.as_deref() {
            Some(name) => {
                [FORMAT_GENERATOR, LARGEST_GENERATOR].contains(&name)
                    && !generators.any(|one| one.program.is_named(name))
            }
            None => !options.is_own_generator && self.programs.generators.is_empty(),
        }
    }

    pub fn reference_on_samples(self) -> &'a Result<()> {
        let result = &self.state.reference_on_samples;
        result.get_or_init(|| check_on_samples(self.problem, &self.context.layout, self.programs))
    }

    /// Beside a generator it only warns, since the samples may be another problem's in the same folder.
    fn vet_reference(self, uses_format: bool) -> Result<()> {
        if (uses_format || self.context.layout.has_reference_flag)
            && let Err(error) = self.reference_on_samples()
        {
            if uses_format || error.kind == ErrorKind::Interrupted {
                return Err(error.clone());
            }
            self.context
                .builder
                .events()
                .notify(Event::Warning(&error.message));
        }
        Ok(())
    }

    /// Invalid ones are left out. If all are, that says more than that there is no example.
    fn samples(self) -> Result<&'a [Vec<u8>]> {
        let samples = self.state.samples.get_or_init(|| {
            let validated = pool::map(
                self.jobs,
                &smallest_cases(&self.context.layout),
                |(case, input)| {
                    let input = self
                        .programs
                        .validators
                        .canonical(input.clone(), &case.arguments);
                    Ok(input.map_err(|error| error.at(case.stored.input.display())))
                },
            )?;
            match validated.first() {
                Some(Err(error)) if validated.iter().all(Result::is_err) => Err(error.clone()),
                _ => Ok(validated.into_iter().flatten().collect()),
            }
        });
        samples.as_deref().map_err(Clone::clone)
    }

    fn format_generator(self, drawn: &[Vec<u8>]) -> Result<FormatGenerator<'a>> {
        let layout = &self.context.layout;
        let samples = if drawn.is_empty() {
            self.samples()?
        } else {
            self.samples().unwrap_or_default()
        };
        let examples = examples(samples, drawn);
        if examples.is_empty() && layout.format.is_none() {
            check_sample_size(layout)?;
        }
        format_generator(
            self.context,
            self.programs,
            &examples,
            &self.state.learning_ms,
        )
    }

    /// Learns from the samples, and from the problem's generators too if it `may_draw`.
    fn own_format_generator(self, may_draw: bool) -> Result<FormatGenerator<'a>> {
        let mut drawn = Vec::new();
        if may_draw && !self.programs.generators.is_empty() {
            let inputs = self.inputs(&GeneratorOptions::default())?;
            drawn = draw(&inputs, EXAMPLE_DRAWS, self.jobs)?;
        }
        self.format_generator(&drawn)
    }

    /// Beside a generator program, the format serves only to grow inputs as far as known limits.
    fn grower(self, inputs: &Inputs<'_>) -> Result<Option<FormatGenerator<'a>>> {
        if self.programs.validators.programs.is_empty() && self.context.layout.format.is_none() {
            return Ok(None);
        }
        unless_failed(self.format_generator(&draw(inputs, EXAMPLE_DRAWS, self.jobs)?))
    }

    fn without_generator(self, error: Error) -> Error {
        if error.kind != ErrorKind::Input || !self.programs.generators.is_empty() {
            return error;
        }
        error.at(say!(
            "the problem has no generator (--generator gives one)",
            "이 문제에는 생성기가 없습니다(--generator로 지정할 수 있습니다)"
        ))
    }
}
