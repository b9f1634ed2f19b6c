//! What a Java source must be called, which of its classes to run, and with how much heap.

/// A class that is nested deeper than this is not looked at.
const MAX_DEPTH: usize = 16;
/// What a JVM needs beyond its heap and the tables that describe it.
const JVM_OVERHEAD_MB: u64 = 48;

/// The classes of one source that matter to the judge.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub public_class: Option<String>,
    /// The full name of the class to run, if any has a `main` method.
    pub main_class: Option<String>,
}

/// A `main` outside every class (Java 25) belongs to a class named `file_stem`.
pub fn outline(text: &str, file_stem: &str) -> Outline {
    let tokens = tokens(text);
    let (mut package, mut public_class, mut best) = (String::new(), None, None);
    // One entry for each open brace: the class that it opens, if it does.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for place in 0..tokens.len() {
        match tokens[place..] {
            ["package", ..] if scopes.is_empty() && package.is_empty() => {
                let name = tokens[place + 1..]
                    .iter()
                    .take_while(|&&token| token != ";");
                package = name.copied().chain(["."]).collect();
            }
            ["public", ..] => is_public = scopes.is_empty(),
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if name.starts_with(is_letter) && !tokens[..place].ends_with(&["."]) =>
            {
                declared = Some(name);
                public_class = public_class.or(Some(name).filter(|_| is_public));
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => _ = scopes.pop(),
            ["void", "main", "(", ..] if scopes.is_empty() => {
                let (public_class, main_class) = (None, Some(file_stem.to_owned()));
                return Outline {
                    public_class,
                    main_class,
                };
            }
            ["void", "main", "(", next, ..] if scopes.len() <= MAX_DEPTH => {
                let Some(names) = scopes.iter().copied().collect::<Option<Vec<_>>>() else {
                    continue;
                };
                // The names are slices of one text, so their places tell them apart.
                let is_in_public = public_class.is_some_and(|class| std::ptr::eq(class, names[0]));
                let rank = (
                    next == ")",
                    !is_in_public || names.len() > 1,
                    names != ["Main"],
                );
                if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                    best = Some((rank, names.join("$")));
                }
            }
            _ => {}
        }
    }
    Outline {
        public_class: public_class.map(str::to_owned),
        main_class: best.map(|(_, name)| package + &name),
    }
}

/// How large a JVM's heap may grow.
#[derive(Clone, Copy)]
pub enum Heap {
    /// Well past the memory limit, as on Baekjoon, so that one array can fill the limit.
    Large,
    /// So that the whole JVM stays within the limit, however much garbage it makes.
    Small,
}

impl Heap {
    /// The start and the young generation are small, so that garbage is collected early.
    pub fn flags(self, limit_mb: u64) -> [String; 3] {
        let max_mb = match self {
            Self::Large => (limit_mb * 2).max(48),
            Self::Small => limit_mb
                .saturating_sub(JVM_OVERHEAD_MB + limit_mb / 32)
                .max(8),
        };
        [
            format!("-Xms{}m", (limit_mb / 2).clamp(4, max_mb.min(1024))),
            format!("-Xmn{}m", (limit_mb / 8).clamp(2, 256).min(max_mb / 4)),
            format!("-Xmx{max_mb}m"),
        ]
    }
}

/// Words and single marks, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        rest = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.split_once('\n').unwrap_or_default().1,
            [b'/', b'*', ..] => rest[2..].split_once("*/").unwrap_or_default().1,
            [b'"', b'"', b'"', ..] => after_literal(rest, "\"\"\""),
            [b'"' | b'\'', ..] => after_literal(rest, &rest[..1]),
            _ if first.is_whitespace() => &rest[first.len_utf8()..],
            _ => {
                let word = rest.len() - rest.trim_start_matches(is_letter).len();
                let (token, after) = rest.split_at(word.max(first.len_utf8()));
                tokens.push(token);
                after
            }
        };
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut rest = text[quote.len()..].chars();
    while !rest.as_str().starts_with(quote) {
        match rest.next() {
            Some('\\') => _ = rest.next(),
            Some(_) => {}
            None => return "",
        }
    }
    &rest.as_str()[quote.len()..]
}

fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || "_$".contains(letter)
        || !letter.is_ascii() && !letter.is_whitespace()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str =
        r#"public static void main(String[] a) { char c = '{'; f("\" public class No {"); }"#;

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
            let outline = outline(&text.replace("MAIN", MAIN), "file");
            assert_eq!(outline.public_class.as_deref(), public_class, "{text}");
            assert_eq!(outline.main_class.as_deref(), Some(main_class), "{text}");
        }
    }

    /// Each of these would take hours if the text were scanned again from every repeat.
    #[test]
    fn what_is_never_closed_is_scanned_once() {
        for repeat in ["/* ", "\"\"\"\\", "package ", "class A { void main(x "] {
            let text = format!("class A {{ {MAIN} }} {}", repeat.repeat(200_000));
            assert!(outline(&text, "file").main_class.unwrap().ends_with('A'));
        }
    }
}
