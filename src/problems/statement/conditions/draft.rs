//! The text of a format while it grows. Nothing stays in it that a sample breaks.

use std::collections::BTreeSet;

use super::super::language::Expr;
use super::super::layout::{Extent, Layout, Lines, ROW, Repeat};
use crate::problems::input_format::Format;

/// Bounds the bytes of formats and samples that are read while conditions are tried.
const MAX_CHECKED_BYTES: usize = 6 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Integer,
    /// With this many decimal places.
    Decimal(usize),
    Word,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Lower,
    Upper,
}

/// What the statement says of one field.
#[derive(Clone, Default)]
pub struct Traits {
    /// Of a word, if earlier values give it.
    pub length: Option<Expr>,
    pub letters: Option<BTreeSet<char>>,
    /// All its values, if they are listed.
    pub choices: Vec<String>,
    /// The sides on which it is bounded. For a word, they are those of its length.
    pub sides: Vec<Side>,
}

/// What may be numbered, as in `repeat n as i` and `a[n as i]`.
#[derive(Clone, Copy, PartialEq)]
enum Numbered {
    Block(usize),
    List(usize),
}

/// All that an attempt may change.
#[derive(Clone, Default)]
pub struct Stated {
    pub traits: Vec<Traits>,
    lines: Vec<String>,
    positions: Vec<(Numbered, String)>,
}

pub struct Draft<'a> {
    pub layout: &'a Layout,
    /// Each field's tokens in the samples.
    pub columns: Vec<Vec<&'a str>>,
    pub kinds: Vec<Kind>,
    pub stated: Stated,
    samples: &'a [&'a str],
    checked_bytes: usize,
}

