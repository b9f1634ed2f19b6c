//! The ways of copying a list that leave its elements shared, in the languages whose variables are
//! references.

use tree_sitter::Node;

use super::kinds::{is_call, is_subscript};
use super::node::{children, field, last_name, text_of};

/// The list whose elements this node shares with another, as the `a` of `a[:]`.
pub fn shared_list<'t>(node: Node<'t>, text: &str) -> Option<Node<'t>> {
    let list = match node.kind() {
        "subscript"
            if text_of(field(node, "subscript")?, text)
                .bytes()
                .all(|it| it == b':') =>
        {
            field(node, "value")
        }
        "spread_element" => node.named_child(0),
        "list_comprehension" => match children(node)[..] {
            [item, clause] if text_of(item, text) == text_of(field(clause, "left")?, text) => {
                field(clause, "right")
            }
            [item, _] => whole_row(item),
            _ => None,
        },
        _ if is_call(node) => {
            let callee = field(node, "function").unwrap_or(node);
            let first = field(node, "arguments")?.named_child(0);
            match (last_name(callee, text), first, field(callee, "object")) {
                ("copy" | "clone" | "slice", None, receiver) => receiver,
                ("append" | "push" | "add", Some(item), Some(_)) => whole_row(item),
                ("list", first, _) | ("copy" | "copyOf" | "arraycopy", first, Some(_)) => first,
                _ => None,
            }
        }
        "variable_declarator" => field(node, "value"),
        "assignment" | "assignment_expression" => match is_subscript(field(node, "left")?) {
            true => whole_row(field(node, "right")?).or(field(node, "right")),
            false => field(node, "right"),
        },
        _ => None,
    };
    // A copy that is only gone through is not kept.
    list.filter(|_| {
        node.parent()
            .is_none_or(|it| !it.kind().starts_with("for_"))
    })
}

/// The `a` of `a[i]`, but not of `a[:]`.
fn whole_row(item: Node) -> Option<Node> {
    let is_plain = is_subscript(item) && item.named_child(1)?.kind() == "identifier";
    item.named_child(0).filter(|_| is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::node::descend;
    use crate::syntax::{Language, Syntax};

    fn shares(language: Language, code: &str) -> bool {
        let mut shares = false;
        descend(Syntax::parse(language, code).unwrap().root(), |node| {
            shares |= shared_list(node, code).is_some_and(|it| text_of(it, code) == "a");
            true
        });
        shares
    }

    #[test]
    fn only_copies_that_share_their_rows_are_found() {
        for code in [
            "a",
            "a[:]",
            "a.copy()",
            "list(a)",
            "copy.copy(a)",
            "[r for r in a]",
        ] {
            assert!(shares(Language::Python, &format!("b = {code}\n")), "{code}");
        }
        for code in ["copy.deepcopy(a)", "[r[:] for r in a]", "a[1:]", "copy(a)"] {
            assert!(
                !shares(Language::Python, &format!("b = {code}\n")),
                "{code}"
            );
        }
        assert!(shares(
            Language::Java,
            "class A { void f() { b = a.clone(); } }"
        ));
        assert!(!shares(
            Language::Java,
            "class A { void f() { b[i] = a[i].clone(); } }"
        ));
        assert!(shares(Language::JavaScript, "b = [...a];"));
    }
}
