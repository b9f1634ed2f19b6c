//! Every recorded step as JSON, with nothing folded.

use serde_json::{Map, Value, json};

use super::report::StepsReport;
use super::values::stored;
use crate::explain::steps::Trace;

pub fn json(report: &StepsReport) -> Value {
    let (trace, text) = (report.trace, String::from_utf8_lossy);
    let first_wrong = report.mismatch.as_ref().map(
        |it| json!({"step": it.step, "line": report.mismatch_line(), "offset": it.printed.start}),
    );
    let mut whole = without_nulls(json!({
        "program": report.program,
        "output": text(report.output),
        "expected": report.expected.map(text),
        "first_wrong_output": first_wrong,
        "cut": trace.is_cut().then_some(true),
        "differs": trace.differs.then_some(true),
        "verdict": report.failure.as_ref().map(|it| it.verdict),
        "detail": report.failure.as_ref().map(|it| &it.detail),
        "locations": Some(&report.locations).filter(|it| !it.is_empty()),
    }));
    whole["steps"] = (0..trace.steps.len())
        .map(|index| step(trace, index))
        .collect();
    whole
}

fn step(trace: &Trace, index: usize) -> Value {
    let step = &trace.steps[index];
    let changed = step.changed.iter().map(|change| {
        let value = trace.values[change.after].to_string();
        (trace.names[change.variable].clone(), value.into())
    });
    let printed = Some(trace.printed(index)).filter(|it| !it.is_empty());
    without_nulls(json!({
        "line": step.line,
        "changed": Map::from_iter(changed),
        "call": trace.started(index),
        "returned": step.returned.map(|it| trace.values[it].to_string()),
        "stored": stored(trace, step),
        "printed": printed.map(String::from_utf8_lossy),
        "skipped": (step.skipped > 0).then_some(step.skipped),
    }))
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(members) = &mut object {
        members.retain(|_, it| !it.is_null());
    }
    object
}
