//! What a Java source must be called, and which of its classes to run.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::pattern;

/// Comments and literals, which are skipped, and then words and single marks.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"//[^\n]*|(?s:/\*.*?\*/)|(?s:"""(?:\\.|[^\\])*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    pattern(&format!(r"{skipped}|([\w$\x{{80}}-\x{{10ffff}}]+|\S)"))
});

/// The classes of one source that matter to the judge.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub public_class: Option<String>,
    /// The full name of the class to run, if any has a `main` method.
    pub main_class: Option<String>,
}

pub fn outline(text: &str) -> Outline {
    let tokens: Vec<_> = TOKEN
        .captures_iter(text)
        .filter_map(|token| Some(token.get(1)?.as_str()))
        .collect();
    let is_name = |token: &str| {
        token.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
    };
    let mut package = String::new();
    let (mut public_class, mut runnable) = (None, Vec::new());
    // One entry for each open brace: the class that it opens, if it does.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for place in 0..tokens.len() {
        match tokens[place..] {
            ["package", ..] if scopes.is_empty() => {
                package = tokens[place + 1..]
                    .iter()
                    .copied()
                    .take_while(|&token| token != ";")
                    .chain(["."])
                    .collect()
            }
            ["public", ..] => is_public = scopes.is_empty(),
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if is_name(name) && (place == 0 || tokens[place - 1] != ".") =>
            {
                declared = Some(name);
                public_class = public_class.or(Some(name).filter(|_| is_public));
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => _ = scopes.pop(),
            ["void", "main", "(", next, ..] => {
                let name: Option<Vec<_>> = scopes.iter().copied().collect();
                runnable.extend(
                    name.filter(|name| !name.is_empty())
                        .map(|name| (next == ")", name.join("$"))),
                );
            }
            _ => {}
        }
    }
    let best = runnable.iter().min_by_key(|(takes_nothing, name)| {
        (
            takes_nothing,
            Some(name.as_str()) != public_class,
            name != "Main",
        )
    });
    Outline {
        public_class: public_class.map(str::to_owned),
        main_class: best.map(|(_, name)| format!("{package}{name}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_classes_whatever_surrounds_them() {
        const MAIN: &str = "public static void main(String[] a) { char c = '{'; String s = \"public class No {\"; }";
        for (text, public_class, main_class) in [
            (format!("class A {{ {MAIN} }}"), None, "A"),
            (
                format!(
                    "// public class Old\npackage a.b;\n/* class X {{ */ public final class 백준_1 {{ {MAIN} }}"
                ),
                Some("백준_1"),
                "a.b.백준_1",
            ),
            (
                format!("class Test {{ public class In {{}} {MAIN} }} class Main {{ {MAIN} }}"),
                None,
                "Main",
            ),
            (
                format!(
                    "public class Board {{ Object o = Board.class; static class Go {{ {MAIN} }} }}"
                ),
                Some("Board"),
                "Board$Go",
            ),
            (
                format!("public class Board {{ void main() {{}} }} class Go {{ {MAIN} }}"),
                Some("Board"),
                "Go",
            ),
        ] {
            let outline = outline(&text);
            assert_eq!(outline.public_class.as_deref(), public_class, "{text}");
            assert_eq!(outline.main_class.as_deref(), Some(main_class), "{text}");
        }
    }
}
