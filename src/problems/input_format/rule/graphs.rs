//! Rules about pairs, most of which are the edges of a graph, and about lists of parents.

use std::collections::{HashMap, HashSet};

use super::super::expr::{Comparison, Expr, Operator};
use super::super::field::{Field, Kind};
use super::super::values::{Shape, shuffle};
use super::order::{Distinct, are_distinct};
use super::property::{Draft, Edges, Evidence, List, Property, Rule, log2, plain_if};
use crate::model::Random;
use crate::text::say;

/// One line that stands for two rules.
pub const TREE: (&str, [&dyn Property; 2]) = ("tree A B", [&Forest, &Connected]);
/// If a list takes more than one in this many of all pairs, they are shuffled and not drawn.
const DENSE: u64 = 4;
const MAX_DRAWS_PER_NEW_PAIR: usize = 200;

fn pairs(list: &List) -> impl Iterator<Item = (i64, i64)> {
    list.values
        .iter()
        .copied()
        .zip(list.partners.iter().copied())
}

fn needs_a_pair() -> String {
    say!(
        "two bounded integers of the same repeated line",
        "반복되는 한 줄에 있는, 범위가 정해진 두 정수"
    )
}

fn are_vertices(evidence: &Evidence) -> bool {
    evidence.field.max.is_none()
        && evidence
            .partner
            .is_some_and(|partner| partner.max.is_none())
}

/// No pair comes twice.
pub struct DistinctPairs;

impl Property for DistinctPairs {
    fn template(&self) -> &'static str {
        "distinct A B"
    }

    fn needs(&self) -> String {
        needs_a_pair()
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        are_distinct(pairs(list))
    }

    fn impose_on_pairs(&self, edges: &mut Edges) -> Option<()> {
        replace_repeats(edges, Some)
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(evidence.partner.is_some())
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        let prior = if are_vertices(evidence) { 1.0 } else { 0.0 };
        prior + evidence.lists.len() as f64 / 2.0
    }
}

/// No edge is a loop, or comes twice in either direction.
pub struct Simple;

fn undirected((u, v): (i64, i64)) -> Option<(i64, i64)> {
    (u != v).then_some((u.min(v), u.max(v)))
}

impl Property for Simple {
    fn template(&self) -> &'static str {
        "simple A B"
    }

    fn needs(&self) -> String {
        needs_a_pair()
    }

    fn implies(&self) -> &'static [&'static dyn Property] {
        &[&DistinctPairs]
    }

    fn length_bound(&self, vertices: Expr) -> Option<(Comparison, Expr)> {
        let ordered = Expr::binary(Operator::Multiply, vertices.clone(), vertices.plus(-1));
        Some((
            Comparison::AtMost,
            Expr::binary(Operator::Divide, ordered, Expr::Number(2)),
        ))
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        pairs(list).all(|(u, v)| u != v) && are_distinct(pairs(list).map(undirected))
    }

    fn impose_on_pairs(&self, edges: &mut Edges) -> Option<()> {
        replace_repeats(edges, undirected)
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(are_vertices(evidence))
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        1.0 + evidence.lists.len() as f64 / 2.0
    }
}

/// Replaces each pair that has no key, or the key of an earlier pair.
fn replace_repeats(
    edges: &mut Edges,
    key: impl Fn((i64, i64)) -> Option<(i64, i64)>,
) -> Option<()> {
    let (length, mut seen) = (edges.list.len(), HashSet::new());
    if edges.pairs.most() < length as u64 {
        return None;
    }
    let mut is_new = |pair: &(i64, i64)| key(*pair).is_some_and(|key| seen.insert(key));
    edges.list.retain(&mut is_new);
    let missing = length - edges.list.len();
    if edges.pairs.most() <= DENSE * length as u64 {
        let mut all = edges.pairs.all();
        shuffle(edges.random, &mut all);
        edges
            .list
            .extend(all.into_iter().filter(is_new).take(missing));
    } else {
        for _ in 0..missing {
            let drawn = (0..MAX_DRAWS_PER_NEW_PAIR)
                .map_while(|_| edges.pairs.one(edges.random, Shape::Random));
            let pair = { drawn }.find(&mut is_new)?;
            edges.list.push(pair);
        }
    }
    (edges.list.len() == length).then_some(())
}

/// The edges make no cycle.
pub struct Forest;

