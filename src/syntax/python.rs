//! Python's variables and functions.

use tree_sitter::Node;

use super::node::{descend, field, text_of};
use super::scopes::{Declaration, Declarations, Function, Level};

pub struct Python<'t> {
    pub text: &'t str,
}

impl<'t> Python<'t> {
    /// The names in a list of parameters or on the left of an assignment.
    fn names(&self, pattern: Node) -> Vec<Declaration<'t>> {
        let mut names = Vec::new();
        descend(pattern, |node| {
            if node.kind() == "identifier" {
                names.push(Declaration::named(node, self.text));
            }
            !matches!(node.kind(), "subscript" | "attribute" | "type")
        });
        names
    }
}

impl<'t> Declarations<'t> for Python<'t> {
    fn variables(&mut self, node: Node<'t>, _: Level) -> Vec<Declaration<'t>> {
        let first = match node.kind() {
            "expression_statement" => node.named_child(0),
            _ => Some(node),
        };
        // In `a = b = 0`, the right side is another assignment.
        let bindings = std::iter::successors(first, |&binding| field(binding, "right"));
        let mut patterns: Vec<_> = bindings
            .take_while(|binding| matches!(binding.kind(), "assignment" | "for_statement"))
            .flat_map(|binding| field(binding, "left"))
            .collect();
        descend(node, |inner| {
            patterns.extend(field(inner, "name").filter(|_| inner.kind() == "named_expression"));
            inner.kind() != "block"
        });
        patterns.into_iter().flat_map(|it| self.names(it)).collect()
    }

    fn function(&mut self, node: Node<'t>, level: Level) -> Option<Function<'t>> {
        let mut outer_names = Vec::new();
        descend(field(node, "body")?, |inner| {
            if matches!(inner.kind(), "global_statement" | "nonlocal_statement") {
                outer_names.extend(self.names(inner).into_iter().map(|it| it.name));
            }
            inner.kind() != "function_definition"
        });
        Some(Function {
            name: Some(text_of(field(node, "name")?, self.text)),
            parameters: self.names(field(node, "parameters")?),
            is_method: level == Level::Class,
            outer_names,
            ..Function::default()
        })
    }
}
