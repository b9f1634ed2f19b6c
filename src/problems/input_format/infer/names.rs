//! Names the fields of an inferred format as a statement would.

use std::collections::BTreeSet;

use super::super::expr::FieldId;
use super::super::field::Kind;
use super::super::format::{Format, Node};

const COUNT_NAMES: [&str; 5] = ["n", "m", "k", "q", "r"];
const VALUE_NAMES: [&str; 11] = ["a", "b", "c", "d", "e", "f", "g", "h", "x", "y", "z"];
const WORD_NAMES: [&str; 3] = ["s", "w", "p"];
const POSITION_NAMES: [&str; 2] = ["i", "j"];

pub fn name_fields(format: &mut Format) {
    let mut taken = BTreeSet::new();
    let line_counts = lengths_of_lines(&format.layout);
    for id in format.ids() {
        let field = &format.fields[id];
        let is_header = field.path.is_empty()
            && format
                .fields
                .get(id + 1)
                .is_some_and(|next| next.is_count && next.path.is_empty());
        let pool: &[&str] = match field.kind {
            Kind::Position => &POSITION_NAMES,
            Kind::Letter(_) | Kind::Keyword(_) => &WORD_NAMES,
            Kind::Length if line_counts.contains(&id) => &["t"],
            Kind::Length | Kind::Choice => continue,
            _ if format.counts_cases(id) => &["t"],
            _ if field.is_count || is_header => &COUNT_NAMES,
            _ => &VALUE_NAMES,
        };
        let numbered = (2..).map(|number| format!("{}{number}", pool[0]));
        let mut names = pool.iter().map(|name| name.to_string()).chain(numbered);
        format.fields[id].name = names
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
    }
    // The other lengths are named after the list or word that follows them.
    for id in format.ids().filter(|id| !line_counts.contains(id)) {
        let written = format.fields[id..]
            .iter()
            .find(|field| field.kind.is_written());
        if let Some(value) = written.filter(|_| format.fields[id].kind == Kind::Length) {
            let counts_words = value.path.last() != Some(&(id + 1));
            format.fields[id].name = format!(
                "{}({})",
                if counts_words { "count" } else { "len" },
                value.name
            );
        }
    }
}

fn lengths_of_lines(nodes: &[Node]) -> Vec<FieldId> {
    let mut found = Vec::new();
    for node in nodes {
        if let Node::Repeat(repeat) = node {
            found.extend(
                repeat
                    .length_field()
                    .into_iter()
                    .chain(lengths_of_lines(&repeat.body)),
            );
        }
    }
    found
}
