//! Results as data. These types are the JSON format, and every reporter reads them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Error, Location, Verdict};

pub const SCHEMA: u32 = 1;

/// What every report begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub schema: u32,
    pub version: String,
    pub command: String,
    pub problem: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

impl Header {
    pub fn new(command: &str, problem: &str, shard: Option<Shard>) -> Self {
        Self {
            schema: SCHEMA,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command.to_owned(),
            problem: problem.to_owned(),
            shard,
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

/// A failing case, in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub case: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// An input, what the programs did with it, and what is known of why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub input: String,
    pub expected: Option<String>,
    pub runs: Vec<RunReport>,
    #[serde(flatten)]
    pub findings: Findings,
}

/// Members of the JSON that belong to the problem. Only its explainer reads them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings(pub Map<String, Value>);

impl Default for Findings {
    /// Schema 1 has these members for every problem.
    fn default() -> Self {
        let members = [
            ("diagnosis", json!([])),
            ("outputs_seen", json!(0)),
            ("symmetries", json!([])),
        ];
        Self(
            members
                .map(|(name, value)| (name.to_owned(), value))
                .into_iter()
                .collect(),
        )
    }
}

impl Findings {
    /// Adds the members of a structure.
    pub fn add(&mut self, members: &impl Serialize) {
        if let Ok(Value::Object(members)) = serde_json::to_value(members) {
            self.0.extend(members);
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.0).ok()
    }
}

impl Evidence {
    /// The run that `findings` is about.
    pub fn diagnosed(&self) -> Option<&RunReport> {
        self.runs
            .iter()
            .find(|run| run.verdict == Some(Verdict::Wa))
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.runs.iter().any(|run| run.verdict == Some(verdict))
    }
}

/// What one program did with a failing input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    pub program: String,
    /// `None` for a clean run with no reference to judge it.
    pub verdict: Option<Verdict>,
    pub output: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Against the expected output, or with no reference, against the first program's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// For CE, the compiler's message.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// Best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locations: Vec<Location>,
    /// For an interactive problem, what both sides wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
}

/// The result of `stress`, `diff` or `shrink`. It holds no timings, so it is the same on any machine.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

/// The failing input that a search ends with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub index: u64,
    #[serde(flatten)]
    pub evidence: Evidence,
    /// The failure did not repeat.
    pub flaky: bool,
    pub shrinking: Shrinking,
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
