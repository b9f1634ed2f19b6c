//! Turns HTML into lines of text, with formulas in TeX and preformatted blocks in code fences.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const SIGNS_OF_HTML: &[&str] = &[
    "</p>", "</div>", "</pre>", "</li>", "</sup>", "</sub>", "</h3>", "<br",
];
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "section",
    "li",
    "ul",
    "ol",
    "tr",
    "table",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
];
const HIDDEN_TAGS: &[&str] = &[
    "head", "style", "script", "button", "nav", "mjx-math", "svg",
];
/// Buttons, the Japanese half of an AtCoder page, and the drawn copy of a formula.
const HIDDEN_CLASSES: &[&str] = &[
    "btn-copy",
    "input-output-copier",
    "source-code-for-copy",
    "lang-ja",
    "katex-html",
    "MathJax_Preview",
    "MathJax_CHTML",
];

/// Markdown may have tags too, but not inside its code fences.
pub fn to_text(page: &str) -> String {
    if !SIGNS_OF_HTML.iter().any(|sign| page.contains(sign)) {
        return page.to_owned();
    }
    let parts = page.split("\n```").enumerate();
    let parts = parts.map(|(place, part)| match place % 2 {
        0 => without_tags(&escape_signs(part)),
        _ => part.to_owned(),
    });
    Vec::from_iter(parts).join("\n```")
}

/// Saved statements often leave the sign in `l<r` unescaped.
fn escape_signs(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = piece.split_once('>').map_or("", |(tag, _)| tag);
        let (name, rest) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || "-/:".contains(letter);
        let is_tag = piece.starts_with('!')
            || !name.is_empty() && name.chars().all(is_name) && (name.len() > 1 || rest.is_empty())
            || tag.contains("=\"");
        escaped.push_str(if is_tag { "<" } else { "&lt;" });
        escaped.push_str(piece);
    }
    escaped
}

fn without_tags(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut writer = Writer::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => writer.open(&tag),
            Token::EndTag(tag) => writer.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    /// The element that is being skipped, and how many of its name are open.
    hidden: Option<(String, usize)>,
    /// What each open element of a line writes when it closes.
    closers: Vec<(String, &'static str)>,
    in_pre: bool,
    in_paragraph: bool,
    /// MathML is skipped, apart from the TeX that it was made from.
    in_mathml: bool,
}

impl Writer {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth += usize::from(*hidden == name);
            return;
        }
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map_or_else(String::new, |value| String::from_utf8_lossy(value).into())
        };
        let class = attribute("class");
        let has_class = |wanted: &&str| class.split(' ').any(|own| own == *wanted);
        let is_hidden = HIDDEN_TAGS.contains(&&*name) && !attribute("type").starts_with("math/tex")
            || HIDDEN_CLASSES.iter().any(has_class)
            || name == "span" && has_class(&"MathJax");
        if is_hidden && !tag.self_closing {
            self.hidden = Some((name, 1));
            return;
        }
        if BLOCKS.contains(&&*name) {
            self.end_line();
        }
        let (opener, closer) = match &*name {
            "br" => ("\n", ""),
            "pre" => {
                self.end_line();
                self.in_pre = true;
                ("```\n", "")
            }
            "math" | "annotation" => {
                self.in_mathml = name == "math";
                return;
            }
            "p" | "li" => {
                self.in_paragraph = true;
                return;
            }
            "sup" => ("^{", "}"),
            "sub" => ("_{", "}"),
            "td" | "th" => ("", "\t"),
            // A picture of a formula may hold a bound, so the sentence must not pass as understood.
            "img" if has_class(&"tex-formula") => ("(picture)", ""),
            _ if self.in_pre => return,
            "code" | "tt" => ("`", "`"),
            "span" if has_class(&"tex-font-style-tt") => ("`", "`"),
            "span" => ("", ""),
            _ => return,
        };
        self.text.push_str(opener);
        if !closer.is_empty() || name == "span" {
            self.closers.push((name, closer));
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth -= usize::from(hidden == name);
            if *depth == 0 {
                self.hidden = None;
            }
        } else if let Some((_, closer)) = self.closers.pop_if(|(open, _)| open == name) {
            self.text.push_str(closer);
        } else if name == "math" {
            self.in_mathml = false;
        } else if name == "pre" {
            self.end_line();
            self.text.push_str("```\n");
            self.in_pre = false;
        } else if BLOCKS.contains(&name) {
            self.end_line();
            self.in_paragraph = false;
        }
    }

    fn write(&mut self, text: &str) {
        if self.hidden.is_some() || self.in_mathml {
            return;
        }
        if self.in_pre {
            let is_first = self.text.ends_with("```\n");
            let rest = text.strip_prefix('\n').filter(|_| is_first);
            self.text.push_str(rest.unwrap_or(text));
            return;
        }
        for letter in text.chars() {
            if !letter.is_whitespace() || letter == '\n' && !self.in_paragraph {
                self.text.push(letter);
            } else if !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
        }
    }

    fn end_line(&mut self) {
        if !self.in_pre {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}
