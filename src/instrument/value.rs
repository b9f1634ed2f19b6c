//! The exact value of a variable, in any language.

use std::fmt::{self, Display, Formatter};

/// No runtime nests collections this deep.
const MAX_LEVELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Integer(i64),
    Char(char),
    /// It ends in `…` if it was cut short.
    Text(String),
    /// A truth value, a real number, a very large integer or a null, as its language prints it.
    Literal(String),
    List {
        items: Vec<Value>,
        is_cut: bool,
    },
    Tuple(Vec<Value>),
    Set {
        items: Vec<Value>,
        is_cut: bool,
    },
    Map {
        entries: Vec<(Value, Value)>,
        is_cut: bool,
    },
    Object(Vec<(String, Value)>),
    /// What a C pointer leads to. Nothing tells how many of these elements are really the program's.
    Pointer(Vec<Value>),
    /// A function, a stream, memory that cannot be read, or the like.
    Unknown,
}

impl Value {
    pub(super) fn parse(mut text: &str) -> Option<Self> {
        Self::take(&mut text, 0).filter(|_| text.is_empty())
    }

    /// Reads one value from the start of the text.
    fn take(text: &mut &str, level: usize) -> Option<Self> {
        let kind = *text.as_bytes().first()?;
        if !matches!(kind, b'[' | b'(' | b'{' | b'<' | b'@' | b'*') {
            let (word, rest) = text.split_at(text.bytes().position(|it| it == b',')?);
            *text = &rest[1..];
            return Self::scalar(word);
        }
        *text = text.get(1..).filter(|_| level < MAX_LEVELS)?;
        let mut items = Vec::new();
        while !matches!(text.as_bytes().first()?, b']' | b'~') {
            items.push(Self::take(text, level + 1)?);
        }
        let is_cut = text.as_bytes()[0] == b'~';
        *text = text[usize::from(is_cut)..].strip_prefix(']')?;
        Some(Self::collection(kind, items, is_cut))
    }

    fn scalar(word: &str) -> Option<Self> {
        Some(match word.as_bytes().first()? {
            b'?' => Self::Unknown,
            b'=' => Self::Literal(word[1..].to_owned()),
            b'\'' => Self::Char(char::from_u32(word[1..].parse().ok()?).unwrap_or('\u{fffd}')),
            b'"' => {
                let bytes = hex::decode(word[1..].trim_end_matches('~')).ok()?;
                let mark = if word.ends_with('~') { "…" } else { "" };
                Self::Text(String::from_utf8_lossy(&bytes).into_owned() + mark)
            }
            b'-' | b'0'..=b'9' => match word.parse() {
                Ok(number) => Self::Integer(number),
                Err(_) => Self::Literal(word.to_owned()),
            },
            _ => return None,
        })
    }

    fn collection(kind: u8, items: Vec<Self>, is_cut: bool) -> Self {
        let pairs = |items: Vec<Self>| {
            let mut items = items.into_iter();
            std::iter::from_fn(move || Some((items.next()?, items.next()?)))
        };
        match kind {
            b'(' if !is_cut => Self::Tuple(items),
            b'{' => Self::Set { items, is_cut },
            b'<' => Self::Map {
                entries: pairs(items).collect(),
                is_cut,
            },
            b'@' if items.is_empty() => Self::Unknown,
            b'@' => Self::Object(
                pairs(items)
                    .map(|(name, it)| (name.to_string(), it))
                    .collect(),
            ),
            b'*' => Self::Pointer(items),
            _ => Self::List { items, is_cut },
        }
    }
}

/// An array of characters up to its first zero, if it reads as a C string.
fn as_text(items: &[Value]) -> Option<String> {
    let letters = items.iter().map(|item| match item {
        Value::Char(letter) => Some(*letter),
        _ => None,
    });
    let text: String = letters.collect::<Option<_>>()?;
    let text = text.split('\0').next()?;
    let is_readable = text
        .chars()
        .all(|it| it.is_ascii_graphic() || it.is_ascii_whitespace());
    (is_readable && !text.is_empty()).then(|| text.to_owned())
}

fn write_members<T: Display>(
    out: &mut Formatter<'_>,
    [open, close]: [char; 2],
    members: impl IntoIterator<Item = T>,
    is_cut: bool,
) -> fmt::Result {
    let texts = members.into_iter().map(|it| it.to_string());
    let texts = Vec::from_iter(texts.chain(is_cut.then(|| "…".to_owned())));
    write!(out, "{open}{}{close}", texts.join(", "))
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Self::List { items, .. } | Self::Pointer(items) = self
            && let Some(text) = as_text(items)
        {
            return write!(out, "{text:?}");
        }
        match self {
            Self::Integer(number) => number.fmt(out),
            Self::Char(letter) => write!(out, "{letter:?}"),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::Literal(word) => word.fmt(out),
            Self::List { items, is_cut } => write_members(out, ['[', ']'], items, *is_cut),
            Self::Tuple(items) => write_members(out, ['(', ')'], items, false),
            Self::Set { items, is_cut } => write_members(out, ['{', '}'], items, *is_cut),
            Self::Map { entries, is_cut } => {
                let entries = entries.iter().map(|(key, it)| format!("{key}: {it}"));
                write_members(out, ['{', '}'], entries, *is_cut)
            }
            Self::Object(fields) => {
                let fields = fields.iter().map(|(name, it)| format!("{name}: {it}"));
                write_members(out, ['{', '}'], fields, false)
            }
            Self::Pointer(items) => write_members(out, ['[', ']'], items, true),
            Self::Unknown => out.write_str("?"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value;

    #[test]
    fn values_keep_their_signs_their_types_and_their_size() {
        for (text, shown) in [
            ("[1,-2,]", "[1, -2]"),
            ("[[0,~](=True,=1.5,]]", "[[0, …], (True, 1.5)]"),
            ("\"3132ed959c~,", "\"12한…\""),
            ("18446744073709551615,", "18446744073709551615"),
            ("<\"61,{3,]]", "{\"a\": {3}}"),
            ("@=x,'65,=next,?,]", "{x: 'A', next: ?}"),
            ("['104,'105,'0,'7,]", "\"hi\""),
        ] {
            assert_eq!(Value::parse(text).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn what_no_runtime_writes_is_refused() {
        let deep = "[".repeat(100_000);
        for text in [
            "", "1", "[1,", "1,2,", "\"6,", "x,", "[~", "]", "한,", &deep,
        ] {
            assert_eq!(Value::parse(text), None);
        }
    }
}
