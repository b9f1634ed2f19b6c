//! A change to the source that might mend it.

use std::ops::Range;

use crate::syntax::{Edit, apply};

/// How a candidate can be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It changes only a value.
    Value,
    /// It changes what is assigned or where control goes, so a compiler may object on another line.
    Flow,
    /// It changes a declaration that cannot be switched at run time, and needs a build of its own.
    Build,
}

/// Edits that are made together.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub edits: Vec<Edit>,
    /// The pieces of code whose meaning changes. Each edit lies in one of them.
    pub spans: Vec<Range<usize>>,
    /// Lower for a change that a person is more likely to make.
    pub cost: u8,
    pub reach: Reach,
    /// Whether it changes no result that had room: it makes an array longer, or every integer wider.
    pub only_adds_room: bool,
}

impl Candidate {
    pub fn new(cost: u8, edits: Vec<Edit>) -> Self {
        Self {
            spans: edits.iter().map(|edit| edit.range.clone()).collect(),
            edits,
            cost,
            reach: Reach::Value,
            only_adds_room: false,
        }
    }

    pub fn within(self, spans: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self {
            spans: Vec::from_iter(spans),
            reach: Reach::Flow,
            ..self
        }
    }

    pub fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub fn adding_room(self) -> Self {
        Self {
            only_adds_room: true,
            ..self.reaching(Reach::Build)
        }
    }

    pub fn start(&self) -> usize {
        let starts = self.edits.iter().map(|edit| edit.range.start);
        starts.min().unwrap_or_default()
    }

    /// The source as a person would leave it: a deleted statement takes its line with it.
    pub fn applied_to(&self, text: &str) -> String {
        let mut edits = self.edits.clone();
        for edit in edits.iter_mut().filter(|edit| edit.text.is_empty()) {
            let before = text[..edit.range.start].trim_end_matches([' ', '\t']);
            let after = text[edit.range.end..].trim_start_matches([' ', '\t']);
            let touches =
                |other: &Edit| !other.text.is_empty() && other.range.start == edit.range.end;
            if !before.is_empty() && !before.ends_with('\n') || self.edits.iter().any(touches) {
                continue;
            }
            if after.is_empty() || after.starts_with('\n') {
                edit.range = before.len()..text.len() - after.len() + after.len().min(1);
            } else {
                edit.range.end = text.len() - after.len();
            }
        }
        apply(text, edits)
    }
}
