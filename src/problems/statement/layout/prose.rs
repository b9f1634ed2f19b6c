//! Reads an input that is described in sentences, as on Codeforces and Baekjoon.

use super::super::language::{Expr, Function, Piece, Sentence, regex};
use super::description::{Description, Item, Mention, Rows};

const NUMBER_WORDS: &[&[&str]] = &[
    &["two", "pair of", "두"],
    &["three", "세"],
    &["four", "네"],
    &["five", "다섯"],
    &["six", "여섯"],
    &["seven", "일곱"],
    &["eight", "여덟"],
    &["nine", "아홉"],
];

/// The words with which the description of new lines begins, and the first group counts them.
fn cue() -> &'static regex_lite::Regex {
    regex!(
        r"(?x)
        (<X>|\b(?:two|three|four|five|six)) \ (?:(?:more|following|next|subsequent|input)\ )?(?:lines|rows)\b
        | \b(?:first|second|third|fourth|fifth|sixth|next|last|only|single|following|final|one)\ (?:input\ )?lines?\b
        | (<X>|두|세|네|다섯|여섯|일곱|여덟|아홉) \ ?(?:개의?\ ?)?(?:각\ )?(?:줄|라인)
        | (?:첫|첫째|둘째|셋째|넷째|다섯째|(?:첫|두|세|네|다섯|<N>)\ ?번\ ?째|다음|마지막)\ ?(?:줄|라인|행에)(?:부터)?
        | <X>\ ?번\ ?째\ ?줄부터 | \b(?:with|of)\ a\ line\b | ^lines?\ <N> | 둘째에는 | 다음에는"
    )
}

pub fn has_cue(sentence: &Sentence) -> bool {
    cue().is_match(&sentence.shape) || is_giving(&sentence.shape)
}

fn is_giving(shape: &str) -> bool {
    regex!(r"lines? |contains|follow|given|주어|입력[된되받]|줄").is_match(shape)
}

pub fn descriptions(input: &[Sentence]) -> Vec<Description> {
    let mut descriptions: Vec<Description> = Vec::new();
    // Whether the latest description has said what is on its lines.
    let mut is_complete = true;
    for (place, sentence) in input.iter().enumerate() {
        let shape = &sentence.shape;
        // "Each test case consists of two lines" begins none.
        let is_summary = |found: &regex_lite::Captures<'_>| {
            let whole = found.get(0).expect("a match has its text");
            let is_few = found.get(1).or(found.get(2)).is_some_and(|count| {
                amount(sentence, count.as_str())
                    .is_some_and(|count| count.constant() < Some(5) && count.constant().is_some())
            });
            is_few && regex!("^([.:]|$|로 (이루|구성))").is_match(&shape[whole.end()..])
        };
        let mut cues = cue()
            .captures_iter(shape)
            .filter(|found| !is_summary(found))
            .peekable();
        let next_case = regex!(r"^(each|every|for each) (test|case|line|of the)|^각");
        let is_new = descriptions.last().is_none_or(|last| {
            (is_complete || shape.starts_with("각 테스트"))
                && last.rows == Rows::One
                && next_case.is_match(shape)
                && is_giving(shape)
                && !items(sentence, shape).is_empty()
        });
        if is_new && cues.peek().is_none() {
            descriptions.push(starting_at(place));
            is_complete = false;
        }
        // The words before a sentence's first cue belong to it.
        let (mut start, mut is_first) = (0, true);
        for found in cues {
            let whole = found.get(0).expect("a match has its text");
            let is_range_end = shape[whole.end()..].starts_with("까지");
            let part = &shape[start..whole.start()];
            if !is_first && (has_item(sentence, part) || regex!("주어|contains").is_match(part)) {
                describe(&mut descriptions, sentence, part, !is_complete);
                start = whole.start();
                descriptions.push(starting_at(place));
            } else if is_first {
                descriptions.push(starting_at(place));
            }
            let last = descriptions.last_mut().expect("one was just added");
            last.has_cue = true;
            match found.get(1).or(found.get(2)) {
                Some(count) if !is_range_end => {
                    last.rows = amount(sentence, count.as_str()).map_or(Rows::Many, Rows::Counted);
                }
                _ if last.rows == Rows::One && regex!("부터$|lines").is_match(whole.as_str()) => {
                    last.rows = Rows::Many
                }
                _ => {}
            }
            (is_first, is_complete) = (false, false);
        }
        let part = &shape[start..];
        describe(&mut descriptions, sentence, part, !is_complete);
        is_complete |= has_item(sentence, part);
        if let Some(last) = descriptions.last_mut() {
            last.sentences.end = place + 1;
        }
    }
    descriptions
}

fn starting_at(place: usize) -> Description {
    Description {
        sentences: place..place + 1,
        ..Description::default()
    }
}

