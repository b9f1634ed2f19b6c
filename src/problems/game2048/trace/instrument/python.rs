//! Python. The runtime finds variables by name in the caller's frame, and counts frames itself.

use tree_sitter::Node;

use super::super::outline::{SiteId, VariableId};
use super::dialect::{Dialect, Function, Insertion, Scope, Variable};
use crate::locate::syntax::{children, descend, field, text_of};

/// Traces Python.
pub struct Python<'a> {
    pub text: &'a str,
}

impl Python<'_> {
    /// The names in a list of parameters or on the left of an assignment.
    fn names(&self, pattern: Option<Node>) -> Vec<Variable> {
        let mut names = Vec::new();
        if let Some(pattern) = pattern {
            descend(pattern, |node| {
                if node.kind() == "identifier" {
                    names.push(Variable::new(text_of(node, self.text), None, false));
                }
                !matches!(node.kind(), "subscript" | "attribute" | "type")
            });
        }
        names
    }

    /// Imports the runtime, after any `from __future__`.
    pub fn import(root: Node) -> Option<Insertion> {
        let statements = children(root);
        let is_future = |node: &Node| node.kind() == "future_import_statement";
        let first = statements
            .iter()
            .rposition(is_future)
            .map_or(0, |at| at + 1);
        let import = "from banrye_trace import banrye_at, banrye_on, banrye_returned\n";
        Some((statements.get(first)?.start_byte(), import.to_owned()))
    }
}

impl Dialect for Python<'_> {
    fn declared(&mut self, node: Node, _: Scope, _: &mut Vec<Insertion>) -> Vec<Variable> {
        let binding = match node.kind() {
            "expression_statement" => node.named_child(0),
            _ => Some(node),
        };
        let binding = binding.filter(|node| matches!(node.kind(), "assignment" | "for_statement"));
        self.names(binding.and_then(|binding| field(binding, "left")))
    }

    fn function(&mut self, node: Node, in_class: bool) -> Option<Function> {
        let mut outer_names = Vec::new();
        descend(field(node, "body")?, |inner| {
            if matches!(inner.kind(), "global_statement" | "nonlocal_statement") {
                outer_names.extend(self.names(Some(inner)).into_iter().map(|it| it.name));
            }
            inner.kind() != "function_definition"
        });
        Some(Function {
            outer_names,
            has_this: in_class,
            name: Some(text_of(field(node, "name")?, self.text).to_owned()),
            parameters: self.names(field(node, "parameters")),
            ..Function::default()
        })
    }

    fn probe(&self, site: SiteId, _: &[(VariableId, &str)]) -> String {
        format!("banrye_on[{site}] and banrye_at({site})")
    }

    fn record_returned(&self, site: SiteId, _: &[(VariableId, &str)]) -> Option<String> {
        Some(format!("banrye_returned({site}, "))
    }

    fn is_indented(&self) -> bool {
        true
    }

    fn is_script(&self) -> bool {
        true
    }
}
