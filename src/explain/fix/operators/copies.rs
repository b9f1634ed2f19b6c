//! The same edit in every copy of a line, since a slip is often pasted with it, once for each direction.

use std::collections::BTreeMap;

use crate::explain::fix::candidate::{Candidate, Reach};

const MAX_COPIES: usize = 8;
/// Only edits up to this cost are also made all over the source.
const MAX_COST_EVERYWHERE: u8 = 2;

/// What makes two edits the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'a> {
    /// The line, the old and new text without their indices, and how many such edits come before in the line.
    LinesAlike([String; 3], usize),
    OneLine(usize, &'a str, &'a str),
    Everywhere(&'a str, &'a str),
    /// What is added to the end of a string.
    Ending(&'a str),
}

pub fn find(text: &str, single: &[Candidate]) -> Vec<Candidate> {
    let mut single = Vec::from_iter(
        single
            .iter()
            .filter(|one| one.edits.len() == 1 && one.reach != Reach::Build),
    );
    single.sort_by_key(|one| one.start());
    let (mut groups, mut counts) = (BTreeMap::<_, Vec<&Candidate>>::new(), BTreeMap::new());
    for one in single {
        let (range, new) = (one.edits[0].range.clone(), one.edits[0].text.as_str());
        let old = &text[range.clone()];
        let start = text[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let shapes = [text[start..].lines().next().unwrap_or_default(), old, new].map(shape);
        let count = counts.entry((start, shapes.clone())).or_insert(0);
        *count += 1;
        let everywhere =
            (one.cost <= MAX_COST_EVERYWHERE).then_some(Likeness::Everywhere(old, new));
        let ending = old
            .strip_suffix('"')
            .and_then(|start| new.strip_prefix(start));
        for likeness in [
            Likeness::LinesAlike(shapes, *count),
            Likeness::OneLine(start, old, new),
        ]
        .into_iter()
        .chain(everywhere)
        .chain(ending.map(Likeness::Ending))
        {
            groups.entry(likeness).or_default().push(one);
        }
    }
    let are_apart = |group: &[&Candidate]| {
        group
            .windows(2)
            .all(|pair| pair[0].edits[0].range.end < pair[1].start())
    };
    let mut groups = Vec::from_iter(
        groups
            .into_values()
            .filter(|group| (2..=MAX_COPIES).contains(&group.len()) && are_apart(group)),
    );
    groups.sort_by_cached_key(|group| {
        Vec::from_iter(group.iter().map(|one| (one.start(), &one.edits[0].text)))
    });
    groups.dedup_by(|left, right| {
        left.iter()
            .map(|one| &one.edits)
            .eq(right.iter().map(|one| &one.edits))
    });
    let joined = groups.iter().map(|group| Candidate {
        edits: group.iter().flat_map(|one| one.edits.clone()).collect(),
        spans: group.iter().flat_map(|one| one.spans.clone()).collect(),
        cost: group[0].cost + 1,
        ..group[0].clone()
    });
    joined.collect()
}

/// Code without its white space and without what stands between square brackets or single quotes.
fn shape(code: &str) -> String {
    let (mut depth, mut is_quoted) = (0, false);
    let kept = code.chars().filter(|&letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        is_quoted ^= letter == '\'';
        depth <= 0 && !is_quoted && !letter.is_whitespace()
    });
    kept.collect()
}
