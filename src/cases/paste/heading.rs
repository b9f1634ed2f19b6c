//! The headings of a statement or a post, in English, Korean and Japanese.

const MAX_HEADING_BYTES: usize = 80;

/// Longer words come before those that they begin with.
const WORDS: &[(Word, &[&str])] = &[
    (Word::Input, &["input", "입력", "반례", "入力"]),
    (Word::Output, &["output", "출력", "出力"]),
    (
        Word::Right,
        &[
            "expected",
            "correct",
            "answer",
            "정답",
            "답",
            "올바른",
            "기대",
        ],
    ),
    (
        Word::Sample,
        &[
            "examples", "example", "samples", "sample", "예제", "예시", "예", "例",
        ],
    ),
    (Word::Button, &["copy", "복사"]),
    (
        Word::Wrong,
        &["actual", "myoutput", "my", "wrong", "내", "실제", "오답"],
    ),
];

/// What follows the samples on a page, in lower case and without spaces.
const OTHER_SECTIONS: &[&str] = &[
    "note",
    "notes",
    "hint",
    "hints",
    "explanation",
    "sampleexplanation",
    "constraints",
    "scoring",
    "source",
    "problemstatement",
    "힌트",
    "노트",
    "설명",
    "예제설명",
    "해설",
    "풀이",
    "문제풀이",
    "코드",
    "소스코드",
    "제한",
    "출처",
    "메모",
    "알고리즘분류",
    "비슷한문제",
    "채점및기타정보",
    "시간제한",
    "메모리제한",
    "問題文",
];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Input,
    Output,
    Right,
    Sample,
    /// The label of a button, which is copied with the page.
    Button,
    Wrong,
}

/// What stands under a heading.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Input,
    /// In a post that also has an `Answer`, this is what a wrong program printed.
    Output,
    Answer,
    /// The samples follow, each under its own headings.
    Examples,
    Other,
}

/// A line that begins a section.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub section: Section,
    /// Whether it surely heads a sample. A bare "Input" may head the description of the input.
    pub is_sample: bool,
    /// What follows its colon, as in "Answer: 5".
    pub data: &'a str,
}

pub fn is_button(line: &str) -> bool {
    ["Copy", "복사"].contains(&line.trim())
}

pub fn heading(line: &str) -> Option<Heading<'_>> {
    let (title, data) = line.split_once([':', '：']).unwrap_or((line, ""));
    if title.len() > MAX_HEADING_BYTES {
        return None;
    }
    let data = data.trim_start_matches(['*', ' ']).trim_end();
    let letters = String::from_iter(title.chars().filter(|letter| letter.is_alphabetic()));
    let letters = letters.to_lowercase();
    let found = |section, is_sample| {
        Some(Heading {
            section,
            is_sample,
            data,
        })
    };
    if OTHER_SECTIONS.contains(&letters.as_str()) {
        return found(Section::Other, false);
    }
    let words = known_words(&letters)?;
    let has = |word| words.contains(&word);
    let is_sample = (has(Word::Sample) || has(Word::Button)) && data.is_empty();
    // "input 3 4" holds data, unlike "Sample Input 2" and "Input #2".
    let has_number = title.contains(|letter: char| letter.is_ascii_digit());
    if has_number && !is_sample && !title.contains('#') && title == line {
        return None;
    }
    match words[..] {
        _ if has(Word::Input) && has(Word::Output) => found(Section::Examples, false),
        _ if has(Word::Wrong) => found(Section::Other, false),
        _ if has(Word::Input) => found(Section::Input, is_sample),
        _ if has(Word::Right) => found(Section::Answer, is_sample),
        _ if has(Word::Output) => found(Section::Output, is_sample),
        [Word::Sample] if letters != "예" => found(Section::Examples, false),
        _ => None,
    }
}

/// `None` if there is anything else among the letters.
fn known_words(mut letters: &str) -> Option<Vec<Word>> {
    let mut words = Vec::new();
    while !letters.is_empty() {
        let (word, rest) = WORDS.iter().find_map(|(word, spellings)| {
            let mut spellings = spellings.iter();
            Some((*word, spellings.find_map(|one| letters.strip_prefix(one))?))
        })?;
        words.push(word);
        letters = rest;
    }
    Some(words)
}
