//! What one statement does. The grammars name their nodes so much alike that one reader serves
//! them all.

use tree_sitter::Node;

use super::kinds::{is_call, is_outlined_function, is_subscript};
use super::node::{children, descend, field, last_name, text_of};

const MAX_NAMES: usize = 32;
const PRINTERS: &[&str] = &["printf", "print", "println", "write", "log", "cout", "puts"];
const READERS: &[&str] = &["scanf", "cin", "nextInt", "parseInt"];
/// The start of the name of each method that adds an element, such as `push_back` or `offerLast`.
const ADDERS: &[&str] = &[
    "add", "append", "emplace", "insert", "offer", "push", "unshift",
];

/// What a statement does. For a loop or a choice, only its header counts.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The variable that it assigns or adds to. For a function's entry, the function's name.
    pub target: Option<String>,
    /// For a function's entry, the names of its parameters.
    pub parameters: Vec<String>,
    /// It declares its `target`, which then ends with its block.
    pub declares: bool,
    /// Each call has its own `target` or `list_written`.
    pub is_local: bool,
    /// Every name in it.
    pub names: Vec<String>,
    /// The names outside any `a[i]`.
    pub reads: Vec<String>,
    /// The `a` of each `a[i]` in it, and of the one that it assigns to.
    pub lists_read: Vec<String>,
    pub list_written: Option<String>,
    /// The variables to which it gives a value that does not come from the old one.
    pub overwrites: Vec<String>,
    /// The functions that it calls or passes on, as in `map(merge, rows)`.
    pub calls: Vec<String>,
    /// The methods that it calls on a variable, as in `queue.push(x)`.
    pub methods: Vec<String>,
    /// The names that are whole arguments of a call.
    pub arguments: Vec<String>,
    /// For each operand of a test's `and` and `or`: the function or variable that is all of it.
    pub conditions: Vec<Option<String>>,
    /// The small numbers that it compares something with, or counts up to.
    pub limits: Vec<usize>,
    /// It declares only arrays, and gives them no value.
    pub leaves_unset: bool,
    /// It names an element, as in `x = a[i]`.
    pub reads_element: bool,
    /// It assigns to an element, as in `a[i] = x`.
    pub stores_element: bool,
    /// It makes a list from a literal or a comprehension.
    pub builds_list: bool,
    /// It adds an element to a list, a stack or a queue.
    pub appends: bool,
    /// It tests whether two values are equal, neither of which is a literal number.
    pub equates: bool,
    /// It calls `max`, or uses `<` or `>`.
    pub compares: bool,
    /// It has the form `x = max(x, y)`.
    pub only_raises: bool,
    pub reads_input: bool,
    pub prints: bool,
}

/// Adds the facts of an expression or a simple statement.
pub fn collect(node: Node, text: &str, facts: &mut Facts) {
    let mut subscript_end = 0;
    descend(node, |node| {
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
            _ if is_call(node) => call(node, text, facts),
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
            "binary_expression" | "binary_operator" | "comparison_operator" => {
                comparison(node, text, facts);
            }
            _ if is_subscript(node) && node.start_byte() >= subscript_end => {
                subscript_end = node.end_byte();
                facts.reads_element = true;
                if let Some(name) = list_name(node, text) {
                    add_name(&mut facts.lists_read, name);
                }
            }
            _ => {}
        }
        !is_outlined_function(node)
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

fn call(node: Node, text: &str, facts: &mut Facts) {
    let callee = field(node, "function").unwrap_or(node);
    let name = last_name(callee, text);
    if name.len() > 64 {
        return;
    }
    facts.compares |= name.eq_ignore_ascii_case("max") || name == "max_element";
    facts.stores_element |= name == "swap" || name == "set" && node.kind() == "method_invocation";
    facts.equates |= name == "equals";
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
    let is_tuple = left.kind() == "pattern_list";
    if is_subscript(left) {
        facts.stores_element = true;
        facts.list_written = list_name(left, text).map(str::to_owned);
    } else if is_member_of_element(left) || is_tuple && children(left).into_iter().any(is_subscript)
    {
        facts.stores_element = true;
    } else if left.kind() == "pointer_expression" {
        facts.stores_element = true;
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
}

fn comparison(node: Node, text: &str, facts: &mut Facts) {
    let sign = field(node, "operator").or(field(node, "operators"));
    let (Some(sign), [left, right]) = (sign, &children(node)[..]) else {
        return;
    };
    let operands = [text_of(*left, text), text_of(*right, text)];
    match text_of(sign, text) {
        "<" | ">" | "<=" | ">=" => facts.compares = true,
        "==" | "===" | "!=" => {
            facts.equates |= operands.iter().all(|it| it.parse::<i64>().is_err())
        }
        _ => return,
    }
    let numbers = operands.iter().flat_map(|operand| operand.parse::<u8>());
    facts.limits.extend(numbers.map(usize::from));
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
                _ if is_call(node) => {
                    Some(last_name(field(node, "function").unwrap_or(node), text))
                }
                _ => None,
            };
            facts.conditions.push(name.map(str::to_owned));
        }
        is_logical
    });
}
