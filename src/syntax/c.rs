//! The variables and functions of C and C++.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::c_types::{Base, Declared, Definitions, Layer, Type, unwrap_declarator};
use super::node::{children, descend, field, has_word, line_of, text_of};
use super::parse::{Language, Syntax};
use super::scopes::{Declaration, Declarations, Function, Level};

use crate::text::pattern;

const MAX_MEMBER_NAMES: usize = 48;

/// A macro that is only the head of one loop, and declares its counter.
static LOOP_HEAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*for\s*\([\w\s:]*\w[\s(]+(\w+)[\s)]*=[^;]*;[^;]*;[^;]*$"));

pub struct CFamily<'t> {
    pub definitions: Definitions,
    text: &'t str,
    is_cpp: bool,
    classes: HashSet<&'t str>,
    static_members: HashSet<&'t str>,
    /// Names whose values are not known when compiling.
    changing: HashSet<&'t str>,
    /// Macros and constants.
    constants: HashSet<&'t str>,
    namespaces: Vec<Range<usize>>,
    /// For a macro such as `rep(i, n)`, which of its arguments names the loop's variable.
    loop_macros: HashMap<&'t str, usize>,
}

impl<'t> CFamily<'t> {
    pub fn new(syntax: &'t Syntax<'t>) -> Self {
        let mut reader = Self {
            definitions: Definitions::default(),
            text: syntax.text,
            is_cpp: syntax.language == Language::Cpp,
            classes: HashSet::new(),
            static_members: HashSet::new(),
            changing: HashSet::new(),
            constants: HashSet::new(),
            namespaces: Vec::new(),
            loop_macros: HashMap::new(),
        };
        descend(syntax.root(), |node| {
            reader.note_names(node);
            true
        });
        reader
    }

    /// Notes the classes, members, macros and namespaces, which matter before the walk reaches them.
    fn note_names(&mut self, node: Node<'t>) {
        let name = field(node, "name").map(|name| text_of(name, self.text));
        match (node.kind(), name) {
            ("struct_specifier" | "class_specifier", Some(name)) => {
                self.classes.insert(name);
            }
            ("namespace_definition", _) => self.namespaces.push(node.byte_range()),
            ("preproc_def", Some(name)) => {
                self.constants.insert(name);
                let value = field(node, "value").map_or("", |value| text_of(value, self.text));
                if matches!(value.trim(), "int" | "long" | "long long" | "short") {
                    self.definitions.learn_number(name);
                }
            }
            ("preproc_function_def", Some(name)) => {
                let value = field(node, "value").map_or("", |value| text_of(value, self.text));
                let counter = LOOP_HEAD.captures(value).and_then(|it| it.get(1));
                let parameters = field(node, "parameters").map(children).unwrap_or_default();
                let is_counter = |&it: &Node| {
                    counter.is_some_and(|name| name.as_str() == text_of(it, self.text))
                };
                if let Some(place) = parameters.iter().position(is_counter) {
                    self.loop_macros.insert(name, place);
                }
            }
            ("field_declaration", _) => {
                for member in self.definitions.declared(node, self.text) {
                    let names = &mut self.definitions.member_names;
                    if has_word(node, "static", self.text) {
                        self.static_members.insert(member.name);
                    } else if member.parameters.is_none() && names.len() < MAX_MEMBER_NAMES {
                        names.insert(member.name.to_owned());
                    }
                }
            }
            _ => {}
        }
    }