impl Property for Forest {
    fn template(&self) -> &'static str {
        "forest A B"
    }

    fn needs(&self) -> String {
        needs_a_pair()
    }

    fn implies(&self) -> &'static [&'static dyn Property] {
        &[&Simple, &DistinctPairs]
    }

    fn length_bound(&self, vertices: Expr) -> Option<(Comparison, Expr)> {
        Some((Comparison::AtMost, vertices.plus(-1)))
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        joining_edges(list) == list.values.len()
    }

    fn impose_on_pairs(&self, edges: &mut Edges) -> Option<()> {
        let length = edges.list.len();
        let mut tree = tree(
            edges,
            vertex_count(edges).min(2 * length as u64 + 2) as usize,
        );
        while tree.len() > length {
            tree.swap_remove(edges.random.below(tree.len()));
        }
        edges.list = tree;
        (edges.list.len() == length).then_some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(are_vertices(evidence))
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        evidence.lists.len() as f64
            + if evidence.is_counted_by_limit {
                4.0
            } else {
                -4.0
            }
    }
}

/// The edges join every vertex in their range.
pub struct Connected;

impl Property for Connected {
    fn template(&self) -> &'static str {
        "connected A B"
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        fields[rule.first].is_bounded(true) && fields[rule.first].is_bounded(false)
    }

    fn needs(&self) -> String {
        needs_a_pair()
    }

    fn length_bound(&self, vertices: Expr) -> Option<(Comparison, Expr)> {
        Some((Comparison::AtLeast, vertices.plus(-1)))
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        let (low, high) = list.range;
        joining_edges(list) as i64 >= high.saturating_sub(low)
    }

    fn impose_on_pairs(&self, edges: &mut Edges) -> Option<()> {
        let needed = vertex_count(edges) - 1;
        if (edges.list.len() as u64) < needed {
            return None;
        }
        let tree = tree(edges, needed as usize + 1);
        edges.list[..tree.len()].copy_from_slice(&tree);
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(are_vertices(evidence))
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        evidence.lists.len() as f64
            + if evidence.is_counted_by_limit {
                4.0
            } else {
                0.0
            }
    }
}

fn least_vertex(edges: &Edges) -> i64 {
    edges.pairs.domains[0]
        .least()
        .min(edges.pairs.domains[1].least())
}

fn vertex_count(edges: &Edges) -> u64 {
    let greatest = edges.pairs.domains[0]
        .greatest()
        .max(edges.pairs.domains[1].greatest());
    greatest.abs_diff(least_vertex(edges)).saturating_add(1)
}

/// The edges of a tree on the least vertices, whose root is the very least.
fn tree(edges: &mut Edges, size: usize) -> Vec<(i64, i64)> {
    let mut vertices = Vec::from_iter((least_vertex(edges)..).take(size));
    if edges.pairs.is_ascending.is_none() && matches!(edges.shape, Shape::Random | Shape::Ties) {
        shuffle(edges.random, &mut vertices[1..]);
    }
    // A column in which no vertex comes twice is that of the children.
    let pair = edges.rules.iter().find(|rule| rule.second.is_some());
    let is_child_first = edges
        .rules
        .iter()
        .any(|rule| rule.is(&Distinct) && pair.is_some_and(|pair| pair.first == rule.first));
    let edge = |child: usize| {
        let (parent, child) = (
            vertices[parent_of(child, edges.shape, edges.random)],
            vertices[child],
        );
        edges.pairs.oriented(if is_child_first {
            (child, parent)
        } else {
            (parent, child)
        })
    };
    (1..size).map(edge).collect()
}

/// An earlier vertex, which makes a path, a star, a binary tree or a random tree.
fn parent_of(child: usize, shape: Shape, random: &mut Random) -> usize {
    match shape {
        Shape::Greatest | Shape::Ascending => child - 1,
        Shape::Least | Shape::Descending => 0,
        Shape::Extremes => (child - 1) / 2,
        _ => random.below(child),
    }
}

/// The list gives the parent of each vertex from a given number on, and there is no cycle. The
/// field's least value is the root, or stands for "no parent".
pub struct Parents;

