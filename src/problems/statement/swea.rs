//! The samples of SW Expert Academy. Each is a table, with the data on the left and comments on the
//! right, above a link to the whole file.

use super::language::regex;
use crate::cases::paste::Pasted;

/// Whether its input ends with the link, by which a page is known even without its heading.
pub fn has_link(sample: &Pasted) -> bool {
    without_link(&sample.input).len() < sample.input.len()
}

/// The data alone. `None` if the page may show only its start.
pub fn whole(sample: Pasted) -> Option<Pasted> {
    let texts = [sample.input.as_str(), sample.answer.as_ref()?].map(without_link);
    let is_cut = regex!(r"(?m)^\s*(\.( ?\.){2,3}|…+)\s*(//.*)?$|//.*(나머지|생략|참조)");
    let [input, answer] = texts.map(|text| {
        let data = regex!(r"\s//")
            .find(text)
            .map_or(text, |comment| &text[..comment.start()]);
        format!("{}\n", data.trim_end())
    });
    let answers = answer.lines().filter(|line| line.starts_with('#')).count();
    let counts_cases = input.lines().next()?.trim().parse() == Ok(answers);
    let has_comments = texts.iter().any(|text| text.contains("//"));
    let is_whole =
        !texts.iter().any(|text| is_cut.is_match(text)) && (counts_cases || !has_comments);
    is_whole.then_some(Pasted {
        input,
        answer: Some(answer),
        ..sample
    })
}

fn without_link(text: &str) -> &str {
    let (rest, last) = text.trim_end().rsplit_once('\n').unwrap_or_default();
    let is_link = regex!(r"^\s*\w*(in|out)put\w*\.txt$").is_match(last);
    if is_link { rest } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: &str, answer: &str) -> Option<(String, String)> {
        let (input, answer) = (input.to_owned(), Some(answer.to_owned()));
        let sample = whole(Pasted {
            line: 1,
            input,
            answer,
        })?;
        Some((sample.input, sample.answer?))
    }

    #[test]
    fn links_and_comments_are_no_part_of_a_sample() {
        let clean = Some(("2\n7\n8\n".to_owned(), "#1 1\n#2 0\n".to_owned()));
        let answer = "#1 1\n#2 0\t \nsample_output.txt\n";
        assert_eq!(read("2\n7\n8\t \nsample_input.txt\n", answer), clean);
        assert_eq!(
            read("2\n7\n8\t// 개수\n// 첫 번째\n\n  input.txt\n", answer),
            clean
        );
    }

    #[test]
    fn a_sample_that_may_be_cut_is_left_out() {
        assert_eq!(read("2\n7\n…\nsample_input.txt\n", "#1 1\n#2 0\n"), None);
        assert_eq!(read("9\n7\n8\n", "#1 1\n#2 0\n. . .\n"), None);
        assert_eq!(read("9\n7\n8 // 개수\n", "#1 1\n#2 0\n"), None);
    }
}
