//! Declarations, and which of them are in scope at the place that a walk has reached.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::c_types::Type;
use super::node::{line_of, text_of};

/// An index into `Outline::variables`. Variables of the same name share one.
pub type VariableId = usize;

/// The variable that stands for the value that a function returns.
pub const RETURNED: &str = "return";
pub const RETURNED_ID: VariableId = 0;

/// Only the nearest declarations are in a site's scope, so that the code for each site stays small.
const MAX_VISIBLE: usize = 96;
const MAX_VARIABLES: usize = 2000;

/// A name that a declaration or a first assignment brings into scope.
#[derive(Clone, Debug, Default)]
pub struct Declaration<'t> {
    pub name: String,
    pub variable: VariableId,
    pub line: u32,
    /// As it is written before the name. Empty in a language without declared types.
    pub type_text: &'t str,
    /// Whether it is known to be one number.
    pub is_number: bool,
    /// Whether it only hides an outer name, as a C function or an instance's field does.
    pub is_opaque: bool,
    /// Whether it stands outside every function, class and namespace of C or C++.
    pub is_global: bool,
    /// For a local variable without a value: the end of its declarator in Java, or of its
    /// statement in C and C++.
    pub unset_until: Option<usize>,
    /// Its type in C, or in C++ if it is an array whose length is known only when running.
    pub c_type: Option<Type>,
}

impl Declaration<'_> {
    pub fn named(name: Node, text: &str) -> Self {
        Self {
            name: text_of(name, text).to_owned(),
            line: line_of(name),
            ..Self::default()
        }
    }
}

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    File,
    Class,
    Function,
}

/// The head of a function.
#[derive(Debug, Default)]
pub struct Function<'t> {
    pub name: Option<&'t str>,
    pub parameters: Vec<Declaration<'t>>,
    pub is_method: bool,
    /// Whether it can name its object as `this`. `None` for a lambda that takes that from outside.
    pub has_this: Option<bool>,
    /// Whether it cannot use the variables of the function that it stands in.
    pub is_isolated: bool,
    /// The names that it assigns, but that belong to an outer scope.
    pub outer_names: Vec<String>,
}

/// How one language declares variables and functions.
pub trait Declarations<'t> {
    /// The names that this node itself declares.
    fn variables(&mut self, node: Node<'t>, level: Level) -> Vec<Declaration<'t>>;

    /// `None` for a function that must be left as it is.
    fn function(&mut self, node: Node<'t>, level: Level) -> Option<Function<'t>>;
}

/// What the innermost function sees.
#[derive(Default)]
pub struct FunctionScope {
    has_this: bool,
    /// Where its own variables start in the stack, and where those of the outermost function do.
    start: usize,
    outermost: Option<usize>,
    outer_names: Vec<String>,
    /// The part of the stack that an isolated function cannot use.
    hidden: Range<usize>,
}

/// Every declaration so far, and a stack of those that are in scope.
#[derive(Default)]
pub struct Scopes<'t> {
    pub declarations: Vec<Declaration<'t>>,
    pub stack: Vec<usize>,
    pub function: FunctionScope,
    pub names: Vec<String>,
    ids: HashMap<String, VariableId>,
}

impl<'t> Scopes<'t> {
    pub fn new() -> Self {
        Self {
            names: vec![RETURNED.to_owned()],
            ..Self::default()
        }
    }

    pub fn declare(&mut self, declarations: Vec<Declaration<'t>>) {
        for mut declaration in declarations {
            let name = &declaration.name;
            if self.names.len() < MAX_VARIABLES && !self.ids.contains_key(name) {
                self.ids.insert(name.clone(), self.names.len());
                self.names.push(name.clone());
            }
            match self.ids.get(name) {
                Some(&id) => declaration.variable = id,
                None => declaration.is_opaque = true,
            }
            self.stack.push(self.declarations.len());
            self.declarations.push(declaration);
        }
    }

    /// Starts a function, and returns the scope to put back at its end.
    pub fn enter(&mut self, mut function: Function<'t>) -> FunctionScope {
        let before = self.stack.len();
        let outermost = self.function.outermost.unwrap_or(before);
        let has_this = function.has_this.unwrap_or(self.function.has_this);
        function.parameters.extend(has_this.then(|| Declaration {
            name: "this".to_owned(),
            ..Declaration::default()
        }));
        let inner = FunctionScope {
            has_this,
            // A parameter may stand for its caller's variable.
            start: before + function.parameters.len(),
            outermost: Some(outermost),
            outer_names: function.outer_names,
            hidden: match function.is_isolated {
                true => outermost..before,
                false => self.function.hidden.clone(),
            },
        };
        self.declare(function.parameters);
        std::mem::replace(&mut self.function, inner)
    }

    /// Whether each call of the innermost function has its own variable of this name.
    pub fn is_local(&self, name: &str) -> bool {
        let mut own = self.stack.iter().skip(self.function.start);
        own.any(|&it| self.declarations[it].name == name)
            && !self.function.outer_names.iter().any(|it| it == name)
    }

    /// The declarations whose values can be read here, nearest first.
    pub fn visible(&self) -> Vec<usize> {
        let (mut seen, mut visible) = (Vec::new(), Vec::new());
        for (at, &index) in self.stack.iter().enumerate().rev().take(MAX_VISIBLE) {
            let declaration = &self.declarations[index];
            if seen.contains(&declaration.variable) {
                continue;
            }
            seen.push(declaration.variable);
            let lacks_object = declaration.name == "this" && !self.function.has_this;
            if !declaration.is_opaque && !lacks_object && !self.function.hidden.contains(&at) {
                visible.push(index);
            }
        }
        visible
    }
}
