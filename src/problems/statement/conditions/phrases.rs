//! Finds the bounds that a sentence gives in words, and what they are said of.

use regex_lite::Regex;

use super::super::language::{Expr, Sentence, Sign, regex};

/// Stands for a phrase that has been read. It is as long as a piece's mark.
const READ: &str = "□";

/// One side of a range.
#[derive(Clone)]
pub enum Limit {
    Least(Sign, Expr),
    Most(Sign, Expr),
    Length(Expr),
}

/// What is said in one clause.
pub struct Clause {
    pub limits: Vec<Limit>,
    /// The variables that it is about. With none, `noun` tells what it is about.
    pub subjects: Vec<Expr>,
    pub noun: String,
    pub is_about_length: bool,
    /// Whether its unit is letters or digits, so that it cannot be about a value.
    pub counts_letters: bool,
    pub is_about_sum: bool,
    pub is_absolute: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Between,
    AtMost,
    Below,
    AtLeast,
    Above,
    Length,
    Positive,
    NotNegative,
}

/// Where phrases overlap, the first wins. The syllables after a number are its unit, such as 개 or 글자.
fn phrases() -> [(&'static Regex, Meaning); 8] {
    [
        (
            regex!(
                r"between <X> and <X>|(from|range) <X> (to|through) <X>|<X>[가-힣]{0,2}? ?(부터|에서|~|[과와]) ?(최대 ?)?<X>[가-힣]{0,2}? ?(까지|사이)|<N>[가-힣]{0,2} ?~ ?<X>|<N> ?≤ ?[가-힣 ]+ ?≤ ?<X>"
            ),
            Meaning::Between,
        ),
        (
            regex!(
                r"(at most|(not|n't|never) exceed(s|ing)?|not? (be )?(more|greater|larger|longer|bigger) than|(less|smaller) than or equal to|up to) <X>|<X> ?[가-힣]{0,4}? ?(보다는? ?(작거나 ?같|같거나 ?작|크지 ?않|길지 ?않|짧거나 ?같)|이하|이내|[을를이가은는]? ?(넘지|넘어가지|초과하지) ?않)|(최대|최대 길이는|길어야) ?<X>"
            ),
            Meaning::AtMost,
        ),
        (
            regex!(
                r"(at least|not? (less|smaller|shorter) than|greater than or equal to) <X>|<X> ?[가-힣]{0,4}? ?(보다는? ?(크거나 ?같|같거나 ?[크큰]|작지 ?않)|이상)|최소 ?<X>"
            ),
            Meaning::AtLeast,
        ),
        (
            regex!(r"(less|smaller) than <X>|<X> ?[가-힣]{0,4}? ?(보다는? ?작|미만)"),
            Meaning::Below,
        ),
        (
            regex!(r"(greater|larger) than <X>|<X> ?[가-힣]{0,4}? ?(보다는? ?[크큰]|초과)"),
            Meaning::Above,
        ),
        (
            regex!(
                r"lengths?( of| is| exactly|-)* ?<X>|<X>-(character|letter|digit)|(of|exactly) <X> ([a-z]+ ){0,2}(characters|letters)|길이[가는]? <X>(인|의|이다|이고)"
            ),
            Meaning::Length,
        ),
        (
            regex!(
                r"non-?negative|음이 아닌|자연수 ?(또는|이거나) ?<N>|<N> ?(또는|이거나) (자연수|양의 정수)"
            ),
            Meaning::NotNegative,
        ),
        (
            regex!(r"positive|natural|자연수|양의 정수|양수"),
            Meaning::Positive,
        ),
    ]
}

pub fn clauses(sentence: &Sentence) -> Vec<Clause> {
    let mut shape = sentence.shape.clone();
    let mut found = Vec::new();
    for (pattern, meaning) in phrases() {
        for span in Vec::from_iter(pattern.find_iter(&shape).map(|found| found.range())) {
            let limits = limits(meaning, &sentence.terms_in(&shape[span.clone()]));
            let is_bound = !counts_things(&shape[span.clone()], &shape[span.end..], meaning);
            let is_length = regex!("글자|[^숫]자(이|리|까지| |$)|길[지이]|짧|longer|shorter")
                .is_match(&shape[span.clone()])
                || regex!("^(글?자|( [a-z]+){0,3} (characters|letters|symbols))")
                    .is_match(&shape[span.end..]);
            // The blanks keep every offset as it was.
            shape.replace_range(
                span.clone(),
                &format!("{READ}{}", " ".repeat(span.len() - READ.len())),
            );
            found.extend(is_bound.then_some((span, limits, is_length)));
        }
    }
    found.sort_by_key(|(span, ..)| span.start);
    let mut clauses: Vec<Clause> = Vec::new();
    for (span, limits, is_length) in found {
        let mut clause = subject(sentence, &shape[..span.start], &shape[span.end..]);
        clause.is_about_length |= is_length;
        clause.counts_letters = is_length;
        // The noun of "1 ≤ 금액 ≤ 100" stands inside it.
        if let Some(inner) = regex!("≤(.*)≤").captures(&sentence.shape[span]) {
            (clause.subjects, clause.noun) = (Vec::new(), inner[1].trim().to_owned());
        }
        match clauses.last_mut() {
            Some(last) if last.subjects == clause.subjects && last.noun == clause.noun => {
                last.limits.extend(limits);
                last.is_about_length |= clause.is_about_length;
                last.counts_letters |= clause.counts_letters;
            }
            _ => clauses.push(Clause { limits, ..clause }),
        }
    }
    clauses
}

fn limits(meaning: Meaning, terms: &[Expr]) -> Vec<Limit> {
    let term = |place: usize| terms.get(place).cloned().unwrap_or(Expr::number(0));
    match meaning {
        Meaning::Between => vec![
            Limit::Least(Sign::AtMost, term(0)),
            Limit::Most(Sign::AtMost, term(1)),
        ],
        Meaning::AtMost => vec![Limit::Most(Sign::AtMost, term(0))],
        Meaning::Below => vec![Limit::Most(Sign::Less, term(0))],
        Meaning::AtLeast => vec![Limit::Least(Sign::AtMost, term(0))],
        Meaning::Above => vec![Limit::Least(Sign::Less, term(0))],
        Meaning::Length => vec![Limit::Length(term(0))],
        Meaning::Positive => vec![Limit::Least(Sign::AtMost, Expr::number(1))],
        Meaning::NotNegative => vec![Limit::Least(Sign::AtMost, Expr::number(0))],
    }
}

/// "At most 5 cells are walls" and "from line 2 to line n" bound no value.
fn counts_things(phrase: &str, after: &str, meaning: Meaning) -> bool {
    let goes_on = regex!(
        r"^ ?($|[^a-z ]|(and|or|in|inclusive|([a-z]+ ){0,3}(characters|letters|symbols)|consisting|by|for|over|across|respectively|long|each|which|that|where|denoting|separated|representing)\b)"
    );
    match meaning {
        Meaning::Positive | Meaning::NotNegative | Meaning::Length => false,
        Meaning::Between
            if regex!("번|째|줄|학년").is_match(phrase)
                || regex!("^ ?(순서|차례)").is_match(after) =>
        {
            true
        }
        _ => !goes_on.is_match(after) || regex!("^ ?<Q>").is_match(after),
    }
}

/// `before` and `after` are the rest of the sentence, with its phrases blanked out.
fn subject(sentence: &Sentence, before: &str, after: &str) -> Clause {
    // As in "positive integers n and m" and "50 이하의 자연수 N".
    let following = regex!(
        r"^(?:[□ 은의인는]|두|세|네|정수|integers?|numbers?|고,? +□)*(<VS>)($|[^은는개번 ]| [^개])"
    );
    // As in "n is", "the sum of n over all test cases is" and "N과 M은".
    let named = regex!(
        r"(<VS>)(?: ?\([^()]*\))?(?: (?:is|are|has|have|does|do|doesn't|don't|will|won't|consists?|consisting|contains?|must|over|across|in all|for all|among)\b|의 (?:총 ?)?(?:합|값|절[댓대]값|크기|범위)[은는이]| ?(?:은|는) |[이가] +□)"
    );
    let topic = regex!(
        r"(?:^|[ ,(])((?:[가-힣]+ ){0,3}[가-힣]*[^ 하되있없지않같작내넘에로서오가리키르□])[은는] |([a-z ]+) (?:is|are|does|do|doesn't|don't) "
    );
    let mut clause = Clause {
        limits: Vec::new(),
        subjects: Vec::new(),
        noun: String::new(),
        is_about_length: false,
        counts_letters: false,
        is_about_sum: false,
        is_absolute: false,
    };
    let last_named = named
        .captures_iter(before)
        .last()
        .and_then(|found| Some((found.get(0)?, found.get(1)?)));
    let last_topic = topic
        .captures_iter(before)
        .last()
        .and_then(|found| found.get(1).or(found.get(2)));
    // "The length is" and "길이는" go on about what was named before.
    let is_property = |noun: &str| {
        regex!("^(그 )?(길이|절[댓대]값)$|(whose|its|their) (length|absolute value)s?$")
            .is_match(noun.trim())
    };
    let last_topic = last_topic.filter(|noun| {
        last_named
            .is_none_or(|(whole, _)| noun.start() >= whole.end() && !is_property(noun.as_str()))
    });
    let mut start = 0;
    if let Some(found) = following.captures(after) {
        clause.subjects = sentence.terms_in(&found[1]);
        start = before.len();
    } else if let Some(noun) = last_topic {
        (start, clause.noun) = (noun.start(), noun.as_str().trim().to_owned());
    } else if let Some((whole, variables)) = last_named {
        // "The sum of n and the sum of m" names two.
        let sums =
            regex!(r"((sum|total)( [a-z]+){0,3} <V> and( the)? )?(sum|total)( [a-z]+){0,4} $")
                .find(&before[..whole.start()]);
        start = sums.map_or(whole.start(), |sums| sums.start());
        clause.subjects = sentence.terms_in(&before[start..variables.end()]);
    }
    let own = &before[start..];
    clause.is_about_sum = regex!(r"\bsum\b|\btotal\b|합[은이]").is_match(own);
    clause.is_about_length = regex!("length|길이").is_match(own);
    let absolute = regex!("absolute|절[댓대]값");
    clause.is_absolute =
        absolute.is_match(own) || regex!("^ *(in|by) (their |its )?absolute").is_match(after);
    clause
}
