//! The examples, as a format reads them.

use super::super::document::Document;
use super::super::expr::FieldId;
use super::super::format::Format;
use super::super::read::read;

/// Each example once, shortest first, without those that are blank.
pub fn distinct<'a>(examples: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut examples = examples.to_vec();
    examples.retain(|example| !example.trim_ascii().is_empty());
    examples.sort_by_key(|example| (example.len(), *example));
    examples.dedup();
    examples
}

/// The examples that fit, taken apart.
pub fn documents<'a>(format: &'a Format, examples: &[&'a [u8]]) -> Vec<Document<'a>> {
    distinct(examples)
        .into_iter()
        .filter_map(|text| read(format, text).ok())
        .collect()
}

/// Each list of a field's values in the examples. If it is not repeated, each has one value.
pub fn lists(format: &Format, id: FieldId, documents: &[Document]) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    for document in documents {
        if format.fields[id].list.is_none() {
            found.push(document.values(id));
        }
        let own = document
            .spans
            .iter()
            .filter(|span| Some(span.repeat.position) == format.fields[id].list);
        found.extend(own.map(|span| document.column(id, span.cells())));
    }
    found
}
