//! Values and their changes, short enough for a line of a terminal.

use crate::explain::steps::{Change, Step, Trace};
use crate::instrument::Value;
use crate::text::clip;

/// A value of at most this many characters is shown whole, even if only a part of it changed.
const SHORT: usize = 32;
const MAX_CHARACTERS: usize = 100;
const MAX_PARTS: usize = 4;
/// More equal elements in a row than this are written as `0 ×20`.
const MAX_REPEATED: usize = 5;

/// As in `n = 4`, or `a[2][0] = 7` for a long value of which little has changed.
pub fn assignment(trace: &Trace, change: &Change) -> String {
    let (name, after) = (&trace.names[change.variable], &trace.values[change.after]);
    let (whole, mut parts) = (brief(after), Vec::new());
    if let Some(before) = change.before {
        changed_parts(name.clone(), &trace.values[before], after, &mut parts);
    }
    let is_easy_to_read = whole.chars().count() <= SHORT && !whole.contains('×');
    match is_easy_to_read || parts.is_empty() || parts.len() > MAX_PARTS {
        true => format!("{name} = {whole}"),
        false => parts.join(", "),
    }
}

pub fn stored(trace: &Trace, step: &Step) -> Option<String> {
    let (element, value) = step.stored.as_ref()?;
    Some(format!("{element} = {}", brief(&trace.values[*value])))
}

pub fn brief(value: &Value) -> String {
    let text = match value {
        Value::List { items, is_cut }
            if !matches!(items.first(), Some(Value::Char(_)))
                || !value.to_string().starts_with('"') =>
        {
            let mut texts = Vec::new();
            for run in items
                .chunk_by(|left, right| left == right)
                .take(MAX_CHARACTERS)
            {
                match run.len() {
                    count @ ..=MAX_REPEATED => texts.extend(vec![brief(&run[0]); count]),
                    count => texts.push(format!("{} ×{count}", brief(&run[0]))),
                }
            }
            texts.extend(is_cut.then(|| "…".to_owned()));
            format!("[{}]", texts.join(", "))
        }
        _ => value.to_string(),
    };
    clip(&text, MAX_CHARACTERS)
}

/// Adds an assignment for each part that differs. Parts that were taken away count as all of it.
fn changed_parts(path: String, before: &Value, after: &Value, parts: &mut Vec<String>) {
    if before == after || parts.len() > MAX_PARTS {
        return;
    }
    let (old, new) = (named_parts(before), named_parts(after));
    let is_kept = |(name, _): &(String, &Value)| new.iter().any(|it| it.0 == *name);
    if old.is_empty() || !old.iter().all(is_kept) {
        return parts.push(format!("{path} = {}", brief(after)));
    }
    let first = parts.len();
    for (name, value) in &new {
        match old.iter().find(|it| it.0 == *name) {
            Some((_, earlier)) => changed_parts(format!("{path}{name}"), earlier, value, parts),
            None => parts.push(format!("{path}{name} = {}", brief(value))),
        }
    }
    if parts.len() - first > MAX_PARTS {
        parts.truncate(first);
        parts.push(format!("{path} = {}", brief(after)));
    }
}

/// Each part with what follows a variable's name to reach it.
fn named_parts(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::List { items, .. } | Value::Pointer(items) => Vec::from_iter(
            items
                .iter()
                .enumerate()
                .map(|(at, it)| (format!("[{at}]"), it)),
        ),
        Value::Map { entries, .. } => {
            Vec::from_iter(entries.iter().map(|(key, it)| (format!("[{key}]"), it)))
        }
        Value::Object(fields) => {
            Vec::from_iter(fields.iter().map(|(name, it)| (format!(".{name}"), it)))
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value::List {
            items: items.into_iter().collect(),
            is_cut: false,
        }
    }

    fn numbers(items: &[i64]) -> Value {
        list(items.iter().copied().map(Value::Integer))
    }

    fn shown(before: Value, after: Value) -> String {
        let trace = Trace {
            names: vec!["a".into()],
            values: vec![before, after],
            ..Trace::default()
        };
        assignment(
            &trace,
            &Change {
                variable: 0,
                before: Some(0),
                after: 1,
            },
        )
    }

    #[test]
    fn a_long_value_shows_only_the_parts_that_changed() {
        assert_eq!(shown(numbers(&[1, 2]), numbers(&[1, -2])), "a = [1, -2]");
        let (zeros, mut row) = (numbers(&[0; 9]), [0; 9]);
        row[7] = 5;
        let grid = |last: Value| list([zeros.clone(), last]);
        assert_eq!(
            shown(grid(zeros.clone()), grid(numbers(&row))),
            "a[1][7] = 5"
        );
        assert_eq!(
            shown(grid(zeros.clone()), grid(numbers(&[1; 9]))),
            "a[1] = [1 ×9]"
        );
        assert_eq!(shown(numbers(&[0; 10]), zeros), "a = [0 ×9]");
    }
}
