//! JavaScript. A variable is handed over as a function, since reading it too early throws.

use tree_sitter::Node;

use super::super::outline::{SiteId, VariableId};
use super::dialect::{Dialect, Function, Insertion, Scope, Variable};
use crate::locate::syntax::{children, descend, field, text_of};

/// Traces JavaScript.
pub struct JavaScript<'a> {
    pub text: &'a str,
}

impl JavaScript<'_> {
    fn names(&self, pattern: Node) -> Vec<Variable> {
        let mut names = Vec::new();
        descend(pattern, |node| {
            if matches!(
                node.kind(),
                "identifier" | "shorthand_property_identifier_pattern"
            ) {
                let name = text_of(node, self.text);
                names.push(Variable::new(name, Some(name.to_owned()), false));
            }
            !node.kind().ends_with("expression")
        });
        names
    }

    /// The names that a function assigns without declaring them.
    fn outer_names(&self, function: Node) -> Vec<String> {
        let (mut assigned, mut declared) = (Vec::new(), Vec::new());
        descend(function, |node| {
            match node.kind() {
                "variable_declarator" => declared.extend(
                    field(node, "name")
                        .map(|it| self.names(it))
                        .unwrap_or_default(),
                ),
                _ => assigned.extend(field(node, "left").filter(|it| it.kind() == "identifier")),
            }
            true
        });
        let names = assigned
            .into_iter()
            .map(|it| text_of(it, self.text).to_owned());
        names
            .filter(|name| declared.iter().all(|it| it.name != *name))
            .collect()
    }
}

fn list(variables: &[(VariableId, &str)]) -> String {
    let pairs: Vec<String> = variables
        .iter()
        .map(|(id, code)| format!("[{id},()=>{code}]"))
        .collect();
    format!("[{}]", pairs.join(","))
}

impl Dialect for JavaScript<'_> {
    fn declared(&mut self, node: Node, _: Scope, _: &mut Vec<Insertion>) -> Vec<Variable> {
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

    fn function(&mut self, node: Node, in_class: bool) -> Option<Function> {
        let parameters = field(node, "parameters").or(field(node, "parameter"))?;
        let mut parameters = self.names(parameters);
        if in_class {
            parameters.push(Variable::new("this", Some("this".to_owned()), false));
        }
        Some(Function {
            name: field(node, "name").map(|name| text_of(name, self.text).to_owned()),
            parameters,
            has_this: in_class || node.kind() == "method_definition",
            outer_names: self.outer_names(node),
            prologue: "banryeTrace.depth++;try{",
            epilogue: "}finally{banryeTrace.depth--}",
            ..Function::default()
        })
    }

    fn probe(&self, site: SiteId, variables: &[(VariableId, &str)]) -> String {
        let variables = list(variables);
        format!(";banryeTrace.on[{site}]&&banryeTrace.at({site},{variables});")
    }

    fn record_returned(&self, site: SiteId, variables: &[(VariableId, &str)]) -> Option<String> {
        let variables = list(variables);
        Some(format!("banryeTrace.returned({site},()=>{variables},"))
    }

    fn is_script(&self) -> bool {
        true
    }
}
