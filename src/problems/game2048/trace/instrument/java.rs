//! Java, whose compiler refuses unreachable statements and variables that may be unset.

use tree_sitter::Node;

use super::super::outline::{SiteId, VariableId};
use super::dialect::{Dialect, Function, Insertion, Scope, Variable};
use super::kinds::has_word;
use crate::locate::syntax::{children, field, fields, text_of};

/// Traces Java.
pub struct Java<'a> {
    pub text: &'a str,
}

impl Java<'_> {
    fn has_modifier(&self, node: Node, word: &str) -> bool {
        let modifiers = node.named_child(0).filter(|it| it.kind() == "modifiers");
        modifiers.is_some_and(|modifiers| has_word(modifiers, word, self.text))
    }

    /// `named` holds the name, and `typed` the type.
    fn variable(&self, named: Node, typed: Node) -> Option<Variable> {
        let name = text_of(field(named, "name")?, self.text);
        let is_primitive = matches!(
            field(typed, "type")?.kind(),
            "integral_type" | "floating_point_type" | "boolean_type"
        );
        let is_number = is_primitive && field(named, "dimensions").is_none();
        Some(Variable::new(name, Some(name.to_owned()), is_number))
    }
}

impl Dialect for Java<'_> {
    fn declared(&mut self, node: Node, _: Scope, edits: &mut Vec<Insertion>) -> Vec<Variable> {
        let is_field = match node.kind() {
            "field_declaration" => true,
            "local_variable_declaration" => false,
            "enhanced_for_statement" => return Vec::from_iter(self.variable(node, node)),
            _ => return Vec::new(),
        };
        let mut variables = Vec::new();
        for declarator in fields(node, "declarator") {
            let Some(mut variable) = self.variable(declarator, node) else {
                continue;
            };
            let is_unset = field(declarator, "value").is_none();
            let is_final = self.has_modifier(node, "final");
            if is_unset && (is_final || !is_field && variable.is_number) {
                variable.code = None;
            } else if is_unset && !is_field {
                edits.push((declarator.end_byte(), "=null".to_owned()));
            }
            // An instance's fields are reached through `this`.
            if is_field && !self.has_modifier(node, "static") {
                variable.code = None;
            }
            variables.push(variable);
        }
        variables
    }

    fn function(&mut self, node: Node, _: bool) -> Option<Function> {
        let statements = children(field(node, "body")?);
        let is_delegating = |first: &Node| first.kind() == "explicit_constructor_invocation";
        if node.kind() == "lambda_expression" || statements.first().is_some_and(is_delegating) {
            return None;
        }
        let mut parameters: Vec<Variable> = children(field(node, "parameters")?)
            .into_iter()
            .filter_map(|parameter| self.variable(parameter, parameter))
            .collect();
        parameters.push(Variable {
            is_instance: true,
            ..Variable::new("this", Some("this".to_owned()), false)
        });
        let returns_value = field(node, "type").is_some_and(|it| it.kind() != "void_type");
        Some(Function {
            name: Some(text_of(field(node, "name")?, self.text).to_owned()),
            parameters,
            has_this: !self.has_modifier(node, "static"),
            prologue: "BanryeTrace.depth++;try{if(true){",
            epilogue: if returns_value {
                "}throw null;}finally{BanryeTrace.depth--;}"
            } else {
                "}}finally{BanryeTrace.depth--;}"
            },
            ..Function::default()
        })
    }

    fn probe(&self, site: SiteId, variables: &[(VariableId, &str)]) -> String {
        let mut probe = format!("if(BanryeTrace.ON[{site}])BanryeTrace.at({site}");
        for (id, code) in variables {
            probe += &format!(",{id},{code}");
        }
        probe + ");"
    }

    /// The compiler takes it that an `if` may end, even when its body cannot.
    fn around_compound(&self) -> (&'static str, &'static str) {
        ("if(true){", "}")
    }

    fn hoists_members(&self) -> bool {
        true
    }
}
