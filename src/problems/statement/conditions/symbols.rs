//! Reads which letters a word may have, and which values a field may take when they are listed.

use std::collections::BTreeSet;

use super::super::language::{Expr, Function, Sentence, Sign, regex};
use super::draft::{Kind, Side};
use super::phrases::{Limit, clauses};
use super::{Reader, Source};

impl Reader<'_> {
    /// Gives the places, among `sources`, of the sentences that were used.
    pub(super) fn read_symbols(
        &mut self,
        id: usize,
        sources: &[Source<'_>],
        story: &[Sentence],
    ) -> Vec<usize> {
        let is_word = self.draft.kinds[id] == Kind::Word;
        let is_alike = |other: &usize| {
            (self.draft.kinds[*other] == Kind::Word) == is_word
                && !self.draft.layout.is_count(*other)
        };
        // A sentence that names no field of this kind may be about it, unless it describes another.
        let is_about = |source: &Source<'_>| {
            let named = Vec::from_iter(
                self.fields_named_in(source.sentence)
                    .into_iter()
                    .filter(is_alike),
            );
            let mut described = self
                .draft
                .ids()
                .filter(is_alike)
                .filter(|&other| source.describes(&self.draft.layout.fields[other]));
            match named[..] {
                [] => {
                    source.describes(&self.draft.layout.fields[id])
                        || is_word && described.next().is_none()
                }
                _ => named.contains(&id),
            }
        };
        let mut used =
            Vec::from_iter((0..sources.len()).filter(|&place| is_about(&sources[place])));
        let sentences = Vec::from_iter(used.iter().map(|&place| sources[place].sentence));
        let is_grid = self.draft.layout.fields[id].extent.count().is_some();
        let is_read = if !is_word {
            used.retain(|&place| !listed_numbers(sources[place].sentence).is_empty());
            self.read_numbers(id, &sentences)
                || is_grid
                    && story
                        .iter()
                        .any(|sentence| self.read_numbers(id, &[sentence]))
        } else if is_grid
            && self.draft.seen_letters(id).len() < 5
            && self.read_digits(id, &sentences, story)
        {
            used.retain(|&place| !listed_numbers(sources[place].sentence).is_empty());
            true
        } else if self.read_choices(id, &sentences) {
            let choices = &self.draft.stated.traits[id].choices;
            used.retain(|&place| {
                choices
                    .iter()
                    .any(|word| sources[place].sentence.text.contains(word))
            });
            true
        } else {
            let seen = self.draft.seen_letters(id);
            used.retain(|&place| !letters(&[sources[place].sentence], &seen).is_empty());
            let with_story =
                Vec::from_iter(sources.iter().map(|source| source.sentence).chain(story));
            self.read_letters(id, letters(&sentences, &seen))
                || self.read_letters(id, letters(&with_story, &seen))
        };
        if is_read { used } else { Vec::new() }
    }

    fn read_letters(&mut self, id: usize, letters: BTreeSet<char>) -> bool {
        let is_open = self.draft.stated.traits[id].letters.is_none();
        is_open
            && !letters.is_empty()
            && self
                .draft
                .attempt(|draft| draft.stated.traits[id].letters.replace(letters).is_none())
    }

    /// The cells of a grid of digits are explained as numbers, in the input section or in the story.
    fn read_digits(&mut self, id: usize, sentences: &[&Sentence], story: &[Sentence]) -> bool {
        let has_range = sentences
            .iter()
            .any(|sentence| regex!("through|부터|~|digits").is_match(&sentence.shape));
        let in_story = self
            .input
            .iter()
            .chain(story)
            .map(|sentence| vec![sentence]);
        !has_range
            && [sentences.to_vec()]
                .into_iter()
                .chain(in_story)
                .any(|sentences| {
                    let values = sentences.into_iter().flat_map(listed_numbers);
                    let digits = BTreeSet::from_iter(
                        values.filter_map(|value| char::from_digit(value.try_into().ok()?, 10)),
                    );
                    digits.len() > 1 && self.read_letters(id, digits)
                })
    }

    /// As in "s is `Yes` or `No`".
    fn read_choices(&mut self, id: usize, sentences: &[&Sentence]) -> bool {
        let quoted = sentences.iter().flat_map(|sentence| sentence.quotations());
        // Copying as text loses the quotes of "`Red`, `Green`, or `Blue`".
        let list = regex!(r"(?:\bis|either|one of) (\w+(?:, \w+)*,? or \w+)\.?$");
        let lists = sentences
            .iter()
            .filter_map(|sentence| list.captures(&sentence.text)?.get(1));
        let bare = lists
            .flat_map(|list| list.as_str().split([',', ' ']))
            .filter(|word| !["", "or"].contains(word));
        let words = BTreeSet::from_iter(quoted.chain(bare).filter(|word| !word.contains(' ')));
        let choices = Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        words.len() > 1 && words.iter().any(|word| word.len() > 1) && self.choose(id, choices)
    }

    fn choose(&mut self, id: usize, choices: Vec<String>) -> bool {
        self.draft.attempt(|draft| {
            draft.stated.traits[id].choices = choices;
            true
        })
    }

    /// As in "c is 0 or 1" and "0은 빈 칸, 1은 벽이다".
    fn read_numbers(&mut self, id: usize, sentences: &[&Sentence]) -> bool {
        let values = BTreeSet::from_iter(
            sentences
                .iter()
                .flat_map(|sentence| listed_numbers(sentence)),
        );
        let has_range = sentences
            .iter()
            .flat_map(|sentence| clauses(sentence))
            .any(|clause| {
                clause.subjects.is_empty()
                    && !clause.noun.contains("개수")
                    && clause
                        .limits
                        .iter()
                        .any(|limit| matches!(limit, Limit::Most(..)))
            });
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
            return false;
        };
        if values.len() < 2
            || has_range
            || self.draft.is_bounded(id, Side::Upper)
            || self.draft.layout.is_count(id)
            || self.draft.layout.fields[id].key.is_some()
        {
            return false;
        }
        if most - least + 1 != values.len() as i128 {
            return self.choose(id, values.iter().map(i128::to_string).collect());
        }
        let (value, before) = (self.draft.variable(id), self.draft.stated.clone());
        let fits = self.bound(&Expr::number(least), Sign::AtMost, &value)
            && self.bound(&value, Sign::AtMost, &Expr::number(most));
        if !fits {
            self.draft.stated = before;
        }
        fits
    }

    /// Where the statement leaves a word's length unsaid, the samples may show what gives it.
    pub(super) fn complete_length(&mut self, id: usize) {
        let (layout, word) = (self.draft.layout, self.draft.variable(id));
        let size = Expr::Call(Function::Size, vec![word]);
        if !self.draft.is_bounded(id, Side::Upper) && !self.draft.columns[id].is_empty() {
            let mut sizes = Vec::from_iter((0..id).filter(|&other| {
                layout.is_single(other) && self.draft.kinds[other] == Kind::Integer
            }));
            sizes.sort_by_key(|&other| layout.is_count(other));
            let first = self.draft.columns[id][0].len();
            let constant = (first == 1 || self.draft.columns[id].len() > 4)
                .then(|| Expr::number(first as i128));
            let mut lengths = Vec::from_iter(
                sizes
                    .into_iter()
                    .map(|other| self.draft.variable(other))
                    .chain(constant),
            );
            lengths.sort_by_key(|length| length.constant() != Some(1));
            lengths
                .iter()
                .any(|length| self.bound(&size, Sign::Equals, length));
        } else if !self.draft.is_bounded(id, Side::Lower) {
            self.bound(&Expr::number(1), Sign::AtMost, &size);
        }
    }
}

