//! Recognises the ways of copying a list that leave its elements shared, in the languages whose
//! variables are references.

use tree_sitter::Node;

use crate::syntax::kinds::is_subscript;
use crate::syntax::node::{children, field, text_of};

/// The name of the list whose elements this node shares with another, as the `a` of `a[:]`.
pub fn shared_list<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let list = match node.kind() {
        "subscript"
            if text_of(field(node, "subscript")?, text)
                .replace(':', "")
                .is_empty() =>
        {
            field(node, "value")?
        }
        "spread_element" => node.named_child(0)?,
        "list_comprehension" => match children(node)[..] {
            [item, clause] if text_of(item, text) == text_of(field(clause, "left")?, text) => {
                field(clause, "right")?
            }
            [item, _] => whole_row(item)?,
            _ => return None,
        },
        "call" | "call_expression" | "method_invocation" => copied(node, text)?,
        "variable_declarator" => field(node, "value")?,
        "assignment" | "assignment_expression" => assigned(node)?,
        _ => return None,
    };
    // A copy that is only gone through is not kept.
    let is_kept = node
        .parent()
        .is_none_or(|it| !it.kind().starts_with("for_"));
    (is_kept && list.kind() == "identifier").then(|| text_of(list, text))
}

/// The `a` of `a.clone()` or `list(a)`.
fn copied<'t>(call: Node<'t>, text: &str) -> Option<Node<'t>> {
    let callee = field(call, "function").unwrap_or(call);
    let name = ["attribute", "property", "name"].map(|it| field(callee, it));
    let name = text_of(name.into_iter().flatten().next().unwrap_or(callee), text);
    let first = field(call, "arguments")?.named_child(0);
    match (name, first, field(callee, "object")) {
        ("copy" | "clone" | "slice", None, receiver) => receiver,
        ("append" | "push" | "add", Some(item), Some(_)) => whole_row(item),
        ("list", first, _) | ("copy" | "copyOf" | "arraycopy", first, Some(_)) => first,
        _ => None,
    }
}

/// The `a` of `a[i]`, but not of `a[:]`.
fn whole_row(item: Node) -> Option<Node> {
    let is_plain = item.named_child(1)?.kind() == "identifier";
    item.named_child(0)
        .filter(|_| is_subscript(item) && is_plain)
}

/// The `a` of `b = a` or `b[i] = a[i]`.
fn assigned(assignment: Node) -> Option<Node> {
    let (left, right) = (field(assignment, "left")?, field(assignment, "right")?);
    match is_subscript(left) && is_subscript(right) {
        true => right.named_child(0),
        false => Some(right),
    }
}

/// Whether this makes a table whose rows are all one list, as `[[0] * n] * n` and `fill(row)` do.
pub fn repeats_row(node: Node, text: &str) -> bool {
    let row = match node.kind() {
        "binary_operator" => field(node, "left").filter(|it| it.kind() == "list"),
        "call_expression" => field(node, "arguments").filter(|_| {
            field(node, "function").is_some_and(|it| text_of(it, text).ends_with(".fill"))
        }),
        _ => None,
    };
    row.and_then(|it| it.named_child(0)).is_some_and(|row| {
        let row = text_of(row, text);
        row.starts_with('[') || row.contains("Array(")
    })
}
