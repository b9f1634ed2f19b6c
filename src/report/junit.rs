//! JUnit XML: a suite for each program, and a test case for each of its cases.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::whole::{Report, Results};
use super::{terminal, wording};
use crate::model::{Explainer, ProgramReport, SearchReport, Verdict};
use crate::text::{plain, plain_line};

/// By this a report of ours is known, and may be written over.
pub const MARK: &str = r#"<testsuites name="banrye""#;

#[derive(Default)]
struct TestCase {
    name: String,
    seconds: f64,
    problem: Option<Problem>,
}

struct Problem {
    /// `None` makes it an error, which is the judge's or a case's and not a failure of the program.
    kind: Option<String>,
    message: String,
    text: String,
}

impl TestCase {
    fn error(name: &str, message: &str) -> Self {
        Self {
            name: name.to_owned(),
            seconds: 0.0,
            problem: Some(Problem {
                kind: None,
                message: message.to_owned(),
                text: message.to_owned(),
            }),
        }
    }
}

pub fn write(out: &mut dyn Write, report: Report<'_>) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attribute(("name", "banrye"))
        .write_inner_content(|xml| suites(xml, report))?;
    writeln!(xml.into_inner())
}

/// One for each program, and a last one for whatever kept the report from being whole.
fn suites(xml: &mut Writer<&mut dyn Write>, report: Report<'_>) -> io::Result<()> {
    let (header, explainer, mut errors) = (report.header(), report.explainer, Vec::new());
    match report.results {
        Results::Search(search) => {
            for (place, name) in search.subjects.iter().enumerate() {
                suite(xml, name, &[of_search(explainer, search, place)])?;
            }
        }
        Results::Test(test) => {
            for program in test.programs() {
                let program = program?;
                suite(xml, &program.program, &of_program(explainer, &program))?;
            }
            for bad in &test.bad_cases {
                errors.push(TestCase::error(&bad.name, &bad.message));
            }
        }
    }
    if header.interrupted {
        errors.push(TestCase::error(&header.command, &wording::interrupted()));
    }
    if errors.is_empty() {
        return Ok(());
    }
    suite(xml, "banrye", &errors)
}

fn of_program(explainer: Option<&dyn Explainer>, program: &ProgramReport) -> Vec<TestCase> {
    let cases = program.cases.iter().map(|case| {
        let failure = program
            .failures
            .iter()
            .find(|failure| failure.case == case.name);
        let problem = (case.verdict != Verdict::Ac).then(|| Problem {
            kind: Some(case.verdict.to_string()),
            message: wording::with_detail(case.verdict.meaning(), case.detail.as_deref()),
            text: failure
                .map(|failure| terminal::evidence_text(explainer, &failure.evidence))
                .unwrap_or_default(),
        });
        TestCase {
            name: case.name.clone(),
            seconds: case.wall_ms / 1000.0,
            problem,
        }
    });
    cases
        .chain(
            program
                .error
                .iter()
                .map(|error| TestCase::error("unjudged", &error.message)),
        )
        .collect()
}

fn of_search(explainer: Option<&dyn Explainer>, search: &SearchReport, place: usize) -> TestCase {
    let problem = search.counterexample.as_ref().and_then(|found| {
        let (evidence, doubt) = (&found.evidence, wording::doubt(found));
        let run = evidence
            .runs
            .get(place)
            .filter(|run| run.verdict != Some(Verdict::Ac))?;
        let verdict = run.verdict.filter(|_| doubt.is_none());
        Some(Problem {
            kind: Some(verdict.map_or("disagreement".to_owned(), |verdict| verdict.to_string())),
            message: doubt.unwrap_or_else(|| wording::outcome(explainer, run, evidence)),
            text: terminal::evidence_text(explainer, evidence),
        })
    });
    TestCase {
        name: format!("{} --seed {}", search.header.command, search.seed),
        seconds: 0.0,
        problem,
    }
}

fn suite(xml: &mut Writer<&mut dyn Write>, name: &str, cases: &[TestCase]) -> io::Result<()> {
    let count = |is_failure| {
        cases
            .iter()
            .flat_map(|case| &case.problem)
            .filter(|problem| problem.kind.is_some() == is_failure)
            .count()
            .to_string()
    };
    let (name, tests, failures, errors) = (
        plain_line(name),
        cases.len().to_string(),
        count(true),
        count(false),
    );
    let time = format!(
        "{:.3}",
        cases.iter().fold(0.0, |sum, case| sum + case.seconds)
    );
    let attributes = [
        ("name", name.as_str()),
        ("tests", &tests),
        ("failures", &failures),
        ("errors", &errors),
        ("time", &time),
    ];
    xml.create_element("testsuite")
        .with_attributes(attributes)
        .write_inner_content(|xml| {
            cases
                .iter()
                .try_for_each(|case| test_case(xml, &name, case))
        })
        .map(drop)
}

fn test_case(xml: &mut Writer<&mut dyn Write>, class: &str, case: &TestCase) -> io::Result<()> {
    let (name, time) = (plain_line(&case.name), format!("{:.3}", case.seconds));
    let element = xml.create_element("testcase").with_attributes([
        ("classname", class),
        ("name", &name),
        ("time", &time),
    ]);
    let Some(Problem {
        kind,
        message,
        text,
    }) = &case.problem
    else {
        return element.write_empty().map(drop);
    };
    let (tag, kind) = kind
        .as_deref()
        .map_or(("error", "error"), |kind| ("failure", kind));
    let message = plain_line(message.lines().next().unwrap_or_default());
    let inner = |xml: &mut Writer<_>| {
        let element = xml
            .create_element(tag)
            .with_attributes([("type", kind), ("message", &message)]);
        element
            .write_text_content(BytesText::new(&plain(text)))
            .map(drop)
    };
    element.write_inner_content(inner).map(drop)
}
