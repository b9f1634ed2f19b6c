//! Checks that each of a problem's own solutions gets the verdict that is stated for it.

use serde::Serialize;

use super::prepare::Preparer;
use crate::engine::{self, Suite, TestOptions};
use crate::model::{Error, Event, Listener, ProgramReport, Stage, Verdict, is_saved_case};
use crate::problems::package::Solution;

/// One solution's result against what the problem states.
#[derive(Serialize)]
pub struct AuditedSolution {
    pub program: String,
    /// It must get one of these on some case. Empty if nothing is stated.
    pub stated: Vec<Verdict>,
    pub verdict: Option<Verdict>,
    /// `None` if it could not be judged.
    pub as_stated: Option<bool>,
    /// The names of the cases that it fails.
    pub caught_by: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// For a survivor, the folder of a new case that catches it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_case: Option<String>,
    /// For a survivor, how many generated inputs it passed too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs_passed: Option<u64>,
}

impl AuditedSolution {
    /// Whether it is stated to be wrong, and passes every case.
    pub fn survives(&self) -> bool {
        self.as_stated == Some(false) && self.verdict == Some(Verdict::Ac)
    }

    /// Whether the problem's own cases would let it through.
    pub fn needs_saved_cases(&self) -> bool {
        !self.caught_by.is_empty() && self.caught_by.iter().all(|case| is_saved_case(case))
    }
}

pub fn audit(
    solutions: &[Solution],
    preparer: &Preparer<'_>,
    suite: &Suite<'_>,
    events: &dyn Listener,
) -> Vec<AuditedSolution> {
    let mut audited = Vec::new();
    for (number, solution) in (1..).zip(solutions) {
        let program = &solution.path.display().to_string();
        let stage = Stage::Testing {
            program,
            number,
            of: solutions.len(),
        };
        events.notify(Event::Stage(stage, Some(suite.len() as u64)));
        let report = match preparer.prepare(solution.path.as_os_str()) {
            Err(error) => ProgramReport::unjudged(program, error),
            Ok(prepared) => preparer.in_session(&[prepared], events, |session| {
                engine::test(session, suite, TestOptions::default())
            }),
        };
        events.notify(Event::ProgramJudged(&report));
        audited.push(compare(solution, report));
    }
    audited
}

fn compare(solution: &Solution, report: ProgramReport) -> AuditedSolution {
    let (mut stated, mut is_met) = (Vec::new(), true);
    for expectation in &solution.expectations {
        is_met &= expectation.is_met(
            report
                .cases
                .iter()
                .map(|case| (case.name.as_str(), case.verdict)),
        );
        stated.extend(&expectation.required);
        if expectation.cases.is_none() && expectation.permitted == [Verdict::Ac] {
            stated.push(Verdict::Ac);
        }
    }
    stated.sort();
    stated.dedup();
    AuditedSolution {
        stated,
        verdict: report.verdict,
        as_stated: report.error.is_none().then_some(is_met),
        caught_by: report
            .failing_cases()
            .map(|case| case.name.clone())
            .collect(),
        program: report.program,
        error: report.error,
        new_case: None,
        inputs_passed: None,
    }
}
