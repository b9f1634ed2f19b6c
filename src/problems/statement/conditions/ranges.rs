//! Applies the bounds that are given in words to the fields that they are about.

use super::super::language::{Expr, Function, Sentence, Sign, regex};
use super::super::layout::{Extent, Repeat};
use super::draft::{Kind, Side};
use super::phrases::{Clause, Limit, clauses};
use super::{Outcome, Reader, Source};
use crate::text::say;

impl Reader<'_> {
    /// With `only_missing`, a field that has its upper bound is left alone.
    pub(super) fn read_named_ranges(&mut self, sentence: &Sentence, only_missing: bool) -> Outcome {
        let key = self.query_key(sentence);
        let mut outcome = Outcome::Silent;
        for clause in clauses(sentence) {
            for subject in &clause.subjects {
                let fields = &self.draft.layout.fields;
                let mut ids = self.fields_in(subject);
                ids.retain(|&id| {
                    key.is_none() || fields[id].key.is_none() || fields[id].key == key
                });
                for id in ids {
                    if !(only_missing && self.draft.is_bounded(id, Side::Upper)) {
                        outcome = outcome.and(Outcome::of(self.apply(&clause, id, false)));
                    }
                }
            }
        }
        outcome
    }

    /// A noun such as "each height" gives only the bounds that are missing.
    pub(super) fn read_unnamed_ranges(&mut self, source: &Source<'_>) -> Outcome {
        let mut outcome = Outcome::Silent;
        for clause in clauses(source.sentence) {
            let is_named = clause
                .subjects
                .iter()
                .any(|subject| !self.fields_in(subject).is_empty());
            let ids = if is_named {
                Vec::new()
            } else {
                self.fields_meant(&clause, source)
            };
            if ids.is_empty() {
                let is_lost = !is_named
                    && clause
                        .limits
                        .iter()
                        .any(|limit| matches!(limit, Limit::Most(..)));
                outcome = outcome.and(if is_lost {
                    Outcome::Failed
                } else {
                    Outcome::Silent
                });
                continue;
            }
            let bounded =
                Vec::from_iter(ids.into_iter().filter(|&id| self.apply(&clause, id, true)));
            outcome = outcome.and(Outcome::of(!bounded.is_empty()));
            let has_most = clause
                .limits
                .iter()
                .any(|limit| matches!(limit, Limit::Most(..)));
            if bounded.len() > 1 && has_most && !is_about_all(source.sentence) {
                let names =
                    Vec::from_iter(bounded.iter().map(|&id| self.draft.name(id))).join(", ");
                let text = source.quoted();
                self.doubts.push(say!(
                    "{text} is taken to be about {names}, but may be about only some of them",
                    "{text}: {names}에 대한 말로 읽었지만, 그중 일부에만 해당할 수도 있습니다"
                ));
            }
        }
        outcome
    }

    /// The story may give the range of the one list that has none, as in "each number is 0 to 99".
    pub(super) fn read_story_ranges(&mut self, sentence: &Sentence) {
        for clause in clauses(sentence)
            .iter()
            .filter(|clause| clause.subjects.is_empty() && clause.limits.len() > 1)
        {
            let is_open = |&id: &usize| {
                !self.draft.is_bounded(id, Side::Upper) && !self.draft.layout.is_count(id)
            };
            let source = Source {
                sentence,
                place: None,
            };
            if let [id] = Vec::from_iter(self.draft.ids().filter(is_open))[..]
                && self.fields_meant(clause, &source).contains(&id)
                && self.apply(clause, id, true)
            {
                let (text, name) = (source.quoted(), self.draft.name(id));
                self.doubts.push(say!(
                    "{text} is taken to be about {name}",
                    "{text}: {name}에 대한 말로 읽었습니다"
                ));
            }
        }
    }

    fn fields_meant(&self, clause: &Clause, source: &Source<'_>) -> Vec<usize> {
        let draft = &self.draft;
        let has_most = clause
            .limits
            .iter()
            .any(|limit| !matches!(limit, Limit::Least(..)));
        let side = if has_most { Side::Upper } else { Side::Lower };
        let mut open = Vec::from_iter(draft.ids().filter(|&id| !draft.is_bounded(id, side)));
        let words = Vec::from_iter(
            open.iter()
                .copied()
                .filter(|&id| draft.kinds[id] == Kind::Word),
        );
        // Only its length can bound a word.
        let has_only_words = open
            .iter()
            .all(|&id| words.contains(&id) || draft.layout.is_count(id));
        let is_digits = |&id: &usize| {
            draft.columns[id]
                .iter()
                .any(|token| token.contains(|letter: char| letter.is_ascii_digit()))
        };
        let is_here = |&id: &usize| source.describes(&draft.layout.fields[id]);
        let is_about_number =
            open.iter().any(is_here) && !words.iter().any(is_here) && !clause.counts_letters;
        if !words.is_empty()
            && !is_about_number
            && (clause.is_about_length
                || has_most
                    && has_only_words
                    && source.place.is_some()
                    && !words.iter().any(is_digits)
                    && !clause.noun.contains("개수"))
        {
            return words;
        }
        open.retain(|&id| draft.kinds[id] != Kind::Word);
        let nouns = Vec::from_iter(
            clause
                .noun
                .split(' ')
                .map(|noun| noun.trim_end_matches(['의', '들', 's'])),
        );
        let is_general = |noun: &&str| {
            regex!("^(|각|모든|이|그|입력.*|주어지는|수|정수|숫자|값|범위|자연수|[a-z]{1,3}|each|integer|number|value|input|given|that)$").is_match(noun)
        };
        // Of the words in "the weight of an edge", the last that is no general one says most.
        let score = |&id: &usize| {
            let text = self.words_about(id, source.sentence);
            let weights = nouns
                .iter()
                .enumerate()
                .filter(|(_, noun)| !is_general(noun) && text.contains(**noun));
            weights.map(|(place, _)| 1 << place.min(20)).sum::<u32>()
        };
        let best = open.iter().map(score).max().unwrap_or(0);
        let is_result =
            regex!("개수|횟수|합$|답|결과|경우의 수|일수|answer|result|number of|sum|total")
                .is_match(&clause.noun);
        let names_result = |&id: &usize| {
            nouns
                .last()
                .is_some_and(|noun| self.words_about(id, source.sentence).contains(noun))
        };
        if best > 0 {
            open.retain(|id| score(id) == best && (!is_result || names_result(id)));
        } else if is_result && !clause.is_about_length {
            open.retain(|id| is_here(id) && names_result(id));
        }
        let is_everything = regex!(r"모든|입력|\ball\b").is_match(&clause.noun);
        if !is_everything
            && best == 0
            && (open.len() > 1 || !nouns.iter().all(is_general) && source.place.is_none())
        {
            open.retain(is_here);
        }
        if clause.is_about_sum && open.len() > 1 {
            Vec::new()
        } else {
            open
        }
    }

    /// The words before a field's name, or else the sentences about its line.
    fn words_about(&self, id: usize, except: &Sentence) -> String {
        let field = &self.draft.layout.fields[id];
        let sentences = self
            .input
            .iter()
            .take(field.sentences.end)
            .skip(field.sentences.start);
        let mut words = String::new();
        for sentence in sentences.filter(|sentence| !std::ptr::eq(*sentence, except)) {
            let mut start = 0;
            let mut parts = regex!("<VS>").find_iter(&sentence.shape).map(|names| {
                &sentence.shape[std::mem::replace(&mut start, names.end())..names.end()]
            });
            let is_own = |part: &&str| {
                sentence
                    .terms_in(part)
                    .iter()
                    .any(|term| self.fields_in(term).contains(&id))
            };
            match parts.find(is_own) {
                Some(part) if field.extent.count().is_none() => {
                    return part.to_owned();
                }
                _ => words += &sentence.shape,
            }
        }
        words
    }

    /// With `as_whole`, nothing is kept unless the samples keep every limit.
    fn apply(&mut self, clause: &Clause, id: usize, as_whole: bool) -> bool {
        let layout = self.draft.layout;
        let call = |function, term| Expr::Call(function, vec![term]);
        let is_word = self.draft.kinds[id] == Kind::Word;
        let is_list = matches!(layout.fields[id].extent, Extent::List(_));
        let is_digits = self.draft.seen_letters(id).iter().all(char::is_ascii_digit);
        let is_sized = |subject: &Expr| matches!(subject, Expr::Call(Function::Size, _));
        // With no name, "the length" may be that of a road or a stick, which is a value.
        let is_length = clause.is_about_length && (is_word || !as_whole || clause.counts_letters)
            || clause.subjects.iter().any(is_sized)
            || is_word && !is_digits;
        let mut term = self.draft.variable(id);
        if is_length && !is_word {
            // The length of a list is its count, which has bounds of its own.
            return is_list;
        }
        if is_length || clause.is_absolute {
            term = call(Function::Size, term);
        }
        if clause.is_about_sum {
            term = call(Function::Sum, term);
        }
        let before = self.draft.stated.clone();
        let mut is_read = true;
        for limit in &clause.limits {
            let (Limit::Least(_, value) | Limit::Most(_, value) | Limit::Length(value)) = limit;
            let Some(value) = layout.count(value) else {
                is_read = false;
                continue;
            };
            is_read &= match limit {
                Limit::Least(_, _) if clause.is_absolute || clause.is_about_sum => {
                    self.bound(&value, Sign::AtMost, &self.draft.variable(id))
                }
                // "Positive, or 0 where there is no road."
                Limit::Least(sign, _) if as_whole && value.constant() == Some(1) => {
                    self.bound(&value, *sign, &term) || self.bound(&Expr::number(0), *sign, &term)
                }
                Limit::Least(sign, _) => self.bound(&value, *sign, &term),
                Limit::Most(sign, _) => self.bound(&term, *sign, &value),
                Limit::Length(_) => self.bound(
                    &call(Function::Size, self.draft.variable(id)),
                    Sign::Equals,
                    &value,
                ),
            };
        }
        if as_whole && !is_read {
            self.draft.stated = before;
        }
        is_read
    }

    /// Things that are numbered, such as vertices, are bounded by their number.
    pub(super) fn read_numbering(&mut self, story: &[Sentence]) {
        let layout = self.draft.layout;
        let numbering = regex!(r"(<N>)(?:번 ?부터|부터|번에서| (?:to|through)) ?(<X>)");
        let stated = self.input.iter().chain(story).find_map(|sentence| {
            let found = numbering
                .captures(&sentence.shape)
                .filter(|_| regex!("번호|number|정점|label").is_match(&sentence.shape))?;
            let [first, last] = [1, 2].map(|group| sentence.terms_in(&found[group]).pop());
            Some((
                first?,
                layout
                    .count(&last?)
                    .filter(|last| last.constant().is_none())?,
            ))
        });
        let case_start = layout.cases.as_ref().map_or(0, |(start, _)| *start);
        let size = layout
            .fields_of(case_start)
            .next()
            .filter(|&id| layout.is_single(id));
        let is_guess = stated.is_none();
        let Some((first, last)) =
            stated.or(size.map(|id| (Expr::number(1), self.draft.variable(id))))
        else {
            return;
        };
        let names_things =
            regex!("번호|정점|노드|간선|관계|연결|도로|vert|edge|node|road|ind[ei]|connect");
        for block in case_start + 1..layout.blocks.len() {
            let ids = Vec::from_iter(layout.fields_of(block));
            let is_open = |&id: &usize| {
                self.draft.kinds[id] == Kind::Integer
                    && !layout.is_count(id)
                    && !self.draft.is_bounded(id, Side::Upper)
            };
            let Some(field) = ids.first().map(|&id| &layout.fields[id]) else {
                continue;
            };
            let mut sentences = self
                .input
                .iter()
                .take(field.sentences.end)
                .skip(field.sentences.start);
            let is_pairs = ids.len() > 1 && layout.blocks[block].repeat != Repeat::Once;
            let is_numbered = sentences.any(|own| {
                if is_pairs {
                    names_things.is_match(&own.shape)
                } else {
                    own.shape.contains("번호") && clauses(own).is_empty()
                }
            });
            let things = Vec::from_iter(
                ids.into_iter()
                    .take(2)
                    .filter(is_open)
                    .filter(|_| is_numbered),
            );
            let before = self.draft.stated.clone();
            let fits = things.iter().all(|&id| {
                let thing = self.draft.variable(id);
                self.bound(&first, Sign::AtMost, &thing) && self.bound(&thing, Sign::AtMost, &last)
            });
            if !fits {
                self.draft.stated = before;
            } else if is_guess && !things.is_empty() {
                let names = Vec::from_iter(things.iter().map(|&id| self.draft.name(id))).join(", ");
                self.doubts.push(say!(
                    "no bound was read for {names}, so the range {first} to {last} is a guess",
                    "{names}의 제한을 읽지 못해서 {first}부터 {last}까지로 짐작했습니다"
                ));
            }
        }
    }
}

fn is_about_all(sentence: &Sentence) -> bool {
    regex!(r"모든|모두|각각|주어지는|\ball\b|\bboth\b|\beach\b").is_match(&sentence.shape)
}
