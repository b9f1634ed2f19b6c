//! Reading YAML. The parser's budgets bound its depth and what its aliases expand to.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::disk;
use crate::model::{Error, Result};
use crate::text::decode;

const MAX_MB: u64 = 1;

/// A file that is missing or holds only comments gives the default.
pub fn read_yaml<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if file.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    parse(&decode(&disk::read(file, MAX_MB)?)).map_err(|error| error.at(file.display()))
}

fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: 100_000,
            enforce_alias_anchor_ratio: false,
        },
        // A flag or a name may well be `y` or `no`.
        strict_booleans: true,
        with_snippet: false,
    };
    let value = serde_saphyr::from_str_with_options::<Option<T>>(text, options);
    Ok(value.map_err(Error::input)?.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn deep_nesting_is_refused_though_quotes_and_comments_close_brackets() {
        for level in ["[", "{", "[\"]\",", "[']',", "[ #]\n", "[\"[]]\","] {
            assert!(parse::<Value>(&level.repeat(100_000)).is_err(), "{level}");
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
        assert!(parse::<Value>(&aliased(3000)).is_err());
        assert_eq!(parse::<Value>("# only * a comment"), Ok(Value::Null));
    }
}
