//! Programs that print an input for a seed.

use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

use super::program::{ProblemProgram, unless_failed};
use crate::build::{Builder, ProgramSpec, RunOptions};
use crate::model::{ErrorKind, Inputs, Problem, Random, Result, Skip};
use crate::run::Job;
use crate::text::say;

/// A generator with only two outputs repeats one this often less than once in a million.
const MAX_SEEDS_COMPARED: u64 = 21;
/// A failure that took this long was a timeout, which costs too much to be skipped again and again.
const SLOW_FAILURE: Duration = Duration::from_secs(9);

/// A program that takes a decimal seed as its argument, and prints an input.
pub struct Generator {
    pub program: ProblemProgram,
    /// Lists of arguments, of which the seed chooses one to go before it.
    pub commands: Vec<Vec<String>>,
    follows_seed: OnceLock<bool>,
    skip_warning: Once,
}

impl Generator {
    pub fn new(spec: ProgramSpec, options: RunOptions, builder: &Arc<Builder>) -> Self {
        let program = ProblemProgram::new(say!("generator", "생성기"), spec, options, builder);
        Self {
            program,
            commands: Vec::new(),
            follows_seed: OnceLock::new(),
            skip_warning: Once::new(),
        }
    }

    /// False once [`Self::prepare`] has seen that a seed does not decide its output.
    pub fn is_repeatable(&self) -> bool {
        self.follows_seed.get() != Some(&false)
    }

    /// Builds it, and warns if its output does not follow from its seed. Other faults show on use.
    pub fn prepare(&self) -> Result<()> {
        if self.follows_seed.get().is_none() {
            let complaint = unless_failed(self.complaint())?.flatten();
            if self.follows_seed.set(complaint.is_none()).is_ok()
                && let Some(complaint) = complaint
            {
                self.program.warn(&complaint);
            }
        }
        Ok(())
    }

    /// An input that it printed, in canonical form.
    pub fn checked_input(
        &self,
        canonical: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>,
        output: Vec<u8>,
    ) -> Result<Vec<u8>> {
        match canonical(output.clone()) {
            Err(error) if error.kind == ErrorKind::Input => {
                let cause = say!(
                    "it printed an invalid input: {error}",
                    "올바르지 않은 입력을 만들었습니다: {error}"
                );
                Err(self
                    .program
                    .fault(&cause)
                    .keeping(&output)
                    .skipping(Skip::Invalid))
            }
            result => result,
        }
    }

    /// Public generators fail now and then, which costs only that input.
    fn input(&self, problem: &dyn Problem, own_seed: u64) -> Result<Vec<u8>> {
        let start = Instant::now();
        let input = match self.output(own_seed) {
            Ok(output) => self.checked_input(|input| problem.canonical(input), output),
            Err(error) if start.elapsed() > SLOW_FAILURE => Err(error),
            Err(error) => Err(error.skipping(Skip::GeneratorFailed)),
        };
        let input = input
            .map_err(|error| error.at(say!("generator seed {own_seed}", "생성기 시드 {own_seed}")));
        if let Err(error) = &input
            && error.skip.is_some()
        {
            let cause = error.message.lines().next().unwrap_or_default();
            self.skip_warning.call_once(|| {
                self.program.warn(&say!(
                    "does not always give a valid input, and such inputs are skipped. The first: {cause}",
                    "올바른 입력을 만들지 못할 때가 있어 그런 입력은 건너뜁니다. 첫 번째 원인: {cause}"
                ));
            });
        }
        input
    }

    fn output(&self, own_seed: u64) -> Result<Vec<u8>> {
        let place = (own_seed as usize).checked_rem(self.commands.len());
        let command = place
            .into_iter()
            .flat_map(|place| self.commands[place].clone());
        let arguments = command.chain([own_seed.to_string()]).map(Into::into);
        self.program.output(&Vec::from_iter(arguments), b"")
    }

    /// One that is seeded by the clock prints the same for a while, and then something else.
    fn complaint(&self) -> Result<Option<String>> {
        let first = self.output(own_seed(0, 0))?;
        for index in 1..MAX_SEEDS_COMPARED {
            let other = self.output(own_seed(0, index))?;
            if other == first {
                continue;
            }
            // A short output may come again by chance, so a second one is compared too.
            let is_steady = self.output(own_seed(0, 0))? == first
                && (other.len() > 16 || self.output(own_seed(0, index))? == other);
            return Ok((!is_steady).then(|| say!(
                "is not deterministic: it printed different inputs for the same seed, so this run cannot be replayed. Seed its random numbers with its first argument, and nothing else",
                "같은 시드에 다른 입력을 출력해서 이번 실행은 재현할 수 없습니다. 난수의 시드로는 첫 번째 인자만 쓰세요"
            )));
        }
        Ok(Some(say!(
            "ignores its seed: it printed the same input for {MAX_SEEDS_COMPARED} seeds, so a search with it tries next to nothing. Seed its random numbers with its first argument",
            "시드 {MAX_SEEDS_COMPARED}개에 모두 같은 입력을 출력했습니다. 시드를 무시하면 같은 입력만 되풀이해 시험하게 됩니다. 첫 번째 인자를 난수의 시드로 쓰세요"
        )))
    }
}

/// Simple random engines begin alike for neighbouring seeds, so seeds are scattered. They stay
/// below 2^31, for generators that read theirs into an `int`.
fn own_seed(seed: u64, index: u64) -> u64 {
    Random::new("generator seeds", seed, index).below(1 << 31) as u64
}

/// Takes the generators in turn.
pub fn generated<'a>(
    problem: &'a dyn Problem,
    generators: Vec<&'a Generator>,
    seed: u64,
) -> Inputs<'a> {
    Box::new(move |index| {
        let generator = generators[(index % generators.len() as u64) as usize];
        generator.input(problem, own_seed(seed, index))
    })
}

/// Runs the generators ahead on these indices, and gives what they printed.
pub fn generate_ahead(generators: &[&Generator], seed: u64, indices: &[u64]) -> Vec<Vec<u8>> {
    let mut outputs = Vec::new();
    for (turn, generator) in (0..).zip(generators) {
        let own = indices
            .iter()
            .filter(|&index| index % generators.len() as u64 == turn);
        let seeds = Vec::from_iter(own.map(|&index| [own_seed(seed, index).to_string().into()]));
        let jobs = seeds.iter().map(|arguments| Job {
            arguments,
            input: b"",
        });
        let runs = generator.program.run_ahead(&Vec::from_iter(jobs));
        outputs.extend(runs.into_iter().flatten());
    }
    outputs
}
