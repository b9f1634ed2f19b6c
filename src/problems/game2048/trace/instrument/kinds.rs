//! Kinds of node, by the names that the five grammars give them.

use tree_sitter::Node;

use super::super::outline::SiteKind;
use crate::locate::syntax::{children, descend, field, is_block, is_function, text_of};

/// Whether a keyword is among the node's own children.
pub fn has_word(node: Node, word: &str, text: &str) -> bool {
    node.children(&mut node.walk())
        .any(|child| text_of(child, text) == word)
}

pub fn is_class(node: Node) -> bool {
    let is_class = matches!(
        node.kind(),
        "struct_specifier"
            | "class_specifier"
            | "namespace_definition"
            | "class_declaration"
            | "record_declaration"
            | "class_definition"
    );
    is_class && field(node, "body").is_some()
}

pub fn site_kind(statement: Node) -> Option<SiteKind> {
    Some(match statement.kind() {
        "expression_statement"
        | "declaration"
        | "local_variable_declaration"
        | "lexical_declaration"
        | "variable_declaration"
        | "delete_statement" => SiteKind::Simple,
        "for_statement"
        | "for_range_loop"
        | "enhanced_for_statement"
        | "for_in_statement"
        | "while_statement"
        | "do_statement" => SiteKind::Loop,
        "if_statement"
        | "switch_statement"
        | "switch_expression"
        | "match_statement"
        | "try_statement"
        | "try_with_resources_statement"
        | "with_statement" => SiteKind::Choice,
        "return_statement" => SiteKind::Return,
        "continue_statement" => SiteKind::Continue,
        "break_statement" => SiteKind::Break,
        _ => return None,
    })
}

/// The statement that a label is on.
pub fn unlabelled(mut node: Node) -> Node {
    while node.kind() == "labeled_statement"
        && let Some(&inner) = children(node).last()
    {
        node = inner;
    }
    node
}

/// The statements after `case 1:`.
pub fn case_statements(node: Node) -> Option<Vec<Node>> {
    let is_case = matches!(
        node.kind(),
        "case_statement" | "switch_case" | "switch_default" | "switch_block_statement_group"
    );
    if !is_case {
        return None;
    }
    let mut statements = children(node);
    statements
        .retain(|&child| Some(child) != field(node, "value") && child.kind() != "switch_label");
    Some(statements)
}

/// Whether a function gets probes of its own. Of those that are only an expression, the named ones do.
pub fn is_traced_function(node: Node) -> bool {
    let is_named = || {
        node.parent()
            .is_some_and(|it| it.kind() == "variable_declarator")
    };
    is_function(node) && field(node, "body").is_some_and(is_block)
        || node.kind() == "arrow_function" && is_named()
}

/// Whether an expression is a literal or the result of an operator, and is safe to work out twice.
pub fn is_plain_value(value: Node, text: &str) -> bool {
    let mut inner = value;
    while let ("parenthesized_expression", Some(child)) = (inner.kind(), inner.named_child(0)) {
        inner = child;
    }
    let mut is_plain = matches!(
        inner.kind(),
        "binary_expression" | "unary_expression" | "true" | "false" | "number_literal"
    );
    descend(value, |node| {
        // A shift may read or print, and a call may do anything.
        let sign = field(node, "operator").map(|it| text_of(it, text));
        is_plain &= !matches!(sign, Some("<<" | ">>"))
            && !matches!(
                node.kind(),
                "assignment_expression"
                    | "update_expression"
                    | "call_expression"
                    | "method_invocation"
                    | "object_creation_expression"
                    | "new_expression"
                    | "lambda_expression"
            );
        is_plain
    });
    is_plain
}

pub fn is_subscript(node: Node) -> bool {
    matches!(
        node.kind(),
        "subscript_expression" | "subscript" | "array_access"
    )
}
