//! Changes to the text of a source.

use std::ops::Range;

/// Replaces a range of bytes. An empty range makes it an insertion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }
}

/// The edited text. Insertions at one offset keep their order, and come before a replacement that
/// starts there. An edit that starts inside a replaced range is dropped.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.range.start, !edit.range.is_empty()));
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        if edit.range.start >= copied {
            result += &text[copied..edit.range.start];
            result += &edit.text;
            copied = edit.range.end;
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insertions_surround_a_replacement_and_edits_inside_it_are_dropped() {
        let edits = vec![
            Edit::insert(5, ")"),
            Edit::replace(2..5, "b+c"),
            Edit::insert(3, "lost"),
            Edit::insert(2, "f"),
            Edit::insert(2, "("),
        ];
        assert_eq!(apply("a=1+2;", edits), "a=f(b+c);");
    }
}
