//! C and C++. In C++, templates find out what a variable holds. In C, the loops are written out.

use std::collections::{BTreeSet, HashSet};

use tree_sitter::Node;

use super::super::outline::{SiteId, VariableId};
use super::c_types::{Base, Declared, Layer, Type, Types, unwrap_declarator};
use super::dialect::{Dialect, Function, Insertion, Scope, Variable};
use super::kinds::has_word;
use crate::locate::syntax::{children, descend, field, text_of};

const MAX_FIELD_NAMES: usize = 48;

/// Traces C or C++.
pub struct CFamily<'a> {
    text: &'a str,
    is_cpp: bool,
    types: Types,
    classes: HashSet<&'a str>,
    static_members: HashSet<String>,
    fields: BTreeSet<String>,
    /// Names whose values are not known when compiling.
    changing: HashSet<String>,
    /// Macros and constants.
    constants: HashSet<String>,
    in_namespace: Vec<std::ops::Range<usize>>,
}

impl<'a> CFamily<'a> {
    pub fn new(root: Node, text: &'a str, is_cpp: bool) -> Self {
        let mut dialect = Self {
            text,
            is_cpp,
            types: Types::default(),
            classes: HashSet::new(),
            static_members: HashSet::new(),
            // The members of a pair, and the container inside a queue or a stack.
            fields: ["first", "second", "c"].map(str::to_owned).into(),
            changing: HashSet::new(),
            constants: HashSet::new(),
            in_namespace: Vec::new(),
        };
        descend(root, |node| {
            dialect.survey(node);
            true
        });
        dialect
    }

    fn survey(&mut self, node: Node) {
        let name = field(node, "name").map(|name| text_of(name, self.text));
        match (node.kind(), name) {
            ("struct_specifier" | "class_specifier", Some(name)) => {
                self.classes.insert(name);
            }
            ("namespace_definition", _) => self.in_namespace.push(node.byte_range()),
            ("preproc_def", Some(name)) => {
                self.constants.insert(name.to_owned());
                let value = field(node, "value").map_or("", |value| text_of(value, self.text));
                if matches!(value.trim(), "int" | "long" | "long long" | "short") {
                    self.types.learn_number(name);
                }
            }
            ("field_declaration", _) => {
                for member in self.types.declared(node, self.text) {
                    if has_word(node, "static", self.text) {
                        self.static_members.insert(member.name);
                    } else if member.parameters.is_none() && self.fields.len() < MAX_FIELD_NAMES {
                        self.fields.insert(member.name);
                    }
                }
            }
            _ => {}
        }
    }

    /// Includes the runtime after the first standard headers, which may then be precompiled.
    /// A template tries each name of a field on each class.
    pub fn prelude(&self, root: Node) -> Option<Insertion> {
        let is_standard =
            |node: &Node| field(*node, "path").is_some_and(|it| it.kind() == "system_lib_string");
        let first = children(root).into_iter().find(|node| !is_standard(node))?;
        let fields = self.fields.iter().map(|name| format!("FIELD({name})"));
        let fields = fields.collect::<Vec<_>>().join(" ");
        let prelude =
            format!("\n#define BANRYE_FIELDS(FIELD) {fields}\n#include \"banrye_trace.h\"\n");
        Some((first.start_byte(), prelude))
    }

    /// Whether `vector<int> v(n);` declares a variable, although it reads as a function.
    fn is_constructed(&self, parameters: Node) -> bool {
        let first = parameters.named_child(0).and_then(|it| field(it, "type"));
        let name = first.map_or("", |first| text_of(first, self.text));
        self.changing.contains(name) || self.constants.contains(name)
    }

    /// Whether an array's size may be known only when running. Templates cannot take one.
    fn is_variable_length(&self, declared: &Declared) -> bool {
        let mut is_changing = false;
        for &size in &declared.sizes {
            descend(size, |node| {
                is_changing |= node.kind() == "call_expression"
                    || node.kind() == "identifier"
                        && self.changing.contains(text_of(node, self.text));
                true
            });
        }
        is_changing
    }

