//! The few pieces of code that are forgotten in the same way again and again.

use tree_sitter::Node;

use super::finder::Finder;
use super::place::{Binary, binary, callee, holds_statements};
use super::statements::add;
use crate::explain::fix::candidate::Candidate;
use crate::syntax::kinds::{is_block, is_function, is_loop};
use crate::syntax::node::{descend, field, unwrapped};
use crate::syntax::{Edit, Language};

/// Only the least sizes have answers of their own. A special case for any other would hide a bug.
const EDGE_VALUES: [&str; 3] = ["0", "1", "2"];
const MAX_ANSWER_BYTES: usize = 12;
const MAX_READ_NAMES: usize = 4;
const READERS: [&str; 7] = [
    "cin", "scanf", "input(", "readline", "nextInt", "nextLong", "parseInt",
];
/// The two parts of what is sorted.
const KEYS: [[&str; 2]; 4] = [
    [".first", ".second"],
    ["[0]", "[1]"],
    [".x", ".y"],
    [".start", ".end"],
];

pub fn find<'t>(finder: &mut Finder<'t>, node: Node<'t>) {
    match node.kind() {
        "return_statement" => second_comparison(finder, node),
        "lambda" => second_key(finder, node),
        "for_statement" => size_at_start(finder, node),
        _ => edge_case(finder, node),
    }
}

/// An answer of its own for the least input, right after that is read.
fn edge_case<'t>(finder: &mut Finder<'t>, statement: Node<'t>) {
    let (code, answer) = (finder.code(statement), finder.clues.expected.trim());
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    let is_read_once = || {
        let mut holders = std::iter::successors(Some(statement), Node::parent);
        statement.parent().is_some_and(holds_statements)
            && !holders.any(is_loop)
            && !is_function(statement)
            && !is_block(statement)
            && !code.contains('\n')
            && READERS.iter().any(|reader| code.contains(reader))
    };
    if !(1..=MAX_ANSWER_BYTES).contains(&answer.len())
        || !answer.bytes().all(is_plain)
        || !is_read_once()
    {
        return;
    }
    let mut names = Vec::new();
    descend(statement, |node| {
        let is_callee = node
            .parent()
            .is_some_and(|call| field(call, "function") == Some(node));
        let is_scalar = node.kind() == "identifier" && !finder.is_container(node) && !is_callee;
        let name = finder.code(node);
        names.extend((is_scalar && !["cin", "int", "Integer"].contains(&name)).then_some(name));
        true
    });
    let shown = match answer.parse::<i32>() {
        Ok(number) if number.to_string() == answer => answer.to_owned(),
        _ => format!("\"{answer}\""),
    };
    let body = match finder.language {
        Language::Python => format!("print({shown})\n    exit()"),
        Language::Java => format!("System.out.println({shown});\n    return;"),
        Language::JavaScript => format!("console.log({shown});\n    process.exit();"),
        _ if finder.text.contains("cout <<") => format!("cout << {shown};\n    return 0;"),
        _ => format!("puts(\"{answer}\");\n    return 0;"),
    };
    let first_line = finder.clues.input.lines().next().unwrap_or_default();
    let is_given = |value: &&str| first_line.split_whitespace().any(|word| word == *value);
    for name in names.into_iter().take(MAX_READ_NAMES) {
        for value in EDGE_VALUES.into_iter().filter(is_given) {
            let code = match finder.is_python() {
                true => format!("if {name} == {value}:\n    {body}"),
                false => format!("if ({name} == {value}) {{\n    {body}\n}}"),
            };
            add(finder, statement, true, &code, 7);
        }
    }
}

/// The same item's other part.
fn other_key(key: &str) -> Option<String> {
    let mut orders = KEYS
        .into_iter()
        .flat_map(|[one, other]| [[one, other], [other, one]]);
    orders.find_map(|[one, other]| Some(format!("{}{other}", key.strip_suffix(one)?)))
}

/// A comparison of one part, where the other must break the tie.
fn second_comparison(finder: &mut Finder<'_>, statement: Node) {
    let parts = statement
        .named_child(0)
        .and_then(|value| binary(unwrapped(value), finder.text));
    let Some(Binary {
        left,
        sign: "<" | ">" | "-",
        right,
    }) = parts.filter(|_| !finder.is_python())
    else {
        return;
    };
    let [left, right] = [left, right].map(|side| finder.code(side));
    if let (Some(one), Some(other), Some(Binary { sign, .. })) =
        (other_key(left), other_key(right), parts)
    {
        for [one, other] in [[&one, &other], [&other, &one]] {
            let code = format!("if ({left} == {right}) return {one} {sign} {other};");
            add(finder, statement, false, &code, 4);
        }
    }
}

fn second_key(finder: &mut Finder<'_>, lambda: Node) {
    let Some(body) = field(lambda, "body") else {
        return;
    };
    let key = finder.code(body);
    if let Some(other) = other_key(key.trim_start_matches('-')) {
        for sign in ["", "-"] {
            finder.replace(body, format!("({key}, {sign}{other})"), 4);
        }
    }
}

/// A loop over one level of a queue, whose size changes as it goes.
fn size_at_start(finder: &mut Finder<'_>, node: Node) {
    let start = field(node, "initializer").or(field(node, "init"));
    let variable = start.and_then(|start| field(start, "declarator"));
    let test = field(node, "condition").and_then(|test| binary(test, finder.text));
    if let (Some(variable), Some(Binary { right, .. })) = (variable, test)
        && callee(right, finder.text) == "size"
    {
        let edits = vec![
            Edit::insert(
                variable.end_byte(),
                format!(", firstSize = {}", finder.code(right)),
            ),
            Edit::replace(right.byte_range(), "firstSize"),
        ];
        finder
            .found
            .push(Candidate::new(4, edits).within([node.byte_range()]));
    }
}
