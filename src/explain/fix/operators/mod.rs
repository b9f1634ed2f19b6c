//! The small changes that are tried: the ones that people make between a wrong answer and an accepted one.

mod copies;
mod declarations;
mod expressions;
mod finder;
mod forgotten;
mod literals;
mod place;
mod statements;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use self::finder::Finder;
use super::candidate::Candidate;
use crate::syntax::kinds::is_function;
use crate::syntax::node::{descend, field, text_of};
use crate::syntax::{Outline, Syntax};

pub use finder::Clues;

/// The search for candidates ends here, so that a huge source costs no more than a large one.
const MAX_CANDIDATES: usize = 12_000;
const MAX_NODES: usize = 12_000;
/// A line this near to a suspected one is tried before others.
const NEAR_LINES: u32 = 3;

/// Every candidate once, in the order in which to try them.
pub fn candidates(syntax: &Syntax<'_>, clues: &Clues<'_>) -> Vec<Candidate> {
    let Some(outline) = Outline::of(syntax) else {
        return Vec::new();
    };
    let nodes = live_nodes(syntax);
    if nodes.len() > MAX_NODES {
        return Vec::new();
    }
    let mut finder = Finder::new(&outline, &nodes, clues);
    declarations::find(&mut finder, &nodes);
    statements::find_stray_prints(&mut finder, &nodes);
    for &node in &nodes {
        if finder.found.len() < MAX_CANDIDATES {
            literals::find(&mut finder, node);
            expressions::find(&mut finder, node);
            statements::find(&mut finder, node);
            forgotten::find(&mut finder, node);
        }
    }
    let mut found = finder.found;
    found.sort_by_key(|candidate| candidate.cost);
    let mut seen = HashSet::new();
    found.retain(|candidate| seen.insert(candidate.edits.clone()));
    found.extend(copies::find(syntax.text, &found));
    let line_ends = Vec::from_iter(syntax.text.match_indices('\n').map(|(at, _)| at));
    found.sort_by_cached_key(|candidate| {
        let lines = candidate
            .edits
            .iter()
            .map(|edit| line_ends.partition_point(|&end| end < edit.range.start) as u32 + 1);
        let distances = lines.flat_map(|line| {
            clues
                .locations
                .iter()
                .map(move |suspect| suspect.line.abs_diff(line))
        });
        let penalty = match distances.min() {
            Some(0) | None => 0,
            Some(1..=NEAR_LINES) => 1,
            Some(_) => 3,
        };
        candidate.cost + penalty
    });
    found
}

/// The named nodes of all code that the program can reach. Templates bring much that is never called.
fn live_nodes<'t>(syntax: &'t Syntax<'t>) -> Vec<Node<'t>> {
    let (mut waiting, mut nodes) = (vec![syntax.root()], Vec::new());
    let (mut uncalled, mut used) = (
        HashMap::<&str, Vec<Node>>::new(),
        HashSet::from(["main", "run"]),
    );
    while let Some(start) = waiting.pop() {
        descend(start, |node| {
            let text = text_of(node, syntax.text);
            if let Some(name) = name_if_called_by_name(node, syntax.text).filter(|_| node != start)
            {
                if tables::is_input_or_output_helper(name) {
                    return false;
                }
                match used.contains(name) {
                    true => waiting.push(node),
                    false => uncalled.entry(name).or_default().push(node),
                }
                return false;
            }
            if node.child_count() == 0 {
                let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                for word in words.filter(|&word| !node.is_extra() && used.insert(word)) {
                    waiting.extend(uncalled.remove(word).unwrap_or_default());
                }
            }
            // The parser reads a short loop macro as `if(1)`.
            let is_masked = node.kind() == "condition_clause" && !text.starts_with('(')
                || node.kind() == "parenthesized_expression" && !text.starts_with('(');
            if node.is_error()
                || node.is_extra()
                || is_masked
                || tables::NEVER_EDITED.contains(&node.kind())
            {
                return false;
            }
            nodes.extend(node.is_named().then_some(node));
            true
        });
    }
    nodes.sort_by_key(|node| (node.start_byte(), usize::MAX - node.end_byte()));
    nodes
}

/// `None` for anything else, such as a constructor, an operator, or a method that the library calls.
fn name_if_called_by_name<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    let declarator = || field(field(node, "declarator")?, "declarator");
    let name = is_function(node).then(|| field(node, "name").or_else(declarator))??;
    let word = text_of(name, text);
    let is_plain = name.kind().ends_with("identifier")
        && word
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_implicit = word.starts_with("__") || tables::CALLED_BY_THE_LIBRARY.contains(&word);
    (is_plain && !is_implicit).then_some(word)
}
