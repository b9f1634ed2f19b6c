//! Comparing outputs without a checker program.

use super::Verdict;

/// Unlike Rust, C and Kattis count the vertical tab.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

pub fn tokens(output: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    output.split(is_space).filter(|token| !token.is_empty())
}

/// Without trailing whitespace, on a line or at the end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

/// Its [`lines`], with no line end after the last.
pub fn without_trailing_whitespace(text: &[u8]) -> Vec<u8> {
    let mut trimmed = Vec::with_capacity(text.len());
    for line in lines(text) {
        trimmed.extend(line);
        trimmed.push(b'\n');
    }
    trimmed.pop();
    trimmed
}

/// Whether the last tokens of `output` are those of `ending`.
pub fn ends_with(output: &[u8], ending: &[u8]) -> bool {
    let mut printed = tokens(output).rev();
    tokens(ending)
        .rev()
        .all(|token| printed.next() == Some(token))
}

/// The one integer that an output holds, if it is written in the usual way.
pub fn number(output: &[u8]) -> Option<i64> {
    let text = str::from_utf8(output.trim_ascii()).ok()?;
    text.parse()
        .ok()
        .filter(|number: &i64| number.to_string() == text)
}

/// Line ends and trailing whitespace never matter; the right tokens spaced otherwise are PE.
pub fn by_lines(expected: &[u8], output: &[u8]) -> Verdict {
    if lines(expected).eq(lines(output)) {
        Verdict::Ac
    } else if tokens(expected).eq(tokens(output)) {
        Verdict::Pe
    } else {
        Verdict::Wa
    }
}

/// Like [`by_lines`], but a space may stand for a line end. That site compares outputs as they are
/// in a search, and without trailing whitespace when it verifies a problem, so either match counts.
pub fn as_testcase_ac(expected: &[u8], output: &[u8]) -> Verdict {
    let is_alike = |left: &[u8], right: &[u8]| {
        let spaced = |&byte: &u8| if byte == b'\n' { b' ' } else { byte };
        left.iter().map(spaced).eq(right.iter().map(spaced))
    };
    match by_lines(expected, output) {
        Verdict::Pe
            if is_alike(expected.trim_ascii_end(), output.trim_ascii_end())
                || is_alike(
                    &without_trailing_whitespace(expected),
                    &without_trailing_whitespace(output),
                ) =>
        {
            Verdict::Ac
        }
        verdict => verdict,
    }
}

/// How tokens are matched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    pub ignore_case: bool,
    /// Whether the whitespace between tokens must match as well.
    pub exact_spaces: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl TokenRules {
    /// With this tolerance, absolute or relative.
    pub fn within(self, tolerance: f64) -> Self {
        Self {
            absolute_tolerance: Some(tolerance),
            relative_tolerance: Some(tolerance),
            ..self
        }
    }

    pub fn compare(&self, expected: &[u8], output: &[u8]) -> Verdict {
        let mut printed = tokens(output);
        let all_match = tokens(expected).all(|wanted| {
            printed
                .next()
                .is_some_and(|token| self.matches(wanted, token))
        });
        if !all_match || printed.next().is_some() {
            Verdict::Wa
        } else if self.exact_spaces && !gaps(expected).eq(gaps(output)) {
            Verdict::Pe
        } else {
            Verdict::Ac
        }
    }

    fn matches(&self, wanted: &[u8], token: &[u8]) -> bool {
        if wanted == token || (self.ignore_case && wanted.eq_ignore_ascii_case(token)) {
            return true;
        }
        let (Some(wanted), Some(printed)) = (finite(wanted), finite(token)) else {
            return false;
        };
        let allowed = [
            self.absolute_tolerance,
            self.relative_tolerance.map(|share| share * wanted.abs()),
        ];
        allowed
            .into_iter()
            .flatten()
            .any(|error| (wanted - printed).abs() <= error)
    }
}

fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The whitespace before, between and after the tokens.
fn gaps(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split(|byte| !is_space(byte)).enumerate();
    pieces
        .filter(|(place, gap)| *place == 0 || !gap.is_empty())
        .map(|(_, gap)| gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{Ac, Pe, Wa};

    #[test]
    fn only_stray_whitespace_is_a_presentation_error() {
        for (output, verdict) in [
            ("16", Ac),
            ("16 \r\n\n", Ac),
            ("\n16\n", Pe),
            (" 16\n", Pe),
            ("", Wa),
            ("16 16", Wa),
            ("016", Wa),
            ("16\0", Wa),
        ] {
            assert_eq!(by_lines(b"16\n", output.as_bytes()), verdict, "{output:?}");
        }
    }

    #[test]
    fn testcase_ac_counts_leading_and_doubled_spaces() {
        for (output, verdict) in [
            ("1 2 3", Ac),
            ("1\n2\n3\n\n", Ac),
            ("1 2 \r\n3 ", Ac),
            ("1  2\n3", Pe),
            (" 1 2\n3", Pe),
            ("1 2\n\n3", Pe),
            ("1\t2\n3", Pe),
            ("1 2", Wa),
        ] {
            assert_eq!(
                as_testcase_ac(b"1 2\n3\n", output.as_bytes()),
                verdict,
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_admits_only_near_finite_numbers() {
        let rules = TokenRules {
            absolute_tolerance: Some(1e-6),
            relative_tolerance: Some(1e-6),
            ..TokenRules::default()
        };
        for (output, verdict) in [
            ("1e3 0", Ac),
            ("1000.0009 0.0000009", Ac),
            ("1000.01 0", Wa),
            ("nan 0", Wa),
            ("inf 0", Wa),
            ("1000", Wa),
            ("1000 0 0", Wa),
        ] {
            assert_eq!(
                rules.compare(b"1000 0\n", output.as_bytes()),
                verdict,
                "{output:?}"
            );
        }
        assert_eq!(TokenRules::default().compare(b"1", b"1.0"), Wa);
    }

    #[test]
    fn case_and_spacing_matter_only_on_request() {
        let loose = TokenRules {
            ignore_case: true,
            ..TokenRules::default()
        };
        assert_eq!(loose.compare(b"Yes 1\n", b"YES\n1"), Ac);
        assert_eq!(TokenRules::default().compare(b"Yes", b"YES"), Wa);
        let spaced = TokenRules {
            exact_spaces: true,
            ..loose
        };
        assert_eq!(spaced.compare(b"a b\n", b"A B\n"), Ac);
        assert_eq!(spaced.compare(b"a b\n", b"a  b\n"), Pe);
        assert_eq!(spaced.compare(b"a b ", b" a b"), Pe);
    }
}
