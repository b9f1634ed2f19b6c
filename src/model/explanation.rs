//! What a problem says about a failure, in a form that every reporter can draw.

use super::{Evidence, Figure, Findings, RunReport};

/// One part of an explanation. In its text, code stands between backticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub title: String,
    pub sentences: Vec<String>,
    pub figures: Vec<Figure>,
}

/// A problem's findings in words.
#[derive(Default)]
pub struct Explanation {
    /// How the expected answer is reached.
    pub solution: Option<Section>,
    pub diagnosis: Option<Section>,
    /// The mistake's name, if it has one.
    pub mistake: Option<String>,
    /// Whether that mistake makes every run many times as long.
    pub multiplies_time: bool,
}

/// Owns the wording of a problem's findings. It runs nothing, so it serves stored reports too.
pub trait Explainer: Sync {
    /// Adds what can be told from the input alone.
    fn describe_input(&self, input: &[u8], findings: &mut Findings);

    fn explain(&self, evidence: &Evidence) -> Explanation;

    /// A few words on how a wrong answer is wrong.
    fn remark(&self, evidence: &Evidence, run: &RunReport) -> Option<String>;
}
