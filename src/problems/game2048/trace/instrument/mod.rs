//! Makes the traced copy of a source: the same program, with a probe at every statement.

mod c;
mod c_masks;
mod c_types;
mod dialect;
mod facts;
mod java;
mod javascript;
mod kinds;
mod probes;
mod python;
mod scopes;
mod sharing;
mod step_tables;
mod walk;

use super::outline::Outline;
use crate::locate::syntax::{parse, with_insertions};

/// The source of a traced copy, and what its probes mean.
#[derive(Default)]
pub struct TracedSource {
    pub text: String,
    /// The runtime, by file name.
    pub files: Vec<(&'static str, &'static str)>,
    pub compile_flags: Vec<&'static str>,
    pub run_flags: Vec<&'static str>,
    pub outline: Outline,
}

/// `None` for a language or a source that cannot be traced.
pub fn instrument(language: &str, text: &str) -> Option<TracedSource> {
    match language {
        "c" => c_family(text, false),
        "cpp" => c_family(text, true),
        "python" | "pypy" => python(text),
        "java" => java(text),
        "javascript" => javascript(text),
        _ => None,
    }
}

fn c_family(text: &str, is_cpp: bool) -> Option<TracedSource> {
    let grammar = if is_cpp {
        tree_sitter_cpp::LANGUAGE.into()
    } else {
        tree_sitter_c::LANGUAGE.into()
    };
    let mut tree = parse(text, &grammar)?;
    let masked = c_masks::masked(tree.root_node(), text);
    if let Some(masked) = &masked {
        tree = parse(masked, &grammar)?;
    }
    let parsed = masked.as_deref().unwrap_or(text);
    let mut dialect = c::CFamily::new(tree.root_node(), parsed, is_cpp);
    let (outline, mut edits) = walk::walk(tree.root_node(), parsed, &mut dialect)?;
    edits.insert(0, dialect.prelude(tree.root_node())?);
    let mut compile_flags = vec!["-w"];
    if is_cpp {
        compile_flags.push("-fno-access-control");
    }
    let runtime_name = if is_cpp {
        "banrye_trace.cpp"
    } else {
        "banrye_trace.c"
    };
    Some(TracedSource {
        text: with_insertions(text, edits),
        files: vec![
            ("banrye_trace.h", include_str!("../runtime/banrye_trace.h")),
            (runtime_name, include_str!("../runtime/banrye_trace.c")),
        ],
        compile_flags,
        outline,
        ..TracedSource::default()
    })
}

fn python(text: &str) -> Option<TracedSource> {
    let tree = parse(text, &tree_sitter_python::LANGUAGE.into())?;
    let (outline, mut edits) = walk::walk(tree.root_node(), text, &mut python::Python { text })?;
    edits.insert(0, python::Python::import(tree.root_node())?);
    Some(TracedSource {
        text: with_insertions(text, edits),
        files: vec![(
            "banrye_trace.py",
            include_str!("../runtime/banrye_trace.py"),
        )],
        outline,
        ..TracedSource::default()
    })
}

fn java(text: &str) -> Option<TracedSource> {
    let tree = parse(text, &tree_sitter_java::LANGUAGE.into())?;
    let (outline, edits) = walk::walk(tree.root_node(), text, &mut java::Java { text })?;
    // In the same file, the runtime is in the program's package.
    let runtime = include_str!("../runtime/BanryeTrace.java");
    Some(TracedSource {
        text: format!("{}\n{runtime}", with_insertions(text, edits)),
        // The runs are too short for the optimising compiler to pay.
        run_flags: vec!["-XX:TieredStopAtLevel=1"],
        outline,
        ..TracedSource::default()
    })
}

