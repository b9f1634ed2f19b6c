//! Reads the inequalities of a sentence.

use super::super::language::{Chain, Expr, Function, Name, Sentence, Sign, regex};
use super::super::layout::each_of;
use super::draft::Side;
use super::{Outcome, Reader};

const MAX_PAIRS: usize = 200;
const ORDINALS: &[&str] = &["first", "second", "third", "fourth", "fifth"];

impl Reader<'_> {
    pub(super) fn read_chains(&mut self, sentence: &Sentence) -> Outcome {
        let key = self.query_key(sentence);
        let mut outcome = Outcome::Silent;
        for (offset, chain) in sentence.chains() {
            let (before, after) = sentence.shape.split_at(offset);
            let is_premise = regex!(r"\b(if|when|unless|whenever)\b([^,]*<C> (and|or))? $")
                .is_match(before)
                || regex!(r"^<C> ?(이면|라면|이라면|인 경우|일 때|일 경우|면|인 때)")
                    .is_match(after);
            // `d = 1` is one case among several, unless it stands alone.
            let is_case = chain.signs == [Sign::Equals]
                && chain
                    .groups
                    .concat()
                    .iter()
                    .any(|term| term.constant().is_some())
                && !matches!(chain.groups[0][0], Expr::Call(..))
                && !regex!(r"[(,;] ?<C>[,;] $").is_match(before)
                && !regex!(r"^<C>[ .]*(\(.*)?$").is_match(&sentence.shape);
            outcome = outcome.and(if self.is_about_positions(chain) {
                Outcome::Silent
            } else if is_premise && !(is_case && key.is_some()) {
                Outcome::Failed
            } else if is_case {
                Outcome::Silent
            } else {
                Outcome::of(self.read_chain(chain, key.as_deref()))
            });
        }
        outcome
    }

    /// The story may use a name in another sense, so it gives only the bounds that are missing.
    pub(super) fn read_story_chains(&mut self, sentence: &Sentence) {
        for (_, chain) in sentence
            .chains()
            .filter(|(_, chain)| !chain.signs.contains(&Sign::Equals))
        {
            let inner = chain
                .groups
                .iter()
                .rev()
                .skip(1)
                .flatten()
                .flat_map(Expr::names);
            let mut fields = inner.flat_map(|name| self.draft.layout.find(name));
            let is_needed = fields.any(|id| !self.draft.is_bounded(id, Side::Upper));
            let is_bracketed = regex!(r"\(<C>|<C>\)|^<C>|단,").is_match(&sentence.shape);
            if is_needed && is_bracketed && !self.is_about_positions(chain) {
                self.read_chain(chain, None);
            }
        }
    }

    /// The kind of query that the sentence is about, if it names one.
    pub(super) fn query_key(&self, sentence: &Sentence) -> Option<String> {
        let text = sentence.text.to_lowercase();
        let kind = regex!(
            r"(?:type|query|^if \w+ ?=) ?`?(\d)|(\d)-?(?:st|nd|rd|th) (?:kind|type)|(first|second|third|fourth|fifth) (?:kind|type)|(\d)번 (?:쿼리|연산|명령)"
        );
        let named = kind.captures_iter(&text).filter_map(|found| {
            let word = found.iter().skip(1).flatten().next()?.as_str();
            let ordinal = ORDINALS.iter().position(|own| *own == word);
            Some(ordinal.map_or_else(|| word.to_owned(), |place| (place + 1).to_string()))
        });
        let first = regex!(r#"^[`"']?(\w+)`? [A-Za-z]"#)
            .captures(&sentence.text)
            .map(|found| found[1].to_owned());
        let is_key = |key: &String| {
            self.draft
                .layout
                .blocks
                .iter()
                .any(|block| block.keys.contains(key))
        };
        let mut keys = Vec::from_iter(first.into_iter().chain(named).filter(is_key));
        keys.dedup();
        keys.pop().filter(|_| keys.is_empty())
    }

    fn is_position(&self, name: &Name) -> bool {
        name.indices.is_empty()
            && ["i", "j", "k"].contains(&&*name.base)
            && self.draft.layout.find(name).is_empty()
    }

    /// As `1 ≤ i < j ≤ n` is.
    fn is_about_positions(&self, chain: &Chain) -> bool {
        let names = Vec::from_iter(chain.groups.iter().flatten().flat_map(Expr::names));
        names.iter().any(|name| self.is_position(name))
            && names.iter().all(|name| name.indices.is_empty())
    }

    fn read_chain(&mut self, chain: &Chain, key: Option<&str>) -> bool {
        let (mut groups, mut signs, mut is_read) =
            (vec![chain.groups[0].clone()], Vec::new(), true);
        // Neighbours from the same list, as in `a_1 < a_2`, give a rule and then count as one.
        for (pair, &sign) in chain.groups.windows(2).zip(&chain.signs) {
            match (self.order_rule(&pair[0], sign, &pair[1]), groups.last_mut()) {
                (Some((rules, names)), Some(last)) => {
                    is_read &= !rules.is_empty()
                        && self
                            .draft
                            .attempt(|draft| rules.into_iter().all(|rule| draft.push(rule)));
                    *last = names;
                }
                _ => {
                    groups.push(pair[1].clone());
                    signs.push(sign);
                }
            }
        }
        // `1 = a_1 < … < a_n` fixes one element, which bounds the others.
        for sign in signs
            .iter_mut()
            .filter(|sign| chain.has_dots && **sign == Sign::Equals)
        {
            (*sign, is_read) = (Sign::AtMost, false);
        }
        let mut pairs = 0..MAX_PAIRS;
        for first in 0..groups.len() {
            for second in first + 1..groups.len() {
                let Some(sign) = implied(&signs[first..second]) else {
                    continue;
                };
                for (left, right) in groups[first]
                    .iter()
                    .flat_map(|left| groups[second].iter().map(move |right| (left, right)))
                {
                    // What only follows from the chain is worth a line if it bounds one value.
                    let is_compound = |term: &Expr| {
                        matches!(
                            term,
                            Expr::Binary(..)
                                | Expr::Number(_)
                                | Expr::Call(Function::Min | Function::Max, _)
                        )
                    };
                    if second > first + 1 && is_compound(left) && is_compound(right) {
                        continue;
                    }
                    let is_kept = pairs.next().is_some() && self.compare(left, sign, right, key);
                    is_read &= is_kept || second > first + 1;
                }
            }
        }
        is_read
    }

    /// If both sides are elements of the same lists: the rules that say so, and the lists.
    fn order_rule(
        &self,
        left: &[Expr],
        sign: Sign,
        right: &[Expr],
    ) -> Option<(Vec<String>, Vec<Expr>)> {
        let ([left], [right]) = (left, right) else {
            return None;
        };
        let is_plain = |term: &Expr| matches!(term, Expr::Name(_) | Expr::Call(Function::Tuple, _));
        let fields = |term: &Expr| {
            Vec::from_iter(
                term.names()
                    .into_iter()
                    .flat_map(|name| self.draft.layout.find(name)),
            )
        };
        let ids = fields(left);
        if !is_plain(left)
            || !is_plain(right)
            || ids.is_empty()
            || ids != fields(right)
            || left == right
        {
            return None;
        }
        let names = Vec::from_iter(ids.iter().map(|&id| self.draft.name(id))).join(" ");
        let (first, second) = (left.names()[0], right.names()[0]);
        let place = |name: &Name| {
            name.indices.last()?.value(&|index| {
                Some(match &*index.base {
                    "j" => 11,
                    "i" | "t" => 10,
                    _ => 1000,
                })
            })
        };
        let is_transposed =
            first.indices.len() == 2 && first.indices.iter().rev().eq(&second.indices);
        let rules: &[&str] = match sign {
            Sign::Differs if !is_transposed => &["distinct"],
            Sign::Equals if is_transposed => &["symmetric"],
            Sign::Less if place(first) < place(second) => &["sorted", "distinct"],
            Sign::AtMost if place(first) < place(second) => &["sorted"],
            _ => &[],
        };
        let rules = rules.iter().map(|rule| format!("{rule} {names}"));
        Some((rules.collect(), vec![Expr::Name(each_of(&first.base))]))
    }

    /// Compares two terms in the names of the statement.
    pub(super) fn compare(
        &mut self,
        left: &Expr,
        sign: Sign,
        right: &Expr,
        key: Option<&str>,
    ) -> bool {
        let is_order = [Sign::Less, Sign::AtMost].contains(&sign);
        let pairs = match (left, right) {
            (_, Expr::Call(Function::Min, parts)) if is_order => {
                Vec::from_iter(parts.iter().map(|part| (left, part)))
            }
            (Expr::Call(Function::Max, parts), _) if is_order => {
                parts.iter().map(|part| (part, right)).collect()
            }
            _ => return self.compare_each_field(left, sign, right, key),
        };
        let failures = pairs
            .into_iter()
            .filter(|(left, right)| !self.compare(left, sign, right, key));
        failures.count() == 0
    }

    /// A name may stand for several fields, which are paired by their subscripts or their kind of query.
    fn compare_each_field(
        &mut self,
        left: &Expr,
        sign: Sign,
        right: &Expr,
        key: Option<&str>,
    ) -> bool {
        let layout = self.draft.layout;
        let find = |name: &Name| {
            let mut ids = layout.find(name);
            if key.is_some()
                && ids
                    .iter()
                    .any(|&id| layout.fields[id].key.as_deref() == key)
            {
                ids.retain(|&id| layout.fields[id].key.as_deref() == key);
            }
            ids
        };
        let names = [left.names(), right.names()].concat();
        let Some(leaders) = names.iter().map(|name| find(name)).max_by_key(Vec::len) else {
            return true;
        };
        if let (Expr::Name(name), Sign::Equals, Some(value), &[id]) =
            (left, sign, right.constant(), &leaders[..])
            && matches!(&name.indices[..], [row, column] if row == column)
        {
            return self
                .draft
                .add(format!("diagonal {} {value}", self.draft.name(id)));
        }
        // `r_i < l_{i+1}` compares different lines.
        let mut rows = Vec::from_iter(
            names
                .iter()
                .filter(|name| name.is_indexed())
                .map(|name| &name.indices[0]),
        );
        rows.dedup();
        let mut is_read = false;
        for &leader in leaders.iter().filter(|_| rows.len() < 2) {
            let is_alike = |&id: &usize| {
                let [own, other] = [id, leader].map(|id| &layout.fields[id]);
                let indices = |name: &Option<Name>| name.as_ref().map(|name| name.indices.clone());
                own.key == other.key
                    && (own.key.is_some() || indices(&own.stated) == indices(&other.stated))
            };
            let choose = |name: &Name| match find(name)[..] {
                [id] => Some(id),
                ref ids if ids.contains(&leader) => Some(leader),
                ref ids => ids.iter().copied().find(is_alike),
            };
            let keys = names
                .iter()
                .filter_map(|name| layout.fields[choose(name)?].key.as_ref());
            if keys.clone().min() != keys.max() {
                continue;
            }
            let [left, right] = [left, right].map(|term| self.renamed(term, &names, &choose));
            if !left
                .zip(right)
                .is_some_and(|(left, right)| self.bound(&left, sign, &right))
            {
                return false;
            }
            is_read = true;
        }
        is_read
    }

    /// In the names of the format. `names` are those on both sides of the comparison.
    fn renamed(
        &mut self,
        term: &Expr,
        names: &[&Name],
        choose: &dyn Fn(&Name) -> Option<usize>,
    ) -> Option<Expr> {
        let layout = self.draft.layout;
        term.rewrite(&mut |part| {
            let (Expr::Name(name) | Expr::List(name, _)) = part else {
                return None;
            };
            Some(if let Some(id) = choose(name) {
                let is_whole =
                    matches!(part, Expr::List(..)) || matches!(term, Expr::Call(Function::Sum, _));
                (is_whole || !self.is_one_element(name, id)).then(|| self.draft.variable(id))
            } else if let Some(list) = names
                .iter()
                .find(|own| own.indices == [Expr::Name(name.clone())])
            {
                let id = choose(list);
                let position = id.and_then(|id| self.draft.position(id));
                id.zip(position).map(|(id, position)| {
                    Expr::variable(&position).plus(layout.fields[id].first_index.saturating_sub(1))
                })
            } else {
                layout.factors(name)
            })
        })
    }

    /// As `a_1` and `a_n` are, of the list `a`.
    fn is_one_element(&self, name: &Name, id: usize) -> bool {
        let layout = self.draft.layout;
        let is_fixed = |index: &Expr| {
            index
                .names()
                .iter()
                .all(|name| layout.find(name).iter().any(|&id| layout.is_single(id)))
        };
        let has_own_label = layout.fields[id]
            .stated
            .as_ref()
            .is_some_and(|own| own.label() == name.label());
        !has_own_label && !name.is_indexed() && name.indices.iter().any(is_fixed)
    }
}

/// What follows for the two ends of a part of a chain.
fn implied(signs: &[Sign]) -> Option<Sign> {
    match signs {
        [only] => Some(*only),
        _ if signs.contains(&Sign::Differs) => None,
        _ => [Sign::Less, Sign::AtMost, Sign::Equals]
            .into_iter()
            .find(|sign| signs.contains(sign)),
    }
}
