//! Makes the traced copy of a source: the same program, with a probe at every statement.

mod c;
mod c_types;
mod dialect;
mod facts;
mod java;
mod javascript;
mod python;
mod scopes;
mod syntax;
mod walk;

use super::outline::Outline;
use dialect::Insertion;
use syntax::parse;

/// The source of a traced copy, and what its probes mean.
pub struct TracedSource {
    pub text: String,
    /// The runtime, by file name.
    pub files: Vec<(&'static str, &'static str)>,
    pub compile_flags: Vec<&'static str>,
    pub outline: Outline,
}

/// `None` for a language or a source that cannot be traced.
pub fn instrument(language: &str, text: &str) -> Option<TracedSource> {
    match language {
        "c" => c_family(text, false),
        "cpp" => c_family(text, true),
        "python" => python(text),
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
    let masked = c::mask_loop_macros(tree.root_node(), text);
    if let Some(masked) = &masked {
        tree = parse(masked, &grammar)?;
    }
    let parsed = masked.as_deref().unwrap_or(text);
    let mut dialect = c::CFamily::new(tree.root_node(), parsed, is_cpp);
    let (outline, edits) = walk::walk(tree.root_node(), parsed, &mut dialect)?;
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
        text: dialect.prelude() + &apply(text, edits)?,
        files: vec![
            ("banrye_trace.h", include_str!("../runtime/banrye_trace.h")),
            (runtime_name, include_str!("../runtime/banrye_trace.c")),
        ],
        compile_flags,
        outline,
    })
}

fn python(text: &str) -> Option<TracedSource> {
    let tree = parse(text, &tree_sitter_python::LANGUAGE.into())?;
    let (outline, mut edits) = walk::walk(tree.root_node(), text, &mut python::Python { text })?;
    edits.insert(0, python::Python::import(tree.root_node())?);
    Some(TracedSource {
        text: apply(text, edits)?,
        files: vec![(
            "banrye_trace.py",
            include_str!("../runtime/banrye_trace.py"),
        )],
        compile_flags: Vec::new(),
        outline,
    })
}

fn java(text: &str) -> Option<TracedSource> {
    let tree = parse(text, &tree_sitter_java::LANGUAGE.into())?;
    let (outline, edits) = walk::walk(tree.root_node(), text, &mut java::Java { text })?;
    // In the same file, the runtime is in the program's package.
    let runtime = include_str!("../runtime/BanryeTrace.java");
    Some(TracedSource {
        text: format!("{}\n{runtime}", apply(text, edits)?),
        files: Vec::new(),
        compile_flags: Vec::new(),
        outline,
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
        text: format!("{runtime}\n{}", apply(text, edits)?),
        files: Vec::new(),
        compile_flags: Vec::new(),
        outline,
    })
}

fn apply(text: &str, mut edits: Vec<Insertion>) -> Option<String> {
    edits.retain(|(_, inserted)| !inserted.is_empty());
    edits.sort_by_key(|&(at, _)| at);
    let mut result = String::new();
    let mut done = 0;
    for (at, inserted) in edits {
        result += text.get(done..at)?;
        result += &inserted;
        done = at;
    }
    Some(result + text.get(done..)?)
}
