//! The flags that choose generated inputs.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};

use clap::Args;

use super::setup::Setup;
use crate::build::ProgramSpec;
use crate::model::{GeneratorOptions, Inputs, Problem, Result};
use crate::problems::package::{Generator, Package, generated};
use crate::report::terminal::{self, PLAIN};
use crate::text::either;

/// Which inputs to generate.
#[derive(Args)]
pub struct InputArgs {
    #[arg(long, value_name = "S", help = either("The seed. Default: one is drawn and printed", "시드. 기본값: 무작위로 뽑아서 알려 줍니다"))]
    pub seed: Option<u64>,
    #[arg(long = "gen", value_name = "NAME", help = either("One of the problem's generators; see `banrye gen --list`", "문제에 딸린 생성기의 이름. `banrye gen --list`로 볼 수 있습니다"))]
    pub name: Option<String>,
    #[arg(long, value_name = "N", help = either("Only boards of exactly N by N", "정확히 N×N인 보드만 만듭니다"))]
    pub size: Option<usize>,
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["name", "size"], help = either("A program of your own that prints an input for the seed in its argument", "시드를 인자로 받아 입력 하나를 출력하는 프로그램"))]
    pub generator: Option<OsString>,
}

impl InputArgs {
    /// Says at once which seed was drawn, in case the run never gets to its report.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            terminal::tell(PLAIN, either("seed", "시드"), &seed.to_string());
            seed
        })
    }

    pub fn own_generator(&self, setup: &Setup) -> Result<Option<Generator>> {
        let spec = self.generator.as_deref().map(ProgramSpec::parse);
        spec.map(|spec| setup.problem.own_generator(spec, &setup.builder))
            .transpose()
    }

    pub fn inputs<'a>(
        &self,
        problem: &'a dyn Problem,
        own_generator: Option<&'a Generator>,
        seed: u64,
    ) -> Result<Inputs<'a>> {
        match own_generator {
            Some(generator) => Ok(generated(problem, vec![generator], seed)),
            None => problem.inputs(&self.options(seed)),
        }
    }

    /// Whether the same seed gives the same inputs, as far as has been seen.
    pub fn is_repeatable(setup: &Setup, own_generator: Option<&Generator>) -> bool {
        own_generator.is_none_or(Generator::is_repeatable)
            && setup
                .problem
                .package()
                .is_none_or(Package::has_repeatable_generators)
    }

    pub fn options(&self, seed: u64) -> GeneratorOptions {
        GeneratorOptions {
            seed,
            generator: self.name.clone(),
            size: self.size,
            is_own_generator: self.generator.is_some(),
        }
    }
}
