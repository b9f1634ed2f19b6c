//! Reading YAML in time and memory that grow no faster than the file.

use std::cell::Cell;
use std::fmt;
use std::path::Path;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess,
    SeqAccess, VariantAccess, Visitor,
};

use crate::disk;
use crate::model::{Error, Result};
use crate::text::{decode, say};

const MAX_MB: u64 = 1;
/// The parser's work on each token grows with the number of brackets that are open.
const MAX_OPEN_BRACKETS: usize = 1000;
/// How many times larger than the text its aliases may make a document.
const MAX_EXPANSION: usize = 8;

/// A file that is missing or holds only comments gives the default.
pub fn read_yaml<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if file.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    parse(&decode(&disk::read(file, MAX_MB)?)).map_err(|error| error.at(file.display()))
}

fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    check_brackets(text)?;
    if text.contains('*') {
        let left = Cell::new(MAX_EXPANSION * (text.len() + 1024));
        let document = serde_norway::Deserializer::from_str(text);
        Budget(&left).deserialize(document).map_err(Error::input)?;
    }
    let value = serde_norway::from_str::<Option<T>>(text).map_err(Error::input)?;
    Ok(value.unwrap_or_default())
}

/// A bracket after a quote, a comment or a tag may be mere text, so it is taken to close nothing.
fn check_brackets(text: &str) -> Result<()> {
    let (mut open, mut closable) = (0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => (open, closable) = (open + 1, closable + 1),
                b']' | b'}' if closable > 0 => (open, closable) = (open - 1, closable - 1),
                b'"' | b'\'' | b'#' | b'!' => closable = 0,
                _ => {}
            }
            if open > MAX_OPEN_BRACKETS {
                return Err(Error::input(say!(
                    "line {number}: too many open brackets; the limit is {MAX_OPEN_BRACKETS}",
                    "{number}번째 줄: 열린 괄호가 너무 많습니다. 한도는 {MAX_OPEN_BRACKETS}개입니다"
                )));
            }
        }
    }
    Ok(())
}

/// Walks a document through its aliases, and fails once it has seen more than it has left.
#[derive(Clone, Copy)]
struct Budget<'a>(&'a Cell<usize>);

impl Budget<'_> {
    fn spend<E: de::Error>(self, size: usize) -> std::result::Result<(), E> {
        let left = self.0.get().checked_sub(size).ok_or_else(|| {
            E::custom(say!(
                "its aliases make it too large",
                "별칭을 펼치면 너무 커집니다"
            ))
        })?;
        self.0.set(left);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Budget<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> std::result::Result<(), D::Error> {
        self.spend(1)?;
        value.deserialize_any(self)
    }
}

macro_rules! ignore {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> std::result::Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Budget<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("YAML")
    }

    ignore!(visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64));
    ignore!(
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128)
    );

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<(), E> {
        self.spend(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> std::result::Result<(), A::Error> {
        while members.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> std::result::Result<(), A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_norway::Value;

    use super::*;

    #[test]
    fn deep_nesting_is_refused_though_quotes_and_comments_close_brackets() {
        for level in ["[", "{", "[\"]\",", "[']',", "[ #]\n", "[\"[]]\","] {
            let error = parse::<Value>(&level.repeat(100_000)).unwrap_err();
            assert!(error.message.contains("open brackets"), "{level}: {error}");
        }
        assert!(parse::<Value>(&"- [AC, WA]\n".repeat(5000)).is_ok());
    }

    #[test]
    fn aliases_work_until_they_multiply_the_document() {
        let aliased = |count| {
            format!(
                "a: &a [{}]\nb: [{}]",
                "1,".repeat(count),
                "*a,".repeat(count)
            )
        };
        assert_eq!(parse::<Value>(&aliased(3)).unwrap()["b"][2][2], 1);
        let error = parse::<Value>(&aliased(3000)).unwrap_err();
        assert!(error.message.contains("aliases"), "{error}");
        assert_eq!(parse::<Value>("# only * a comment"), Ok(Value::Null));
    }
}
