//! Finding the user's own modules that a source imports from beside itself.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::language::Style;
use crate::text::pattern;

/// A judge has these, and not the user's file of the same name, which is often another solution.
const PYTHON_LIBRARY: &str = "abc argparse array ast atexit base64 binascii bisect builtins calendar \
    cmath code codecs collections contextlib copy csv ctypes dataclasses datetime decimal difflib enum \
    fileinput fractions functools gc graphlib hashlib heapq inspect io itertools json keyword locale \
    logging math mmap multiprocessing numbers numpy operator os pathlib pdb pickle platform pprint \
    queue random re reprlib resource scipy select signal stat statistics string struct subprocess sys \
    test textwrap threading time timeit token tokenize traceback turtle types typing unicodedata \
    unittest warnings weakref zlib";

static PYTHON_IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[\w., \t*]+)")
});
static RUST_MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmod\s+(\w+)\s*;"));
static JAVASCRIPT_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\b(?:require|import|from)\s*\(?\s*["'](\.\.?/[^"'\\]+)["']"#));
static JAVA_CLASS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[A-Z]\w*"));

/// The files that `text` may import. Like `name`, they are named from the folder of the first source.
/// All have a source's extension, so that an import cannot fetch an expected answer.
pub fn imported_by(style: Style, name: &str, text: &str, is_first: bool) -> Vec<String> {
    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
    match style {
        Style::Python => python(folder, text),
        Style::Rust if is_first || Path::new(name).ends_with("mod.rs") => rust(folder, text),
        Style::Rust => rust(name.trim_end_matches(".rs"), text),
        Style::Javascript => javascript(folder, text),
        Style::Java => java(text),
        Style::Plain | Style::C => Vec::new(),
    }
}

fn python(folder: &str, text: &str) -> Vec<String> {
    let mut files = Vec::new();
    for import in PYTHON_IMPORT.captures_iter(text) {
        let from = import.get(1).map_or("", |from| from.as_str());
        let below = from.trim_start_matches('.');
        let start = match from.len() - below.len() {
            0 => String::new(),
            dots => format!("{folder}/{}", "../".repeat(dots - 1)),
        };
        let names = import[2].split([',', '(']);
        for name in names.filter_map(|name| name.split_whitespace().next()) {
            let dotted = format!("{below}.{name}").replace('.', "/");
            let module = within(&format!("{start}/{dotted}")).unwrap_or_default();
            let top = module.split('/').next().unwrap_or_default();
            if PYTHON_LIBRARY.split_whitespace().any(|known| known == top) {
                continue;
            }
            let ends = module.match_indices('/').map(|(end, _)| end);
            for package in ends.chain([module.len()]).map(|end| &module[..end]) {
                let forms = [format!("{package}.py"), format!("{package}/__init__.py")];
                files.extend(forms.iter().filter_map(|file| within(file)));
            }
        }
    }
    files
}

fn rust(folder: &str, text: &str) -> Vec<String> {
    let modules = RUST_MODULE.captures_iter(text);
    let files =
        modules.flat_map(|it| [".rs", "/mod.rs"].map(|end| format!("{folder}/{}{end}", &it[1])));
    files.filter_map(|file| within(&file)).collect()
}

fn javascript(folder: &str, text: &str) -> Vec<String> {
    let imports = JAVASCRIPT_IMPORT.captures_iter(text);
    let files = imports
        .flat_map(|it| ["", ".js", "/index.js"].map(|end| format!("{folder}/{}{end}", &it[1])));
    let is_source = |file: &String| {
        [".js", ".cjs", ".mjs"]
            .iter()
            .any(|end| file.ends_with(end))
    };
    files
        .filter(is_source)
        .filter_map(|file| within(&file))
        .collect()
}

/// Java imports nothing from its own package, so any class that it names may be a neighbour.
fn java(text: &str) -> Vec<String> {
    let classes = JAVA_CLASS.find_iter(text).map(|class| class.as_str());
    let is_own = |class: &str| {
        text.contains(&format!("class {class} ")) || text.contains(&format!("class {class}{{"))
    };
    let classes = std::collections::BTreeSet::from_iter(classes).into_iter();
    classes
        .filter(|class| !is_own(class))
        .map(|class| format!("{class}.java"))
        .collect()
}

/// The path without `.` and `..`, unless it leaves the folder of the first source.
fn within(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_name_sources_within_the_folder_only() {
        for (style, name, text, expected) in [
            (
                Style::Python,
                "a.py",
                "import heapq, lib as l",
                "lib.py lib/__init__.py",
            ),
            (
                Style::Python,
                "p/q.py",
                "from . import r",
                "p.py p/__init__.py p/r.py p/r/__init__.py",
            ),
            (Style::Rust, "a.rs", "pub mod b;", "a/b.rs a/b/mod.rs"),
            (
                Style::Javascript,
                "a.js",
                "require('./b'); require('../c')",
                "b.js b/index.js",
            ),
            (
                Style::Javascript,
                "a.js",
                "require('./1.out')",
                "1.out.js 1.out/index.js",
            ),
            (Style::Java, "A.java", "class A { Pair p; }", "Pair.java"),
        ] {
            assert_eq!(imported_by(style, name, text, false).join(" "), expected);
        }
    }
}
