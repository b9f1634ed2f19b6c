//! How many of the elements behind a C pointer are the program's own.
//!
//! The runtime records the memory that follows, whatever it is. Kept are the elements up to the last
//! that the program writes through that pointer, or as many as the array has that was passed for it.

use std::collections::HashMap;

use super::trace::{ValueId, value_in};
use crate::instrument::{Event, Recording, Value};
use crate::syntax::{Outline, SiteKind, VariableId};

/// For a variable, the length at each level of nesting.
type Lengths = HashMap<(VariableId, usize), usize>;

pub fn crop(outline: &Outline, recording: &mut Recording) {
    if !outline.syntax.language.is_native() {
        return;
    }
    let lengths = lengths(outline, recording);
    let mut done: HashMap<(VariableId, ValueId), ValueId> = HashMap::new();
    let mut known = HashMap::new();
    let Recording { events, values, .. } = recording;
    let is_affected = Vec::from_iter(values.iter().map(holds_pointer));
    for (variable, value) in events.iter_mut().flat_map(|it| &mut it.variables) {
        if is_affected[*value] {
            *value = *done.entry((*variable, *value)).or_insert_with(|| {
                let mut cropped = values[*value].clone();
                shorten(&mut cropped, &lengths, *variable, 0);
                *known.entry(cropped).or_insert_with_key(|it| {
                    values.push(it.clone());
                    values.len() - 1
                })
            });
        }
    }
}

fn lengths(outline: &Outline, recording: &Recording) -> Lengths {
    let (mut lengths, values) = (Lengths::new(), &recording.values);
    for (earlier, event) in recording.events.iter().zip(recording.events.iter().skip(1)) {
        let site = &outline[event.site];
        for &(variable, value) in &event.variables {
            let name = &outline.variables[variable];
            if site.kind == SiteKind::Entry && site.facts.parameters.contains(name) {
                let length = passed_length(&values[value], earlier, values, &lengths);
                raise(&mut lengths, (variable, 0), length.unwrap_or(1));
            } else if let Some(before) = value_in(&earlier.variables, variable)
                && before != value
                && site.facts.names.contains(name)
            {
                let path = written_path(&values[before], &values[value]);
                for (level, index) in path.into_iter().enumerate() {
                    raise(&mut lengths, (variable, level), index + 1);
                }
            }
        }
    }
    lengths
}

fn raise(lengths: &mut Lengths, key: (VariableId, usize), length: usize) {
    let known = lengths.entry(key).or_default();
    *known = length.max(*known);
}

/// The length of the caller's shortest array with which the pointer's elements begin.
fn passed_length(
    pointer: &Value,
    caller: &Event,
    values: &[Value],
    lengths: &Lengths,
) -> Option<usize> {
    let Value::Pointer(elements) = pointer else {
        return None;
    };
    let arrays = caller
        .variables
        .iter()
        .filter_map(|&(id, value)| match &values[value] {
            Value::List { items, .. } => Some(&items[..]),
            Value::Pointer(items) => items.get(..*lengths.get(&(id, 0))?),
            _ => None,
        });
    let passed = arrays.filter(|items| !items.is_empty() && elements.starts_with(items));
    passed.map(<[Value]>::len).min()
}

fn members(value: &Value) -> Vec<&Value> {
    match value {
        Value::Pointer(items) | Value::List { items, .. } | Value::Tuple(items) => {
            items.iter().collect()
        }
        Value::Object(fields) => fields.iter().map(|it| &it.1).collect(),
        Value::Map { entries, .. } => entries.iter().map(|it| &it.1).collect(),
        _ => Vec::new(),
    }
}

fn holds_pointer(value: &Value) -> bool {
    matches!(value, Value::Pointer(_)) || members(value).into_iter().any(holds_pointer)
}

/// The index at each level, for as long as only one member differs.
fn written_path(before: &Value, after: &Value) -> Vec<usize> {
    let pairs = members(before).into_iter().zip(members(after)).enumerate();
    match Vec::from_iter(pairs.filter(|(_, (old, new))| old != new))[..] {
        [(index, (old, new))] => [vec![index], written_path(old, new)].concat(),
        _ => Vec::new(),
    }
}

fn shorten(value: &mut Value, lengths: &Lengths, variable: VariableId, level: usize) {
    if let Value::Pointer(items) = value {
        let text = items.iter().position(|it| *it == Value::Char('\0'));
        let written = lengths.get(&(variable, level)).copied();
        items.truncate(written.unwrap_or(1).max(text.map_or(0, |end| end + 1)));
    }
    let inner = |it: &mut Value| shorten(it, lengths, variable, level + 1);
    match value {
        Value::Pointer(items) | Value::List { items, .. } | Value::Tuple(items) => {
            items.iter_mut().for_each(inner)
        }
        Value::Object(fields) => fields.iter_mut().map(|it| &mut it.1).for_each(inner),
        Value::Map { entries, .. } => entries.iter_mut().map(|it| &mut it.1).for_each(inner),
        _ => {}
    }
}
