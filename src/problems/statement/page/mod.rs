//! A statement's page as text, cut into its sections.

mod html;
mod judging;

pub use html::to_text;
pub use judging::{ATCODER, Judging, SWEA};

const MAX_HEADING_BYTES: usize = 60;

/// In lower case, and with nothing but their letters.
const HEADINGS: &[(Section, &[&str])] = &[
    (
        Section::Story,
        &[
            "problemstatement",
            "problem",
            "description",
            "문제",
            "문제설명",
        ],
    ),
    (
        Section::Constraints,
        &[
            "constraints",
            "constraint",
            "limits",
            "제한",
            "제한사항",
            "제약사항",
            "제약조건",
            "제한조건",
        ],
    ),
    (
        Section::Input,
        &[
            "input",
            "inputs",
            "inputformat",
            "inputdata",
            "입력",
            "입력형식",
        ],
    ),
    (
        Section::Output,
        &[
            "output",
            "outputs",
            "outputformat",
            "outputdata",
            "출력",
            "출력형식",
        ],
    ),
    (
        Section::Interaction,
        &["interaction", "inputandoutput", "인터랙션"],
    ),
    (
        Section::Other,
        &[
            "example",
            "examples",
            "sampleinput",
            "sampleinputcopy",
            "inputcopy",
            "note",
            "notes",
            "scoring",
            "subtasks",
            "partialscore",
            "예제입력",
            "예제입력복사",
            "입력예",
            "힌트",
            "노트",
            "서브태스크",
            "출처",
            "알고리즘분류",
        ],
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Other,
}

/// The parts of a page that say something about its inputs and answers.
#[derive(Default)]
pub struct Sections {
    pub story: String,
    pub constraints: String,
    pub input: String,
    pub output: String,
    pub has_interaction: bool,
}

impl Sections {
    pub fn of(text: &str) -> Self {
        let mut sections = Self::default();
        let mut current = Section::Story;
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            let is_sample_fence = line.starts_with("```input");
            let found = heading(line).or(is_sample_fence.then_some(Section::Other));
            // Codeforces names the input's file under the same heading.
            match found.filter(|_| !lines.peek().is_some_and(|next| is_file_name(next))) {
                Some(Section::Story) if sections.input.is_empty() => {
                    current = Section::Story;
                    sections.story.clear();
                }
                // A heading that comes again is a sample's, or is in a translation.
                Some(section) => {
                    sections.has_interaction |= section == Section::Interaction;
                    let is_new = sections
                        .part(section)
                        .is_some_and(|part| part.trim().is_empty());
                    current = if is_new { section } else { Section::Other };
                }
                None => {
                    if let Some(part) = sections.part(current) {
                        part.extend([line, "\n"]);
                    }
                }
            }
        }
        sections
    }

    fn part(&mut self, section: Section) -> Option<&mut String> {
        match section {
            Section::Story => Some(&mut self.story),
            Section::Constraints => Some(&mut self.constraints),
            Section::Input => Some(&mut self.input),
            Section::Output => Some(&mut self.output),
            Section::Interaction | Section::Other => None,
        }
    }
}

fn heading(line: &str) -> Option<Section> {
    let line = line.trim();
    if line.len() > MAX_HEADING_BYTES || line.ends_with('.') {
        return None;
    }
    let letters = String::from_iter(line.chars().filter(|letter| letter.is_alphabetic()));
    let letters = letters.to_lowercase();
    let found = HEADINGS
        .iter()
        .find(|(_, names)| names.contains(&&*letters));
    found.map(|(section, _)| *section)
}

fn is_file_name(line: &str) -> bool {
    let stream = line.trim().trim_end_matches(".txt");
    let is_plain = stream == line.trim() && ["input", "output"].contains(&stream);
    let stream = stream.trim_start_matches("standard ");
    !is_plain && ["input", "output", "stdin", "stdout"].contains(&stream)
}
