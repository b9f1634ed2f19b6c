//! What every rule provides, and what it is given to work on.

use std::fmt::{self, Debug};

use super::super::expr::{Comparison, Expr, FieldId};
use super::super::field::Field;
use super::super::values::{Domain, Pairs, Shape};
use crate::model::Random;
use crate::text::say;

/// What a rule looks at, each time that it is checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Any one value, so the field need not be repeated.
    Value,
    List,
    /// The whole words of a list, and not their letters.
    Words,
}

/// A kind of rule.
pub trait Property: Sync {
    /// How it is written. `A` and `B` stand for names, `V` for a value of `A`, `V..` for one or
    /// more values, and `N` for a number or an expression.
    fn template(&self) -> &'static str;

    fn is_about_pairs(&self) -> bool {
        self.template().contains('B')
    }

    fn scope(&self, _field: &Field) -> Scope {
        Scope::List
    }

    /// Whether it can be said of these fields, with these values and this number.
    fn suits(&self, _rule: &Rule, _fields: &[Field]) -> bool {
        true
    }

    /// What [`Self::suits`] asks for, in words.
    fn needs(&self) -> String {
        say!("a name that is repeated", "반복되는 이름")
    }

    /// The rules that go without saying beside this one.
    fn implies(&self) -> &'static [&'static dyn Property] {
        &[]
    }

    /// How the length of the list must compare with the number of values to choose from.
    fn length_bound(&self, _choices: Expr) -> Option<(Comparison, Expr)> {
        None
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool;

    /// Leaves out the values that it never allows. `None` if none is left.
    fn narrow(&self, _rule: &Rule, domain: Domain) -> Option<Domain> {
        Some(domain)
    }

    /// Changes a random list so that it keeps the rule. `None` if no list of that length can.
    fn impose(&self, _rule: &Rule, _draft: &mut Draft) -> Option<()> {
        Some(())
    }

    /// The same, for a rule about pairs.
    fn impose_on_pairs(&self, _edges: &mut Edges) -> Option<()> {
        Some(())
    }

    /// The values and number of each rule of this kind that is worth checking on the examples.
    fn candidates(&self, _evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        Vec::new()
    }

    /// The odds that a rule which the examples keep is real and not chance, as a power of two.
    fn odds(&self, _rule: &Rule, _evidence: &Evidence) -> f64 {
        0.0
    }
}

impl PartialEq for dyn Property {
    fn eq(&self, other: &Self) -> bool {
        self.template() == other.template()
    }
}

impl Debug for dyn Property {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.template())
    }
}

/// A property of one field's list, or of the pairs that two fields make.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub property: &'static dyn Property,
    pub first: FieldId,
    pub second: Option<FieldId>,
    pub values: Vec<i64>,
    pub number: Option<Expr>,
}

impl Rule {
    pub fn is(&self, property: &'static dyn Property) -> bool {
        self.property == property
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.first == field || self.second == Some(field)
    }

    /// The same fields and values, with another property.
    pub fn with(&self, property: &'static dyn Property) -> Self {
        Self {
            property,
            ..self.clone()
        }
    }

    /// Its number, if that depends on no field.
    pub fn constant(&self) -> Option<i64> {
        match self.number {
            Some(Expr::Number(number)) => Some(number),
            _ => None,
        }
    }
}

/// One list of an input.
pub struct List<'a> {
    pub field: &'a Field,
    pub values: &'a [i64],
    /// The second value of each pair.
    pub partners: &'a [i64],
    /// The least and greatest value that the field may take here.
    pub range: (i64, i64),
    pub rows: usize,
    /// The latest value of each field before the list.
    pub outer: &'a [i64],
}

/// A random list that is being made to keep its rules.
pub struct Draft<'a> {
    pub field: &'a Field,
    pub values: Vec<i64>,
    /// The places whose value an earlier rule depends on.
    pub is_fixed: Vec<bool>,
    pub domain: Domain,
    pub rows: usize,
    pub shape: Shape,
    pub outer: &'a [i64],
    /// All the rules of this list.
    pub rules: &'a [&'a Rule],
    pub random: &'a mut Random,
}

impl Draft<'_> {
    pub fn fix(&mut self, place: usize, value: i64) {
        (self.values[place], self.is_fixed[place]) = (value, true);
    }
}

/// A random list of pairs that is being made to keep its rules.
pub struct Edges<'a> {
    pub list: Vec<(i64, i64)>,
    pub pairs: Pairs,
    pub shape: Shape,
    /// All the rules that mention either field.
    pub rules: &'a [&'a Rule],
    pub random: &'a mut Random,
}

/// What the examples show of one field.
pub struct Evidence<'a> {
    pub field: &'a Field,
    /// The next value of the row, if this one begins a row and both are integers.
    pub partner: Option<&'a Field>,
    /// Each of its lists. For a field that is not repeated, each has one value.
    pub lists: Vec<Vec<i64>>,
    /// Whether it chooses among as many things as some size says.
    pub is_index: bool,
    /// Whether that size also gives the length of its list.
    pub is_counted_by_limit: bool,
    /// Whether its list is one shorter than that size.
    pub is_one_short: bool,
    /// Whether nothing else stands in its row.
    pub is_alone: bool,
    /// The rules so far that mention it.
    pub rules: Vec<Rule>,
}

impl Evidence<'_> {
    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.lists.iter().flatten().copied()
    }

    /// Each value once, in ascending order.
    pub fn different(&self) -> Vec<i64> {
        let mut values = Vec::from_iter(self.values());
        values.sort_unstable();
        values.dedup();
        values
    }

    pub fn longest(&self) -> &[i64] {
        let lists = self.lists.iter();
        lists
            .max_by_key(|list| list.len())
            .map_or(&[], Vec::as_slice)
    }

    /// The lists other than `1 2 3 4`. People type that for any list, so it shows no rule.
    pub fn telling_lists(&self) -> impl Iterator<Item = &Vec<i64>> {
        let may_count = self.is_alone && self.field.kind.is_number();
        self.lists.iter().filter(move |list| {
            !(may_count && list.len() >= 3 && list.iter().copied().eq(1..=list.len() as i64))
        })
    }

    pub fn has(&self, property: &'static dyn Property) -> bool {
        self.rules.iter().any(|rule| rule.is(property))
    }
}

/// One candidate with no values, if it is worth checking.
pub fn plain_if(is_worth_checking: bool) -> Vec<(Vec<i64>, Option<i64>)> {
    Vec::from_iter(is_worth_checking.then_some((Vec::new(), None)))
}

/// Straight between the powers of two. Unlike `f64::log2`, it is the same on every platform.
pub fn log2(number: f64) -> f64 {
    let power = (number as u128).max(1).ilog2();
    f64::from(power) + number / (1u128 << power) as f64 - 1.0
}
