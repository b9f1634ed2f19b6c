//! Names the fields of an inferred format as a statement would.

use std::collections::BTreeSet;

use super::super::field::Kind;
use super::super::format::{Format, Unit};

const COUNT_NAMES: [&str; 5] = ["n", "m", "k", "q", "r"];
const VALUE_NAMES: [&str; 11] = ["a", "b", "c", "d", "e", "f", "g", "h", "x", "y", "z"];
const WORD_NAMES: [&str; 3] = ["s", "w", "p"];
const POSITION_NAMES: [&str; 2] = ["i", "j"];

pub fn name_fields(format: &mut Format) {
    let mut taken = BTreeSet::new();
    for id in format.ids() {
        let field = &format.fields[id];
        let mut others = format.fields.iter();
        let is_header = field.path.is_empty()
            && others.any(|next| next.is_count && field.columns_to(next) == Some(1));
        let pool: &[&str] = match field.kind {
            Kind::Position => &POSITION_NAMES,
            Kind::Letter(_) | Kind::Keyword(_) => &WORD_NAMES,
            Kind::Length if format.counts_open_lines(id) => &["t"],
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
    for id in format.ids() {
        let Some(repeat) = format
            .repeat_of_length(id)
            .filter(|repeat| repeat.unit != Unit::Lines)
        else {
            continue;
        };
        let mut inside = format
            .fields
            .iter()
            .filter(|field| field.path.contains(&repeat.position));
        if let Some(value) = inside.find(|field| field.kind.is_written()) {
            let counts_words = value.is_letter() && repeat.unit != Unit::Letters;
            format.fields[id].name = format!(
                "{}({})",
                if counts_words { "count" } else { "len" },
                value.name
            );
        }
    }
}
