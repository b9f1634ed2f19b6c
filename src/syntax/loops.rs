//! Telling from its syntax that a loop counts towards a fixed bound, or what shows its progress.

use tree_sitter::Node;

use super::kinds::is_block;
use super::node::{children, descend, field, fields, text_of, unwrapped};
use super::parse::{Language, Syntax};

/// Methods that make a container longer.
const GROWING: &[&str] = &[
    "push", "emplace", "add", "append", "insert", "extend", "offer",
];

/// A statement that moves a variable by a constant.
struct Step<'t> {
    node: Node<'t>,
    variable: &'t str,
    is_upwards: bool,
}

/// Whether a loop goes through a collection or counts towards a fixed bound, and so must end.
pub fn is_counted(node: Node, syntax: &Syntax) -> bool {
    let (text, is_python) = (syntax.text, syntax.language == Language::Python);
    if !matches!(
        node.kind(),
        "for_statement" | "while_statement" | "do_statement"
    ) {
        return true;
    }
    let Some(body) = field(node, "body") else {
        return false;
    };
    if is_python && let Some(items) = field(node, "right") {
        let written = text_of(items, text);
        let is_endless = written.contains("count(") || written.contains("cycle(");
        return !is_endless && (items.kind() != "identifier" || changes(body, written, text) == 0);
    }
    let Some(condition) = field(node, "condition").map(unwrapped) else {
        return false;
    };
    let mut statements = fields(node, "update");
    if is_block(body) && !holds_any(body, &["continue_statement", "goto_statement"]) {
        statements.extend(children(body));
    }
    // As in `while (t--)` and `while (t-- > 0)`.
    let tested = field(condition, "left").unwrap_or(condition);
    if step_of(tested, text)
        .is_some_and(|step| !step.is_upwards && changes(body, step.variable, text) == 0)
    {
        return true;
    }
    let mut steps = statements
        .into_iter()
        .filter_map(|statement| step_of(statement, text));
    steps.any(|step| reaches_bound(&step, condition, body, text))
}

/// Whether a loop goes on until a queue or a stack is empty.
pub fn empties_container(node: Node, syntax: &Syntax) -> bool {
    field(node, "condition").is_some_and(|test| {
        let condition = text_of(test, syntax.text);
        let signs = ["empty()", "Empty()", "size()", "len("];
        syntax.language == Language::Python && test.kind() == "identifier"
            || signs.iter().any(|sign| condition.contains(sign)) && !condition.contains('<')
    })
}

/// A variable that the loop changes, and the name or number that it is compared with to end the loop.
pub fn compared_pair(node: Node, text: &str) -> Option<[String; 2]> {
    let body = field(node, "body")?;
    let mut exits = children(body);
    exits.retain(|&it| {
        it.kind() == "if_statement" && holds_any(it, &["break_statement", "return_statement"])
    });
    let mut tests = Vec::from_iter(
        exits
            .into_iter()
            .chain([node])
            .flat_map(|it| field(it, "condition")),
    );
    while let Some(test) = tests.pop().map(unwrapped) {
        let pair = match binary(test, text) {
            Some((left, "&&" | "and" | "||" | "or", right)) => {
                tests.extend([right, left]);
                continue;
            }
            Some((left, "<" | "<=" | ">" | ">=" | "==" | "!=", right)) => {
                [left, right].map(|side| text_of(side, text))
            }
            _ => [text_of(test, text), "0"],
        };
        let is_word = |side: &&str| side.chars().all(|it| it.is_alphanumeric() || it == '_');
        if pair.iter().all(is_word) && pair.iter().any(|side| changes(node, side, text) > 0) {
            return Some(pair.map(str::to_owned));
        }
    }
    None
}

fn reaches_bound(step: &Step<'_>, condition: Node, body: Node, text: &str) -> bool {
    let mut waiting = vec![condition];
    while let Some(test) = waiting.pop() {
        let Some((left, operator, right)) = binary(unwrapped(test), text) else {
            continue;
        };
        let (lower, upper) = match operator {
            "&&" | "and" => {
                waiting.extend([left, right]);
                continue;
            }
            // An unsigned counter never goes below zero.
            ">=" if text_of(right, text) == "0" => continue,
            "<" | "<=" => (left, right),
            ">" | ">=" => (right, left),
            _ => continue,
        };
        let (counter, bound) = if step.is_upwards {
            (lower, upper)
        } else {
            (upper, lower)
        };
        let own_changes = usize::from(body.byte_range().contains(&step.node.start_byte()));
        if names(counter, text).contains(&step.variable)
            && !text_of(counter, text).contains(['[', '(', '-', '/', '%'])
            && changes(body, step.variable, text) == own_changes
            && names(bound, text)
                .iter()
                .all(|name| changes(body, name, text) == 0)
        {
            return true;
        }
    }
    false
}

