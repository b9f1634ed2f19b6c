//! Lays a statement's bounds and rules over its layout, and notes the sentences that gave none.

mod bounds;
mod chains;
mod draft;
mod phrases;
mod powers;
mod ranges;
mod rules;
mod symbols;

use super::language::{Expr, Function, Sentence, Sign, regex};
use super::layout::{self, Extent, Field, Layout};
use crate::problems::input_format::Format;
use crate::text::clip;
use draft::{Draft, Kind, Side};
pub use powers::Exponents;
use powers::Powers;

const MAX_QUOTED_LETTERS: usize = 160;

/// A statement's sentences, by section.
pub struct Text {
    pub story: Vec<Sentence>,
    pub constraints: Vec<Sentence>,
    pub input: Vec<Sentence>,
    pub exponents: Exponents,
}

/// What a statement says of its input.
pub struct Conditions {
    pub format: Format,
    /// The fields for which it gives no upper bound.
    pub unbounded: Vec<String>,
    pub doubts: Vec<String>,
    /// The sentences that were not understood, or only in part.
    pub unread: Vec<String>,
}

/// A sentence of the constraints or of the input section.
struct Source<'a> {
    sentence: &'a Sentence,
    /// In the input section.
    place: Option<usize>,
}

/// What reading a sentence came to. A later variant outweighs an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Silent,
    Read,
    Failed,
}

struct Reader<'a> {
    draft: Draft<'a>,
    input: &'a [Sentence],
    powers: Powers,
    /// Terms of sums and products, each with the bound of the whole.
    caps: Vec<(Expr, Expr)>,
    doubts: Vec<String>,
}

/// `None` if the layout cannot be written as a format that fits the samples.
pub fn read<'a>(
    text: &'a Text,
    layout: &'a Layout,
    samples: &'a [&'a str],
    lines: &[Vec<Vec<&'a str>>],
) -> Option<Conditions> {
    let constraints = text.constraints.iter().map(|sentence| Source {
        sentence,
        place: None,
    });
    let input = text
        .input
        .iter()
        .enumerate()
        .map(|(place, sentence)| Source {
            sentence,
            place: Some(place),
        });
    let sources = Vec::from_iter(constraints.chain(input));
    let words = Vec::from_iter(sources.iter().flat_map(|source| words_in(source, layout)));
    let mut reader = Reader {
        draft: Draft::new(layout, samples, lines, |id| words.contains(&id)),
        input: &text.input,
        powers: Powers::new(text.exponents),
        caps: Vec::new(),
        doubts: Vec::new(),
    };

    reader
        .draft
        .format()
        .filter(|_| !reader.has_free_text(&sources))?;
    let outcomes = reader.read(&sources, &text.story);
    let unread = sources
        .iter()
        .zip(outcomes)
        .filter(|(source, outcome)| !source.is_understood(*outcome));
    let draft = &reader.draft;
    let promise = regex!(r"(all|pairwise|are) distinct|(모두|모든 .*|서로) 다르다");
    let promises = text
        .story
        .iter()
        .filter(|sentence| promise.is_match(&sentence.shape));
    let promises = promises.filter(|_| !draft.text().contains("distinct"));
    let unread = promises.chain(unread.map(|(source, _)| source.sentence));
    let unbounded = draft.ids().filter(|&id| !draft.is_bounded(id, Side::Upper));
    Some(Conditions {
        format: Format::parse(&draft.text()).ok()?,
        unbounded: unbounded.map(|id| draft.name(id).to_owned()).collect(),
        doubts: reader.powers.doubts().chain(reader.doubts).collect(),
        unread: unread.map(quoted).collect(),
    })
}

fn quoted(sentence: &Sentence) -> String {
    clip(&sentence.text, MAX_QUOTED_LETTERS)
}

/// The fields that the sentence calls strings, or gives a bound beyond 64 bits.
fn words_in(source: &Source<'_>, layout: &Layout) -> Vec<usize> {
    let sentence = source.sentence;
    let string = regex!(
        r"(?:\bstrings?|\bwords?|문자열|단어) (<VS>)(?:$|[^ 개]| [^a-z]| of| and| con| is| are)|(<VS>)(?: \([^()]*\))? (?:is|are) (?:[^ ]+ ){0,4}strings?\b"
    );
    let named = string
        .captures_iter(&sentence.shape)
        .filter_map(|found| found.get(1).or(found.get(2)));
    let mut terms =
        Vec::from_iter(named.flat_map(|variables| sentence.terms_in(variables.as_str())));
    for (_, chain) in sentence.chains() {
        let is_huge = |term: &Expr| matches!(term, Expr::Binary('^', base, exponent) if base.constant() == Some(10) && exponent.constant() > Some(18));
        if let [.., values, limits] = &chain.groups[..]
            && limits.iter().any(is_huge)
        {
            terms.extend(
                values
                    .iter()
                    .filter(|value| matches!(value, Expr::Name(_)))
                    .cloned(),
            );
        }
    }
    let mut ids = Vec::from_iter(
        terms
            .iter()
            .flat_map(Expr::names)
            .flat_map(|name| layout.find(name)),
    );
    let unnamed = (0..layout.fields.len()).filter(|&id| {
        let field = &layout.fields[id];
        field.stated.is_none()
            && source.place == Some(field.sentences.start)
            && layout.fields_of(field.block).count() == 1
    });
    ids.extend(
        unnamed.filter(|_| regex!(r"a (binary )?string|문자열이").is_match(&sentence.shape)),
    );
    ids
}

