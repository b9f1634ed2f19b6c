//! Inputs, and where they come from.

use serde::{Deserialize, Serialize};

use super::Result;

/// A valid input, ready to be fed to a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub input: Vec<u8>,
    /// `None` only where two programs are compared with no reference.
    pub expected: Option<Vec<u8>>,
    /// Given where a package's checker takes other arguments for this test than for the rest.
    pub checker_arguments: Option<Vec<String>>,
}

/// A named test. It is loaded on demand, since a suite may be larger than memory.
pub struct Case<'a> {
    pub name: String,
    pub reason: Option<String>,
    pub load: Box<dyn Fn() -> Result<Test> + Sync + 'a>,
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
}

/// The valid input at each index, the same every time.
pub type Inputs<'a> = Box<dyn Fn(u64) -> Result<Vec<u8>> + Sync + 'a>;