impl<'a> Draft<'a> {
    /// `is_word` tells the fields that are words even if the samples have only digits in them.
    pub fn new(
        layout: &'a Layout,
        samples: &'a [&'a str],
        lines: &[Vec<Vec<&'a str>>],
        is_word: impl Fn(usize) -> bool,
    ) -> Self {
        let mut columns = vec![Vec::new(); layout.fields.len()];
        for sample in lines {
            layout.read(sample as &Lines<'a>, &mut |id, token| {
                columns[id].push(token)
            });
        }
        let mut draft = Self {
            layout,
            columns,
            kinds: Vec::new(),
            stated: Stated::default(),
            samples,
            checked_bytes: 0,
        };
        for (id, field) in layout.fields.iter().enumerate() {
            let mut traits = Traits::default();
            if let Extent::Letters(count) = &field.extent {
                traits.length = Some(count.clone());
            }
            let is_word = traits.length.is_some() || is_word(id) && !layout.is_count(id);
            draft.kinds.push(if is_word {
                Kind::Word
            } else {
                kind_of(&draft.columns[id])
            });
            draft.stated.traits.push(traits);
            if field
                .extent
                .count()
                .is_some_and(|count| count.names().iter().any(|name| name.base == ROW))
            {
                draft.number(Numbered::Block(field.block));
            }
        }
        draft
    }

    pub fn ids(&self) -> std::ops::Range<usize> {
        0..self.kinds.len()
    }

    pub fn name(&self, id: usize) -> &'a str {
        &self.layout.fields[id].name
    }

    pub fn variable(&self, id: usize) -> Expr {
        Expr::variable(self.name(id))
    }

    pub fn is_bounded(&self, id: usize, side: Side) -> bool {
        let traits = &self.stated.traits[id];
        traits.sides.contains(&side) || traits.length.is_some() || !traits.choices.is_empty()
    }

    pub fn seen_letters(&self, id: usize) -> BTreeSet<char> {
        self.columns[id]
            .iter()
            .flat_map(|token| token.chars())
            .collect()
    }

    /// Keeps the change if it succeeds, and if the format then still fits every sample.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.stated.clone();
        let is_kept = change(self) && self.format().is_some();
        if !is_kept {
            self.stated = before;
        }
        is_kept
    }

    /// Only for use inside an attempt.
    pub fn push(&mut self, line: String) -> bool {
        if !self.stated.lines.contains(&line) {
            self.stated.lines.push(line);
        }
        true
    }

    pub fn add(&mut self, line: String) -> bool {
        self.attempt(|draft| draft.push(line))
    }

    /// `None` if it cannot be written, if a sample breaks it, or if too much has been tried.
    pub fn format(&mut self) -> Option<Format> {
        if self.checked_bytes > MAX_CHECKED_BYTES {
            return None;
        }
        let text = self.text();
        self.checked_bytes += 8 * text.len()
            + self
                .samples
                .iter()
                .map(|sample| sample.len())
                .sum::<usize>();
        let format = Format::parse(&text).ok()?;
        self.samples
            .iter()
            .all(|sample| format.check(sample.as_bytes()).is_ok())
            .then_some(format)
    }

    /// The name of the place of a value among those of its field, counted from 1.
    pub fn position(&mut self, id: usize) -> Option<String> {
        let field = &self.layout.fields[id];
        match (&field.extent, &self.layout.blocks[field.block].repeat) {
            (Extent::List(_), Repeat::Once) => Some(self.number(Numbered::List(id))),
            (Extent::One, Repeat::Counted(_)) => Some(self.number(Numbered::Block(field.block))),
            _ => None,
        }
    }

    fn number(&mut self, numbered: Numbered) -> String {
        if self.position_name(numbered).is_none() {
            let name = self
                .layout
                .free_name(&"i".repeat(self.stated.positions.len() + 1));
            self.stated.positions.push((numbered, name));
        }
        self.position_name(numbered).unwrap_or_default().to_owned()
    }

    fn position_name(&self, numbered: Numbered) -> Option<&str> {
        let found = self
            .stated
            .positions
            .iter()
            .find(|(own, _)| *own == numbered);
        found.map(|(_, name)| &**name)
    }

    pub fn text(&self) -> String {
        let mut lines = vec!["unverified".to_owned()];
        let layout = self.layout;
        for (place, block) in layout.blocks.iter().enumerate() {
            if let Some((_, repeat)) = layout.cases.as_ref().filter(|(start, _)| *start == place) {
                lines.extend(self.repeat_line(repeat, None, "cases"));
            }
            let head = self.repeat_line(&block.repeat, Some(place), "lines");
            let parts = |key: Option<&String>| {
                let fields = layout
                    .fields_of(place)
                    .filter(|&id| layout.fields[id].key.as_ref() == key);
                Vec::from_iter(fields.map(|id| self.part(id))).join(" ")
            };
            lines.extend(head.clone());
            if block.keys.is_empty() {
                lines.push(
                    Some(parts(None))
                        .filter(|parts| !parts.is_empty())
                        .unwrap_or("blank".into()),
                );
            } else {
                lines.push("one of".into());
                lines.extend(
                    block
                        .keys
                        .iter()
                        .map(|key| format!("\"{key}\" {}", parts(Some(key)))),
                );
                lines.push("end".into());
            }
            lines.extend(head.map(|_| "end".into()));
        }
        lines.extend(layout.cases.as_ref().map(|_| "end".into()));
        lines.extend(self.ids().flat_map(|id| self.kind_lines(id)));
        lines.extend(self.stated.lines.iter().cloned());
        lines.join("\n")
    }

    fn repeat_line(
        &self,
        repeat: &Repeat,
        block: Option<usize>,
        count_name: &str,
    ) -> Option<String> {
        let position = self.as_position(block.map(Numbered::Block));
        let count = self.layout.free_name(count_name);
        match repeat {
            Repeat::Once => None,
            Repeat::Counted(count) => Some(format!("repeat {count}{position}")),
            Repeat::Until(None) => Some(format!("repeat {count} until eof")),
            Repeat::Until(Some(last)) => Some(format!("repeat {count} until \"{last}\"")),
        }
    }

    fn as_position(&self, numbered: Option<Numbered>) -> String {
        let name = numbered.and_then(|numbered| self.position_name(numbered));
        name.map_or_else(String::new, |name| format!(" as {name}"))
    }

    fn part(&self, id: usize) -> String {
        let (field, traits) = (&self.layout.fields[id], &self.stated.traits[id]);
        let row = self
            .position_name(Numbered::Block(field.block))
            .unwrap_or(ROW);
        let show = |count: &Expr| count.to_string().replace(ROW, row);
        let mut part = field.name.clone();
        if self.kinds[id] == Kind::Word && traits.choices.is_empty() {
            part += &format!(
                "{{{}}}",
                traits.length.as_ref().map_or_else(String::new, show)
            );
        }
        match &field.extent {
            Extent::List(count) => {
                part + &format!(
                    "[{}{}]",
                    show(count),
                    self.as_position(Some(Numbered::List(id)))
                )
            }
            Extent::Rest => part + "[]",
            Extent::One | Extent::Letters(_) => part,
        }
    }

    /// A format tells a field's kind by its letters or its bounds, so the samples stand in for those
    /// that the statement does not give.
    fn kind_lines(&self, id: usize) -> Vec<String> {
        let (name, traits) = (self.name(id), &self.stated.traits[id]);
        match self.kinds[id] {
            _ if !traits.choices.is_empty() => {
                vec![format!("{name} in {}", traits.choices.join(" "))]
            }
            Kind::Word => {
                let mut letters = Vec::from_iter(
                    traits
                        .letters
                        .clone()
                        .unwrap_or_else(|| self.seen_letters(id)),
                );
                // Between two letters, a hyphen would make a range.
                letters.sort_by_key(|&letter| letter != '-');
                let letters =
                    Some(String::from_iter(letters)).filter(|letters| !letters.is_empty());
                Vec::from_iter(letters.map(|letters| format!("{name} in [{letters}]")))
            }
            Kind::Decimal(places) => {
                let values = || {
                    self.columns[id]
                        .iter()
                        .filter_map(|token| token.parse::<f64>().ok())
                };
                let sides = [
                    (Side::Lower, ">=", values().fold(f64::MAX, f64::min)),
                    (Side::Upper, "<=", values().fold(f64::MIN, f64::max)),
                ];
                let open = sides
                    .into_iter()
                    .filter(|(side, ..)| !self.is_bounded(id, *side));
                open.map(|(_, sign, value)| format!("{name} {sign} {value:.places$}"))
                    .collect()
            }
            Kind::Integer => Vec::new(),
        }
    }
}

fn kind_of(tokens: &[&str]) -> Kind {
    let mut places = 0;
    for token in tokens {
        let (whole, part) = token.split_once('.').unwrap_or((token, ""));
        let is_whole = whole == "-0"
            || whole
                .parse::<i64>()
                .is_ok_and(|value| value.to_string() == whole);
        if !is_whole || token.ends_with('.') || !part.bytes().all(|byte| byte.is_ascii_digit()) {
            return Kind::Word;
        }
        places = places.max(part.len());
    }
    if places == 0 {
        Kind::Integer
    } else {
        Kind::Decimal(places)
    }
}
