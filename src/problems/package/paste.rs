//! Inputs and answers in text that was pasted from a statement or a forum.

const INPUT_HEADINGS: &[&str] = &["input", "입력", "반례"];
const ANSWER_HEADINGS: &[&str] = &["output", "answer", "expected", "출력", "정답", "답"];
/// Words that may stand in a heading besides.
const QUALIFIERS: &[&str] = &[
    "sample",
    "example",
    "copy",
    "correct",
    "예제",
    "복사",
    "올바른",
];
const MAX_HEADING_BYTES: usize = 60;

/// One input, and the answer that the text gives for it.
#[derive(Debug, PartialEq)]
pub struct Pasted {
    /// Where it begins, counted from 1.
    pub line: usize,
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Input,
    Answer,
}

/// A text with no heading such as "Sample Input 1" or "예제 입력 1" is one input. Code fences are left out.
pub fn pasted_cases(text: &str) -> Vec<Pasted> {
    let has_headings = text
        .lines()
        .any(|line| heading(line) == Some(Heading::Input));
    let blank = |line| Pasted {
        line,
        input: String::new(),
        answer: None,
    };
    let mut cases = Vec::from_iter((!has_headings).then(|| blank(1)));
    // After a closing fence comes prose, up to the next heading.
    let mut fences = 0;
    for (number, line) in (1..).zip(text.lines()) {
        match (heading(line), cases.last_mut()) {
            (Some(Heading::Input), _) => {
                fences = 0;
                cases.push(blank(number + 1));
            }
            (Some(Heading::Answer), Some(case)) if case.answer.is_none() => {
                fences = 0;
                case.answer = Some(String::new());
            }
            (_, Some(case)) => {
                let part = case.answer.as_mut().unwrap_or(&mut case.input);
                if line.trim_start().starts_with("```") {
                    fences += 1;
                    if fences == 1 {
                        part.clear();
                    }
                } else if fences < 2 && !(part.is_empty() && line.trim().is_empty() && has_headings)
                {
                    part.push_str(&line.replace('\u{a0}', " "));
                    part.push('\n');
                }
            }
            (_, None) => {}
        }
    }
    for case in &mut cases {
        [&mut case.input]
            .into_iter()
            .chain(&mut case.answer)
            .for_each(drop_blank_lines_at_end);
    }
    cases.retain(|case| !case.input.is_empty());
    cases
}

fn heading(line: &str) -> Option<Heading> {
    if line.len() > MAX_HEADING_BYTES {
        return None;
    }
    let (line, mut found) = (line.to_lowercase(), None);
    for word in line
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
    {
        if INPUT_HEADINGS.contains(&word) {
            found = Some(Heading::Input);
        } else if ANSWER_HEADINGS.contains(&word) {
            found = Some(Heading::Answer);
        } else if !QUALIFIERS.contains(&word) {
            return None;
        }
    }
    // "Answer: 5" and "input 3 4" hold data, unlike "Sample Input 2".
    let has_data = line.contains(|letter: char| letter.is_ascii_digit())
        && !line.contains('#')
        && !QUALIFIERS.iter().any(|word| line.contains(word));
    found.filter(|_| !has_data || line.trim_end().ends_with(':'))
}

fn drop_blank_lines_at_end(text: &mut String) {
    let end = text.trim_end().len();
    let line_end = text[end..]
        .find('\n')
        .map_or(text.len(), |place| end + place + 1);
    text.truncate(if end == 0 { 0 } else { line_end });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_and_fences_are_no_part_of_a_case() {
        for (text, wanted) in [
            ("2\n 1\u{a0}2 \n\n", vec![("2\n 1 2 \n", None)]),
            ("input 3\nanswer 4", vec![("input 3\nanswer 4\n", None)]),
            ("Try this:\n```\n5\n```\nGood luck", vec![("5\n", None)]),
            ("7\nExpected output:\n49", vec![("7\n", Some("49\n"))]),
            (
                "A+B\n예제 입력 1 복사\n1 2\n\n예제 출력 1 복사\n3\n### Sample Input 2\n\n4 5\n",
                vec![("1 2\n", Some("3\n")), ("4 5\n", None)],
            ),
            (" \n", vec![]),
        ] {
            let cases = pasted_cases(text);
            let found = Vec::from_iter(
                cases
                    .iter()
                    .map(|case| (&*case.input, case.answer.as_deref())),
            );
            assert_eq!(found, wanted, "{text:?}");
        }
    }
}
