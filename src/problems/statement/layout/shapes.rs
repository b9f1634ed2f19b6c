//! The ways in which a described line may be made of fields, each with the cost of believing it.

use super::super::language::Expr;
use super::description::{Description, Item, Mention};
use super::queries::{Query, listed_with};
use super::structure::{Block, Extent, Field, Layout, ROW, Repeat};

const MAX_SINGLE_VALUES: usize = 12;
const MAX_QUERY_KINDS: usize = 12;
/// The cost of leaving out a variable that the statement gives on the line.
pub const UNUSED_NAME: u32 = 5;

/// A layout with one more block.
pub struct Shape {
    pub layout: Layout,
    pub cost: u32,
    /// The variables that are left for the next line.
    pub left_over: Vec<Item>,
}

/// What is known about the block that is to be added.
pub struct Shaper<'a> {
    pub layout: &'a Layout,
    pub description: &'a Description,
    pub repeat: &'a Repeat,
    /// Its lines in all the samples.
    pub rows: &'a [&'a [&'a str]],
    pub queries: &'a [Query],
    /// The names that the statement does not use.
    pub spare_names: &'a [String],
}

/// The counts that earlier values could give, each with its cost. One that counts nothing yet is likelier.
pub fn guessed_counts(layout: &Layout) -> Vec<(Expr, u32)> {
    let mut counts = Vec::new();
    let singles = (0..layout.fields.len()).filter(|&id| layout.is_single(id));
    for id in singles.take(MAX_SINGLE_VALUES) {
        let (count, cost) = (
            Expr::variable(&layout.fields[id].name),
            2 + u32::from(layout.is_count(id)),
        );
        counts.extend([
            (count.plus(-1), cost + 3),
            (count.plus(1), cost + 6),
            (Expr::binary('*', Expr::number(2), count.clone()), cost + 6),
            (count.clone(), cost),
        ]);
        if id > 0 && layout.is_single(id - 1) {
            let previous = Expr::variable(&layout.fields[id - 1].name);
            counts.extend(['+', '*'].map(|operator| {
                (
                    Expr::binary(operator, previous.clone(), count.clone()),
                    cost + 7,
                )
            }));
        }
    }
    counts
}

/// Without the variables that are already read.
pub fn new_items<'a>(layout: &Layout, description: &'a Description) -> Vec<&'a Item> {
    let is_new = |item: &&Item| {
        let mut fields = layout.fields.iter().enumerate();
        !fields.any(|(id, field)| {
            field.stated.as_ref().is_some_and(|own| {
                let is_same = own.label() == item.name.label();
                match item.mention {
                    Mention::Given => is_same && layout.is_single(id) && !item.name.is_indexed(),
                    _ => {
                        is_same && (own.is_indexed() || !item.name.is_indexed())
                            || own.base == item.name.base && own.is_indexed()
                    }
                }
            })
        })
    };
    description.items.iter().filter(is_new).collect()
}

