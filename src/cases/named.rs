//! Which samples are a program's own, in a folder where they are named after their problems.

use std::collections::BTreeSet;

/// Words that say nothing of which problem a sample or a program is for.
const PLAIN_WORDS: &[&str] = &[
    "sample", "samples", "test", "tests", "example", "ex", "case", "tc", "in", "input", "data",
];

/// Some of a folder's samples.
pub struct Share {
    /// For each sample, whether it is the program's.
    pub is_own: Vec<bool>,
    /// Whether the folder has samples of more than one problem.
    pub is_shared: bool,
}

/// `stems` are the names of the programs at hand and `neighbours` those of the folder's programs,
/// all without extensions and in lower case, as the samples' names are.
pub fn share(samples: &[String], stems: &[String], neighbours: &[String]) -> Share {
    let programs = Vec::from_iter(neighbours.iter().chain(stems).map(String::as_str));
    // `1.in` and `2.in` are two samples, unless each has a program of its own.
    let each_has_program = samples.len() > 1
        && samples.iter().all(|sample| {
            let mut programs = programs.iter();
            programs.any(|program| begins_with(sample, program))
        });
    let owner = |sample: &str| {
        let owners = programs.iter().filter(|program| {
            begins_with(sample, program)
                && (!is_plain(program) || each_has_program && program.parse::<u8>().is_ok())
        });
        owners.max_by_key(|program| program.len()).copied()
    };
    let labels = Vec::from_iter(samples.iter().map(|sample| {
        owner(sample).or_else(|| Some(first_word(sample)).filter(|word| is_problem_id(word)))
    }));
    let problems = BTreeSet::from_iter(labels.iter().flatten().copied());
    let own = stems.iter().find_map(|stem| {
        let problems = problems.iter().filter(|label| begins_with(stem, label));
        problems.max_by_key(|label| label.len()).copied()
    });
    let owned = BTreeSet::from_iter(samples.iter().filter_map(|sample| owner(sample)));
    let is_other_problem = |label: &&str| {
        let mut ids = stems.iter().filter(|stem| is_problem_id(stem));
        is_problem_id(label)
            && ids.any(|stem| stem.len().abs_diff(label.len()) <= 1)
            && (problems.len() > 1 || label.len() > 2 || owned.contains(label))
    };
    let takes_all = owned.len() < 2 && !problems.iter().any(is_other_problem);
    let is_own = samples
        .iter()
        .zip(&labels)
        .map(|(sample, label)| match own {
            Some(own) => *label == Some(own) || problems.len() == 1 && is_plain(sample),
            None => takes_all || label.is_none(),
        });
    Share {
        is_own: is_own.collect(),
        is_shared: own.is_some() && problems.len() > 1,
    }
}

/// As `a_1` and `a2` begin with `a`, and `ab` does not.
fn begins_with(name: &str, start: &str) -> bool {
    let Some(rest) = name.strip_prefix(start).filter(|_| !start.is_empty()) else {
        return false;
    };
    let is_digit = |letter: char| letter.is_ascii_digit();
    !rest.starts_with(char::is_alphanumeric)
        || rest.starts_with(is_digit) && !start.ends_with(is_digit)
}

fn first_word(name: &str) -> &str {
    let word = name.split(|letter: char| !letter.is_alphanumeric()).next();
    let word = word.unwrap_or(name);
    match word.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        "" => word,
        letters => letters,
    }
}

/// A contest's letter such as `c` or `c2`, or a judge's number such as `1753` or `2048a`.
pub fn is_problem_id(name: &str) -> bool {
    let digits = name.bytes().take_while(u8::is_ascii_digit).count();
    match name.as_bytes()[digits..] {
        [] => (4..=5).contains(&digits) && !name.starts_with('0'),
        [b'a'..=b'h'] | [b'a'..=b'h', b'1'..=b'3'] => digits == 0 || digits >= 3,
        _ => false,
    }
}

fn is_plain(name: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.all(|word| word.is_empty() || PLAIN_WORDS.contains(&word))
        && !is_problem_id(first_word(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_gets_its_own_samples_and_no_other_problems() {
        for (program, neighbours, samples, own) in [
            ("a", "b brute", "a_1 a_2 b_1", "a_1 a_2"),
            ("a", "", "a b input", "a"),
            ("a_slow", "", "a_input0 b_input0", "a_input0"),
            ("c1", "c2", "c1_1 c2_1", "c1_1"),
            ("c", "a", "a_1", ""),
            ("brute", "a b", "a_1 b_1", ""),
            ("brute", "sum", "sum 1", "sum 1"),
            ("main", "", "a b c", "a b c"),
            ("paint", "", "paint cow sample-1", "paint sample-1"),
            ("1000", "", "1001", ""),
            ("1000", "", "1 2", "1 2"),
            ("1", "", "1 2", "1 2"),
            ("1", "2", "1 2", "1"),
            ("a", "big test", "1 big test1", "1 big test1"),
        ] {
            let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
            let names = words(samples);
            let share = share(&names, &words(program), &words(neighbours));
            let kept = names.iter().zip(share.is_own).filter(|(_, is_own)| *is_own);
            let kept = Vec::from_iter(kept.map(|(name, _)| name.clone()));
            assert_eq!(kept, words(own), "{program} among {samples}");
        }
    }
}
