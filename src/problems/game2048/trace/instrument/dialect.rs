//! What the walker needs to know about each language.

use tree_sitter::Node;

use super::super::outline::{SiteId, VariableId};

/// A name that a declaration brings into scope.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The code that hands it to the runtime. With none, it only hides an outer name.
    pub code: Option<String>,
    /// Whether it is known to be one number.
    pub is_number: bool,
    /// Whether only methods that have a `this` see it.
    pub is_instance: bool,
}

impl Variable {
    pub fn new(name: &str, code: Option<String>, is_number: bool) -> Self {
        Self {
            name: name.to_owned(),
            code,
            is_number,
            is_instance: false,
        }
    }
}

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    File,
    Class,
    Function,
}

/// Text to put before a byte of the source. Those at one byte keep their order.
pub type Insertion = (usize, String);

/// How to trace one function.
#[derive(Debug, Default)]
pub struct Function {
    pub name: Option<String>,
    pub parameters: Vec<Variable>,
    pub has_this: bool,
    /// Whether it cannot use the variables of the function that it stands in.
    pub is_isolated: bool,
    /// The names that it assigns, but that belong to an outer scope.
    pub outer_names: Vec<String>,
    /// Goes at the start of the body, and counts the depth of calls.
    pub prologue: &'static str,
    pub epilogue: &'static str,
}

/// The parts of tracing that differ from language to language.
pub trait Dialect {
    /// The names that this node itself declares.
    fn declared(&mut self, node: Node, scope: Scope, edits: &mut Vec<Insertion>) -> Vec<Variable>;

    /// `None` leaves the function as it is.
    fn function(&mut self, node: Node, in_class: bool) -> Option<Function>;

    /// A statement that records the variables if the site is switched on.
    fn probe(&self, site: SiteId, variables: &[(VariableId, &str)]) -> String;

    /// The start of a call that records its last argument as the returned value, and returns it.
    fn record_returned(&self, _site: SiteId, _variables: &[(VariableId, &str)]) -> Option<String> {
        None
    }

    /// The code that hands the value of an expression to the runtime.
    fn record_value(&self, expression: &str) -> String {
        format!("({expression})")
    }

    /// What goes around a loop or a choice so that a probe may follow it.
    fn around_compound(&self) -> (&'static str, &'static str) {
        ("", "")
    }

    /// Whether assigning a list makes another name for it, and no copy.
    fn has_references(&self) -> bool {
        true
    }

    /// Whether blocks are shown by indentation.
    fn is_indented(&self) -> bool {
        false
    }

    /// Whether statements may stand outside any function. Such a language also lets a function
    /// use names that are declared after it.
    fn is_script(&self) -> bool {
        false
    }

    /// Whether a method sees the members that are declared after it.
    fn hoists_members(&self) -> bool {
        false
    }
}
