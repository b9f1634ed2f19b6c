//! Helpers for reading the syntax trees of all five grammars.

use tree_sitter::{Node, Parser, Tree};

pub fn parse(text: &str, grammar: &tree_sitter::Language) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    parser.parse(text, None)
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

pub fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk())
        .filter(Node::is_named)
        .collect()
}

/// The named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.is_extra() || child.is_error())
        .collect()
}

pub fn has_word(node: Node, word: &str, text: &str) -> bool {
    node.children(&mut node.walk())
        .any(|child| text_of(child, text) == word)
}

/// Visits the node and its descendants in order, without recursion. `visit` says whether to go
/// into the node that it was given.
pub fn descend<'t>(node: Node<'t>, mut visit: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = node.walk();
    loop {
        if visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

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