impl Reader<'_> {
    /// The surer a way of reading is, the earlier it comes, since later ones only fill gaps.
    fn read(&mut self, sources: &[Source<'_>], story: &[Sentence]) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Silent; sources.len()];
        let mut pass = |reader: &mut Self, read: &dyn Fn(&mut Self, &Source<'_>) -> Outcome| {
            for (source, outcome) in sources.iter().zip(&mut outcomes) {
                *outcome = outcome.and(read(reader, source));
            }
        };
        pass(self, &|reader, source| {
            reader
                .read_named_ranges(source.sentence, false)
                .and(reader.read_chains(source.sentence))
        });
        for sentence in story {
            self.read_story_chains(sentence);
            self.read_named_ranges(sentence, true);
        }
        pass(self, &Self::read_list_rules);
        let listing = Vec::from_iter(
            self.draft
                .ids()
                .flat_map(|id| self.read_symbols(id, sources, story)),
        );
        self.read_numbering(story);
        pass(self, &Self::read_unnamed_ranges);
        for sentence in story.iter().rev() {
            self.read_story_ranges(sentence);
        }
        self.apply_caps();
        pass(self, &|reader, source| {
            reader.read_graph_rules(source.sentence, false)
        });
        for sentence in story {
            self.read_graph_rules(sentence, true);
        }
        for id in self.draft.ids() {
            if self.draft.kinds[id] == Kind::Word {
                self.complete_length(id);
            }
        }
        for place in listing {
            outcomes[place] = outcomes[place].and(Outcome::Read);
        }
        outcomes
    }

    /// A line of text with spaces in it is no list of words, and a format cannot bound its length.
    fn has_free_text(&self, sources: &[Source<'_>]) -> bool {
        let spaces = regex!(
            "(문자|숫자|알파벳)(, |[와과] )(공백|띄어쓰기)|(letters|digits),? (and |or )?spaces"
        );
        let mut words = self
            .draft
            .ids()
            .filter(|&id| self.draft.kinds[id] == Kind::Word);
        let has_spaces = sources
            .iter()
            .any(|source| spaces.is_match(&source.sentence.shape));
        words.any(|id| has_spaces || self.draft.layout.fields[id].extent == Extent::Rest)
    }

    fn fields_in(&self, term: &Expr) -> Vec<usize> {
        match term {
            Expr::Name(name) => self.draft.layout.find(name),
            Expr::List(first, _) => self.draft.layout.find(&layout::each_of(&first.base)),
            Expr::Call(Function::Size | Function::Sum | Function::Tuple, terms) => {
                terms.iter().flat_map(|term| self.fields_in(term)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Outside its inequalities.
    fn fields_named_in(&self, sentence: &Sentence) -> Vec<usize> {
        let equalities = sentence
            .chains()
            .filter(|(_, chain)| chain.signs == [Sign::Equals]);
        let terms = sentence
            .terms()
            .into_iter()
            .chain(equalities.map(|(_, chain)| chain.groups[0][0].clone()));
        terms.flat_map(|term| self.fields_in(&term)).collect()
    }
}

impl Source<'_> {
    fn describes(&self, field: &Field) -> bool {
        self.place
            .is_some_and(|place| field.sentences.contains(&place))
    }

    fn quoted(&self) -> String {
        quoted(self.sentence)
    }

    fn is_understood(&self, outcome: Outcome) -> bool {
        let shape = &regex!("≤[가-힣 ]+≤").replace_all(&self.sentence.shape, "");
        let has_other_rule = regex!(
            r"[≤<≥>≠∑]|\(picture\)|\bprimes?\b|\beven\b|\bodd\b|multiple of|divisible|power of|exactly (one|two|<X>) <Q>|first <X> .*letters|소수이|소수인|배수|홀수|짝수|제곱"
        );
        let is_routine = regex!(
            r"(is|are)( all| an)? integers?\.?$|test ?cases|in the following|standard input|separated by|^[-*_ ]*$|정수(이다|입니다|다)?\.?$|번호가.*(매겨|붙어)|numbered|^here, |공백|빈 ?칸.*(구분|사이)|테스트 ?케이스"
        );
        let is_promise =
            regex!(r"guarantee|at least|at most|보장|없다|않는다|항상|존재|exceed|sum of");
        match outcome {
            _ if has_other_rule.is_match(shape) => false,
            Outcome::Failed => false,
            Outcome::Read => true,
            Outcome::Silent => {
                let is_layout = self.place.is_some() && layout::is_described_by(self.sentence);
                (is_layout || is_routine.is_match(shape)) && !is_promise.is_match(shape)
            }
        }
    }
}

impl Outcome {
    fn of(is_read: bool) -> Self {
        if is_read { Self::Read } else { Self::Failed }
    }

    fn and(self, other: Self) -> Self {
        self.max(other)
    }
}
