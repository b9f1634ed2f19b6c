//! Two mistakes in one program. These are never named, but a diagnosis must rule them out.

use super::cells::Move;
use super::tree::Tree;
use super::{Mistake, Model};

impl Mistake {
    /// This mistake with `other` made as well, where one search can model both.
    pub fn combined_with(&self, other: &Self) -> Option<Self> {
        let model = match (self.model, other.model) {
            (model, Model::Right) | (Model::Right, model) => model,
            (Model::Tree { tree, initial }, Model::Tree { tree: over, .. }) => Model::Tree {
                tree: overlaid(tree, over),
                initial,
            },
            _ => return None,
        };
        let combined = Self {
            model,
            moves: other.moves.or(self.moves),
            ..self.clone()
        };
        (combined != *self).then_some(combined)
    }
}

/// Takes each part from `over` where that is wrong, and from `under` elsewhere.
fn overlaid(under: Tree, over: Tree) -> Tree {
    fn part<T: PartialEq>(under: T, over: T, right: T) -> T {
        if over == right { under } else { over }
    }
    Tree {
        plays: std::array::from_fn(|at| part(under.plays[at], over.plays[at], Move::RIGHT)),
        gate: part(under.gate, over.gate, Tree::RIGHT.gate),
        reading: part(under.reading, over.reading, Tree::RIGHT.reading),
        counted: part(under.counted, over.counted, Tree::RIGHT.counted),
        skips_idle: under.skips_idle || over.skips_idle,
        starts_from_input: under.starts_from_input || over.starts_from_input,
    }
}