    fn variable(&self, declared: &Declared, qualifier: &str) -> Variable {
        let Declared { name, of_type, .. } = declared;
        let place = format!("{qualifier}{name}");
        let code = if !self.is_cpp {
            let is_known = of_type.base != Base::Unknown;
            is_known.then(|| self.types.recorder(&place, of_type, 0, "BANRYE_NUMBER"))
        } else if self.is_variable_length(declared) {
            let (layers, base) = (of_type.layers.clone(), Base::Number);
            let as_numbers = Type { layers, base };
            Some(
                self.types
                    .recorder(&place, &as_numbers, 0, "banrye_trace::record"),
            )
        } else {
            Some(format!("banrye_trace::record({place});"))
        };
        let is_function = declared
            .parameters
            .is_some_and(|parameters| !self.is_constructed(parameters));
        let is_number = of_type.layers.is_empty() && of_type.base == Base::Number;
        let code = code.filter(|_| !is_function && !name.contains(':'));
        Variable::new(name, code, is_number)
    }

    fn parameters(&mut self, list: Option<Node>) -> Vec<Variable> {
        let mut variables = Vec::new();
        for parameter in list.map(children).unwrap_or_default() {
            for mut declared in self.types.declared(parameter, self.text) {
                if let Some(outermost) = declared.of_type.layers.first_mut() {
                    *outermost = Layer::Pointer;
                }
                variables.push(self.variable(&declared, ""));
                self.changing.insert(declared.name);
            }
        }
        variables
    }

    fn is_method(&self, node: Node, name: &str, in_class: bool) -> bool {
        match name.rsplit_once("::") {
            Some((class, own)) => {
                self.classes.contains(class) && !self.static_members.contains(own)
            }
            None => in_class && !has_word(node, "static", self.text),
        }
    }
}

impl Dialect for CFamily<'_> {
    fn declared(&mut self, node: Node, scope: Scope, _: &mut Vec<Insertion>) -> Vec<Variable> {
        self.types.learn(node, self.text);
        let is_declaration = node.kind() == "declaration" && !node.has_error();
        if scope == Scope::Class || !(is_declaration || node.kind() == "for_range_loop") {
            return Vec::new();
        }
        // `::map` is never confused with `std::map`.
        let is_global = scope == Scope::File
            && !(self.in_namespace.iter()).any(|range| range.contains(&node.start_byte()));
        let qualifier = if self.is_cpp && is_global { "::" } else { "" };
        let is_constant = ["const", "constexpr"].map(|word| has_word(node, word, self.text));
        let mut variables = Vec::new();
        for declared in self.types.declared(node, self.text) {
            let mut variable = self.variable(&declared, qualifier);
            if has_word(node, "extern", self.text) || has_word(node, "register", self.text) {
                variable.code = None;
            }
            variables.push(variable);
            if is_constant.contains(&true) && scope == Scope::File {
                self.constants.insert(declared.name);
            } else {
                self.changing.insert(declared.name);
            }
        }
        variables
    }

    fn function(&mut self, node: Node, in_class: bool) -> Option<Function> {
        let prologue = "BANRYE_ENTER";
        if let Some(captures) = field(node, "captures") {
            let list = field(node, "declarator").and_then(|it| field(it, "parameters"));
            return Some(Function {
                parameters: self.parameters(list),
                is_isolated: text_of(captures, self.text) != "[&]",
                prologue,
                ..Function::default()
            });
        }
        if has_word(node, "constexpr", self.text) {
            return None;
        }
        let (layers, base) = (Vec::new(), Base::Unknown);
        let declarator = field(node, "declarator")?;
        let declared = unwrap_declarator(declarator, &Type { layers, base }, self.text).pop()?;
        let mut parameters = self.parameters(Some(declared.parameters?));
        parameters.push(Variable {
            is_instance: true,
            ..Variable::new(
                "this",
                Some("banrye_trace::record(*this);".to_owned()),
                false,
            )
        });
        let is_friend = self.text[..node.start_byte()]
            .trim_end()
            .ends_with("friend");
        Some(Function {
            name: declared.name.rsplit("::").next().map(str::to_owned),
            parameters,
            has_this: self.is_method(node, &declared.name, in_class) && !is_friend,
            prologue,
            ..Function::default()
        })
    }

    fn probe(&self, site: SiteId, variables: &[(VariableId, &str)]) -> String {
        let mut probe = format!(" if(banrye_on[{site}]&&banrye_begin({site})){{");
        for (id, code) in variables {
            probe += &format!("if(banrye_variable({id})){{{code}}}");
        }
        probe + "banrye_end();}"
    }

    fn record_value(&self, expression: &str) -> String {
        match self.is_cpp {
            true => format!("banrye_trace::record(({expression}));"),
            false => format!("banrye_number((long long)({expression}));"),
        }
    }

    fn has_references(&self) -> bool {
        false
    }
}
