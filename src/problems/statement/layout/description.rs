//! What a statement says about one line of the input, or about several lines that are alike.

use std::ops::Range;

use super::super::language::{Expr, Name};

/// No line has more variables.
const MAX_ITEMS: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub rows: Rows,
    /// The variables that may be on the line.
    pub items: Vec<Item>,
    /// How many values or letters the line is said to have.
    pub width: Option<Expr>,
    /// If it is said to begin a test case: the number of test cases.
    pub cases: Option<Expr>,
    /// Whether it speaks of test cases, and so may hold their number.
    pub mentions_cases: bool,
    /// Whether it begins with words such as "the next line".
    pub has_cue: bool,
    /// The places of its sentences in the input section.
    pub sentences: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rows {
    #[default]
    One,
    Counted(Expr),
    /// Several, but their number was not understood.
    Many,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: Name,
    /// The length, if it is a list.
    pub count: Option<Expr>,
    /// The subscript of its first value.
    pub first_index: i128,
    pub mention: Mention,
    /// Whether an inequality beside the description has it.
    pub has_bound: bool,
}

/// How surely the variable is on the line. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    Given,
    /// In a bound beside the description.
    Bounded,
    InPassing,
}

impl Item {
    /// `None` unless the term is a variable or a list.
    pub fn of(term: &Expr, mention: Mention) -> Option<Self> {
        let (name, count, first_index) = match term {
            Expr::Name(name) => (name.clone(), None, 1),
            Expr::List(first, last) => {
                let (start, end) = (first.indices.last()?, last.indices.last()?);
                // Without commas, as in `a_{i1} … a_{im}`, only the last letter counts.
                let in_row = |index: &Expr| match index.to_string() {
                    text if text.len() == 2 && text.starts_with('i') => match text[1..].parse() {
                        Ok(number) => Expr::number(number),
                        Err(_) => Expr::variable(&text[1..]),
                    },
                    _ => index.clone(),
                };
                let start = in_row(start).constant();
                let count = start.map(|start| in_row(end).plus(1_i128.saturating_sub(start)));
                (each_of(&first.base), count, start.unwrap_or(1))
            }
            _ => return None,
        };
        Some(Self {
            name,
            count,
            first_index,
            mention,
            has_bound: mention == Mention::Bounded,
        })
    }
}

/// `a_i`, for the base `a`.
pub fn each_of(base: &str) -> Name {
    Name {
        base: base.to_owned(),
        indices: vec![Expr::variable("i")],
    }
}

impl Description {
    /// For two descriptions that turn out to be about the same lines.
    pub fn joined(&self, next: &Self) -> Self {
        let mut joined = Self {
            rows: match (&self.rows, &next.rows) {
                (own @ Rows::Counted(_), Rows::Many) | (own, Rows::One) => own.clone(),
                (_, rows) => rows.clone(),
            },
            items: self.items.clone(),
            width: next.width.clone().or(self.width.clone()),
            cases: self.cases.clone().or(next.cases.clone()),
            mentions_cases: self.mentions_cases || next.mentions_cases,
            has_cue: self.has_cue || next.has_cue,
            sentences: self.sentences.start..next.sentences.end,
        };
        next.items.iter().for_each(|item| joined.add(item.clone()));
        joined
    }

    /// A variable that is mentioned again counts once, where it is mentioned most surely.
    pub fn add(&mut self, item: Item) {
        let is_same = |own: &Item| own.name.label() == item.name.label();
        match self.items.iter().position(is_same) {
            Some(place) if item.mention == Mention::Bounded => {
                let own = &mut self.items[place];
                (own.mention, own.has_bound) = (own.mention.min(item.mention), true);
            }
            Some(place) if item.mention < self.items[place].mention => {
                let has_bound = self.items.remove(place).has_bound;
                self.items.push(Item { has_bound, ..item });
            }
            Some(place) if item.count.is_some() && self.items[place].count.is_none() => {
                let Item {
                    mention, has_bound, ..
                } = self.items[place];
                self.items[place] = Item {
                    mention,
                    has_bound,
                    ..item
                };
            }
            None if self.items.len() < MAX_ITEMS => self.items.push(item),
            _ => {}
        }
    }
}
