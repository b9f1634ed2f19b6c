//! Reads a problem's statement as it was copied or saved from a judge's page.
//!
//! `page` cuts it into sections, `language` parses their sentences, `layout` finds which value comes
//! where, and `conditions` adds the bounds and rules that the samples keep. The result is an ordinary
//! [`Format`], marked as one that vouches for nothing.

mod conditions;
mod language;
mod layout;
mod page;
mod swea;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use page::Judging;

use super::input_format::Format;
use crate::cases::paste::{Pasted, page_samples};
use crate::disk;
use crate::model::Result;
use crate::text::{decode, say};
use conditions::{Exponents, Text};
use language::{regex, restore_subscripts, sentences, tidy, vocabulary};
use page::Sections;

const MAX_STATEMENT_MB: u64 = 2;
/// No judge's input section or constraints are longer. Of the story, only this much is read.
const MAX_SECTION_BYTES: usize = 12 << 10;
const MAX_SENTENCES: usize = 120;
/// The samples that guide the reading come to at most this much, unless the first alone is more.
const MAX_GUIDING_BYTES: usize = 8 << 10;
const MAX_SAMPLE_BYTES: usize = 64 << 10;

pub struct Statement {
    pub judging: Judging,
    pub samples: Vec<Pasted>,
    /// How many samples were left out, because the page shows only a part of them.
    pub abridged_samples: usize,
    sections: Sections,
    is_html: bool,
}

/// What was made of the description of the input.
#[derive(Default)]
pub struct Reading {
    /// `None` if no layout was found that fits the samples.
    pub format: Option<Format>,
    /// The fields for which the statement gives no upper bound.
    pub unbounded: Vec<String>,
    /// Where two readings remain.
    pub doubts: Vec<String>,
    /// The sentences that were not understood, or only in part.
    pub unread: Vec<String>,
}

impl Statement {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::of(&decode(&disk::read(path, MAX_STATEMENT_MB)?)))
    }

    fn of(page: &str) -> Self {
        let page = page.replace("\r\n", "\n");
        let text = page::to_text(&page);
        let sections = Sections::of(&text);
        let judging = Judging::of(&text, &sections);
        let mut samples = page_samples(&text);
        // A page without samples still has an input and an output section.
        let words = sections.input.split_whitespace();
        samples.retain(|sample| {
            !sample.input.split_whitespace().eq(words.clone())
                || !sample.input.contains(char::is_alphabetic)
        });
        if judging.judge == Some(page::ATCODER) {
            // No answer there is a sentence, so this is the explanation of an empty one.
            let answers = samples
                .iter_mut()
                .filter_map(|sample| sample.answer.as_mut());
            let prose = regex!(r"^(It|There|The|In|Since|No|Note|Print|If|You|Nothing) [a-z]+ ");
            answers
                .filter(|answer| prose.is_match(answer))
                .for_each(String::clear);
        }
        let count = samples.len();
        if judging.judge == Some(page::SWEA) || samples.iter().any(swea::has_link) {
            samples = samples.into_iter().filter_map(swea::whole).collect();
        }
        Self {
            abridged_samples: count - samples.len(),
            samples,
            judging,
            sections,
            is_html: text != page,
        }
    }

    /// Whether it has anything that a statement has.
    pub fn is_recognised(&self) -> bool {
        !self.samples.is_empty() || !self.sections.input.trim().is_empty()
    }

    /// `samples` are valid inputs, the shortest first. The format fits them all.
    pub fn read_input(&self, samples: &[&[u8]]) -> Reading {
        let Sections {
            input, constraints, ..
        } = &self.sections;
        if input.len().max(constraints.len()) > MAX_SECTION_BYTES {
            return Reading::default();
        }
        let mut text = self.sentences();
        if text.input.len() + text.constraints.len() > MAX_SENTENCES {
            return Reading::default();
        }
        text.story
            .drain(..text.story.len().saturating_sub(MAX_SENTENCES));
        let mut bytes = 0;
        let guiding = samples.iter().enumerate().take_while(|(place, sample)| {
            bytes += sample.len();
            bytes
                <= if *place == 0 {
                    MAX_SAMPLE_BYTES
                } else {
                    MAX_GUIDING_BYTES
                }
        });
        let guiding = Vec::from_iter(guiding.filter_map(|(_, sample)| str::from_utf8(sample).ok()));
        let lines = Vec::from_iter(guiding.iter().map(|sample| {
            Vec::from_iter(
                sample
                    .trim_end()
                    .lines()
                    .map(|line| Vec::from_iter(line.split_ascii_whitespace())),
            )
        }));
        let read = || {
            let fitted = layout::read(&text.story, &text.input, &lines)?;
            let mut found = conditions::read(&text, &fitted.layout, &guiding, &lines)?;
            if fitted.is_guess() {
                found.doubts.push(say!(
                    "part of the layout is guessed from the samples, and another may fit them too",
                    "입력 배치의 일부는 예제에서 짐작한 것이고, 예제에 맞는 다른 배치가 있을 수 있습니다"
                ));
            }
            samples
                .iter()
                .all(|sample| found.format.check(sample).is_ok())
                .then_some(Reading {
                    format: Some(found.format),
                    unbounded: found.unbounded,
                    doubts: found.doubts,
                    unread: found.unread,
                })
        };
        read().unwrap_or_default()
    }

    fn sentences(&self) -> Text {
        let Sections {
            story,
            constraints,
            input,
            ..
        } = &self.sections;
        // The story ends with what the input holds, and a copied page begins with its menus.
        let story =
            &story[story.ceil_char_boundary(story.len().saturating_sub(MAX_SECTION_BYTES))..];
        let mut sections = [story, constraints, input].map(tidy);
        let rules = sections[1..].join("\n");
        if !rules.contains('_') && !self.is_html {
            sections = sections.map(|section| restore_subscripts(&section, &rules));
        }
        let vocabulary = vocabulary(&sections.join("\n"));
        let [story, constraints, input] = sections.map(|section| sentences(&section, &vocabulary));
        let exponents = match (self.is_html, rules.contains('^')) {
            (true, _) => Exponents::Marked,
            (false, true) => Exponents::Shown,
            (false, false) => Exponents::Lost,
        };
        Text {
            story,
            constraints,
            input,
            exponents,
        }
    }
}