/// The small numbers that a sentence gives as values, and not as counts or places.
fn listed_numbers(sentence: &Sentence) -> Vec<i128> {
    let value = regex!(
        r"(<N>|<Q>)($|[,.):]| or\b| and\b| if\b| otherwise| means| denot| repres| stands| ?(은|는|이 |가 |이면|이라면|인 |일 |으로|로|과|와|이다|이고|이며|또는|중|이나|을 |를 ))"
    );
    let mut values = Vec::new();
    for found in value.captures_iter(&sentence.shape) {
        values.extend(
            sentence
                .pieces_in(&found[1])
                .filter_map(|(_, piece)| piece.number()),
        );
    }
    let tuples = sentence
        .terms()
        .into_iter()
        .filter(|_| sentence.shape.contains('∈'));
    values.extend(tuples.flat_map(|term| match term {
        Expr::Call(_, elements) => elements.iter().filter_map(Expr::constant).collect(),
        _ => Vec::new(),
    }));
    let equalities = sentence
        .chains()
        .filter(|(_, chain)| chain.signs == [Sign::Equals]);
    values.extend(equalities.filter_map(|(_, chain)| chain.groups[1][0].constant()));
    values.retain(|value| (-9..=9).contains(value));
    values
}

/// The letters that the sentences allow. `seen` are those of the samples.
fn letters(sentences: &[&Sentence], seen: &BTreeSet<char>) -> BTreeSet<char> {
    let (mut listed, mut classes) = (BTreeSet::new(), BTreeSet::new());
    for sentence in sentences {
        listed.extend(listed_letters(sentence, seen));
        let shape = &sentence.shape;
        let is_lower = regex!("lower-? ?case|small (english|latin|letter)|소문자").is_match(shape);
        let is_upper = regex!("upper-? ?case|capital (english|latin|letter)|(large|big) (english|latin)|대문자|대소문자|대/소문자|대, 소문자").is_match(shape);
        let is_either = !is_lower
            && !is_upper
            && regex!("(english|latin) (letter|alphabet)|알파벳|영문").is_match(shape);
        let has_seen = |test: fn(&char) -> bool| is_either && seen.iter().any(test);
        classes.extend(('a'..='z').filter(|_| is_lower || has_seen(char::is_ascii_lowercase)));
        classes.extend(('A'..='Z').filter(|_| is_upper || has_seen(char::is_ascii_uppercase)));
        let has_digits = regex!(r"\bdigit|숫자(로|와|만|,| 또는|,)|와 숫자|, 숫자").is_match(shape);
        classes.extend(('0'..='9').filter(|_| has_digits));
        listed.extend(
            ['0', '1']
                .into_iter()
                .filter(|_| regex!("binary string|이진 문자열").is_match(shape)),
        );
        let named = [
            ("question mark", '?'),
            ("underscore", '_'),
            ("hyphen", '-'),
            ("asterisk", '*'),
        ];
        listed.extend(
            named
                .iter()
                .filter(|(name, _)| shape.contains(name))
                .map(|(_, sign)| sign),
        );
    }
    // In "the lowercase letters `a` and `b`", the list narrows the class.
    let is_narrowed = listed.len() > 1
        && listed.is_superset(seen)
        && listed.iter().any(|letter| classes.contains(letter));
    if !is_narrowed {
        listed.extend(classes);
    }
    listed
}

