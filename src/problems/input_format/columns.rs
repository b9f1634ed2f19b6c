//! An input's values by name, for describing the inputs on which a program fails.

use super::field::Kind;
use super::format::Format;
use super::read::read;

/// Every value that one field has in an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// Whether an input may have several of them.
    pub is_repeated: bool,
    /// Whether it is a count or a length.
    pub is_size: bool,
    pub values: Values,
}

/// The values of a [`Column`], in reading order.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Integers(Vec<i64>),
    /// Any other tokens, decimals included.
    Words(Vec<String>),
}

impl Format {
    /// A column for each named field. `None` if the input does not fit the layout.
    pub fn columns(&self, input: &[u8]) -> Option<Vec<Column>> {
        let document = read(self, input).ok()?;
        let mut columns = Vec::new();
        for (id, field) in self.fields.iter().enumerate() {
            let values = match field.kind {
                Kind::Position | Kind::Choice => continue,
                Kind::Integer | Kind::Length => Values::Integers(document.values(id)),
                _ => {
                    let words = document.tokens(id, 0..document.cells.len()).into_iter();
                    Values::Words(
                        words
                            .map(|word| String::from_utf8_lossy(word).into())
                            .collect(),
                    )
                }
            };
            columns.push(Column {
                name: field.name.clone(),
                is_repeated: field.path.len() > usize::from(field.is_letter()),
                is_size: self.is_size(id),
                values,
            });
        }
        Some(columns)
    }
}
