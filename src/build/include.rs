//! Reading the `#include` lines of C and C++.

use std::ops::Range;

/// What one line includes.
#[derive(Debug, PartialEq)]
pub struct Include<'a> {
    pub name: &'a str,
    /// In quotes, and not in angle brackets.
    pub is_quoted: bool,
    /// Where in the line the name is, with its quotes or brackets.
    pub place: Range<usize>,
}

impl<'a> Include<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let rest = directive.strip_prefix("include")?.trim_start();
        let (name, after) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        Some(Self {
            name,
            is_quoted: rest.starts_with('"'),
            place: line.len() - rest.len()..line.len() - after.len(),
        })
    }
}

/// The includes with which a source begins, up to the first line that could change what they mean.
pub fn leading(text: &str) -> Vec<Include<'_>> {
    let (mut includes, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").unwrap_or_default().1.trim_start();
            continue;
        }
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let include = Include::of(line);
        let changes_nothing = ["//", "#line ", "#define _CRT_SECURE_NO_WARNINGS"];
        let is_known =
            include.is_some() || changes_nothing.iter().any(|start| line.starts_with(start));
        // Either of these may swallow the next line.
        let goes_on =
            line.trim_end().ends_with('\\') || line.contains("/*") && !line.starts_with("//");
        if !is_known || goes_on {
            break;
        }
        includes.extend(include);
        rest = after.trim_start();
    }
    includes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_covers_the_name_and_its_marks() {
        let line = " # include\t\"반례 a.h\" // <b>";
        assert_eq!(&line[Include::of(line).unwrap().place], "\"반례 a.h\"");
        assert_eq!(Include::of("#include MACRO"), None);
    }

    #[test]
    fn leading_includes_end_at_anything_that_could_change_them() {
        for (text, expected) in [
            (
                "/* a\n*/ // b\n\n#include<a> // c\n#include \"b\"\nint x;\n#include <c>",
                "a b",
            ),
            ("#define int long\n#include <a>", ""),
            ("#pragma GCC optimize(\"O3\")\n#include <a>", ""),
            ("// goes on \\\n#include <a>", ""),
            ("#include <a> /*\n#include <b>\n*/", ""),
            ("/*\n#include <a>", ""),
        ] {
            let names: Vec<_> = leading(text).iter().map(|include| include.name).collect();
            assert_eq!(names.join(" "), expected, "{text}");
        }
    }
}
