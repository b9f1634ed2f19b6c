//! A layout with the statement's names, and how a sample is read by it.

use std::ops::Range;

use super::super::language::{Expr, Name};

/// In a count, the number of the line in its block.
pub const ROW: &str = "ROW";
/// Words that mean something else in `input_format`.
const RESERVED: &[&str] = &[
    "as", "in", "by", "of", "at", "is", "end", "len", "sum", "tree", "count", "first", "last",
];

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub blocks: Vec<Block>,
    /// The blocks from this place on are a test case, which is repeated.
    pub cases: Option<(usize, Repeat)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// In the format, where each name is used once.
    pub name: String,
    /// In the statement, if it has one there.
    pub stated: Option<Name>,
    pub first_index: i128,
    pub extent: Extent,
    pub block: usize,
    /// The key of the kind of query that it belongs to.
    pub key: Option<String>,
    /// The sentences of the input section that describe its line.
    pub sentences: Range<usize>,
}

/// How much of its line a field takes. Counts are in the names of the format.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    One,
    List(Expr),
    Letters(Expr),
    Rest,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Repeat {
    Once,
    Counted(Expr),
    /// Until this line, or else the end of the input.
    Until(Option<String>),
}

#[derive(Clone, Debug)]
pub struct Block {
    pub repeat: Repeat,
    /// The keys of its kinds of query, if it has several kinds of line.
    pub keys: Vec<String>,
}

/// A sample as lines of tokens.
pub type Lines<'a> = [Vec<&'a str>];

/// How far a sample has been read, and the latest value of each field.
#[derive(Clone, Default)]
pub struct Cursor {
    pub line: usize,
    values: Vec<Option<i128>>,
}

impl Layout {
    pub fn free_name(&self, wanted: &str) -> String {
        let is_free =
            |name: &String| !RESERVED.contains(&&**name) && self.field_named(name).is_none();
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        [wanted.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }

    pub fn field_named(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn fields_of(&self, block: usize) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&id| self.fields[id].block == block)
    }

    /// Whether it has one value in the input, or in each test case.
    pub fn is_single(&self, id: usize) -> bool {
        let field = &self.fields[id];
        field.extent == Extent::One && self.blocks[field.block].repeat == Repeat::Once
    }

    /// Whether it counts lines, values or letters.
    pub fn is_count(&self, id: usize) -> bool {
        let repeats = self.blocks.iter().map(|block| &block.repeat);
        let rows = repeats
            .chain(self.cases.iter().map(|(_, repeat)| repeat))
            .filter_map(|repeat| match repeat {
                Repeat::Counted(count) => Some(count),
                _ => None,
            });
        let mut counts = rows.chain(self.fields.iter().filter_map(|field| field.extent.count()));
        counts.any(|count| {
            count
                .names()
                .iter()
                .any(|name| name.base == self.fields[id].name)
        })
    }

