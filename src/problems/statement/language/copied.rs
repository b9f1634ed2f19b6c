//! Undoes what copying from a browser does to formulas: they are broken over lines, written twice,
//! or lose their scripts.

use regex_lite::Captures;

use super::{regex, tex};

const MAX_FORMULA_LETTERS: usize = 80;
pub const SHORT_WORDS: &[&str] = &[
    "am", "an", "as", "at", "be", "by", "do", "go", "he", "if", "in", "is", "it", "me", "my", "no",
    "of", "on", "or", "so", "to", "up", "us", "we",
];

/// A section with one paragraph or one item on each line, and with formulas in one notation.
pub fn tidy(section: &str) -> String {
    let section = section.replace('\u{a0}', " ");
    let text = join_scripts(&section);
    let marker = regex!(r"^\s*(> ?)*\s*([-*•+] +|\d+\. +)?");
    let lines = join_lines(&text, text != section).into_iter();
    let lines = lines.filter(|line| !line.trim_start().starts_with("```"));
    let lines = Vec::from_iter(lines.map(|line| tex::convert(&marker.replace(&line, ""))));
    let undoubled = Vec::from_iter(lines.iter().map(|line| undouble(line)));
    // "11" and "nn" are doubled only on a page where an inequality is.
    let signs = |lines: &[String]| lines.concat().matches(['≤', '<']).count();
    let is_doubled = signs(&undoubled) < signs(&lines);
    let text = if is_doubled { undoubled } else { lines }.join("\n");
    korean_numbers(&regex!(r"(\d) ?[xX] ?10").replace_all(&text, "${1}*10"))
}

/// Writes a bound such as 백만 or 십억 in digits.
fn korean_numbers(text: &str) -> String {
    let number = regex!(r"(^|[ (])(십|백|천)?(만|억)?( ?(?:보다|이하|미만|[을를] 넘|이다))");
    let written = number.replace_all(text, |found: &Captures<'_>| {
        let zeros = |group| match found.get(group).map(|word| word.as_str()) {
            Some("십") => 1,
            Some("백") => 2,
            Some("천") => 3,
            Some("만") => 4,
            Some(_) => 8,
            None => 0,
        };
        match zeros(2) + zeros(3) {
            0 => found[0].to_owned(),
            zeros => format!("{}1{}{}", &found[1], "0".repeat(zeros), &found[4]),
        }
    });
    written.into_owned()
}

/// KaTeX, which AtCoder uses, puts each script on a line of its own, and a fraction's lower half
/// before its upper half.
fn join_scripts(text: &str) -> String {
    let mut text = regex!("\n\u{e020}?\n=").replace_all(text, "≠").into_owned();
    let sum = regex!(" \n[ij]=\\d\n∑\n[^\n]+\n\u{200b}?\n |∑ \n[ij]=\\d\n[^\n]+\n\u{200b}?\n ");
    text = sum.replace_all(&text, "∑").into_owned();
    let subscript = regex!(" \n([^\n]*[^ \n])\n\u{200b}?\n ");
    let superscript = regex!("([0-9A-Za-z)]) \n([^ \n]{1,8})\n ");
    let fraction = regex!("([^0-9A-Za-z]) \n([^ \n]+)\n([^ \n\u{200b}]+)\n\u{200b}?\n ");
    for _nesting in 0..2 {
        text = fraction.replace_all(&text, "$1(($3)/($2))").into_owned();
        text = subscript.replace_all(&text, "_{$1}").into_owned();
        text = superscript.replace_all(&text, "$1^{$2}").into_owned();
    }
    text
}

