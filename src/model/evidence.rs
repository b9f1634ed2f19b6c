//! A failing input and what is known of it, as it stands in the JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Fix, Location, Test, Verdict};
use crate::text::{excerpt, lines_if_cut};

/// An input, what the programs did with it, and what is known of why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub input: String,
    pub expected: Option<String>,
    /// How many lines the whole text has, if its middle is left out here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_lines: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_lines: Option<usize>,
    /// The exact bytes, if they are not UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_hex: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_hex: Option<String>,
    /// Whether something vouches that the input is valid.
    #[serde(default = "yes")]
    pub validated: bool,
    /// Given if the expected answer is a reference program's, and the failure rests on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_from: Option<AnswerSource>,
    pub runs: Vec<RunReport>,
    #[serde(flatten)]
    pub findings: Findings,
}

/// Whose word an expected answer is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswerSource {
    pub program: String,
    /// The other references that give the same answer.
    pub confirmed_by: Vec<String>,
}

fn yes() -> bool {
    true
}

impl Evidence {
    /// With no runs yet. The input and the expected answer are cut to `max_bytes`.
    pub fn of(test: &Test, max_bytes: usize) -> Self {
        let expected = test.expected.as_deref();
        Self {
            input: excerpt(&test.input, max_bytes),
            expected: expected.map(|bytes| excerpt(bytes, max_bytes)),
            input_lines: lines_if_cut(&test.input, max_bytes),
            expected_lines: expected.and_then(|bytes| lines_if_cut(bytes, max_bytes)),
            input_hex: hex_if_binary(&test.input, max_bytes),
            expected_hex: expected.and_then(|bytes| hex_if_binary(bytes, max_bytes)),
            validated: !test.unvalidated,
            expected_from: None,
            runs: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// The test again, from evidence that was not cut.
    pub fn test(&self) -> Test {
        Test {
            input: exact_bytes(&self.input, &self.input_hex),
            expected: self
                .expected
                .as_ref()
                .map(|text| exact_bytes(text, &self.expected_hex)),
            unvalidated: !self.validated,
            ..Test::default()
        }
    }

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

fn hex_if_binary(bytes: &[u8], max_bytes: usize) -> Option<String> {
    (bytes.len() <= max_bytes && str::from_utf8(bytes).is_err()).then(|| hex::encode(bytes))
}

fn exact_bytes(text: &str, hex: &Option<String>) -> Vec<u8> {
    hex.as_ref()
        .and_then(|hex| hex::decode(hex).ok())
        .unwrap_or_else(|| text.into())
}

/// What one program did with a failing input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    pub program: String,
    /// `None` for a clean run with no reference to judge it.
    pub verdict: Option<Verdict>,
    pub output: String,
    /// How many lines the whole output has, if its middle is left out here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_lines: Option<usize>,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// The one condition that told failing inputs from passing ones, as in `n = 1`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fails_when: Option<String>,
    /// For an interactive problem, what both sides wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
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
