//! Just enough of C's types to tell the shape of an array or a struct.

use std::collections::{BTreeSet, HashMap};

use tree_sitter::Node;

use super::node::{children, field, fields, line_of, text_of};

const MAX_LAYERS: usize = 8;

/// One step from a variable towards its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Array,
    Pointer,
}

/// What remains of a type after its arrays and pointers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Base {
    Number,
    /// By the key of its fields in `Definitions`.
    Struct(String),
    Unknown,
}

/// A type, with its outermost layer first.
#[derive(Clone, Debug)]
pub struct Type {
    pub layers: Vec<Layer>,
    pub base: Base,
}

/// What one declarator declares.
pub struct Declared<'t> {
    pub name: &'t str,
    pub of_type: Type,
    /// The expressions between its square brackets.
    pub sizes: Vec<Node<'t>>,
    /// Whether it is given a value.
    pub is_initialised: bool,
    pub line: u32,
    /// Its parameters, if it reads as a function.
    pub parameters: Option<Node<'t>>,
}

/// The structs and the `typedef` names seen so far.
#[derive(Debug, Default)]
pub struct Definitions {
    /// The names of the data members of all classes.
    pub member_names: BTreeSet<String>,
    aliases: HashMap<String, Type>,
    structs: HashMap<String, Vec<(String, Type)>>,
}

impl Definitions {
    /// Notes the structs and aliases that a declaration defines.
    pub fn learn(&mut self, node: Node, text: &str) {
        let specifier = field(node, "type").unwrap_or(node);
        if let Some(body) = field(specifier, "body")
            && let Base::Struct(key) = self.specified(specifier, text).base
        {
            let members = children(body).into_iter();
            let members = members.flat_map(|member| self.declared(member, text));
            let members = members.map(|it| (it.name.to_owned(), it.of_type)).collect();
            self.structs.insert(key, members);
        }
        if node.kind() == "type_definition" {
            for alias in self.declared(node, text) {
                self.aliases.insert(alias.name.to_owned(), alias.of_type);
            }
        }
    }

    /// Notes `#define ll long long`.
    pub fn learn_number(&mut self, name: &str) {
        let (layers, base) = (Vec::new(), Base::Number);
        self.aliases.insert(name.to_owned(), Type { layers, base });
    }

    fn specified(&self, specifier: Node, text: &str) -> Type {
        let name = text_of(specifier, text);
        let base = match specifier.kind() {
            "primitive_type" | "sized_type_specifier" if name != "void" => Base::Number,
            "struct_specifier" => Base::Struct(match field(specifier, "name") {
                Some(name) => text_of(name, text).to_owned(),
                None => specifier.start_byte().to_string(),
            }),
            _ => match self.aliases.get(name) {
                Some(alias) => return alias.clone(),
                None => Base::Unknown,
            },
        };
        let layers = Vec::new();
        Type { layers, base }
    }

    pub fn declared<'t>(&self, node: Node<'t>, text: &'t str) -> Vec<Declared<'t>> {
        let Some(specifier) = field(node, "type") else {
            return Vec::new();
        };
        let specified = self.specified(specifier, text);
        let declarators = fields(node, "declarator").into_iter();
        declarators
            .flat_map(|declarator| unwrap_declarator(declarator, &specified, text))
            .collect()
    }

    /// The names and types of a struct's fields, if its definition was seen.
    pub fn fields(&self, key: &str) -> Option<&[(String, Type)]> {
        self.structs.get(key).map(Vec::as_slice)
    }
}

/// A declarator reads from the name outwards, so the last layer met is the outermost.
pub fn unwrap_declarator<'t>(mut node: Node<'t>, base: &Type, text: &'t str) -> Vec<Declared<'t>> {
    let mut of_type = base.clone();
    let (mut sizes, mut parameters) = (Vec::new(), None);
    let is_initialised = node.kind() == "init_declarator";
    while of_type.layers.len() <= MAX_LAYERS {
        let names = match node.kind() {
            "structured_binding_declarator" => children(node),
            "identifier"
            | "field_identifier"
            | "type_identifier"
            | "qualified_identifier"
            | "operator_name"
            | "destructor_name" => vec![node],
            _ => Vec::new(),
        };
        if !names.is_empty() {
            let names = names.into_iter().map(|name| Declared {
                name: text_of(name, text),
                of_type: of_type.clone(),
                sizes: sizes.clone(),
                is_initialised,
                line: line_of(name),
                parameters,
            });
            return names.collect();
        }
        match node.kind() {
            "array_declarator" => of_type.layers.insert(0, Layer::Array),
            "pointer_declarator" => of_type.layers.insert(0, Layer::Pointer),
            "function_declarator" => parameters = field(node, "parameters"),
            _ => {}
        }
        sizes.extend(field(node, "size"));
        match field(node, "declarator").or(children(node).pop()) {
            Some(inner) => node = inner,
            None => break,
        }
    }
    Vec::new()
}
