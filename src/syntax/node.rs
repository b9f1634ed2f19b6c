//! Reading the nodes of a syntax tree.

use tree_sitter::Node;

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

/// The line on which a node begins, counted from 1.
pub fn line_of(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

/// Whether a keyword is among the node's own children.
pub fn has_word(node: Node, word: &str, text: &str) -> bool {
    node.children(&mut node.walk())
        .any(|child| text_of(child, text) == word)
}

/// The expression within parentheses, or within a statement of its own.
pub fn unwrapped(mut node: Node) -> Node {
    while matches!(
        node.kind(),
        "parenthesized_expression" | "condition_clause" | "expression_statement"
    ) && let [inner] = children(node)[..]
    {
        node = inner;
    }
    node
}

/// The `c` of `a.b.c` or `a::c`.
pub fn last_name<'a>(node: Node, text: &'a str) -> &'a str {
    let member = ["field", "attribute", "property", "name"]
        .into_iter()
        .find_map(|name| field(node, name));
    text_of(member.unwrap_or(node), text)
}