impl Parents {
    /// The number of the first vertex, if the examples look like lists of parents. `is_short` tells
    /// whether each list is one shorter than its count, and so leaves out the root.
    pub fn first_vertex(lists: &[Vec<i64>], is_short: bool) -> Option<i64> {
        let root = *lists.iter().flatten().min()?;
        let has_one_root = |list: &Vec<i64>| list.iter().filter(|&&own| own == root).count() == 1;
        let is_marked = (-1..=0).contains(&root) && lists.iter().all(has_one_root);
        let firsts = match (is_short, root) {
            (true, 0 | 1) => root + 1..=root + 1,
            (false, _) if is_marked => root + 1..=1,
            _ => return None,
        };
        let fits = |first: &i64| lists.iter().all(|list| lead_to_root(list, *first, root));
        firsts
            .into_iter()
            .find(fits)
            .filter(|_| lists.iter().any(|list| list.len() >= 3))
    }
}

fn lead_to_root(parents: &[i64], first: i64, root: i64) -> bool {
    let (vertices, mut components) = (first..first + parents.len() as i64, Components::default());
    let mut edges = vertices.clone().zip(parents);
    edges.all(|(vertex, &parent)| {
        (parent == root || vertices.contains(&parent)) && components.join(vertex, parent)
    })
}

impl Property for Parents {
    fn template(&self) -> &'static str {
        "A are parents from N"
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        let field = &fields[rule.first];
        let is_above_root =
            |first| field.min.is_some_and(|root| root < first) && (0..=2).contains(&first);
        field.kind == Kind::Integer && rule.constant().is_some_and(is_above_root)
    }

    fn needs(&self) -> String {
        say!(
            "a list whose lower bound is the root, and the first vertex: 0, 1 or 2",
            "하한이 루트인 목록과 첫 정점의 번호(0, 1, 2 중 하나)"
        )
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        lead_to_root(
            list.values,
            rule.constant().unwrap_or(0),
            list.field.bounds().0,
        )
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let (first, root) = (rule.constant()?, draft.field.bounds().0);
        let mut order = Vec::from_iter(0..draft.values.len());
        let mut relations = draft.field.relations.iter();
        let must_come_first =
            relations.any(|own| draft.field.path.last().is_some_and(|&at| own.mentions(at)));
        if !must_come_first && matches!(draft.shape, Shape::Random | Shape::Ties) {
            shuffle(draft.random, &mut order);
        }
        // A root that is a vertex may have many children, but a mark for "no parent" comes once.
        let is_vertex =
            root == first - 1 && root >= 0 && draft.rules.iter().all(|own| own.values != [root]);
        let mut earlier = Vec::from_iter(is_vertex.then_some(root));
        for place in order {
            let parent = match earlier.len() {
                0 => root,
                child => earlier[parent_of(child, draft.shape, draft.random)],
            };
            draft.fix(place, parent);
            earlier.push(first + place as i64);
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let is_worth_checking = evidence.is_counted_by_limit && evidence.is_alone;
        let first = Self::first_vertex(&evidence.lists, evidence.is_one_short)
            .filter(|_| is_worth_checking);
        Vec::from_iter(first.map(|first| (Vec::new(), Some(first))))
    }

    /// About one in `n` lists of `n` vertices has no cycle.
    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        let prior = if evidence.field.min == Some(-1) {
            1.0
        } else {
            -2.0
        };
        prior
            + evidence
                .lists
                .iter()
                .map(|list| log2(list.len() as f64 + 1.0))
                .sum::<f64>()
    }
}

fn joining_edges(list: &List) -> usize {
    let mut components = Components::default();
    pairs(list).filter(|&(u, v)| components.join(u, v)).count()
}

/// Disjoint sets of vertices, each named by one of its members.
#[derive(Default)]
pub struct Components(HashMap<i64, i64>);

impl Components {
    pub fn find(&mut self, mut vertex: i64) -> i64 {
        while let Some(&parent) = self.0.get(&vertex) {
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(vertex, next);
            vertex = next;
        }
        vertex
    }

    /// Makes the vertex's set part of the other's, which keeps its name.
    pub fn attach(&mut self, vertex: i64, other: i64) {
        let (vertex, other) = (self.find(vertex), self.find(other));
        if vertex != other {
            self.0.insert(vertex, other);
        }
    }

    /// Whether the two were apart. The lesser name is kept.
    pub fn join(&mut self, u: i64, v: i64) -> bool {
        let (u, v) = (self.find(u), self.find(v));
        if u != v {
            self.0.insert(u.max(v), u.min(v));
        }
        u != v
    }
}
