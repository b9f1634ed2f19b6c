//! Results as data. These types are the JSON format, and every reporter reads them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Error, Evidence, Identity, Limits, Skip, Skipped, Verdict};

pub const SCHEMA: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What every report begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub schema: u32,
    pub version: String,
    pub command: String,
    pub problem: String,
    /// Whose a counterexample is. Reports of 0.1.0 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
}

impl Header {
    pub fn new(command: &str, problem: &str) -> Self {
        Self {
            schema: SCHEMA,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_owned(),
            problem: problem.to_owned(),
            identity: None,
            shard: None,
            interrupted: false,
        }
    }
}

/// Part `part` of `of`, counted from 1: every `of`-th input or program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub part: u64,
    pub of: u64,
    /// Whatever else must be the same in every shard of one run.
    pub setup: BTreeMap<String, String>,
}

impl Shard {
    /// Keeps a short hash of each value in `setup`.
    pub fn new(part: u64, of: u64, setup: &[(&str, String)]) -> Self {
        let mut hashes = BTreeMap::new();
        for (name, value) in setup {
            let hash = blake3::hash(value.as_bytes()).to_hex();
            hashes.insert((*name).to_owned(), hash[..16].to_owned());
        }
        Self {
            part,
            of,
            setup: hashes,
        }
    }
}

/// A case that is not fit to judge by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BadCase {
    pub name: String,
    pub message: String,
}

/// The result of `test` for one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramReport {
    pub program: String,
    /// `None` if the program could not be judged; `error` then says why.
    pub verdict: Option<Verdict>,
    pub hints: Vec<String>,
    pub cases: Vec<CaseResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<UncheckedCase>,
    /// How many cases were left when the program was given up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_run: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}

impl ProgramReport {
    pub fn unjudged(program: &str, error: Error) -> Self {
        Self {
            program: program.to_owned(),
            error: Some(error),
            ..Self::default()
        }
    }

    pub fn failing_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict != Verdict::Ac)
    }

    /// The cases that count, whether they were run or not.
    pub fn total(&self) -> usize {
        self.cases.len().saturating_add(self.not_run)
    }

    pub fn passed(&self) -> usize {
        self.cases.len() - self.failing_cases().count()
    }
}

/// The result of one program on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kb: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// A case that was run, but does not count towards the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UncheckedCase {
    pub name: String,
    /// How it failed on an input that nothing vouches for; `None` if there was no answer to compare with.
    pub verdict: Option<Verdict>,
    /// Given if the fault lies with the problem's own programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Skip>,
}

/// A failing case, in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub case: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// A smaller input that fails in the same way, if the case is large.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk: Option<Evidence>,
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// The result of `stress`, `diff` or `shrink`. Its JSON holds no timings, so it is the same on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchReport {
    #[serde(flatten)]
    pub header: Header,
    pub seed: u64,
    pub tests: u64,
    /// The names of the programs searched.
    pub subjects: Vec<String>,
    pub counterexample: Option<Counterexample>,
    /// The lowest index at which `diff`'s programs gave the same wrong answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub both_wrong_at: Option<u64>,
    #[serde(flatten)]
    pub coverage: Coverage,
    /// For each program, if nothing was found.
    #[serde(skip)]
    pub peaks: Vec<Peaks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

/// What a search that found nothing has tried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// In bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest_input: Option<usize>,
    /// How many inputs had no answer, so that only crashes and limits were checked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unanswered: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: Skipped,
    /// How many of the problem's own cases were tried, besides the generated inputs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_cases: u64,
    /// Whether a lone program was searched with no reference.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_reference: bool,
    /// Why no input was at the problem's limits, in a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<String>,
}

/// The runs of one program that came nearest to its limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Peaks {
    pub program: String,
    pub limits: Limits,
    pub slowest: Usage,
    pub most_memory: Usage,
}

/// What a fresh process used on one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    /// As in "index 12", or the name of a case.
    pub input_name: String,
    pub input_bytes: usize,
    pub first_line: String,
    pub cpu: Duration,
    pub memory_kb: u64,
}

impl SearchReport {
    /// With no result yet.
    pub fn new(header: Header, seed: u64, subjects: Vec<String>) -> Self {
        Self {
            header,
            seed,
            tests: 0,
            subjects,
            counterexample: None,
            both_wrong_at: None,
            coverage: Coverage::default(),
            peaks: Vec::new(),
            replay: None,
        }
    }
}

/// The failing input that a search ends with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub index: u64,
    /// The name of the problem's own case that failed, in place of a generated input. `index` is then 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    #[serde(flatten)]
    pub evidence: Evidence,
    /// The failure did not repeat.
    pub flaky: bool,
    pub shrinking: Shrinking,
    /// Shrinking found nothing smaller.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unchanged: bool,
    /// The program is too slow rather than stuck, so the input was not shrunk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow: bool,
    /// What the input was made to show, in a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// If nothing vouches for the input, a larger one that was generated or given, and fails too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Evidence>,
}

impl Counterexample {
    /// Whether nothing vouches for any input that is known to fail.
    pub fn is_doubtful(&self) -> bool {
        !self.evidence.validated && self.original.is_none()
    }
}

/// How far a counterexample was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shrinking {
    Skipped,
    Finished,
    /// By Ctrl-C or at the bound on runs; the input is the best so far.
    Stopped,
}
