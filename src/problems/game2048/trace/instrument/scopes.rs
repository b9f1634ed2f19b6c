//! The variables that are visible at the place that the walker has reached.

use std::collections::HashMap;
use std::ops::Range;

use super::super::outline::VariableId;
use super::dialect::{Function, Variable};

/// Only the nearest declarations are looked at, so that a probe stays small.
const MAX_VISIBLE: usize = 96;
const MAX_VARIABLES: usize = 2000;

/// What the innermost function sees.
#[derive(Default)]
pub struct FunctionScope {
    has_this: bool,
    /// Where its own declarations start in the stack, and where those of the outermost function do.
    start: usize,
    outermost: Option<usize>,
    /// The names that it assigns, but that belong to an outer scope.
    outer_names: Vec<String>,
    /// The declarations that a lambda does not capture.
    hidden: Range<usize>,
}

/// A stack of declarations, and a number for each name.
#[derive(Default)]
pub struct Scopes {
    pub stack: Vec<Variable>,
    pub function: FunctionScope,
    pub names: Vec<String>,
    ids: HashMap<String, VariableId>,
}

impl Scopes {
    pub fn number(&mut self, name: &str) {
        if self.names.len() < MAX_VARIABLES && !self.ids.contains_key(name) {
            self.ids.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
        }
    }

    pub fn declare(&mut self, variables: Vec<Variable>) {
        for variable in variables {
            self.number(&variable.name);
            self.stack.push(variable);
        }
    }

    /// Starts a function, and returns the scope to put back at its end.
    pub fn enter(&mut self, function: &mut Function) -> FunctionScope {
        let before = self.stack.len();
        let outermost = self.function.outermost.unwrap_or(before);
        let inner = FunctionScope {
            has_this: function.has_this,
            // A parameter may stand for its caller's variable.
            start: before + function.parameters.len(),
            outermost: Some(outermost),
            outer_names: std::mem::take(&mut function.outer_names),
            hidden: match function.is_isolated {
                true => outermost..before,
                false => self.function.hidden.clone(),
            },
        };
        self.declare(std::mem::take(&mut function.parameters));
        std::mem::replace(&mut self.function, inner)
    }

    /// Whether each call of the innermost function has its own variable of this name.
    pub fn is_local(&self, name: &str) -> bool {
        let mut own = self.stack.iter().skip(self.function.start);
        own.any(|it| it.name == name) && !self.function.outer_names.iter().any(|it| it == name)
    }

    /// The code for each visible variable. Plain numbers are left out, except `target`, unless
    /// `with_numbers` is set.
    pub fn visible(&self, with_numbers: bool, target: Option<&str>) -> Vec<(VariableId, &str)> {
        let mut seen = Vec::new();
        let mut visible = Vec::new();
        for (at, variable) in self.stack.iter().enumerate().rev().take(MAX_VISIBLE) {
            if seen.contains(&&variable.name) || self.function.hidden.contains(&at) {
                continue;
            }
            seen.push(&variable.name);
            let is_wanted = with_numbers || !variable.is_number || target == Some(&variable.name);
            if let (Some(code), Some(&id)) = (&variable.code, self.ids.get(&variable.name))
                && is_wanted
                && (self.function.has_this || !variable.is_instance)
            {
                visible.push((id, code.as_str()));
            }
        }
        visible
    }
}