impl Shaper<'_> {
    pub fn shapes(&self) -> Vec<Shape> {
        let items = new_items(self.layout, self.description);
        let mut shapes = Vec::new();
        shapes.extend(self.as_drawn(&items));
        self.single_values(&items, &mut shapes);
        let shortest = self.rows.iter().map(|row| row.len()).min();
        for singles in 0..=shortest.unwrap_or(3).min(3) {
            self.ending_in_list(&items, singles, &mut shapes);
        }
        shapes.extend(self.kinds_of_query());
        shapes
    }

    fn with_block(&self, keys: Vec<String>) -> Layout {
        let mut layout = self.layout.clone();
        let repeat = self.repeat.clone();
        layout.blocks.push(Block { repeat, keys });
        layout
    }

    fn add(&self, layout: &mut Layout, item: Option<&Item>, extent: Extent) {
        let spare = self
            .spare_names
            .iter()
            .find(|name| layout.field_named(name).is_none());
        let wanted = item.map(|item| item.name.label()).or(spare.cloned());
        layout.fields.push(Field {
            name: layout.free_name(wanted.as_deref().unwrap_or("value")),
            stated: item.map(|item| item.name.clone()),
            first_index: item.map_or(1, |item| item.first_index),
            extent,
            block: layout.blocks.len() - 1,
            key: None,
            sentences: self.description.sentences.clone(),
        });
    }

    fn width(&self) -> Option<Expr> {
        self.layout.count(self.description.width.as_ref()?)
    }

    /// A line with lists in any places, each of which has its count.
    fn as_drawn(&self, items: &[&Item]) -> Option<Shape> {
        let given = given(items);
        let mut layout = self.with_block(Vec::new());
        for item in &given {
            let extent = match &item.count {
                Some(count) => Extent::List(layout.count(count)?),
                None => Extent::One,
            };
            self.add(&mut layout, Some(item), extent);
        }
        let has_list = given.iter().any(|item| item.count.is_some());
        has_list.then(|| Shape::new(layout, 0))
    }

    fn single_values(&self, items: &[&Item], shapes: &mut Vec<Shape>) {
        let given = given(items);
        let stated = self.width().map(|width| width.constant());
        let count = match (self.rows.first(), stated) {
            (Some(row), _) => row.len(),
            (None, Some(Some(width))) => width.clamp(0, 100) as usize,
            (None, _) => given.len(),
        };
        if !(1..=MAX_SINGLE_VALUES).contains(&count) {
            return;
        }
        let chosen = surest(items, count);
        let mut layout = self.with_block(Vec::new());
        (0..count).for_each(|place| self.add(&mut layout, chosen.get(place).copied(), Extent::One));
        let unnamed = (count - chosen.len()) as u32;
        let cost = match stated {
            Some(Some(width)) if width == count as i128 => unnamed.min(1),
            Some(None) => 4 + unnamed,
            _ if count > 2 => 2 * unnamed.min(3),
            _ => unnamed,
        };
        let lists = chosen.iter().filter(|item| item.count.is_some()).count() as u32;
        // With one line and one value in the sample, `a_i` is still a list.
        let is_indexed = *self.repeat == Repeat::Once
            && self.layout.cases.is_none()
            && chosen.iter().any(|item| item.name.is_indexed());
        let unsure = chosen
            .iter()
            .filter(|item| item.mention != Mention::Given)
            .count() as u32;
        let cost = cost + 5 * lists + 4 * u32::from(is_indexed) + unsure;
        let unused = given
            .iter()
            .filter(|item| !chosen.iter().any(|own| own.name == item.name));
        let has_bounds = chosen.iter().all(|item| item.has_bound);
        let unused_cost = unused.map(|item| {
            if has_bounds && !item.has_bound {
                1
            } else {
                UNUSED_NAME
            }
        });
        shapes.push(Shape::new(layout, cost + unused_cost.sum::<u32>()));
        // The values may stand on lines of their own.
        if given.len() > count {
            let mut layout = self.with_block(Vec::new());
            given[..count]
                .iter()
                .for_each(|item| self.add(&mut layout, Some(item), Extent::One));
            let left_over = given[count..].iter().map(|&item| item.clone()).collect();
            shapes.push(Shape {
                layout,
                cost: cost + 2,
                left_over,
            });
        }
    }

    /// Some single values, and then a list or a word that is as long as a count says.
    fn ending_in_list(&self, items: &[&Item], singles: usize, shapes: &mut Vec<Shape>) {
        let chosen = surest(items, singles + 1);
        let (heads, list) = match chosen.split_last() {
            Some((list, heads)) if heads.len() == singles || list.name.is_indexed() => {
                (heads, Some(*list))
            }
            _ => (&chosen[..], None),
        };
        let mut layout = self.with_block(Vec::new());
        (0..singles)
            .for_each(|place| self.add(&mut layout, heads.get(place).copied(), Extent::One));
        let unused = given(items).len().saturating_sub(singles + 1) as u32;
        let has_lone_name =
            list.is_some_and(|list| list.mention == Mention::Given && !list.name.is_indexed());
        let base = UNUSED_NAME * unused + 2 * (singles - heads.len()) as u32 + singles as u32;
        let stated = [
            list.and_then(|list| list.count.as_ref()),
            self.description.width.as_ref(),
        ];
        let stated = Vec::from_iter(
            stated
                .into_iter()
                .flatten()
                .filter_map(|count| layout.count(count)),
        );
        let doubt = base + 2 * u32::from(has_lone_name) + 4 * u32::from(!stated.is_empty());
        let mut counts = Vec::from_iter(stated.iter().map(|count| {
            // "Two integers" are a pair, and no list.
            let is_few = count.constant().is_some_and(|count| count <= 4);
            (count.clone(), base + 3 * u32::from(is_few))
        }));
        counts.extend(
            self.guesses(&layout)
                .into_iter()
                .map(|(count, cost)| (count, doubt + cost)),
        );
        // One token can be a word of many letters, but hardly of one.
        let last_tokens = || self.rows.iter().filter_map(|row| row.get(singles));
        let is_word = last_tokens().any(|token| token.len() > 1)
            && self.rows.iter().all(|row| row.len() == singles + 1);
        let is_digit_grid = self.rows.len() > 2
            && *self.repeat != Repeat::Once
            && singles == 0
            && last_tokens().any(|token| token.len() > 2)
            && list.is_none_or(|list| list.mention == Mention::InPassing);
        let mut push = |extent, cost| {
            let mut layout = layout.clone();
            self.add(&mut layout, list, extent);
            shapes.push(Shape::new(layout, cost));
        };
        for (count, cost) in counts {
            if !is_word {
                push(Extent::List(count), cost);
            } else if stated.contains(&count) {
                push(Extent::Letters(count), cost);
            } else if is_digit_grid && count.constant().is_none() {
                push(Extent::Letters(count), cost.saturating_sub(3));
            }
        }
        if singles == 0 && !self.rows.is_empty() {
            push(Extent::Rest, base + 12);
        }
    }

    /// `layout` has the single values at the start of the line.
    fn guesses(&self, layout: &Layout) -> Vec<(Expr, u32)> {
        let mut counts = guessed_counts(layout);
        if let Repeat::Counted(rows) = self.repeat {
            // After `n m`, `m` short lines are edges, even where `n` happens to be their width.
            let place = |count: &Expr| layout.field_named(&count.names().first()?.base);
            let is_short = self.rows.iter().all(|row| row.len() <= 4);
            for (count, cost) in &mut counts {
                *cost += 5 * u32::from(is_short && place(count) < place(rows));
            }
            let own = layout.fields_of(layout.blocks.len() - 1);
            counts.extend(own.map(|id| (Expr::variable(&layout.fields[id].name), 1)));
            let remaining = Expr::binary('-', rows.plus(1), Expr::variable(ROW));
            counts.extend([(Expr::variable(ROW), 4), (remaining, 4)]);
        }
        let width = self.rows.first().map_or(0, |row| row.len());
        if width > 4 && layout.fields.len() == self.layout.fields.len() {
            counts.push((Expr::number(width as i128), 5));
        }
        counts
    }

    /// Lines whose first token tells what follows.
    fn kinds_of_query(&self) -> Option<Shape> {
        let mut seen: Vec<(&str, usize)> = Vec::new();
        for row in self.rows {
            let kind = (*row.first()?, row.len() - 1);
            match seen.iter().find(|own| own.0 == kind.0) {
                Some(own) if *own == kind => {}
                None if seen.len() < MAX_QUERY_KINDS && !kind.0.contains('"') => seen.push(kind),
                _ => return None,
            }
        }
        if *self.repeat == Repeat::Once {
            return None;
        }
        let listed = listed_with(self.queries, &seen).filter(|listed| {
            listed.len() > 1 && listed.iter().any(|query| !query.names.is_empty())
        });
        // Lines of free text have many widths too.
        let has_widths = seen.iter().any(|kind| kind.1 != seen[0].1)
            && seen.iter().all(|kind| kind.1 < 5)
            && seen.len() < self.rows.len();
        let (kinds, cost): (Vec<(&str, Vec<_>)>, u32) = match listed {
            Some(listed) => {
                let items = |query: &Query| {
                    Vec::from_iter(
                        query
                            .names
                            .iter()
                            .map(|name| Item::of(&Expr::Name(name.clone()), Mention::Given)),
                    )
                };
                (
                    listed
                        .into_iter()
                        .map(|query| (&*query.key, items(query)))
                        .collect(),
                    0,
                )
            }
            None if has_widths => (
                seen.iter()
                    .map(|&(key, count)| (key, vec![None; count]))
                    .collect(),
                8,
            ),
            None => return None,
        };
        let mut layout = self.with_block(kinds.iter().map(|kind| kind.0.to_owned()).collect());
        for (key, items) in kinds {
            for item in items.iter().take(MAX_SINGLE_VALUES) {
                self.add(&mut layout, item.as_ref(), Extent::One);
                layout.fields.last_mut()?.key = Some(key.to_owned());
            }
        }
        Some(Shape::new(layout, cost))
    }
}

impl Shape {
    fn new(layout: Layout, cost: u32) -> Self {
        Self {
            layout,
            cost,
            left_over: Vec::new(),
        }
    }
}

pub fn given<'a>(items: &[&'a Item]) -> Vec<&'a Item> {
    items
        .iter()
        .copied()
        .filter(|item| item.mention == Mention::Given)
        .collect()
}

/// At most `count` of the variables, in their order.
fn surest<'a>(items: &[&'a Item], count: usize) -> Vec<&'a Item> {
    let mut places = Vec::from_iter(0..items.len());
    places.sort_by_key(|&place| (items[place].mention, !items[place].has_bound));
    places.truncate(count);
    places.sort_unstable();
    places.into_iter().map(|place| items[place]).collect()
}
