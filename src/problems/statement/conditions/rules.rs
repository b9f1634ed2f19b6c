//! Reads the rules that a format can state: distinct and sorted values, permutations and graphs.

use super::super::language::{Expr, Function, Sentence, Sign, regex};
use super::super::layout::{Extent, Repeat};
use super::draft::Kind;
use super::{Outcome, Reader, Source};

fn is_denied(sentence: &Sentence) -> bool {
    regex!(
        r"necessarily|\bmay\b|\bmight\b|\bcan (be|contain|have)|not guaranteed|수도? 있|보장되지"
    )
    .is_match(&sentence.shape)
}

impl Reader<'_> {
    pub(super) fn read_list_rules(&mut self, source: &Source<'_>) -> Outcome {
        let shape = &source.sentence.shape;
        let is_permutation = regex!("permutation|순열").is_match(shape);
        let is_distinct = regex!("distinct|different|unique [^a-z]|are unique|서로 다[르른]|모두 다[르른]|중복(되는|되지|된|이|은)[^,]*(없|않)").is_match(shape);
        let is_sorted =
            regex!("non-?decreasing|ascending|increasing order|오름차순|증가하는 순|비내림차순")
                .is_match(shape)
                && !shape.contains("non-increasing");
        if is_denied(source.sentence) || !(is_permutation || is_distinct || is_sorted) {
            return Outcome::Silent;
        }
        let layout = self.draft.layout;
        let pairs = source
            .sentence
            .terms()
            .into_iter()
            .filter(|term| matches!(term, Expr::Call(Function::Tuple, _)));
        let mut groups = Vec::from_iter(
            pairs
                .map(|pair| self.fields_in(&pair))
                .filter(|ids| !ids.is_empty()),
        );
        if groups.is_empty() {
            let is_value = |id: &usize| !layout.is_count(*id);
            let terms = source.sentence.terms();
            let mut ids = Vec::from_iter(
                terms
                    .iter()
                    .flat_map(|term| self.fields_in(term))
                    .filter(is_value),
            );
            if ids.iter().any(|&id| !layout.is_single(id)) {
                ids.retain(|&id| !layout.is_single(id));
            } else if ids.len() < 2 {
                ids = self
                    .draft
                    .ids()
                    .filter(is_value)
                    .filter(|&id| source.describes(&layout.fields[id]))
                    .collect();
            }
            ids.dedup();
            // Lists on different lines each keep the rule by themselves.
            groups = ids
                .chunk_by(|&left, &right| layout.fields[left].block == layout.fields[right].block)
                .map(Vec::from)
                .collect();
        }
        let mut outcome = Outcome::Silent;
        for ids in groups {
            let names = Vec::from_iter(ids.iter().map(|&id| self.draft.name(id))).join(" ");
            let is_each_line = regex!("두 |two ").is_match(shape)
                && ids.len() == 2
                && !regex!("no two|위치|점").is_match(shape);
            outcome = outcome.and(Outcome::of(match ids[..] {
                [id] if is_permutation => self.permutation(id),
                _ if is_distinct
                    && (is_each_line || ids.iter().all(|&id| layout.is_single(id))) =>
                {
                    self.all_differ(&ids)
                }
                _ => {
                    (!is_distinct || self.draft.add(format!("distinct {names}")))
                        && (!is_sorted || self.draft.add(format!("sorted {names}")))
                        && !is_permutation
                }
            }));
        }
        outcome
    }

    fn all_differ(&mut self, ids: &[usize]) -> bool {
        let values = Vec::from_iter(ids.iter().map(|&id| self.draft.variable(id)));
        let mut pairs = values
            .iter()
            .enumerate()
            .flat_map(|(place, left)| values[place + 1..].iter().map(move |right| (left, right)));
        ids.len() > 1 && pairs.all(|(left, right)| self.bound(left, Sign::Differs, right))
    }

    fn permutation(&mut self, id: usize) -> bool {
        let field = &self.draft.layout.fields[id];
        let ((Extent::List(count), _) | (Extent::One, Repeat::Counted(count))) =
            (&field.extent, &self.draft.layout.blocks[field.block].repeat)
        else {
            return false;
        };
        let (value, first) = (
            self.draft.variable(id),
            i128::from(!self.draft.columns[id].contains(&"0")),
        );
        self.draft.add(format!("distinct {value}"))
            && self.bound(&value, Sign::AtMost, &count.plus(first - 1))
            && self.bound(&Expr::number(first), Sign::AtMost, &value)
    }

    /// In the story, only "tree" is trusted to be about the input.
    pub(super) fn read_graph_rules(&mut self, sentence: &Sentence, is_story: bool) -> Outcome {
        let shape = &sentence.shape;
        let rules = [
            ("tree", regex!(r"\btree\b|트리")),
            (
                "simple",
                regex!(
                    r"\bsimple\b|no (self-loops (or|and) )?(multi|parallel)|not contain .*multi|at most one (edge|road)|(같은|중복)[^,]*(간선|도로|관계)[^,]*(없|않)"
                ),
            ),
            (
                "connected",
                regex!(
                    r"(is|be|and|a|simple) connected($|[.,]| and| undirected| graph| simple)|연결 그래프|모두 연결"
                ),
            ),
            (
                "loopless",
                regex!(r"no (self-)?loops|not contain (self-)?loops"),
            ),
        ];
        let Some((from, to)) = self
            .edge_ends()
            .filter(|_| !is_denied(sentence) || shape.contains("guaranteed to be"))
        else {
            return Outcome::Silent;
        };
        let is_tree_sized = matches!(
            &self.draft.layout.blocks[self.draft.layout.fields[from].block].repeat,
            Repeat::Counted(Expr::Binary('-', ..))
        );
        let mut outcome = Outcome::Silent;
        for (rule, _) in rules.iter().filter(|(rule, words)| {
            words.is_match(shape)
                && if *rule == "tree" {
                    is_tree_sized
                } else {
                    !is_story
                }
        }) {
            let (from, to) = (self.draft.name(from), self.draft.name(to));
            let line = if *rule == "loopless" {
                format!("{from} != {to}")
            } else {
                format!("{rule} {from} {to}")
            };
            outcome = outcome.and(Outcome::of(self.draft.add(line)));
        }
        outcome
    }

    /// The first two integers of the first repeated line that has two.
    fn edge_ends(&self) -> Option<(usize, usize)> {
        let layout = self.draft.layout;
        let is_end = |id: usize| {
            let field = &layout.fields[id];
            self.draft.kinds[id] == Kind::Integer
                && field.extent == Extent::One
                && field.key.is_none()
                && !layout.is_single(id)
        };
        let mut pairs = self.draft.ids().zip(self.draft.ids().skip(1));
        pairs.find(|&(from, to)| {
            is_end(from) && is_end(to) && layout.fields[from].block == layout.fields[to].block
        })
    }
}
