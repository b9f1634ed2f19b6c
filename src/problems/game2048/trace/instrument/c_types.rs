//! Just enough of C's types to write the loops that record an array or a struct.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::locate::syntax::{children, field, fields, text_of};

/// The runtimes record lists within lists down to this depth.
const MAX_LEVELS: usize = 4;
const MAX_LAYERS: usize = 8;
const MAX_FIELDS: usize = 8;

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
    /// By the key of its fields in `Types`.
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
    pub name: String,
    pub of_type: Type,
    /// The expressions between its square brackets.
    pub sizes: Vec<Node<'t>>,
    /// Its parameters, if it reads as a function.
    pub parameters: Option<Node<'t>>,
}

/// The structs and the `typedef` names seen so far.
#[derive(Default)]
pub struct Types {
    aliases: HashMap<String, Type>,
    structs: HashMap<String, Vec<(String, Type)>>,
}

impl Types {
    /// Notes the structs and aliases that a declaration defines.
    pub fn learn(&mut self, node: Node, text: &str) {
        let specifier = field(node, "type").unwrap_or(node);
        if let Some(body) = field(specifier, "body")
            && let Base::Struct(key) = self.specified(specifier, text).base
        {
            let members = children(body).into_iter();
            let members = members.flat_map(|member| self.declared(member, text));
            let members = members.map(|it| (it.name, it.of_type)).collect();
            self.structs.insert(key, members);
        }
        if node.kind() == "type_definition" {
            for alias in self.declared(node, text) {
                self.aliases.insert(alias.name, alias.of_type);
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

    pub fn declared<'t>(&self, node: Node<'t>, text: &str) -> Vec<Declared<'t>> {
        let Some(specifier) = field(node, "type") else {
            return Vec::new();
        };
        let specified = self.specified(specifier, text);
        let declarators = fields(node, "declarator").into_iter();
        declarators
            .flat_map(|declarator| unwrap_declarator(declarator, &specified, text))
            .collect()
    }

    /// Statements that record `place`. `leaf` names the macro that records what has no layers.
    pub fn recorder(&self, place: &str, of_type: &Type, level: usize, leaf: &str) -> String {
        let Some((&layer, inner)) = of_type.layers.split_first() else {
            return match &of_type.base {
                Base::Struct(key) if level < MAX_LEVELS => self.fields(place, key, level, leaf),
                Base::Number => format!("{leaf}({place});"),
                _ => "banrye_other();".to_owned(),
            };
        };
        let is_opaque = match &of_type.base {
            Base::Number => false,
            Base::Struct(key) => !self.structs.contains_key(key),
            Base::Unknown => true,
        };
        if level >= MAX_LEVELS || is_opaque {
            return "banrye_other();".to_owned();
        }
        let index = format!("banrye_i{level}");
        let is_flat = u8::from(inner.is_empty() && of_type.base == Base::Number);
        let length = match layer {
            Layer::Array => format!("sizeof {place}/sizeof {place}[0]"),
            Layer::Pointer => format!("banrye_readable(&{place})?-1:0"),
        };
        let (layers, base) = (inner.to_vec(), of_type.base.clone());
        let element = format!("{place}[{index}]");
        let element = self.recorder(&element, &Type { layers, base }, level + 1, leaf);
        format!("BANRYE_LIST({index},{length},{is_flat},{element})")
    }

    fn fields(&self, place: &str, key: &str, level: usize, leaf: &str) -> String {
        let mut code = "banrye_open_fields();".to_owned();
        for (name, of_type) in self.structs.get(key).into_iter().flatten().take(MAX_FIELDS) {
            // A struct that points to others is not followed, so that the code stays small.
            let is_link = of_type.base != Base::Number && level > 1;
            if !is_link {
                code += &self.recorder(&format!("{place}.{name}"), of_type, level + 1, leaf);
            }
        }
        code + "banrye_close();"
    }
}

/// A declarator reads from the name outwards, so the last layer met is the outermost.
pub fn unwrap_declarator<'t>(mut node: Node<'t>, base: &Type, text: &str) -> Vec<Declared<'t>> {
    let mut of_type = base.clone();
    let (mut sizes, mut parameters) = (Vec::new(), None);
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
                name: text_of(name, text).to_owned(),
                of_type: of_type.clone(),
                sizes: sizes.clone(),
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
