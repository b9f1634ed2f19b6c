//! What would accept an answer that differs only by rounding or letter case.

use crate::model::Verdict;
use crate::model::compare::{TokenRules, tokens};
use crate::text::say;

/// Tolerances that statements give, from the strictest.
const TOLERANCES: &[(f64, &str)] = &[
    (1e-9, "1e-9"),
    (1e-6, "1e-6"),
    (1e-4, "1e-4"),
    (1e-3, "1e-3"),
    (1e-2, "1e-2"),
];

/// For an output that the default comparison has turned down.
pub fn output_hint(expected: &[u8], output: &[u8]) -> Option<String> {
    let rules = TokenRules::default();
    let accepts = |rules: TokenRules| rules.compare(expected, output) == Verdict::Ac;
    if accepts(rules) {
        return None;
    }
    if accepts(TokenRules {
        ignore_case: true,
        ..rules
    }) {
        return Some(say!(
            "The output differs only in letter case. If the statement allows either, give --ignore-case, or put `checker = {{ kind = \"tokens\", ignore_case = true }}` in problem.toml.",
            "출력이 대소문자만 다릅니다. 문제에서 둘 다 허용한다면 --ignore-case를 주거나 problem.toml에 `checker = {{ kind = \"tokens\", ignore_case = true }}`를 쓰세요."
        ));
    }
    let mut pairs = tokens(expected).zip(tokens(output));
    if !pairs.all(|(wanted, printed)| wanted == printed || may_be_rounded(wanted, printed)) {
        return None;
    }
    let (_, tolerance) = TOLERANCES
        .iter()
        .find(|(tolerance, _)| accepts(rules.within(*tolerance)))?;
    Some(say!(
        "The output differs only by rounding. If the statement allows an error of {tolerance}, give --tolerance {tolerance}, or put `tolerance = {tolerance}` in problem.toml.",
        "출력이 반올림 오차만큼만 다릅니다. 문제에서 {tolerance}의 오차를 허용한다면 --tolerance {tolerance} 옵션을 주거나 problem.toml에 `tolerance = {tolerance}`라고 쓰세요."
    ))
}

/// Two large integers may be relatively near, but neither is a rounding of the other.
fn may_be_rounded(wanted: &[u8], printed: &[u8]) -> bool {
    let has_exponent = |token: &[u8]| token.iter().any(|byte| b"eE".contains(byte));
    wanted.contains(&b'.')
        || has_exponent(wanted)
        || printed.contains(&b'.') && !has_exponent(printed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rounding_and_letter_case_get_a_hint() {
        for (expected, output, advice) in [
            ("52.0", "52.000000000", Some("--tolerance 1e-9")),
            ("1 0.333333333", "1 0.3333", Some("--tolerance 1e-4")),
            ("YES 2", "Yes 2", Some("--ignore-case")),
            ("1000000007", "1000000008", None),
            ("1000000007", "1e+09", None),
            ("0.5", "0.6", None),
            ("0.5", "0.50 1", None),
            ("YES", "no", None),
        ] {
            let hint = output_hint(expected.as_bytes(), output.as_bytes());
            assert_eq!(hint.is_some(), advice.is_some(), "{expected} and {output}");
            assert!(
                hint.unwrap_or_default()
                    .contains(advice.unwrap_or_default()),
                "{output}"
            );
        }
    }
}
