//! The parts of a source that a probed copy watches: its loops, functions and unset variables.

use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use super::counting::{compared_pair, is_counted};
use super::syntax::{children, descend, field, fields, is_block, is_function};
use super::syntax::{line_of, parse, text_of};
use crate::build::Source;

/// The loops of a larger source are not watched, which bounds the cost of reading it.
const MAX_LOOPS: usize = 500;

/// The languages in which a copy can be probed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    C,
    Cpp,
    Java,
    Python,
}

/// A loop that is not plainly counted, and so may never end.
pub struct OpenLoop {
    pub line: u32,
    /// With its labels.
    pub bytes: Range<usize>,
    pub body: Range<usize>,
    /// Whether it goes on until a queue or a stack is empty.
    pub empties_container: bool,
    /// Two names or numbers whose difference shows how far it is from its end.
    pub compared: Option<[String; 2]>,
}

/// A local variable of C or C++ that is declared without a value.
pub struct UnsetVariable {
    pub name: String,
    pub line: u32,
    pub declaration_end: usize,
    /// Whether its type has a name of the user's, and so may be a class.
    pub may_be_class: bool,
}

/// What is known of a source from its syntax alone.
pub struct Outline {
    pub family: Family,
    pub open_loops: Vec<OpenLoop>,
    pub unset_variables: Vec<UnsetVariable>,
    /// The lines of every loop.
    pub loops: Vec<RangeInclusive<u32>>,
    pub functions: Vec<RangeInclusive<u32>>,
    /// The byte at which the statements of each `main` method of Java begin.
    pub main_bodies: Vec<usize>,
    /// Java's `package` statement, or nothing.
    pub package: String,
}

impl Outline {
    /// `None` for a language that cannot be probed.
    pub fn of(source: Source<'_>) -> Option<Self> {
        let (family, grammar) = match source.language {
            "c" => (Family::C, tree_sitter_c::LANGUAGE),
            "cpp" => (Family::Cpp, tree_sitter_cpp::LANGUAGE),
            "java" => (Family::Java, tree_sitter_java::LANGUAGE),
            "python" | "pypy" => (Family::Python, tree_sitter_python::LANGUAGE),
            _ => return None,
        };
        let tree = parse(source.text, &grammar.into())?;
        let mut outline = Self {
            family,
            open_loops: Vec::new(),
            unset_variables: Vec::new(),
            loops: Vec::new(),
            functions: Vec::new(),
            main_bodies: Vec::new(),
            package: String::new(),
        };
        descend(tree.root_node(), |node| outline.add(node, source.text));
        Some(outline)
    }

    pub fn is_native(&self) -> bool {
        matches!(self.family, Family::C | Family::Cpp)
    }

    /// Gives up the insertions that are likeliest to have broken a copy. False if none are left.
    pub fn watch_less(&mut self) -> bool {
        let compared = self
            .open_loops
            .iter_mut()
            .filter_map(|one| one.compared.take());
        if compared.count() > 0 {
            return true;
        }
        let had_any = !self.open_loops.is_empty() || !self.unset_variables.is_empty();
        self.open_loops.clear();
        self.unset_variables.clear();
        had_any
    }

    /// Tells whether to look inside the node.
    fn add(&mut self, node: Node, text: &str) -> bool {
        match node.kind() {
            "package_declaration" => self.package = text_of(node, text).to_owned(),
            "for_range_loop" | "enhanced_for_statement" => self.loops.push(lines(node)),
            "for_statement" | "while_statement" | "do_statement" => self.add_loop(node, text),
            "compound_statement" => self.add_unset_variables(node, text),
            _ if is_function(node) => return self.add_function(node, text),
            _ => {}
        }
        true
    }

    fn add_function(&mut self, function: Node, text: &str) -> bool {
        self.functions.push(lines(function));
        let Some(body) = field(function, "body") else {
            return false;
        };
        if field(function, "name").is_some_and(|name| text_of(name, text) == "main") {
            self.main_bodies.push(body.start_byte() + 1);
        }
        // What the compiler may run cannot call a probe.
        let head = &text[function.start_byte()..body.start_byte()];
        !head.contains("constexpr") && !head.contains("consteval")
    }

