//! The variables that are visible at the place that the walker has reached.

use std::collections::HashMap;

use super::super::outline::VariableId;
use super::dialect::Variable;

/// Only the nearest declarations are looked at, so that a probe stays small.
const MAX_VISIBLE: usize = 96;
const MAX_VARIABLES: usize = 2000;

/// A stack of declarations, and a number for each name.
#[derive(Default)]
pub struct Scopes {
    pub stack: Vec<Variable>,
    pub has_this: bool,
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

    /// The code for each visible variable. Plain numbers are left out, except `target`, unless
    /// `with_numbers` is set.
    pub fn visible(&self, with_numbers: bool, target: Option<&str>) -> Vec<(VariableId, &str)> {
        let mut seen = Vec::new();
        let mut visible = Vec::new();
        for variable in self.stack.iter().rev().take(MAX_VISIBLE) {
            if seen.contains(&&variable.name) {
                continue;
            }
            seen.push(&variable.name);
            let is_wanted = with_numbers || !variable.is_number || target == Some(&variable.name);
            if let (Some(code), Some(&id)) = (&variable.code, self.ids.get(&variable.name))
                && is_wanted
                && (self.has_this || !variable.is_instance)
            {
                visible.push((id, code.as_str()));
            }
        }
        visible
    }
}
