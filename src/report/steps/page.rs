//! One HTML file that steps through a run, and needs no network.
//!
//! The source and the sentences are markup. The steps are JSON, which `page.js` draws as text only.

use std::collections::HashMap;
use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;
use serde_json::json;

use super::report::StepsReport;
use super::values::{assignment, brief, stored};
use crate::explain::steps::{Trace, ValueId};
use crate::instrument::Value;
use crate::report::html::MARK;
use crate::text::{either, plain, plain_line, say};

/// Of the input, the output and the expected answer, each.
const MAX_BYTES_SHOWN: usize = 256 << 10;
/// Strings of one length, up to this, are drawn as the rows of a grid.
const MAX_GRID_WIDTH: usize = 64;

pub fn write_page(out: &mut dyn Write, report: &StepsReport) -> io::Result<()> {
    // Without `<`, nothing in the data can end its element.
    let data = data(report).to_string().replace('<', "\\u003c");
    let nonce = blake3::hash(data.as_bytes()).to_hex();
    let policy =
        format!("default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'");
    let page = html! {
        (DOCTYPE)
        html lang=(either("en", "ko")) {
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (plain_line(&report.title())) }
                style { (PreEscaped(include_str!("../html/style.css"))) (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (header(report))
                (panels(report))
                script #data type="application/json" { (PreEscaped(data)) }
                script type="module" nonce=(nonce) { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    writeln!(out, "{}", page.0)
}

fn header(report: &StepsReport) -> Markup {
    let button = |id: &str, label: &str, key: &str| html! { button #(id) type="button" { (label) " " kbd { (key) } } };
    html! {
        header {
            h1 { (plain_line(&report.title())) }
            @for note in report.notes() { p.hint { (note) } }
            noscript { p.hint { (either("This page needs JavaScript.", "이 페이지를 보려면 JavaScript가 필요합니다.")) } }
            nav {
                (button("first", either("First", "처음"), "Home"))
                (button("back", either("Back", "이전"), "←"))
                (button("next", either("Next", "다음"), "→"))
                (button("last", either("Last", "끝"), "End"))
                @if report.mismatch.is_some() { (button("wrong", either("First wrong output", "처음 틀린 출력"), "W")) }
                input #slider type="range" min="0" value="0" aria-label=(either("Step", "단계"));
                output #position {}
            }
            p #message aria-live="polite" {}
        }
    }
}

fn panels(report: &StepsReport) -> Markup {
    html! {
        main {
            section #code {
                h2 { (plain_line(report.program)) }
                ol #source { @for line in report.source.lines() { li { (plain(line)) } } }
                small { (either(
                    "The marked line has just run. Click a line to go to its next step, or a variable's name to go back to its last change. Shift with an arrow key steps over calls.",
                    "표시된 줄을 방금 실행했습니다. 줄을 누르면 그 줄이 다음에 실행되는 단계로, 변수 이름을 누르면 그 변수가 마지막으로 바뀐 단계로 갑니다. Shift와 화살표 키를 함께 누르면 함수 호출을 건너뜁니다.",
                )) }
            }
            section #state {
                h2 { (either("Variables", "변수")) }
                ol #calls {}
                dl #variables {}
            }
        }
        footer {
            section { h2 { (either("Input read so far", "지금까지 읽은 입력")) } pre #input {} }
            section { h2 { (either("Output so far", "지금까지의 출력")) } pre #output {} }
            @if report.expected.is_some() { section { h2 { (either("Expected", "정답")) } pre #expected {} } }
        }
    }
}

/// `page.js` has the types of these members.
fn data(report: &StepsReport) -> serde_json::Value {
    let trace = report.trace;
    let (input, output) = (Stream::of(report.input), Stream::of(&trace.output));
    let expected = Stream::of(report.expected.unwrap_or_default());
    let mut nodes = Nodes::new(trace);
    let steps = Vec::from_iter(trace.steps.iter().map(|step| {
        let variables = Vec::from_iter(step.variables.iter().map(|&(id, it)| (id, nodes.of(it))));
        let changed = step
            .changed
            .iter()
            .map(|it| (it.variable, it.before.map(|it| nodes.of(it))));
        let changed = Vec::from_iter(changed);
        let returned = step.returned.map(|it| brief(&trace.values[it]));
        let streams = (
            input.place(step.input_read),
            output.place(step.output_written),
        );
        (
            step.line,
            step.call,
            variables,
            changed,
            streams.0,
            streams.1,
            returned,
            step.skipped,
            stored(trace, step),
        )
    }));
    let calls = trace.calls.iter().map(|call| {
        let arguments = trace.steps.get(call.steps.start).filter(|_| call.has_start).map(|start| {
            Vec::from_iter(start.changed.iter().map(|it| assignment(trace, it))).join(", ")
        });
        let label = match (call.function.as_str(), arguments) {
            ("", None) if call.caller.is_none() => report.program.to_owned(),
            (name, Some(arguments)) => format!("{name}({arguments})"),
            (name, None) => format!("… {name}(…)"),
        };
        json!({"label": plain_line(&label), "caller": call.caller, "from": call.called_from, "level": call.level})
    });
    let mismatch = report.mismatch.as_ref().map(|it| {
        json!({
            "step": it.step.unwrap_or(trace.steps.len()),
            "printed": [output.place(it.printed.start), output.place(it.printed.end)],
            "expected": [expected.place(it.expected.start), expected.place(it.expected.end)],
            "sentence": report.mismatch_sentence(),
        })
    });
    json!({
        "steps": steps,
        "calls": Vec::from_iter(calls),
        "names": trace.names,
        "nodes": nodes.all,
        "input": input.text,
        "output": output.text,
        "expected": expected.text,
        "mismatch": mismatch,
        "words": {
            "ending": plain_line(&ending(report)),
            "line": either("Line #.", "#번째 줄."),
            "returned": either("It returns #.", "반환값: #"),
            "skipped": either("About # steps before this one were not recorded.", "이 앞의 약 #단계는 기록하지 않았습니다."),
            "empty": either("empty", "비어 있음"),
        },
    })
}

fn ending(report: &StepsReport) -> String {
    let cause = report
        .locations
        .first()
        .map(|it| format!(". {}:{}: {}", report.program, it.line, it.message));
    match report.failure_sentence() {
        Some(failure) => failure + &cause.unwrap_or_default(),
        None => say!("The program has ended.", "프로그램이 끝났습니다."),
    }
}

/// Bytes as the page shows them, and where each of them is in that text.
struct Stream {
    text: String,
    /// In UTF-16 units, as JavaScript counts.
    places: Vec<usize>,
}

impl Stream {
    fn of(bytes: &[u8]) -> Self {
        let (mut text, mut places, mut place) = (String::new(), Vec::new(), 0);
        let mut add = |shown: &str, length: usize| {
            places.resize(places.len() + length, place);
            place += shown.encode_utf16().count();
            text += shown;
        };
        for chunk in bytes[..bytes.len().min(MAX_BYTES_SHOWN)].utf8_chunks() {
            for letter in chunk.valid().chars() {
                let shown = if letter == '\r' {
                    String::new()
                } else {
                    plain(&letter.to_string())
                };
                add(&shown, letter.len_utf8());
            }
            chunk
                .invalid()
                .iter()
                .for_each(|byte| add(&format!("\\x{byte:02x}"), 1));
        }
        add(
            if bytes.len() > MAX_BYTES_SHOWN {
                "…"
            } else {
                ""
            },
            1,
        );
        Self { text, places }
    }

    fn place(&self, offset: usize) -> usize {
        self.places[offset.min(self.places.len() - 1)]
    }
}

/// A value, whose members are indices of other nodes.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
enum Node {
    Scalar(String),
    Collection {
        kind: &'static str,
        keys: Vec<String>,
        items: Vec<usize>,
        cut: bool,
    },
}

/// Equal values share a node. That keeps the page small, and makes a changed cell easy to see.
struct Nodes<'a> {
    trace: &'a Trace,
    all: Vec<Node>,
    known: HashMap<Node, usize>,
    of_value: HashMap<&'a Value, usize>,
    of_id: Vec<Option<usize>>,
}

impl<'a> Nodes<'a> {
    fn new(trace: &'a Trace) -> Self {
        Self {
            trace,
            all: Vec::new(),
            known: HashMap::new(),
            of_value: HashMap::new(),
            of_id: vec![None; trace.values.len()],
        }
    }

    fn of(&mut self, id: ValueId) -> usize {
        let node = self.of_id[id].unwrap_or_else(|| self.add(&self.trace.values[id]));
        *self.of_id[id].insert(node)
    }

    fn add(&mut self, value: &'a Value) -> usize {
        if let Some(&known) = self.of_value.get(value) {
            return known;
        }
        let node = match value {
            Value::List { items, is_cut } => match rows_of_letters(items) {
                Some(rows) => list(
                    rows.into_iter().map(|row| self.letters(row)).collect(),
                    *is_cut,
                ),
                None => self.collection("list", [], items, *is_cut),
            },
            Value::Pointer(items) => self.collection("list", [], items, true),
            Value::Set { items, is_cut } => self.collection("set", [], items, *is_cut),
            Value::Tuple(items) => self.collection("tuple", [], items, false),
            Value::Map { entries, is_cut } => {
                let keys = entries.iter().map(|it| brief(&it.0));
                self.collection("map", keys, entries.iter().map(|it| &it.1), *is_cut)
            }
            Value::Object(fields) => {
                let names = fields.iter().map(|it| it.0.clone());
                self.collection("object", names, fields.iter().map(|it| &it.1), false)
            }
            scalar => Node::Scalar(plain_line(&scalar.to_string())),
        };
        let index = self.share(node);
        self.of_value.insert(value, index);
        index
    }

    fn collection(
        &mut self,
        kind: &'static str,
        keys: impl IntoIterator<Item = String>,
        items: impl IntoIterator<Item = &'a Value>,
        cut: bool,
    ) -> Node {
        Node::Collection {
            kind,
            keys: keys.into_iter().map(|it| plain_line(&it)).collect(),
            items: items.into_iter().map(|it| self.add(it)).collect(),
            cut,
        }
    }

    fn letters(&mut self, row: &str) -> usize {
        let cells = row
            .chars()
            .map(|it| self.share(Node::Scalar(plain_line(&it.to_string()))));
        let row = list(cells.collect(), false);
        self.share(row)
    }

    fn share(&mut self, node: Node) -> usize {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.all.push(node.clone());
            self.all.len() - 1
        })
    }
}

fn list(items: Vec<usize>, cut: bool) -> Node {
    Node::Collection {
        kind: "list",
        keys: Vec::new(),
        items,
        cut,
    }
}

/// The strings of a list that looks like a map or a maze. Rows that are not yet read may be empty.
fn rows_of_letters(items: &[Value]) -> Option<Vec<&str>> {
    let rows = items.iter().map(|item| match item {
        Value::Text(row) => Some(row.as_str()),
        _ => None,
    });
    let rows: Vec<_> = rows.collect::<Option<_>>()?;
    let widths = Vec::from_iter(
        rows.iter()
            .map(|it| it.chars().count())
            .filter(|&it| it > 0),
    );
    let is_grid = widths.len() > 1
        && widths
            .iter()
            .all(|&it| it == widths[0] && (3..=MAX_GRID_WIDTH).contains(&it));
    is_grid.then_some(rows)
}
