//! Running a traced copy of a program.

use std::time::Duration;

use super::pointers;
use super::timeline::Timeline;
use super::trace::Trace;
use crate::build::{Program, Source, Variant};
use crate::instrument::{End, Events, Extent, Instrumented, Plan, Request, Tracing, Value};
use crate::model::{Ending, Error, Limits, Result, Run, Solver};
use crate::syntax::{Language, Outline, Syntax};
use crate::text::say;

/// This many steps are all recorded.
const WHOLE_STEPS: usize = 10_000;
/// After those, each statement is recorded this often, so that what follows a long loop is seen too.
const LATER_STEPS_PER_STATEMENT: usize = 100;
const MAX_STEPS: usize = 30_000;
const TIME_FOR_RECORDING: Duration = Duration::from_secs(15);

pub fn traceable_source(program: Option<&Program>) -> Result<(&Program, Source<'_>)> {
    let both = program.and_then(|it| Some((it, it.source()?)));
    both.filter(|(_, source)| Language::named(source.language).is_some())
        .ok_or_else(unsupported)
}

/// `ordinary` is the program's own run on this input, to which the copy's is compared.
pub fn record(program: &Program, input: &[u8], ordinary: &Run) -> Result<Trace> {
    let source = program.source().ok_or_else(unsupported)?;
    let language = Language::named(source.language).ok_or_else(unsupported)?;
    let syntax = Syntax::parse(language, source.text).ok_or_else(too_large)?;
    let outline = Outline::of(&syntax).ok_or_else(too_large)?;
    let plan = Plan {
        tracing: Some(Tracing::Everything),
        base: Variant {
            limits: Some(with_room(program.limits())),
            ..Variant::default()
        },
        ..Plan::default()
    };
    let copy = Instrumented::build(program, &outline, &plan)?.ok_or_else(unreadable)?;
    let has_ended = ended_by_itself(ordinary);
    let (run, mut recording) = copy.run(input, &request(&outline, ordinary))?;
    if recording.events.len() > MAX_STEPS {
        recording.events.truncate(MAX_STEPS);
        recording.end = End::Cut;
    }
    if language == Language::Cpp {
        recording.values.iter_mut().for_each(unwrap_adapters);
    }
    pointers::crop(&outline, &mut recording);

    let stops_early = recording.end == End::Cut || !ended_by_itself(&run);
    let mut timeline = Timeline::new(&outline, &recording.values, LATER_STEPS_PER_STATEMENT);
    recording
        .events
        .iter()
        .for_each(|event| timeline.add(event));
    if !stops_early {
        timeline.add_last_line(&run);
    }
    let trace = timeline.finish();
    let differs = match has_ended && ended_by_itself(&run) {
        true => run.ending != ordinary.ending || !is_same_output(&run, ordinary),
        false => !run.stdout.iter().zip(&ordinary.stdout).all(|(a, b)| a == b),
    };
    Ok(Trace {
        names: outline.variables.clone(),
        values: recording.values,
        // Where the copy was stopped, the rest is known from the ordinary run.
        output: match differs || run.stdout.len() > ordinary.stdout.len() {
            true => run.stdout,
            false => ordinary.stdout.clone(),
        },
        stops_early,
        differs,
        ..trace
    })
}

fn request(outline: &Outline, ordinary: &Run) -> Request {
    Request::of(Events {
        counted: outline.ids().collect(),
        variables: (0..outline.variables.len()).collect(),
        whole_until: WHOLE_STEPS,
        per_site: LATER_STEPS_PER_STATEMENT,
        // Even a step that is only counted takes time.
        last_hit: match (outline.syntax.language, ordinary.ending) {
            (_, Ending::OverOutput | Ending::OverErrorOutput) => WHOLE_STEPS,
            (Language::Python, _) => 3_000_000,
            _ => 30_000_000,
        },
        runs_to_end: ended_by_itself(ordinary),
        with_streams: true,
        extent: Extent {
            // Enough for a table that characters index.
            items: 256,
            rows: 32,
            columns: 32,
            scalars: 4096,
            ..Extent::default()
        },
        ..Events::default()
    })
}

fn with_room(limits: Limits) -> Limits {
    Limits {
        time: limits.time + TIME_FOR_RECORDING,
        memory_mb: 2 * limits.memory_mb + 256,
        ..limits
    }
}

fn ended_by_itself(run: &Run) -> bool {
    run.ending == Ending::Clean || run.ending.is_error()
}

/// A crash loses what was only buffered, and the copy buffers less.
fn is_same_output(copy: &Run, ordinary: &Run) -> bool {
    match ordinary.ending {
        Ending::Clean => copy.stdout == ordinary.stdout,
        _ => copy.stdout.starts_with(&ordinary.stdout),
    }
}

/// A C++ queue or stack keeps its elements in a member named `c`.
fn unwrap_adapters(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|it| unwrap_adapters(&mut it.1));
            if let [(name, elements @ Value::List { .. })] = &mut fields[..]
                && name == "c"
            {
                *value = std::mem::replace(elements, Value::Unknown);
            }
        }
        Value::List { items, .. } | Value::Tuple(items) | Value::Pointer(items) => {
            items.iter_mut().for_each(unwrap_adapters)
        }
        Value::Map { entries, .. } => entries.iter_mut().for_each(|it| unwrap_adapters(&mut it.1)),
        _ => {}
    }
}

fn unsupported() -> Error {
    Error::input(say!(
        "only a source file in C, C++, Python, Java or JavaScript can be traced",
        "C, C++, Python, Java, JavaScript 소스 파일만 추적할 수 있습니다"
    ))
}

fn too_large() -> Error {
    Error::input(say!(
        "the source is too large to trace",
        "소스가 너무 커서 추적할 수 없습니다"
    ))
}

fn unreadable() -> Error {
    Error::judge(say!(
        "banrye could not build a traced copy of it. This is no fault of the program's; a macro that hides a part of the syntax is the usual cause",
        "추적용 사본을 빌드하지 못했습니다. 프로그램의 잘못은 아니며, 문법의 일부를 가리는 매크로가 흔한 원인입니다"
    ))
}
