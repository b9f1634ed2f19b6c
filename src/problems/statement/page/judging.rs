//! What a page says about how programs are judged.

use super::super::language::{regex, tidy};
use super::Sections;

/// The limits are near the top, and the rules for answers are short.
const MAX_SEARCHED_BYTES: usize = 16 << 10;

pub const ATCODER: &str = "atcoder.jp";
const BAEKJOON: &str = "acmicpc.net";
pub const SWEA: &str = "swexpertacademy.com";
/// The words by which each judge's pages are known.
const JUDGES: &[(&str, &[&str])] = &[
    (
        SWEA,
        &["swexpertacademy", "SW Expert", "테스트케이스를 합쳐서"],
    ),
    ("codeforces.com", &["time limit per test"]),
    (ATCODER, &["Time Limit:", "from Standard Input"]),
    (BAEKJOON, &["acmicpc.net", "시간 제한", "예제 입력"]),
];

/// A statement's limits, and how its answers are compared.
#[derive(Debug, Default, PartialEq)]
pub struct Judging {
    /// The host of the judge that the page is from.
    pub judge: Option<&'static str>,
    pub seconds: Option<f64>,
    pub memory_mb: Option<u64>,
    /// Only Baekjoon gives slow languages more time, and it marks the problems on which it does not.
    pub has_language_bonus: bool,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_many_answers: bool,
    pub is_interactive: bool,
}

impl Judging {
    pub fn of(text: &str, sections: &Sections) -> Self {
        let top = start_of(text);
        let is_known = |(_, signs): &&(_, &[&str])| signs.iter().any(|sign| top.contains(sign));
        let output = tidy(start_of(&sections.output)).to_lowercase();
        let (seconds, memory_mb) = limits(top);
        let many_answers = regex!(
            r"(print|output|find) any\b|any (one )?of them|any (of the|such|valid) |in any order|아무\s?(거나|것이나|순서)|여러\s?(가지|개)[^.]*(하나|아무)"
        );
        let judge = JUDGES.iter().find(is_known).map(|(host, _)| *host);
        let tolerance = tolerance(&output);
        Self {
            judge,
            seconds,
            memory_mb,
            has_language_bonus: judge == Some(BAEKJOON) && !top.contains("추가 시간 없음"),
            ignores_case: regex!(r"in any case|in arbitrary case|case[- ]insensitive|any register")
                .is_match(&output),
            has_many_answers: many_answers.is_match(&output)
                || tolerance.is_none() && regex!(r"(?s)스페셜 저지.{0,60}시간 제한").is_match(top),
            tolerance,
            is_interactive: sections.has_interaction
                || regex!(r"(?i)is an\W+interactive|인터랙티브 문제").is_match(top),
        }
    }
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_SEARCHED_BYTES)]
}

/// Where each language has its own time limit, as on SWEA, the greatest is taken.
fn limits(text: &str) -> (Option<f64>, Option<u64>) {
    let time = regex!(
        r"(?i)(time limit|시간 ?제한|테스트 ?케이스를 합쳐서)[^\d]{0,400}?([\d.]+ ?(sec|ms|s\b|millisec|초).*)"
    );
    let amount = regex!(r"(?i)(\d+(?:\.\d+)?) ?(ms|millisec|sec|s\b|초)");
    let seconds = time.captures(text).and_then(|found| {
        let amounts = amount
            .captures_iter(found.get(2)?.as_str())
            .filter_map(|one| {
                let is_small = one[2].starts_with(['m', 'M']);
                Some(one[1].parse::<f64>().ok()? / if is_small { 1000.0 } else { 1.0 })
            });
        amounts.reduce(f64::max)
    });
    let memory = regex!(
        r"(?is)(?:memory limit|메모리 ?제한|메모리 합쳐서).{0,400}?(\d+) ?(mi?b|megabyte|mebibyte|gi?b|gigabyte)"
    );
    let memory_mb = memory.captures(text).and_then(|found| {
        let unit = if found[2].starts_with(['g', 'G']) {
            1024
        } else {
            1
        };
        found[1].parse::<u64>().ok()?.checked_mul(unit)
    });
    (seconds, memory_mb)
}

/// In text that has lost its exponents, `10-6` can only be a power.
fn tolerance(output: &str) -> Option<f64> {
    let error = regex!(r"error|precision|accura|differ|오차");
    let amount = regex!(r"(?:10\s*\^?\{?|1e)\s*-\s*(\d\d?)|\b(0\.0+[15])\b");
    let found = output
        .lines()
        .find_map(|line| amount.captures(line).filter(|_| error.is_match(line)))?;
    match found.get(1) {
        Some(exponent) => format!("1e-{}", exponent.as_str()).parse().ok(),
        None => found[2].parse().ok(),
    }
    .filter(|tolerance| *tolerance < 1.0)
}
