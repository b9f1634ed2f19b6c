//! Kinds of node, by the names that the five grammars give them.

use tree_sitter::Node;

use super::node::{children, descend, field, text_of, unwrapped};

pub fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_definition"
            | "lambda_expression"
            | "method_declaration"
            | "constructor_declaration"
            | "function_declaration"
            | "function_expression"
            | "arrow_function"
            | "method_definition"
    )
}

pub fn is_block(node: Node) -> bool {
    matches!(
        node.kind(),
        "compound_statement" | "block" | "statement_block" | "constructor_body"
    )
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

pub fn is_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "for_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
            | "for_in_statement"
            | "while_statement"
            | "do_statement"
    )
}

pub fn is_call(node: Node) -> bool {
    matches!(
        node.kind(),
        "call" | "call_expression" | "method_invocation"
    )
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

/// Whether a function has sites of its own. One that is only an expression does if it has a name.
pub fn is_outlined_function(node: Node) -> bool {
    let is_named = || {
        node.parent()
            .is_some_and(|it| it.kind() == "variable_declarator")
    };
    is_function(node) && field(node, "body").is_some_and(is_block)
        || node.kind() == "arrow_function" && is_named()
}

/// Whether an expression is a literal or the result of an operator, and is safe to evaluate twice.
pub fn is_plain_value(value: Node, text: &str) -> bool {
    let mut is_plain = matches!(
        unwrapped(value).kind(),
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