    fn add_loop(&mut self, node: Node, text: &str) {
        self.loops.push(lines(node));
        let Some(body) = field(node, "body") else {
            return;
        };
        // A macro can hide where a body without braces ends.
        let is_delimited = is_block(body) || !node.has_error();
        if self.loops.len() > MAX_LOOPS
            || !is_delimited
            || is_counted(node, self.family == Family::Python, text)
        {
            return;
        }
        let mut whole = node;
        while let Some(label) = whole.parent().filter(|up| up.kind() == "labeled_statement")
            && self.family == Family::Java
        {
            whole = label;
        }
        let condition = field(node, "condition").map_or("", |test| text_of(test, text));
        let is_bare_name = self.family == Family::Python
            && field(node, "condition").is_some_and(|test| test.kind() == "identifier");
        let tests_emptiness = ["empty()", "Empty()", "size()", "len("]
            .iter()
            .any(|sign| condition.contains(sign));
        self.open_loops.push(OpenLoop {
            line: line_of(node),
            bytes: whole.byte_range(),
            body: body.byte_range(),
            empties_container: is_bare_name || tests_emptiness && !condition.contains('<'),
            compared: compared_pair(node, text),
        });
    }

    fn add_unset_variables(&mut self, block: Node, text: &str) {
        for statement in children(block) {
            if statement.kind() != "declaration" || statement.has_error() {
                continue;
            }
            // Anything before the type, such as `static` or `const`, rules it out.
            let kind =
                field(statement, "type").filter(|kind| kind.start_byte() == statement.start_byte());
            let may_be_class = match kind.map(|kind| kind.kind()) {
                Some("primitive_type" | "sized_type_specifier") => false,
                Some("type_identifier" | "struct_specifier") if self.family == Family::Cpp => true,
                _ => continue,
            };
            for mut declarator in fields(statement, "declarator") {
                while declarator.kind() == "array_declarator"
                    && let Some(inner) = field(declarator, "declarator")
                {
                    declarator = inner;
                }
                if declarator.kind() == "identifier" {
                    self.unset_variables.push(UnsetVariable {
                        name: text_of(declarator, text).to_owned(),
                        line: line_of(declarator),
                        declaration_end: statement.end_byte(),
                        may_be_class,
                    });
                }
            }
        }
    }
}

fn lines(node: Node) -> RangeInclusive<u32> {
    line_of(node)..=node.end_position().row as u32 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(language: &str, text: &str) -> Outline {
        let name = "a";
        Outline::of(Source {
            language,
            name,
            text,
        })
        .unwrap()
    }

    fn is_open(language: &str, code: &str) -> bool {
        let text = match language {
            "python" => code.to_owned(),
            "java" => format!("class A {{ void f() {{ {code} }} }}"),
            _ => format!("void f() {{ {code} }}"),
        };
        let outline = outline(language, &text);
        assert!(!outline.loops.is_empty(), "{code}");
        !outline.open_loops.is_empty()
    }

    #[test]
    fn a_loop_whose_counter_must_reach_its_bound_is_not_open() {
        for language in ["c", "cpp", "java"] {
            for code in [
                "for (int i = 0; i < n; i++) a[i] = 0;",
                "for (int i = n; i > 0 && a[i] != 0; i -= 2) { if (x) continue; }",
                "for (int i = 2; n >= i * i; ++i) s += v.size();",
                "while (i < n) { f(i); i++; }",
                "while (t-- > 0) f();",
            ] {
                assert!(!is_open(language, code), "{language}: {code}");
            }
        }
        assert!(!is_open("cpp", "while (t--) f();"));
        for code in ["for i in range(n):\n i -= 1\n", "while i < n:\n i += 1\n"] {
            assert!(!is_open("python", code), "{code}");
        }
    }

    #[test]
    fn any_other_loop_is_open() {
        for language in ["c", "cpp", "java"] {
            for code in [
                "for (;;) f();",
                "for (int j = 0; j < n; i++) f();",
                "for (int i = 0; i < n; i--) f();",
                "for (int i = 0; i < n; i++) { if (x) i--; }",
                "for (int i = 0; i < n; i++) n += 1;",
                "for (int i = 0; i < n; i += step) f();",
                "for (int i = 0; i != n; i += 2) f();",
                "for (int i = 0; i < v.size(); i++) v.add(1);",
                "while (i < n) { if (x) continue; i++; }",
                "while (i < n) { if (x) i++; }",
                "do { f(); } while (x);",
            ] {
                assert!(is_open(language, code), "{language}: {code}");
            }
        }
        assert!(is_open("cpp", "for (size_t i = n; i >= 0; i--) f();"));
        for code in [
            "for x in a:\n a.append(x)\n",
            "while i < n:\n i += 1\n i, j = 0, 0\n",
        ] {
            assert!(is_open("python", code), "{code}");
        }
    }

    #[test]
    fn only_plain_locals_without_a_value_are_unset() {
        let text = "int g; void f() { int a, b = 1, c[2][2], *p, h(); static int s; ll d; vector<int> v; }";
        let unset = outline("cpp", text).unset_variables;
        assert_eq!(
            Vec::from_iter(unset.iter().map(|one| &one.name)),
            ["a", "c", "d"]
        );
    }
}