fn step_of<'t>(statement: Node<'t>, text: &'t str) -> Option<Step<'t>> {
    let node = unwrapped(statement);
    let (variable, is_upwards) = if node.kind() == "update_expression" {
        (node.named_child(0)?, text_of(node, text).contains("++"))
    } else {
        let (left, operator, right) = binary(node, text)?;
        let is_constant = text_of(right, text)
            .parse::<u64>()
            .is_ok_and(|size| size > 0);
        if !is_constant || !matches!(operator, "+=" | "-=") {
            return None;
        }
        (left, operator == "+=")
    };
    let variable = text_of(variable, text);
    Some(Step {
        node,
        variable,
        is_upwards,
    })
}

/// How many places within `body` assign to the variable, or make it longer.
fn changes(body: Node, variable: &str, text: &str) -> usize {
    let mut count = 0;
    descend(body, |node| {
        let targets = match node.kind() {
            "update_expression" => children(node),
            "assignment_expression" | "assignment" | "augmented_assignment" | "for_statement" => {
                match field(node, "left") {
                    Some(left) if left.kind() == "pattern_list" => children(left),
                    left => Vec::from_iter(left),
                }
            }
            "call" | "call_expression" | "method_invocation" => {
                count += usize::from(grows(text_of(node, text), variable));
                Vec::new()
            }
            _ => Vec::new(),
        };
        count += targets
            .iter()
            .filter(|target| text_of(**target, text) == variable)
            .count();
        true
    });
    count
}

fn grows(call: &str, variable: &str) -> bool {
    let method = call
        .strip_prefix(variable)
        .and_then(|rest| rest.strip_prefix('.'));
    method.is_some_and(|method| GROWING.iter().any(|start| method.starts_with(start)))
}

fn holds_any(body: Node, kinds: &[&str]) -> bool {
    let mut is_found = false;
    descend(body, |node| {
        is_found |= kinds.contains(&node.kind());
        !is_found
    });
    is_found
}

fn names<'t>(expression: Node<'t>, text: &'t str) -> Vec<&'t str> {
    let mut names = Vec::new();
    descend(expression, |node| {
        if node.kind() == "identifier" {
            names.push(text_of(node, text));
        }
        true
    });
    names
}

fn binary<'t>(node: Node<'t>, text: &'t str) -> Option<(Node<'t>, &'t str, Node<'t>)> {
    if node.child_count() != 3 {
        return None;
    }
    Some((
        node.child(0)?,
        text_of(node.child(1)?, text),
        node.child(2)?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::kinds::is_loop;

    fn is_open(language: &str, code: &str) -> bool {
        let text = match language {
            "python" => code.to_owned(),
            "java" => format!("class A {{ void f() {{ {code} }} }}"),
            _ => format!("void f() {{ {code} }}"),
        };
        let syntax = Syntax::parse(Language::named(language).unwrap(), &text).unwrap();
        let mut loops = Vec::new();
        descend(syntax.root(), |node| {
            loops.extend(is_loop(node).then_some(node));
            true
        });
        !is_counted(loops[0], &syntax)
    }

    #[test]
    fn a_loop_whose_counter_must_reach_its_bound_is_not_open() {
        for language in ["c", "cpp", "java"] {
            for code in [
                "for (int i = 0; i < n; i++) a[i] = 0;",
                "for (int i = n; i > 0 && a[i] != 0; i -= 2) { if (x) continue; }",
                "for (int i = 2; n >= i * i; ++i) s += v.size();",
                "while (i < n) { f(i); i++; }",
                "while (t-- > 0) f();",
            ] {
                assert!(!is_open(language, code), "{language}: {code}");
            }
        }
        assert!(!is_open("cpp", "while (t--) f();"));
        for code in ["for i in range(n):\n i -= 1\n", "while i < n:\n i += 1\n"] {
            assert!(!is_open("python", code), "{code}");
        }
    }

    #[test]
    fn any_other_loop_is_open() {
        for language in ["c", "cpp", "java"] {
            for code in [
                "for (;;) f();",
                "for (int j = 0; j < n; i++) f();",
                "for (int i = 0; i < n; i--) f();",
                "for (int i = 0; i < n; i++) { if (x) i--; }",
                "for (int i = 0; i < n; i++) n += 1;",
                "for (int i = 0; i < n; i += step) f();",
                "for (int i = 0; i != n; i += 2) f();",
                "for (int i = 0; i < v.size(); i++) v.add(1);",
                "while (i < n) { if (x) continue; i++; }",
                "while (i < n) { if (x) i++; }",
                "do { f(); } while (x);",
            ] {
                assert!(is_open(language, code), "{language}: {code}");
            }
        }
        assert!(is_open("cpp", "for (size_t i = n; i >= 0; i--) f();"));
        for code in [
            "for x in a:\n a.append(x)\n",
            "while i < n:\n i += 1\n i, j = 0, 0\n",
        ] {
            assert!(is_open("python", code), "{code}");
        }
    }
}
