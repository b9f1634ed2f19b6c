//! One notation for formulas, whether they were written in TeX, in Unicode or in ASCII: the signs
//! `≤ ≥ ≠ * - …`, scripts as `_{..}` and `^{..}`, and fixed text in backticks.

const MAX_DEPTH: usize = 20;
const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");

/// Longer spellings come before those that they begin with.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("≤", &["<=", "≦", "⩽"]),
    ("≥", &[">=", "≧", "⩾"]),
    (
        "≠",
        &[
            "!=",
            "=\u{338}",
            "\u{338}=",
            "\u{e020}=",
            "\\not=",
            "\\not =",
        ],
    ),
    ("…", &["...", "…", "⋯", "⋮", "···", "︙"]),
    ("", &["$", "**", "\u{200b}", "\u{2061}", "\u{feff}"]),
    (",", &["{,}"]),
    ("*", &["×", "⋅", "·", "∗", "∙"]),
    ("-", &["−", "–"]),
    ("|", &["∣"]),
    ("'", &["‘", "’"]),
    ("\"", &["“", "”", "«", "»"]),
];

const COMMANDS: &[(&str, &[&str])] = &[
    ("≤", &["le", "leq", "leqq", "leqslant"]),
    ("≥", &["ge", "geq", "geqq", "geqslant"]),
    ("<", &["lt"]),
    (">", &["gt"]),
    ("≠", &["ne", "neq"]),
    ("*", &["times", "cdot", "ast"]),
    (
        "…",
        &["dots", "ldots", "cdots", "vdots", "ddots", "dotsc", "dotsb"],
    ),
    ("(", &["lbrace", "lfloor"]),
    (")", &["rbrace", "rfloor"]),
    ("|", &["vert", "lvert", "rvert", "mid"]),
    ("∑", &["sum", "Sigma"]),
    ("∈", &["in"]),
    ("~", &["sim"]),
    ("/", &["over"]),
    ("l", &["ell"]),
    ("min", &["min"]),
    ("max", &["max"]),
    (" ", &["quad", "qquad", "space", "enspace"]),
    (
        "",
        &[
            "left",
            "right",
            "big",
            "Big",
            "bigl",
            "bigr",
            "displaystyle",
            "limits",
            "text",
            "textrm",
            "textbf",
            "textit",
            "mathrm",
            "mathbf",
            "mathit",
            "boldsymbol",
            "operatorname",
            "rm",
            "bf",
            "it",
        ],
    ),
];