fn amount(sentence: &Sentence, text: &str) -> Option<Expr> {
    let word = (2..)
        .zip(NUMBER_WORDS)
        .find(|(_, words)| words.contains(&text));
    word.map(|(number, _)| Expr::number(number))
        .or_else(|| sentence.terms_in(text).pop())
}

fn has_item(sentence: &Sentence, part: &str) -> bool {
    items(sentence, part)
        .iter()
        .any(|item| item.mention == Mention::Given)
}

/// Adds what a part of a sentence says to the latest description.
fn describe(descriptions: &mut [Description], sentence: &Sentence, part: &str, is_main: bool) {
    let Some(description) = descriptions.last_mut() else {
        return;
    };
    for mut item in items(sentence, part) {
        if !is_main && !is_giving(part) && item.mention == Mention::Given {
            item.mention = Mention::InPassing;
        }
        description.add(item);
    }
    description.mentions_cases |= regex!(r"test|cases|data ?sets|케이스|테스트").is_match(part);
    let width = regex!(
        r"(?x)
        (<X>|\b(?:two|three|four|five|six|seven|eight|nine|pair\ of))\ (?:[a-z-]+,?\ ){0,4}?
            (?:integers|numbers|characters|symbols|letters|digits|strings|words|values|elements)
        | (?:length\ |길이가?\ ?)(<X>)(?:[^\ ]|$|\ [^이보])
        | (<X>|두|세|네|다섯)\ ?(?:개씩|개[가의]?\ (?:[^줄\ ]|$)|정수|자연수|글자|자리)"
    );
    // The count of the lines is none of their values.
    let values = regex!(r"<X> (lines|rows)|<X> ?개?의? ?줄").replace_all(part, " ");
    let stated = width
        .captures_iter(&values)
        .filter_map(|found| amount(sentence, found.iter().skip(1).flatten().next()?.as_str()));
    if is_main || description.width.is_none() && is_giving(part) {
        description.width = stated.last().or(description.width.take());
    }
}

fn items(sentence: &Sentence, part: &str) -> Vec<Item> {
    // Where the sentence stops listing the values, and begins to say what they mean.
    let meaning = regex!(
        r" [—-] |—|, where|denot|represent|describ|meaning|indicat|, which|주어지(는데|며|고)|주어진다"
    );
    let first_variable = regex!("<V>").find(part).map_or(0, |found| found.start());
    let given_end = meaning
        .find_at(part, first_variable)
        .map_or(part.len(), |found| found.start());
    let counts = regex!(
        r"^(-?th|-?st| ?번| ?개| ?줄| ?행| ?열|의|에| ?보다| ?이상| ?이하|부터|까지| ?명|인 | (?:[a-z-]+,? ){0,3}?(lines|rows|integers|numbers|characters|symbols|letters|digits|strings|test|pairs))"
    );
    let mut items = Vec::new();
    for (offset, piece) in sentence.pieces_in(part) {
        let (terms, mention) = match piece {
            Piece::Term(term) => {
                let after =
                    &part[offset..][part[offset..].chars().next().map_or(0, char::len_utf8)..];
                // A place, as in "the r-th line", or a unit, as in "미터(m)".
                if regex!("^(-?th| ?번 ?째)").is_match(after)
                    || matches!(term, Expr::Name(_))
                        && regex!(r"[가-힣]$").is_match(&part[..offset])
                        && after.starts_with(" 단위")
                {
                    continue;
                }
                let is_count = counts.is_match(after)
                    && !after.starts_with(" and")
                    && !after.starts_with(" of");
                // A bound right after a variable shows that it is given, wherever it stands.
                let is_given = !is_count
                    && (offset < given_end || regex!(r"^((,| and) <V>)* ?\(<C>").is_match(after));
                let terms = match term {
                    Expr::Call(Function::Tuple, terms) => terms.clone(),
                    _ => vec![term.clone()],
                };
                (
                    terms,
                    if is_given {
                        Mention::Given
                    } else {
                        Mention::InPassing
                    },
                )
            }
            Piece::Chain(chain) => {
                let inner = &chain.groups[1..(chain.groups.len() - 1).max(1)];
                let terms = if inner.is_empty() {
                    &chain.groups
                } else {
                    inner
                };
                (terms.concat(), Mention::Bounded)
            }
            Piece::Quotation(_) => continue,
        };
        for term in &terms {
            let inner = match term {
                Expr::Call(Function::Size, inner) if mention == Mention::Bounded => &inner[0],
                _ => term,
            };
            items.extend(Item::of(inner, mention));
        }
    }
    // A lone `i` or `j` nearly always numbers the lines.
    let is_position =
        |item: &Item| ["i", "j"].contains(&&*item.name.base) && item.name.indices.is_empty();
    let is_listed = regex!(r"\bi, (j|[a-z], )|\bi j\b|(정수|integers?) [ij]\b|\bi(와| and) j")
        .is_match(&sentence.text);
    items.retain(|item| !is_position(item) || is_listed && item.mention == Mention::Given);
    items
}