/// Copying as text loses the quotes around letters, so a lone character may be one too.
fn listed_letters(sentence: &Sentence, seen: &BTreeSet<char>) -> BTreeSet<char> {
    let single = |text: &str| {
        text.chars()
            .next()
            .filter(|letter| text.len() == 1 && letter.is_ascii_graphic())
    };
    let mut letters = BTreeSet::from_iter(sentence.quotations().filter_map(single));
    let range = regex!(
        r#"([0-9A-Za-z])[`'"]* ?(?:through|to|~|부터|,? ?…,?(?: or| and)?) ?[`'"]*([0-9A-Za-z])\b"#
    );
    let list = regex!(
        r"(?:consist\w* (?:only )?of|either|one of|characters?:?|letters?|symbols?| is| are| and) ((?:[!-~],? (?:and |or |and/or )?)*[!-~])(?:$|[ ,)])|(?:^|[ (])((?:[!-~](?:, ?|[와과] | 또는 | ))*[!-~]) ?(?:만?으?로|중의? 하나)"
    );
    let text = sentence.text.strip_suffix('.').unwrap_or(&sentence.text);
    for found in list
        .captures_iter(text)
        .filter(|_| sentence.quotations().next().is_none())
    {
        let items = found
            .get(1)
            .or(found.get(2))
            .map_or("", |items| items.as_str());
        let items = items.split(|letter: char| letter == ' ' || !letter.is_ascii());
        let bare =
            Vec::from_iter(items.filter_map(|item| single(item.strip_suffix(',').unwrap_or(item))));
        if bare != ['a'] && bare.iter().any(|letter| seen.contains(letter)) {
            letters.extend(bare);
        }
    }
    for found in range.captures_iter(&sentence.text) {
        if let (Some(first), Some(last)) = (single(&found[1]), single(&found[2]))
            && (letters.contains(&first)
                || seen.iter().any(|letter| (first..=last).contains(letter))
                    && !regex!("length (from|of) <N> to|길이").is_match(&sentence.shape))
            && (first..=last).all(|letter| letter.is_ascii_alphanumeric())
        {
            letters.extend(first..=last);
        }
    }
    letters
}
