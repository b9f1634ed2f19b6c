//! Inputs, and where they come from.

use serde::{Deserialize, Serialize};

use super::{Error, Result, Skip};

/// The first part of the name of each saved counterexample.
pub const SAVED_GROUP: &str = "counterexamples";

/// Whether a case of this name is a saved counterexample.
pub fn is_saved_case(name: &str) -> bool {
    name.split_once('/')
        .is_some_and(|(group, _)| group == SAVED_GROUP)
}

/// What a search's input is like, from the cheapest kind to make.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum InputKind {
    Ordinary,
    /// It is short, but the problem's limits must be learnt to make it.
    Extreme,
    Large,
}

/// An input, ready to be fed to a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub input: Vec<u8>,
    /// `None` if there is no reference, or if it is too slow for this input.
    pub expected: Option<Vec<u8>>,
    /// Whether `expected` is only a reference's word, and no stored answer.
    pub is_answered_by_reference: bool,
    /// Given where a package's checker takes other arguments for this test than for the rest.
    pub checker_arguments: Option<Vec<String>>,
    /// Whether nothing vouches that the input is valid.
    pub unvalidated: bool,
    /// Whether no program can be blamed for being too slow on it, as when an accepted solution is.
    pub excuses_timeout: bool,
    /// What it was made to show, in a sentence, if that cannot be seen from it.
    pub purpose: Option<String>,
}

impl Test {
    /// With no answer.
    pub fn of(input: Vec<u8>) -> Self {
        Self {
            input,
            ..Self::default()
        }
    }

    /// With what the reference has printed for it.
    pub fn answered(input: Vec<u8>, expected: Option<Vec<u8>>) -> Self {
        Self {
            is_answered_by_reference: expected.is_some(),
            expected,
            ..Self::of(input)
        }
    }
}

/// A named test. It is loaded on demand, since a suite may be larger than memory.
pub struct Case<'a> {
    pub name: String,
    pub reason: Option<String>,
    pub size: u64,
    /// Something about its files that the user should know.
    pub warning: Option<String>,
    pub load: Box<dyn Fn() -> Result<Test> + Sync + 'a>,
}

impl<'a> Case<'a> {
    /// `size` is about the number of bytes in the input. Small cases run first.
    pub fn new(
        name: String,
        reason: Option<String>,
        size: u64,
        load: impl Fn() -> Result<Test> + Sync + 'a,
    ) -> Self {
        Self {
            name,
            reason,
            size,
            warning: None,
            load: Box::new(load),
        }
    }
}

/// A case's `case.toml`. Other keys are the user's own, and are left alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseNotes {
    pub reason: Option<String>,
    pub command: Option<String>,
}

/// Which inputs to generate.
#[derive(Clone, Debug, Default)]
pub struct GeneratorOptions {
    pub seed: u64,
    pub generator: Option<String>,
    pub size: Option<usize>,
    /// Whether the inputs come from a program that the user has named.
    pub is_own_generator: bool,
}

/// The valid input at each index, the same every time.
pub type Inputs<'a> = Box<dyn Fn(u64) -> Result<Vec<u8>> + Sync + 'a>;

/// A search's test at each index. An error may only skip the index.
pub type Tests<'a> = Box<dyn Fn(u64) -> Result<Test> + Sync + 'a>;

/// The input at this index or, where that is invalid, one from an index that no search reaches.
pub fn input_or_substitute(inputs: &Inputs<'_>, index: u64) -> Result<Vec<u8>> {
    const MAX_SUBSTITUTES: u64 = 16;
    let is_invalid = |input: &Result<_>| {
        matches!(
            input,
            Err(Error {
                skip: Some(Skip::Invalid),
                ..
            })
        )
    };
    let first = inputs(index);
    if !is_invalid(&first) {
        return first;
    }
    // An odd stride gives each of several generators its turn.
    let mut substitutes = (1..=MAX_SUBSTITUTES).map(|turn| inputs(index + turn * ((1 << 40) + 1)));
    substitutes
        .find(|input| !is_invalid(input))
        .unwrap_or(first)
}