    /// The fields that a statement's variable stands for: `x_i` stands for both `x_1` and `x_2`, and
    /// each kind of query may have an `x`.
    pub fn find(&self, name: &Name) -> Vec<usize> {
        let label = name.label();
        let tests: [&dyn Fn(&Name) -> bool; 4] = [
            &|own| {
                own.label() == label
                    && own.is_indexed() == name.is_indexed()
                    && (name.indices.is_empty() || label != name.base || own.is_indexed())
            },
            &|own| {
                own.label() == label
                    && (name.indices.is_empty()
                        || own.indices.is_empty() == name.indices.is_empty())
            },
            &|own| {
                own.base == name.base
                    && (own.is_indexed() || name.is_indexed() || name.indices.is_empty())
            },
            &|own| own.label().eq_ignore_ascii_case(&label),
        ];
        let matching = |test: &dyn Fn(&Name) -> bool| {
            Vec::from_iter(
                (0..self.fields.len())
                    .filter(|&id| self.fields[id].stated.as_ref().is_some_and(test)),
            )
        };
        tests
            .into_iter()
            .map(matching)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// `NM` as a product, and `N2` as a square that has lost its exponent.
    pub fn factors(&self, name: &Name) -> Option<Expr> {
        if let Some(base) = name.base.strip_suffix('2').filter(|base| base.len() == 1) {
            return Some(Expr::binary(
                '^',
                self.factors(&Name::plain(base))?,
                Expr::number(2),
            ));
        }
        let factors =
            name.base.chars().map(
                |letter| match self.find(&Name::plain(&letter.to_string()))[..] {
                    [id] if self.is_single(id) => Some(Expr::variable(&self.fields[id].name)),
                    _ => None,
                },
            );
        let factors: Vec<Expr> = factors
            .collect::<Option<_>>()
            .filter(|_| name.indices.is_empty())?;
        factors
            .into_iter()
            .reduce(|left, right| Expr::binary('*', left, right))
    }

    /// A count of the statement in the names of the format.
    pub fn count(&self, count: &Expr) -> Option<Expr> {
        count.rewrite(&mut |part| match part {
            Expr::Name(name) => Some(match self.find(name).last() {
                Some(&id) => Some(Expr::variable(&self.fields[id].name)),
                None => self.factors(name),
            }),
            Expr::List(..) | Expr::Call(..) => Some(None),
            _ => None,
        })
    }

    pub fn value(&self, count: &Expr, cursor: &Cursor, row: usize) -> Option<usize> {
        let value = count.value(&|name| match &*name.base {
            ROW => Some(row as i128),
            name => *cursor.values.get(self.field_named(name)?)?,
        });
        value?.try_into().ok()
    }

    /// Reads a whole sample, and shows each token to `visit` with its field.
    pub fn read<'a>(&self, lines: &Lines<'a>, visit: &mut dyn FnMut(usize, &'a str)) -> Option<()> {
        let mut cursor = Cursor::default();
        let (start, repeat) = self.cases.clone().unwrap_or((0, Repeat::Once));
        (0..start).try_for_each(|block| self.read_block(block, lines, &mut cursor, visit))?;
        self.repeat(&repeat, lines, &mut cursor, &mut |cursor, _| {
            (start..self.blocks.len())
                .try_for_each(|block| self.read_block(block, lines, cursor, visit))
        })?;
        (cursor.line >= lines.len()).then_some(())
    }

    pub fn read_block<'a>(
        &self,
        block: usize,
        lines: &Lines<'a>,
        cursor: &mut Cursor,
        visit: &mut dyn FnMut(usize, &'a str),
    ) -> Option<()> {
        cursor.values.resize(self.fields.len(), None);
        self.repeat(
            &self.blocks[block].repeat,
            lines,
            cursor,
            &mut |cursor, row| {
                self.read_line(
                    block,
                    lines.get(cursor.line).map_or(&[], Vec::as_slice),
                    row,
                    cursor,
                    visit,
                )
            },
        )
    }

    pub fn repeat(
        &self,
        repeat: &Repeat,
        lines: &Lines<'_>,
        cursor: &mut Cursor,
        body: &mut dyn FnMut(&mut Cursor, usize) -> Option<()>,
    ) -> Option<()> {
        let count = match repeat {
            Repeat::Once => 1,
            Repeat::Counted(count) => self
                .value(count, cursor, 0)
                .filter(|&count| count <= lines.len() + 1)?,
            Repeat::Until(_) => lines.len() + 1,
        };
        for row in 1..=count {
            match (repeat, lines.get(cursor.line)) {
                (Repeat::Until(None), None) => break,
                (Repeat::Until(Some(last)), line) if line?.join(" ") == *last => {
                    cursor.line += 1;
                    break;
                }
                _ => body(cursor, row)?,
            }
        }
        Some(())
    }

    fn read_line<'a>(
        &self,
        block: usize,
        line: &[&'a str],
        row: usize,
        cursor: &mut Cursor,
        visit: &mut dyn FnMut(usize, &'a str),
    ) -> Option<()> {
        let (mut rest, mut key) = (line, None);
        let keys = &self.blocks[block].keys;
        if !keys.is_empty() {
            key = Some(keys.iter().find(|key| Some(&&***key) == line.first())?);
            rest = &line[1..];
        }
        let mut has_fields = false;
        for id in self
            .fields_of(block)
            .filter(|&id| self.fields[id].key.as_ref() == key)
        {
            let (count, letters) = match &self.fields[id].extent {
                Extent::One => (1, None),
                Extent::List(count) => (self.value(count, cursor, row)?, None),
                Extent::Letters(count) => (1, Some(self.value(count, cursor, row)?)),
                Extent::Rest => (rest.len().max(1), None),
            };
            let own;
            (own, rest) = rest.split_at_checked(count)?;
            if letters.is_some_and(|letters| own[0].len() != letters) {
                return None;
            }
            own.iter().for_each(|token| visit(id, token));
            cursor.values[id] = own.first().and_then(|token| token.parse().ok());
            has_fields = true;
        }
        // The line of an empty list may be left out.
        let is_left_out = has_fields && !line.is_empty() && rest.len() == line.len();
        cursor.line += usize::from(!is_left_out);
        (is_left_out || rest.is_empty()).then_some(())
    }
}

impl Extent {
    pub fn count(&self) -> Option<&Expr> {
        match self {
            Self::List(count) | Self::Letters(count) => Some(count),
            Self::One | Self::Rest => None,
        }
    }
}
