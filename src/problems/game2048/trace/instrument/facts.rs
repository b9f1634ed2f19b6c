//! Reads what one statement does. The grammars name their nodes so much alike that one reader
//! serves them all.

use tree_sitter::Node;

use super::super::facts::Facts;
use super::kinds::{is_subscript, is_traced_function};
use super::sharing::{repeats_row, shared_list};
use crate::locate::syntax::{children, descend, field, text_of};

const MAX_NAMES: usize = 32;
const PRINTERS: &[&str] = &["printf", "print", "println", "write", "log", "cout", "puts"];
const READERS: &[&str] = &["scanf", "cin", "nextInt", "parseInt"];
/// The start of the name of each method that adds an element, such as `push_back` or `offerLast`.
const ADDERS: &[&str] = &[
    "add", "append", "emplace", "insert", "offer", "push", "unshift",
];
const LOOKUPS: &[&str] = &[
    "add",
    "contains",
    "containsKey",
    "count",
    "find",
    "has",
    "insert",
];

/// Adds the facts of an expression or a simple statement.
pub fn collect(node: Node, text: &str, facts: &mut Facts) {
    let mut subscript_end = 0;
    descend(node, |node| {
        if let Some(list) = shared_list(node, text) {
            add_name(&mut facts.shares, list);
        }
        facts.repeats_row |= repeats_row(node, text);
        match node.kind() {
            "identifier" | "field_identifier" | "property_identifier" => {
                let name = text_of(node, text);
                facts.prints |= PRINTERS.contains(&name);
                facts.reads_input |= READERS.contains(&name);
                add_name(&mut facts.names, name);
                if node.start_byte() >= subscript_end {
                    add_name(&mut facts.reads, name);
                }
            }
            "call_expression" | "call" | "method_invocation" => call(node, text, facts),
            "assignment_expression"
            | "assignment"
            | "augmented_assignment"
            | "augmented_assignment_expression" => assignment(node, text, facts),
            "init_declarator" | "variable_declarator" => {
                facts.declares = node
                    .parent()
                    .is_some_and(|it| it.kind() != "variable_declaration");
                let name = field(node, "declarator").or(field(node, "name"));
                set_target(facts, name.map(|name| text_of(name, text)));
            }
            "declaration" => {
                facts.leaves_unset = children(node)
                    .iter()
                    .skip(1)
                    .all(|it| it.kind() == "array_declarator");
            }
            "list" | "list_comprehension" | "array" => facts.builds_list = true,
            "slice" => facts.reorders |= text_of(node, text).ends_with(":-1"),
            "update_expression" => facts.doubles |= children(node).into_iter().any(is_subscript),
            "binary_expression" | "binary_operator" | "comparison_operator" => {
                operation(node, text, facts, node.start_byte() < subscript_end);
            }
            _ if is_subscript(node) && node.start_byte() >= subscript_end => {
                subscript_end = node.end_byte();
                facts.reads_cell = true;
                if let Some(name) = list_name(node, text) {
                    add_name(&mut facts.lists_read, name);
                }
            }
            _ => {}
        }
        !is_traced_function(node)
    });
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if names.len() < MAX_NAMES && !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|it| !it.is_empty())
}

fn set_target(facts: &mut Facts, name: Option<&str>) {
    if facts.target.is_none() {
        facts.target = name.map(str::to_owned);
    }
}

/// The `[i][j]` of `a[i][j]`, without spaces.
fn indices(node: Node, text: &str) -> Option<String> {
    let row = node
        .named_child(0)
        .filter(|&it| is_subscript(node) && is_subscript(it))?;
    let indices = text.get(row.named_child(0)?.end_byte()..node.end_byte())?;
    Some(indices.split_whitespace().collect())
}

/// As in `board[i][j].value`.
fn is_member_of_element(node: Node) -> bool {
    let owner = field(node, "argument").or(field(node, "object"));
    owner.is_some_and(is_subscript)
}

/// The `a` of `a[i]`, but not of `a[i][j]`.
fn list_name<'a>(subscript: Node, text: &'a str) -> Option<&'a str> {
    let list = subscript
        .named_child(0)
        .filter(|it| it.kind() == "identifier")?;
    Some(text_of(list, text))
}

/// The `c` of `a.b.c` or `a::c`.
fn last_name<'a>(node: Node, text: &'a str) -> &'a str {
    let member = ["field", "attribute", "property", "name"]
        .into_iter()
        .find_map(|name| field(node, name));
    text_of(member.unwrap_or(node), text)
}

