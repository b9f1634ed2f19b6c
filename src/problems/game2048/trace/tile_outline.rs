//! What the source of a 2048 program says about tiles: where they merge, and where a board is rotated.

use std::collections::BTreeSet;
use std::ops::{Deref, Range};

use tree_sitter::Node;

use crate::syntax::kinds::{is_call, is_outlined_function, is_subscript};
use crate::syntax::node::{children, descend, field, last_name, text_of};
use crate::syntax::{Outline, Site, SiteId, SiteKind};

/// A program's outline, and what its statements do to tiles.
pub struct TileOutline<'t> {
    outline: &'t Outline<'t>,
    effects: Vec<Effects>,
    /// The statements that merge, and those that lead to one through calls.
    pub merging: BTreeSet<SiteId>,
}

/// What one statement does to tiles.
#[derive(Default)]
struct Effects {
    doubles: bool,
    reorders: bool,
    /// It adds two values, neither of which is a literal number.
    adds: bool,
    /// It adds one, which doubles a tile that is stored as its exponent.
    adds_one: bool,
}

impl<'t> Deref for TileOutline<'t> {
    type Target = Outline<'t>;

    fn deref(&self) -> &Outline<'t> {
        self.outline
    }
}

impl<'t> TileOutline<'t> {
    pub fn of(outline: &'t Outline<'t>) -> Self {
        let effects = outline.ids().map(|site| Effects::of(outline, site));
        let mut tiles = Self {
            outline,
            effects: effects.collect(),
            merging: BTreeSet::new(),
        };
        // A program that counts equal tiles merges them under no test.
        let has_test = tiles.ids().any(|it| tiles.is_merge(it));
        tiles.merging =
            tiles.sites_reaching(|it| tiles.is_merge(it) || !has_test && tiles.doubles(it));
        tiles
    }

    /// Whether a statement doubles a value or adds two tiles, as a merge does.
    pub fn doubles(&self, site: SiteId) -> bool {
        self.effects[site].doubles
    }

    /// Whether a statement puts cells in another order, as `a[j][n - 1 - i] = b[i][j]` or `zip(*b)` does.
    pub fn reorders(&self, site: SiteId) -> bool {
        self.effects[site].reorders
    }

    /// Whether a statement doubles a value under a condition.
    pub fn is_merge(&self, site: SiteId) -> bool {
        let Site { kind, facts, .. } = &self[site];
        self.doubles(site)
            && matches!(kind, SiteKind::Simple | SiteKind::Return)
            && (self.enclosing(site, SiteKind::Branch).is_some()
                || facts.stores_element && self.follows_jump(site))
    }

    /// How many blocks merge.
    pub fn merge_count(&self) -> usize {
        let merges = self.ids().filter(|&it| self.is_merge(it));
        BTreeSet::from_iter(merges.map(|it| self[it].parent)).len()
    }

    /// Whether the function that holds a site doubles a value anywhere.
    pub fn function_merges(&self, site: SiteId) -> bool {
        self.within(self[site].function).any(|it| self.doubles(it))
    }

    /// Whether the sites merge, themselves or through calls.
    pub fn reaches_merge(&self, sites: Range<SiteId>) -> bool {
        self.merging.range(sites).next().is_some()
    }

    /// Whether the sites double or store a tile under a condition, which rotating and copying never do.
    pub fn moves_tiles(&self, mut sites: Range<SiteId>) -> bool {
        sites.any(|it| {
            (self.doubles(it) || self[it].facts.stores_element) && self.guard(it).is_some()
        })
    }
}

impl Effects {
    fn of(outline: &Outline, site: SiteId) -> Self {
        let (text, facts) = (outline.syntax.text, &outline[site].facts);
        let mut effects = Self::default();
        for &part in &outline[site].header {
            let mut subscript_end = 0;
            descend(part, |node| {
                if is_subscript(node) {
                    subscript_end = subscript_end.max(node.end_byte());
                }
                effects.add(node, text, node.start_byte() < subscript_end);
                !is_outlined_function(node)
            });
        }
        // As in `if (first == second) line.add(first + second);`.
        let test = outline.guard(site).and_then(|it| outline[it].parent);
        let is_stored = facts.stores_element || facts.appends;
        let is_added_to = facts.target.is_some() && facts.overwrites.is_empty() && !facts.compares;
        effects.doubles |= (effects.adds && (is_stored || is_added_to)
            || effects.adds_one && is_stored)
            && test.is_some_and(|it| outline[it].facts.equates);
        effects
    }

    fn add(&mut self, node: Node, text: &str, is_in_subscript: bool) {
        if is_call(node) {
            let name = last_name(field(node, "function").unwrap_or(node), text);
            self.reorders |= matches!(name, "swap" | "zip" | "reverse" | "reversed" | "rot90");
        }
        self.reorders |= node.kind() == "slice" && text_of(node, text).ends_with(":-1");
        self.doubles |=
            node.kind() == "update_expression" && children(node).into_iter().any(is_subscript);
        let (Some(left), Some(right)) = (field(node, "left"), field(node, "right")) else {
            return;
        };
        if node.kind().contains("assignment")
            && let (Some(to), Some(from)) = (indices(left, text), indices(right, text))
        {
            self.reorders |= to != from;
        }
        let operands = [text_of(left, text), text_of(right, text)];
        let is_number = |it: &str| it.parse::<i64>().is_ok();
        match field(node, "operator").map_or("", |sign| text_of(sign, text)) {
            "*" | "<<" | "+" if is_in_subscript => {}
            "*" | "*=" => self.doubles |= operands.contains(&"2"),
            "<<" | "<<=" => self.doubles |= operands[1] == "1",
            "+=" => {
                let mut target = [left].into_iter().chain(left.named_child(0));
                self.adds |= !is_number(operands[1]);
                self.doubles |= target.any(is_subscript)
                    || left.kind() == "pointer_expression"
                    || operands[0] == operands[1];
            }
            // This joins lists or slices.
            "+" if operands
                .iter()
                .any(|it| it.starts_with('[') || it.contains(':')) => {}
            "+" => {
                self.doubles |=
                    is_subscript(left) && is_subscript(right) || operands[0] == operands[1];
                self.adds |= !operands.into_iter().any(is_number);
                self.adds_one |= operands.contains(&"1");
            }
            _ => {}
        }
    }
}

/// The `[i][j]` of `a[i][j]`, without spaces.
fn indices(node: Node, text: &str) -> Option<String> {
    let row = node
        .named_child(0)
        .filter(|&it| is_subscript(node) && is_subscript(it))?;
    let indices = text.get(row.named_child(0)?.end_byte()..node.end_byte())?;
    Some(indices.split_whitespace().collect())
}