fn javascript(text: &str) -> Option<TracedSource> {
    let tree = parse(text, &tree_sitter_javascript::LANGUAGE.into())?;
    let mut dialect = javascript::JavaScript { text };
    let (outline, mut edits) = walk::walk(tree.root_node(), text, &mut dialect)?;
    if text.starts_with("#!") {
        edits.insert(0, (0, "//".to_owned()));
    }
    let runtime = include_str!("../runtime/banrye_trace.js");
    Some(TracedSource {
        text: format!("{runtime}\n{}", with_insertions(text, edits)),
        outline,
        ..TracedSource::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_and_long_sources_are_bounded() {
        let deep = format!("void f() {{ {} x = 1; }}", "if (x) ".repeat(5000));
        let sum = format!(
            "void f() {{ x = 1{}; }}",
            " + (1".repeat(5000) + &")".repeat(5000)
        );
        for source in [&deep, &sum] {
            for language in ["c", "cpp"] {
                assert!(instrument(language, source).unwrap().outline.sites.len() < 1000);
            }
        }
        assert!(instrument("python", &"x = 1\n".repeat(20_000)).is_none());
    }

    #[test]
    fn a_table_of_pointers_is_declared_although_the_grammar_cannot_read_it() {
        let traced = instrument("cpp", "void f(int n) { int **rows = new int*[n]; }").unwrap();
        assert!(traced.outline.variables.contains(&"rows".to_owned()));
        assert!(traced.text.contains("new int*[n]"));
    }

    #[test]
    fn only_copies_that_share_their_rows_are_noted() {
        let shares = |language: &str, code: &str| {
            let sites = instrument(language, code).unwrap().outline.sites;
            sites.iter().any(|site| site.facts.shares == ["a"])
        };
        for code in [
            "a",
            "a[:]",
            "a.copy()",
            "list(a)",
            "copy.copy(a)",
            "[r for r in a]",
        ] {
            assert!(shares("python", &format!("b = {code}\n")), "{code}");
        }
        for code in ["copy.deepcopy(a)", "[r[:] for r in a]", "a[1:]", "copy(a)"] {
            assert!(!shares("python", &format!("b = {code}\n")), "{code}");
        }
        assert!(shares("java", "class A { void f() { b = a.clone(); } }"));
        assert!(!shares(
            "java",
            "class A { void f() { b[i] = a[i].clone(); } }"
        ));
        assert!(shares("javascript", "b = [...a];"));
        assert!(!shares("cpp", "void f() { b[i] = a[i]; }"));
    }

    #[test]
    fn a_function_is_called_when_it_is_passed_but_not_by_a_method_of_its_name() {
        let is_called = |language: &str, code: &str| {
            let outline = instrument(language, code).unwrap().outline;
            let mut functions = outline.functions();
            let push = functions.find(|&it| outline.function_name(it) == "push");
            outline.callers(push.unwrap()).next().is_some()
        };
        assert!(is_called("python", "def push(a):\n pass\nmap(push, b)\n"));
        assert!(!is_called("cpp", "void push() { queue.push(1); }"));
        assert!(is_called("cpp", "struct A { void push() { a.push(); } };"));
    }

    #[test]
    fn a_lambda_records_only_what_it_captures() {
        let records = |captures: &str| {
            let code = format!("void f() {{ int a[9]; auto g = {captures}() {{ return; }}; }}");
            let text = instrument("cpp", &code).unwrap().text;
            let (_, lambda) = text.split_once("auto g").unwrap();
            let (lambda, _) = lambda.split_once("return;").unwrap();
            assert!(lambda.contains("banrye_begin"));
            lambda.contains("record(a)")
        };
        assert!(records("[&]") && !records("[]"));
    }

    #[test]
    fn a_variable_is_local_unless_the_function_takes_it_from_outside() {
        for (language, code, is_local) in [
            ("python", "def f():\n x = 1\n", true),
            ("python", "def f():\n global x\n x = 1\n", false),
            ("javascript", "function f() { let x; x = 1 }", true),
            ("javascript", "function f() { x = 1 }", false),
            ("cpp", "void f() { int x; x = 1; }", true),
            ("cpp", "void f(int &x) { x = 1; }", false),
        ] {
            let sites = instrument(language, code).unwrap().outline.sites;
            assert_eq!(sites.last().unwrap().facts.is_local, is_local, "{code}");
        }
    }

    #[test]
    fn a_python_function_may_end_in_a_korean_comment() {
        let traced = instrument("python", "def f():\n    x = 1  # 하나\nf()\n").unwrap();
        let lines: Vec<u32> = traced.outline.sites.iter().map(|site| site.line).collect();
        assert_eq!(lines, [1, 1, 2, 3]);
    }
}