    /// The variable that a loop declares through a macro. Such a loop has been masked for the parser.
    fn macro_counter(&self, node: Node) -> Option<Declaration<'t>> {
        let (name, rest) = text_of(node, self.text).split_once('(')?;
        let place = *self.loop_macros.get(name.trim())?;
        let counter = rest.split([',', ')']).nth(place)?.trim();
        let is_name = counter.chars().all(|it| it.is_alphanumeric() || it == '_');
        let (layers, base) = (Vec::new(), Base::Number);
        (is_name && !counter.is_empty()).then(|| Declaration {
            name: counter.to_owned(),
            line: line_of(node),
            is_number: true,
            c_type: (!self.is_cpp).then_some(Type { layers, base }),
            ..Declaration::default()
        })
    }

    /// Whether `vector<int> v(n);` declares a variable, although it reads as a function.
    fn is_constructed(&self, parameters: Node) -> bool {
        let first = parameters.named_child(0).and_then(|it| field(it, "type"));
        let name = first.map_or("", |first| text_of(first, self.text));
        self.changing.contains(name) || self.constants.contains(name)
    }

    /// Whether an array's size may be known only when running.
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

    /// `statement` is the declaration or the parameter that holds the declarator.
    fn declaration(&self, declared: &Declared, statement: Node) -> Declaration<'t> {
        let Declared { name, of_type, .. } = declared;
        let is_function = declared
            .parameters
            .is_some_and(|parameters| !self.is_constructed(parameters));
        let needs_type = !self.is_cpp || self.is_variable_length(declared);
        Declaration {
            name: (*name).to_owned(),
            line: declared.line,
            type_text: field(statement, "type").map_or("", |it| text_of(it, self.text)),
            is_number: of_type.layers.is_empty() && of_type.base == Base::Number,
            is_opaque: is_function
                || name.contains(':')
                || !self.is_cpp && of_type.base == Base::Unknown
                || has_word(statement, "extern", self.text)
                || has_word(statement, "register", self.text),
            c_type: needs_type.then(|| of_type.clone()),
            ..Declaration::default()
        }
    }

    /// Whether a statement in a block declares variables that start with whatever was in memory.
    fn may_leave_unset(&self, statement: Node) -> bool {
        // Anything before the type, such as `static` or `const`, rules it out.
        let first = field(statement, "type").filter(|it| it.start_byte() == statement.start_byte());
        let is_plain = matches!(
            first.map(|it| it.kind()),
            Some(
                "primitive_type" | "sized_type_specifier" | "type_identifier" | "struct_specifier"
            )
        );
        is_plain && (statement.parent()).is_some_and(|it| it.kind() == "compound_statement")
    }

    fn parameters(&mut self, list: Option<Node<'t>>) -> Vec<Declaration<'t>> {
        let mut declarations = Vec::new();
        for parameter in list.map(children).unwrap_or_default() {
            for mut declared in self.definitions.declared(parameter, self.text) {
                if let Some(outermost) = declared.of_type.layers.first_mut() {
                    *outermost = Layer::Pointer;
                }
                declarations.push(self.declaration(&declared, parameter));
                self.changing.insert(declared.name);
            }
        }
        declarations
    }

    fn is_method(&self, node: Node, name: &str, level: Level) -> bool {
        let before = self.text[..node.start_byte()].trim_end();
        match name.rsplit_once("::") {
            _ if before.ends_with("friend") => false,
            Some((class, own)) => {
                self.classes.contains(class) && !self.static_members.contains(own)
            }
            None => level == Level::Class && !has_word(node, "static", self.text),
        }
    }
}

impl<'t> Declarations<'t> for CFamily<'t> {
    fn variables(&mut self, node: Node<'t>, level: Level) -> Vec<Declaration<'t>> {
        self.definitions.learn(node, self.text);
        if node.kind() == "for_statement" {
            return Vec::from_iter(self.macro_counter(node));
        }
        let is_declaration = node.kind() == "declaration" && !node.has_error();
        if level == Level::Class || !(is_declaration || node.kind() == "for_range_loop") {
            return Vec::new();
        }
        let mut namespaces = self.namespaces.iter();
        let is_global =
            level == Level::File && !namespaces.any(|it| it.contains(&node.start_byte()));
        let is_constant =
            has_word(node, "const", self.text) || has_word(node, "constexpr", self.text);
        let may_be_unset = is_declaration && self.may_leave_unset(node);
        let mut declarations = Vec::new();
        for declared in self.definitions.declared(node, self.text) {
            let is_unset = may_be_unset
                && !declared.is_initialised
                && declared.parameters.is_none()
                && !declared.of_type.layers.contains(&Layer::Pointer);
            declarations.push(Declaration {
                is_global,
                unset_until: is_unset.then(|| node.end_byte()),
                ..self.declaration(&declared, node)
            });
            match is_constant && level == Level::File {
                true => self.constants.insert(declared.name),
                false => self.changing.insert(declared.name),
            };
        }
        declarations
    }

    fn function(&mut self, node: Node<'t>, level: Level) -> Option<Function<'t>> {
        if let Some(captures) = field(node, "captures") {
            let list = field(node, "declarator").and_then(|it| field(it, "parameters"));
            return Some(Function {
                parameters: self.parameters(list),
                has_this: Some(false),
                is_isolated: text_of(captures, self.text) != "[&]",
                ..Function::default()
            });
        }
        // What the compiler may run itself cannot call the runtime.
        if has_word(node, "constexpr", self.text) || has_word(node, "consteval", self.text) {
            return None;
        }
        let (layers, base) = (Vec::new(), Base::Unknown);
        let declarator = field(node, "declarator")?;
        let declared = unwrap_declarator(declarator, &Type { layers, base }, self.text).pop()?;
        let is_method = self.is_method(node, declared.name, level);
        Some(Function {
            name: declared.name.rsplit("::").next(),
            parameters: self.parameters(Some(declared.parameters?)),
            is_method,
            has_this: Some(is_method),
            // A method of a class inside a function cannot use that function's variables.
            is_isolated: true,
            ..Function::default()
        })
    }
}