/// Browsers break a line before or after each formula, and editors wrap long ones.
fn join_lines(text: &str, has_broken_scripts: bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let has_word = |line: &str| regex!(r"[a-z]{3} |[가-힣]").is_match(line);
    let mut previous = "";
    for line in text.lines() {
        let is_open = !previous.trim().is_empty()
            && (!previous.trim_end().ends_with(['.', ':']) || previous.ends_with("... "));
        // Where scripts are not on lines of their own, a drawn line may simply end in a space.
        let ends_in_space = previous.ends_with(' ')
            && !previous.ends_with("  ")
            && (has_broken_scripts || has_word(previous) || previous.ends_with(", "));
        let goes_on = regex!(r"^( \(|[),;:\]]|\. |\.$|-[a-z]{2}|(th|s)\b[ .,][a-z ]|[\x22'] | [a-z]{2}| [a-z]\w?$| —)").is_match(line)
            || is_open && regex!(r"^[a-z]{2,} [a-z$]").is_match(line) && has_word(previous)
            || is_open && (ends_in_space || previous.ends_with(['(', ',']))
            || ends_in_space && previous.ends_with(". ") && line.starts_with(['(', '$']);
        match lines.last_mut() {
            Some(last) if goes_on && !line.trim().is_empty() && !line.starts_with("- ") => {
                if line.starts_with(char::is_alphabetic) && !last.ends_with([' ', '(']) {
                    last.push(' ');
                }
                last.push_str(line);
            }
            _ => lines.push(line.to_owned()),
        }
        previous = line;
    }
    lines
}

/// Where a formula comes two or three times in a row, keeps the second, which is the TeX if any is.
fn undouble(line: &str) -> String {
    let letters = Vec::from_iter(line.chars());
    let is_drawn = |&place: &usize| !" _^{}".contains(letters[place]);
    let places = Vec::from_iter((0..letters.len()).filter(is_drawn));
    let drawn = Vec::from_iter(places.iter().map(|&place| letters[place]));
    let touches =
        |at: usize| at < places.len() && !letters[places[at - 1]..places[at]].contains(&' ');
    let is_inside_word = |at: usize| {
        at > 0 && touches(at) && drawn[at - 1..=at].iter().all(char::is_ascii_alphanumeric)
    };
    let mut is_dropped = vec![false; letters.len()];
    let mut start = 0;
    while start < drawn.len() {
        let copies = |length: usize| {
            let copy =
                |number: usize| drawn.get(start + number * length..start + (number + 1) * length);
            let is_copy =
                |&number: &usize| copy(number) == copy(0) && touches(start + number * length);
            let count = 1 + (1..3).take_while(is_copy).count();
            (count > 1 && !is_inside_word(start + count * length)).then_some((length, count))
        };
        let longest = MAX_FORMULA_LETTERS.min((drawn.len() - start) / 2);
        let lengths = (1..=longest)
            .rev()
            .filter(|&length| drawn[start] == drawn[start + length]);
        match lengths.filter(|_| !is_inside_word(start)).find_map(copies) {
            Some((length, count)) => {
                for at in (0..length).chain(2 * length..count * length) {
                    is_dropped[places[start + at]] = true;
                }
                start += count * length;
            }
            None => start += 1,
        }
    }
    let kept = letters
        .iter()
        .zip(is_dropped)
        .filter(|(_, is_dropped)| !is_dropped);
    let kept = String::from_iter(kept.map(|(letter, _)| letter));
    kept.replace("_{}", "").replace("^{}", "")
}

/// Turns `ai` and `A1` back into `a_{i}` and `A_{1}`. `page` shows which letters take subscripts.
pub fn restore_subscripts(text: &str, page: &str) -> String {
    let indexed = regex!(r"\b([A-Za-z])(ij|[ij01])\b").captures_iter(page);
    let bases = String::from_iter(indexed.map(|found| found[1].to_owned()));
    let text = &regex!(r"∑[ij]=\d[A-Za-z]").replace_all(text, "∑");
    // The cells of a grid have no spaces between them.
    let text = regex!(r"(,\d)([A-Za-z]\w,)").replace_all(text, "$1 $2");
    let name = regex!(
        r"(…[, ]*)?\b([A-Za-z])([ij](?:, ?j|,\d\b|\w)?|[A-Za-z\d](?:[-+]1)?(?:,[A-Z\d]\b)?)([-+]1)?\b"
    );
    let restored = name.replace_all(&text, |found: &Captures<'_>| {
        let (base, index) = (&found[2], &found[3]);
        let word = base.to_lowercase() + index;
        let is_word = word.len() == 3 && index.chars().all(char::is_alphabetic) && index != "ij"
            || SHORT_WORDS.contains(&&*word);
        if !bases.contains(base) || is_word && found.get(1).is_none() {
            return found[0].to_owned();
        }
        let part = |number| found.get(number).map_or("", |part| part.as_str());
        format!("{}{base}_{{{index}{}}}", part(1), part(4))
    });
    restored.into_owned()
}