pub fn convert(line: &str) -> String {
    let mut reader = Reader { rest: line };
    let mut converted = reader.group(0);
    while !reader.rest.is_empty() {
        converted += &reader.group(0);
    }
    converted
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !is_wanted(letter));
        self.take(end.unwrap_or(self.rest.len()))
    }

    /// Reads up to the brace that closes the group.
    fn group(&mut self, depth: usize) -> String {
        let mut text = String::new();
        while let Some(letter) = self.rest.chars().next() {
            if let Some(length) = quotation_length(self.rest) {
                text += self.take(length);
            } else if let Some(sign) = self.sign() {
                if !(sign == "…" && text.ends_with('…')) {
                    text += sign;
                }
            } else if let Some(script) = self.unicode_script(letter) {
                text += &script;
            } else {
                self.take(letter.len_utf8());
                match letter {
                    '}' => break,
                    '{' | '\\' | '_' | '^' if depth > MAX_DEPTH => {}
                    '{' => match self.group(depth + 1) {
                        set if set.contains(',') => text += &format!("({set})"),
                        inner => text += &inner,
                    },
                    '\\' => text += &self.command(depth + 1),
                    '_' | '^' => {
                        let before = self.rest;
                        let script = self.argument(depth + 1, true);
                        if script.is_empty() {
                            self.rest = before;
                            text.push(letter);
                        } else {
                            text.truncate(text.trim_end().len());
                            text += &format!("{letter}{{{}}}", script.trim());
                        }
                    }
                    _ => text.push(plain_letter(letter)),
                }
            }
        }
        text
    }

    fn sign(&mut self) -> Option<&'static str> {
        if self.rest.starts_with(char::is_alphanumeric) {
            return None;
        }
        let (sign, length) = SPELLINGS.iter().find_map(|(sign, spellings)| {
            let spelling = spellings.iter().find(|one| self.rest.starts_with(**one))?;
            Some((*sign, spelling.len()))
        })?;
        self.take(length);
        Some(sign)
    }

    fn unicode_script(&mut self, letter: char) -> Option<String> {
        let (mark, (small, plain)) = [('^', SUPERSCRIPTS), ('_', SUBSCRIPTS)]
            .into_iter()
            .find(|(_, (small, _))| !letter.is_ascii() && small.contains(letter))?;
        let letters = self.take_while(|letter| small.contains(letter)).chars();
        let letters = letters.filter_map(|letter| {
            let mut pairs = small.chars().zip(plain.chars());
            pairs.find(|pair| pair.0 == letter).map(|pair| pair.1)
        });
        Some(format!("{mark}{{{}}}", String::from_iter(letters)))
    }

    /// People write the scripts of `10^18` and `a_ij` without braces.
    fn argument(&mut self, depth: usize, is_script: bool) -> String {
        self.take_while(|letter| letter == ' ');
        match self.rest.chars().next() {
            Some('{') => {
                self.take(1);
                self.group(depth)
            }
            Some('0'..='9' | '-') if is_script => {
                self.take(1).to_owned() + self.take_while(|letter| letter.is_ascii_digit())
            }
            Some('i') if self.rest.starts_with("ij") => self.take(2).to_owned(),
            Some(letter) if letter.is_alphanumeric() => self.take(letter.len_utf8()).to_owned(),
            _ => String::new(),
        }
    }

    fn command(&mut self, depth: usize) -> String {
        // Markdown doubles the backslash.
        self.take_while(|letter| letter == '\\');
        let name = self.take_while(|letter| letter.is_ascii_alphabetic());
        let mut argument = || self.argument(depth, false);
        match name {
            "" => self.escaped().to_owned(),
            "frac" | "dfrac" | "tfrac" => format!("(({})/({}))", argument(), argument()),
            "texttt" | "mathtt" | "tt" => format!("`{}`", argument()),
            "textcolor" | "color" | "hspace" | "phantom" => {
                argument();
                String::new()
            }
            _ => match COMMANDS.iter().find(|(_, names)| names.contains(&name)) {
                Some((text, _)) => (*text).to_owned(),
                None => format!(" {name} "),
            },
        }
    }

    /// What a backslash before a sign stands for. Most signs stand for themselves.
    fn escaped(&mut self) -> &'static str {
        let text = match self.rest.chars().next() {
            Some(',' | ';' | ':' | ' ') => " ",
            Some('(' | ')' | '!') => "",
            Some('{') => "(",
            Some('}') => ")",
            _ => return "",
        };
        self.take(1);
        text
    }
}

/// Fixed text is kept as it is: anything in backticks, and one character in quotes.
fn quotation_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'`', rest @ ..] => Some(rest.iter().take(200).position(|&byte| byte == b'`')? + 2),
        [open @ (b'\'' | b'"'), _, close, ..] if open == close => Some(3),
        _ => None,
    }
}

/// Formulas are drawn in Unicode's italic letters, and Korean text may have wide signs.
fn plain_letter(letter: char) -> char {
    let code = match u32::from(letter) {
        code @ 0x1d400..=0x1d6a3 => match (code - 0x1d400) % 52 {
            place @ ..26 => u32::from('A') + place,
            place => u32::from('a') + place - 26,
        },
        code @ 0xff01..=0xff5e => code - 0xff01 + u32::from('!'),
        0x210e => u32::from('h'),
        0x2113 => u32::from('l'),
        // The pieces of a sentence are numbered with these.
        0xe000..=0xf8ff => u32::from(' '),
        _ if letter.is_whitespace() => u32::from(' '),
        code => code,
    };
    char::from_u32(code).unwrap_or(letter)
}
