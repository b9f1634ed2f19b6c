//! JavaScript's variables and functions.

use tree_sitter::Node;

use super::node::{children, descend, field, text_of};
use super::scopes::{Declaration, Declarations, Function, Level};

pub struct JavaScript<'t> {
    pub text: &'t str,
}

impl<'t> JavaScript<'t> {
    fn names(&self, pattern: Node) -> Vec<Declaration<'t>> {
        let mut names = Vec::new();
        descend(pattern, |node| {
            if matches!(
                node.kind(),
                "identifier" | "shorthand_property_identifier_pattern"
            ) {
                names.push(Declaration::named(node, self.text));
            }
            !node.kind().ends_with("expression")
        });
        names
    }

    /// The names that a function assigns without declaring them.
    fn outer_names(&self, function: Node) -> Vec<String> {
        let (mut assigned, mut declared) = (Vec::new(), Vec::new());
        descend(function, |node| {
            match (node.kind(), field(node, "name")) {
                ("variable_declarator", Some(pattern)) => declared.extend(self.names(pattern)),
                _ => assigned.extend(field(node, "left").filter(|it| it.kind() == "identifier")),
            }
            true
        });
        let names = assigned.into_iter().map(|it| text_of(it, self.text));
        names
            .filter(|name| declared.iter().all(|it| it.name != *name))
            .map(str::to_owned)
            .collect()
    }
}

impl<'t> Declarations<'t> for JavaScript<'t> {
    fn variables(&mut self, node: Node<'t>, _: Level) -> Vec<Declaration<'t>> {
        let patterns: Vec<Node> = match node.kind() {
            "lexical_declaration" | "variable_declaration" => children(node)
                .into_iter()
                .filter_map(|declarator| field(declarator, "name"))
                .collect(),
            "for_in_statement" => Vec::from_iter(field(node, "left")),
            "expression_statement" => {
                Vec::from_iter(node.named_child(0).and_then(|it| field(it, "left")))
            }
            _ => Vec::new(),
        };
        patterns.into_iter().flat_map(|it| self.names(it)).collect()
    }

    fn function(&mut self, node: Node<'t>, level: Level) -> Option<Function<'t>> {
        let parameters = field(node, "parameters").or(field(node, "parameter"))?;
        Some(Function {
            name: field(node, "name").map(|name| text_of(name, self.text)),
            parameters: self.names(parameters),
            is_method: node.kind() == "method_definition",
            has_this: (node.kind() != "arrow_function").then_some(level == Level::Class),
            outer_names: self.outer_names(node),
            ..Function::default()
        })
    }
}
