//! Java's variables, functions and classes.

use tree_sitter::Node;

use super::node::{children, descend, field, fields, has_word, text_of};
use super::parse::Syntax;
use super::scopes::{Declaration, Declarations, Function, Level};

/// A class that is nested deeper than this is never the one to run.
const MAX_CLASS_DEPTH: usize = 16;

pub(super) struct Java<'t> {
    pub text: &'t str,
}

impl<'t> Java<'t> {
    /// `named` holds the name, and `typed` the type.
    fn variable(&self, named: Node, typed: Node) -> Option<Declaration<'t>> {
        let of_type = field(typed, "type")?;
        let is_primitive = matches!(
            of_type.kind(),
            "integral_type" | "floating_point_type" | "boolean_type"
        );
        Some(Declaration {
            type_text: text_of(of_type, self.text),
            is_number: is_primitive && field(named, "dimensions").is_none(),
            ..Declaration::named(field(named, "name")?, self.text)
        })
    }
}

impl<'t> Declarations<'t> for Java<'t> {
    fn variables(&mut self, node: Node<'t>, level: Level) -> Vec<Declaration<'t>> {
        match node.kind() {
            "field_declaration" | "local_variable_declaration" => {}
            "enhanced_for_statement" => return Vec::from_iter(self.variable(node, node)),
            _ => return Vec::new(),
        }
        let is_local = level == Level::Function;
        // An instance's fields are reached through `this`.
        let is_of_instance = level == Level::Class && !has_modifier(node, "static", self.text);
        let declarators = fields(node, "declarator").into_iter();
        let variables = declarators.filter_map(|declarator| {
            let is_unset = field(declarator, "value").is_none();
            let is_opaque = is_of_instance || is_unset && has_modifier(node, "final", self.text);
            Some(Declaration {
                is_opaque,
                unset_until: (is_local && is_unset && !is_opaque).then(|| declarator.end_byte()),
                ..self.variable(declarator, node)?
            })
        });
        variables.collect()
    }

    fn function(&mut self, node: Node<'t>, _: Level) -> Option<Function<'t>> {
        let first = children(field(node, "body")?).into_iter().next();
        // Nothing may come before `super(...)`.
        if first.is_some_and(|it| it.kind() == "explicit_constructor_invocation") {
            return None;
        }
        let list = field(node, "parameters")?;
        let parameters = match list.kind() {
            "identifier" => vec![list],
            _ => children(list),
        };
        let parameters = parameters.into_iter().filter_map(|it| match it.kind() {
            "identifier" => Some(Declaration::named(it, self.text)),
            _ => self.variable(it, it),
        });
        let name = field(node, "name").map(|name| text_of(name, self.text));
        let has_this = name.map(|_| !has_modifier(node, "static", self.text));
        Some(Function {
            name,
            parameters: parameters.collect(),
            is_method: has_this == Some(true),
            has_this,
            // An inner function may use only those outer variables that never change.
            is_isolated: true,
            ..Function::default()
        })
    }
}

fn has_modifier(node: Node, word: &str, text: &str) -> bool {
    let modifiers = node.named_child(0).filter(|it| it.kind() == "modifiers");
    modifiers.is_some_and(|modifiers| has_word(modifiers, word, text))
}

/// The name in the source's `package` statement.
pub fn package<'t>(syntax: &Syntax<'t>) -> Option<&'t str> {
    let mut statements = children(syntax.root()).into_iter();
    let statement = statements.find(|it| it.kind() == "package_declaration")?;
    Some(text_of(children(statement).pop()?, syntax.text))
}

/// The classes of one source that decide what its file is called and how it is run.
#[derive(Debug, Default)]
pub struct Classes {
    pub public: Option<String>,
    /// The full name of the class to run, if any has a `main` method.
    pub main: Option<String>,
}

impl Classes {
    /// A `main` outside every class (Java 25) belongs to a class named `file_stem`.
    pub fn of(syntax: &Syntax, file_stem: &str) -> Self {
        let text = syntax.text;
        let name = |node: Node| field(node, "name").map(|name| text_of(name, text));
        let is_public = |node: Node| has_modifier(node, "public", text);
        // The classes around the node that is being visited, outermost first.
        let mut classes: Vec<Node> = Vec::new();
        let (mut public, mut mains) = (None, Vec::new());
        descend(syntax.root(), |node| {
            classes.retain(|class| class.end_byte() > node.start_byte());
            if node.kind() == "method_declaration" && name(node) == Some("main") {
                let has_arguments = field(node, "parameters").and_then(|it| it.named_child(0));
                let names = Vec::from_iter(classes.iter().flat_map(|&class| name(class)));
                let is_in_public = matches!(classes[..], [class] if is_public(class));
                let rank = (has_arguments.is_none(), !is_in_public, names != ["Main"]);
                mains.push((rank, names.join("$")));
            } else if is_type_declaration(node) {
                let is_outermost = classes.is_empty();
                public = public.or(name(node).filter(|_| is_outermost && is_public(node)));
                classes.push(node);
            }
            let holds_members = is_type_declaration(node) || node.kind().contains("_body");
            classes.len() <= MAX_CLASS_DEPTH
                && (holds_members || node.is_error() || node == syntax.root())
        });
        if mains.iter().any(|(_, class)| class.is_empty()) {
            let (public, main) = (None, Some(file_stem.to_owned()));
            return Self { public, main };
        }
        let prefix = package(syntax).map_or(String::new(), |name| {
            String::from_iter(name.split_whitespace()) + "."
        });
        let main = mains.into_iter().min_by_key(|(rank, _)| *rank);
        Self {
            public: public.map(str::to_owned),
            main: main.map(|(_, class)| prefix + &class),
        }
    }
}

fn is_type_declaration(node: Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Language;

    const MAIN: &str =
        r#"public static void main(String[] a) { char c = '{'; f("\" public class No {"); }"#;

    fn classes(text: &str) -> Classes {
        Classes::of(&Syntax::parse(Language::Java, text).unwrap(), "file")
    }

    #[test]
    fn finds_the_classes_whatever_surrounds_them() {
        for (text, public_class, main_class) in [
            ("class A { MAIN }", None, "A"),
            (
                "// public class Old\npackage a.b;\n/* class X { */ public final class 백준_1 { MAIN }",
                Some("백준_1"),
                "a.b.백준_1",
            ),
            (
                "class Test { public class In {} MAIN } class Main { MAIN }",
                None,
                "Main",
            ),
            (
                "public class Board { Object o = Board.class; static class Go { MAIN } }",
                Some("Board"),
                "Board$Go",
            ),
            (
                "public class Board { void main() {} } class Go { MAIN }",
                Some("Board"),
                "Go",
            ),
            (
                "class Main { MAIN } public class Own { String s = \"\"\"\n}\"\n\"\"\"; MAIN }",
                Some("Own"),
                "Own",
            ),
            (
                "public record Point(int x) { MAIN } void main() {}",
                None,
                "file",
            ),
        ] {
            let found = classes(&text.replace("MAIN", MAIN));
            assert_eq!(found.public.as_deref(), public_class, "{text}");
            assert_eq!(found.main.as_deref(), Some(main_class), "{text}");
        }
    }

    /// Each of these would take minutes if the text were scanned again from every repeat.
    #[test]
    fn what_is_never_closed_is_not_scanned_for_each_repeat() {
        for repeat in ["/* ", "\"\"\"\\", "package ", "class A { void main(x "] {
            let text = format!("class A {{ {MAIN} }} {}", repeat.repeat(20_000));
            assert!(classes(&text).main.unwrap().ends_with('A'));
        }
    }
}
