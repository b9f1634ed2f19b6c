//! Finds the copy of a board that shares its rows, in the languages whose variables are references.

use tree_sitter::Node;

use crate::problems::game2048::trace::finding::{Cause, Fault, Finding};
use crate::problems::game2048::trace::session::Session;
use crate::syntax::SiteId;
use crate::syntax::kinds::{is_call, is_outlined_function, is_subscript};
use crate::syntax::node::{children, descend, field, last_name, text_of};

/// Moves a finding of a board that was not put back to such a copy, if the program has one. The copy
/// alone is no fault, since it is harmless in a program that never changes a row.
pub fn refine(session: &Session, mut finding: Finding) -> Finding {
    if let Fault::NotRestored { cause, .. } | Fault::NeverGoesBack(cause) = &mut finding.fault
        && !session.outline.syntax.language.is_native()
        && let Some(site) = session.outline.ids().find(|&it| shares_rows(session, it))
    {
        (finding.line, *cause) = (session.outline[site].line, Cause::ShallowCopy);
    }
    finding
}

fn shares_rows(session: &Session, site: SiteId) -> bool {
    let (outline, text) = (session.outline, session.outline.syntax.text);
    let is_old_board = |name: &str| {
        // A function may hand on the rows of a table that it has just made.
        let mut earlier = outline[site].function + 1..site;
        let is_fresh = !outline.is_in_main(site)
            && earlier.any(|it| outline[it].facts.target.as_deref() == Some(name));
        let boards = &session.calibration.lists_of_rows;
        !is_fresh
            && outline
                .variable(name)
                .is_some_and(|it| boards.contains(&it))
    };
    let mut shares = false;
    for &part in &outline[site].header {
        descend(part, |node| {
            shares |= shared_list(node, text).is_some_and(|it| is_old_board(text_of(it, text)));
            !is_outlined_function(node)
        });
    }
    shares && session.calibration.ran.contains(&outline[site].function)
}

/// The list whose elements this node shares with another, as the `a` of `a[:]`.
fn shared_list<'t>(node: Node<'t>, text: &str) -> Option<Node<'t>> {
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