fn call(node: Node, text: &str, facts: &mut Facts) {
    let callee = field(node, "function").unwrap_or(node);
    let name = last_name(callee, text);
    if name.len() > 64 {
        return;
    }
    facts.compares |= name.eq_ignore_ascii_case("max") || name == "max_element";
    facts.stores_cell |= name == "swap" || name == "set" && node.kind() == "method_invocation";
    facts.copies |= matches!(name, "memcpy" | "memmove" | "arraycopy");
    facts.equates |= name == "equals";
    facts.reorders |= matches!(name, "swap" | "zip" | "reverse" | "reversed" | "rot90");
    let arguments = field(node, "arguments").map(children).unwrap_or_default();
    for &argument in arguments.iter().filter(|it| it.kind() == "identifier") {
        add_name(&mut facts.arguments, text_of(argument, text));
    }
    if name == "range" {
        let end = arguments.get(1).or(arguments.first());
        facts.limits.extend(
            end.and_then(|&end| text_of(end, text).parse::<u8>().ok())
                .map(usize::from),
        );
    }
    let receiver = field(callee, "object").or(field(callee, "argument"));
    facts.looks_up |= receiver.is_some() && LOOKUPS.contains(&name);
    if receiver.is_some() && ADDERS.iter().any(|it| name.starts_with(it)) {
        facts.appends = true;
        let receiver = receiver.filter(|receiver| receiver.kind() == "identifier");
        set_target(facts, receiver.map(|receiver| text_of(receiver, text)));
    }
    let is_variable = |it: Node| !text_of(it, text).starts_with(char::is_uppercase);
    match receiver.is_some_and(is_variable) {
        true => add_name(&mut facts.methods, name),
        false => add_name(&mut facts.calls, name),
    }
}

fn assignment(node: Node, text: &str, facts: &mut Facts) {
    let (Some(left), Some(right)) = (field(node, "left"), field(node, "right")) else {
        return;
    };
    if let (Some(to), Some(from)) = (indices(left, text), indices(right, text)) {
        facts.reorders |= to != from;
    }
    let is_tuple = left.kind() == "pattern_list";
    if is_subscript(left) {
        facts.stores_cell = true;
        facts.list_written = list_name(left, text).map(str::to_owned);
    } else if is_member_of_element(left) || is_tuple && children(left).into_iter().any(is_subscript)
    {
        facts.stores_cell = true;
    } else if left.kind() == "pointer_expression" {
        facts.stores_cell = true;
        set_target(facts, field(left, "argument").map(|to| text_of(to, text)));
    } else {
        set_target(facts, Some(last_name(left, text)));
        if field(node, "operator").is_none_or(|sign| text_of(sign, text) == "=") {
            let read = Vec::from_iter(words(text_of(right, text)));
            let set = words(text_of(left, text)).filter(|it| !read.contains(it));
            facts.overwrites = set.take(MAX_NAMES).map(str::to_owned).collect();
        }
    }
    let arguments = field(right, "arguments").map(children).unwrap_or_default();
    facts.only_raises = last_name(field(right, "function").unwrap_or(right), text) == "max"
        && arguments
            .iter()
            .any(|&it| text_of(it, text) == text_of(left, text));
    let amount = text_of(right, text);
    facts.stores_constant = amount.parse::<u8>().is_ok() || amount.eq_ignore_ascii_case("true");
    facts.doubles |= match field(node, "operator").map(|sign| text_of(sign, text)) {
        Some("*=") => amount == "2",
        Some("<<=") => amount == "1",
        Some("+=") => {
            facts.adds |= amount.parse::<i64>().is_err();
            facts.stores_cell || text_of(left, text) == amount
        }
        _ => false,
    };
}

fn operation(node: Node, text: &str, facts: &mut Facts, is_index: bool) {
    let sign = field(node, "operator").or(field(node, "operators"));
    let (Some(sign), [left, right]) = (sign, &children(node)[..]) else {
        return;
    };
    let operands = [text_of(*left, text), text_of(*right, text)];
    let has_number = operands.iter().any(|it| it.parse::<i64>().is_ok());
    match text_of(sign, text) {
        "*" | "<<" | "+" if is_index => {}
        "in" | "not in" => facts.looks_up = true,
        "*" => facts.doubles |= operands.contains(&"2"),
        "<<" => facts.doubles |= operands[1] == "1",
        "+" => {
            let adds_cells = is_subscript(*left) && is_subscript(*right);
            facts.doubles |= adds_cells || operands[0] == operands[1];
            facts.adds |= !has_number;
            facts.adds_one |= operands.contains(&"1");
        }
        sign @ ("<" | ">" | "<=" | ">=" | "==" | "===" | "!=") => {
            facts.compares |= sign.starts_with(['<', '>']);
            facts.equates |= !sign.starts_with(['<', '>']) && !has_number;
            let numbers = operands.iter().flat_map(|operand| operand.parse::<u8>());
            facts.limits.extend(numbers.map(usize::from));
        }
        _ => {}
    }
}

/// Adds the operands of a test.
pub fn collect_conditions(test: Node, text: &str, facts: &mut Facts) {
    descend(test, |node| {
        let sign = field(node, "operator").map_or("", |it| text_of(it, text));
        let is_logical = matches!(sign, "&&" | "||" | "!" | "and" | "or")
            || matches!(
                node.kind(),
                "parenthesized_expression" | "condition_clause" | "not_operator"
            );
        if !is_logical && node.is_named() && !node.is_extra() && facts.conditions.len() < MAX_NAMES
        {
            let name = match node.kind() {
                "identifier" => Some(text_of(node, text)),
                "call_expression" | "call" | "method_invocation" => {
                    Some(last_name(field(node, "function").unwrap_or(node), text))
                }
                _ => None,
            };
            facts.conditions.push(name.map(str::to_owned));
        }
        is_logical
    });
}
