//! Inputs and answers in text that was pasted from a statement or a forum.

mod block;
mod heading;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use heading::{Heading, Section, heading};

/// How much of a page is searched for the sentences that its answers quote.
const MAX_QUOTED_BYTES: usize = 16 << 10;

/// One input, and the answer that the text gives for it.
#[derive(Debug, PartialEq)]
pub struct Pasted {
    /// Where it begins, counted from 1.
    pub line: usize,
    pub input: String,
    pub answer: Option<String>,
}

/// A heading, and the lines up to the next one.
struct Part<'t> {
    heading: Heading<'t>,
    /// Of the line after the heading, counted from 1.
    line: usize,
    lines: &'t [&'t str],
}

/// The samples of a page or a post. A text with no heading for an input begins with its input.
pub fn pasted_cases(text: &str) -> Vec<Pasted> {
    let lines = Vec::from_iter(text.lines());
    let mut parts = parts(&lines);
    if !parts.iter().any(|part| part.is(Section::Input)) {
        let end = parts.first().map_or(lines.len(), |part| part.line - 2);
        let heading = Heading {
            section: Section::Input,
            is_sample: true,
            data: "",
        };
        let (line, lines) = (1, &lines[..end]);
        parts.insert(
            0,
            Part {
                heading,
                line,
                lines,
            },
        );
    }
    let mut cases = cases(&parts, &lines);
    cases.retain(|case| !case.input.is_empty());
    cases
}

/// The samples that stand under headings such as "Sample Input 1" or "예제 입력 1", each with its
/// answer. An input may be empty.
pub fn page_samples(text: &str) -> Vec<Pasted> {
    let lines = Vec::from_iter(text.lines());
    let mut samples = cases(&parts(&lines), &lines);
    // A page in two languages has each sample twice.
    let mut seen = HashSet::new();
    samples.retain(|case| case.answer.is_some() && seen.insert(case.input.clone()));
    samples
}

/// Cuts the text at the headings of its samples. Any other heading stays among the lines.
fn parts<'t>(lines: &'t [&'t str]) -> Vec<Part<'t>> {
    use Section::{Answer, Examples, Input, Output};
    let numbered = lines.iter().enumerate();
    let mut headings =
        Vec::from_iter(numbered.filter_map(|(place, line)| Some((place, heading(line)?))));
    let is_input = |(_, one): &(usize, Heading<'_>)| one.section == Input && one.data.is_empty();
    if headings.iter().any(|one| is_input(one) && one.1.is_sample) {
        // The heading right after a sample's input is its answer's, however it is worded.
        let mut awaits_answer = false;
        headings.retain(|(_, one)| {
            let is_answer = [Output, Answer].contains(&one.section) && one.data.is_empty();
            let is_kept = one.is_sample || awaits_answer && is_answer;
            if is_kept {
                awaits_answer = one.section == Input;
            }
            is_kept
        });
    } else if let Some(last) = headings.iter().rposition(is_input)
        && let Some(start) = headings[..last]
            .iter()
            .position(|one| one.1.section == Examples)
    {
        headings.drain(..start);
    }
    headings.retain(|(_, one)| [Input, Output, Answer].contains(&one.section));
    // Under "Output", a line such as "Answer: 5" is the output itself.
    headings.dedup_by(|(place, one), (above, previous)| {
        let is_first = || block::body(&lines[*above + 1..*place]).is_empty();
        !one.data.is_empty() && previous.data.is_empty() && is_first()
    });
    let ends = headings.iter().skip(1).map(|(place, _)| *place);
    let parts = headings.iter().zip(ends.chain([lines.len()]));
    Vec::from_iter(parts.map(|(&(place, heading), end)| Part {
        heading,
        line: place + 2,
        lines: &lines[place + 1..end],
    }))
}

fn cases(parts: &[Part<'_>], lines: &[&str]) -> Vec<Pasted> {
    let above = &lines[..parts.first().map_or(0, |part| part.line - 1)];
    let mut above = above.join("\n");
    above.truncate(above.floor_char_boundary(MAX_QUOTED_BYTES));
    let mut cases = Vec::new();
    for group in parts.chunk_by(|_, next| !next.is(Section::Input)) {
        let Some((input, rest)) = group.split_first().filter(|_| group[0].is(Section::Input))
        else {
            continue;
        };
        let answer = rest.iter().find(|part| part.is(Section::Answer));
        let answer = answer.or(rest.first());
        if input.is_description(answer) {
            continue;
        }
        // An input that ends at its answer's heading may hold any line.
        let text = input.data(answer.is_none().then_some(&[]));
        cases.push(Pasted {
            line: input.line,
            answer: answer.map(|answer| answer.data(Some(&[&above, &text]))),
            input: text,
        });
    }
    cases
}

impl Part<'_> {
    fn is(&self, section: Section) -> bool {
        self.heading.section == section
    }

    /// Whether this input and its answer only say in words what is read and printed.
    fn is_description(&self, answer: Option<&Self>) -> bool {
        let is_prose = |part: &Self| {
            let first = block::body(part.lines).first().copied().unwrap_or("");
            let data = part.heading.data;
            data.starts_with("standard ")
                || block::fenced(part.own_lines()).is_none()
                    && block::is_sentence(if data.is_empty() { first } else { data })
        };
        !self.heading.is_sample && answer.map_or_else(|| is_prose(self), is_prose) && {
            let mut lines = self.lines.iter();
            is_prose(self) || lines.any(|line| block::is_sentence(line))
        }
    }

    /// Up to a heading such as "Note". Data may begin with such a word.
    fn own_lines(&self) -> &[&str] {
        let lines = block::body(self.lines);
        let is_end = |line: &&str| {
            heading(line).is_some_and(|one| {
                let is_titled = !line.starts_with(|letter: char| letter.is_ascii_lowercase());
                is_titled && one.section == Section::Other || one.section == Section::Examples
            })
        };
        let end = lines.iter().skip(1).position(is_end);
        &lines[..end.map_or(lines.len(), |end| end + 1)]
    }

    /// With `quoted`, prose may follow the data; see [`block::unexplained`].
    fn data(&self, quoted: Option<&[&str]>) -> String {
        if !self.heading.data.is_empty() {
            let rest = self.lines.iter().take_while(|line| !line.trim().is_empty());
            let rest = rest.take_while(|line| heading(line).is_none() && !block::is_sentence(line));
            return block::text(&Vec::from_iter(
                [self.heading.data].into_iter().chain(rest.copied()),
            ));
        }
        let is_whole_text = self.line == 1;
        let lines = match quoted {
            _ if is_whole_text => self.lines,
            Some(_) => self.own_lines(),
            None => block::body(self.lines),
        };
        block::text(match (block::fenced(lines), quoted) {
            (Some(fenced), _) => fenced,
            (None, Some(quoted)) if !is_whole_text => block::unexplained(lines, quoted),
            (None, _) => lines,
        })
    }
}
