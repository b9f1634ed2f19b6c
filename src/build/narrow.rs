//! Replacing `bits/stdc++.h` by the few headers that a source needs, which compile far sooner.
//!
//! A submission is never judged in this form.

use std::collections::HashSet;

use super::source::Sources;

const EVERYTHING: &str = "<bits/stdc++.h>";
const FILE: &str = "banrye_headers.h";
/// These cost little, and some of them change which overload a call means.
const ALWAYS: &str =
    "cassert cctype cfloat climits cstdint cstdio cstdlib cstring ctime limits utility algorithm";
/// Each header, and the names that call for it.
const HEADERS: &[(&str, &str)] = &[
    ("array", "array"),
    ("bitset", "bitset"),
    (
        "cmath",
        "abs acos asin atan atan2 beta cbrt ceil cos exp exp2 fabs floor fma fmax fmin fmod hypot \
        llround log log10 log2 logl lround M_PI pow powl remainder round sin sqrt sqrtl tan trunc",
    ),
    ("chrono", "chrono"),
    ("complex", "complex"),
    ("deque", "deque"),
    ("functional", "function greater less"),
    ("iomanip", "setfill setprecision setw"),
    (
        "iterator",
        "back_inserter istream_iterator ostream_iterator",
    ),
    ("iostream", "cerr cin cout ios ios_base istream ostream"),
    ("list", "list"),
    ("map", "map multimap"),
    ("numeric", "accumulate gcd iota lcm partial_sum reduce"),
    ("queue", "priority_queue queue"),
    ("random", "mt19937 mt19937_64 random_device"),
    ("set", "multiset set"),
    ("sstream", "istringstream ostringstream stringstream"),
    ("stack", "stack"),
    ("string", "string to_string"),
    ("tuple", "make_tuple tie tuple"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("vector", "vector"),
];

/// `None` if the program does not include everything. If the result does not build, the program may.
pub fn narrowed(sources: &Sources) -> Option<Sources> {
    let name = sources.compiled.first()?;
    let text = str::from_utf8(&sources.files[name]).ok();
    let text = text.filter(|text| text.contains(EVERYTHING))?;
    let words: HashSet<&str> = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .collect();
    let needed = HEADERS
        .iter()
        .filter(|(_, names)| names.split(' ').any(|name| words.contains(name)));
    let headers = ALWAYS.split(' ').chain(needed.map(|(header, _)| *header));
    let includes = String::from_iter(headers.map(|header| format!("#include <{header}>\n")));
    let text = text.replace(EVERYTHING, &format!("\"{FILE}\""));
    let mut narrowed = sources.clone();
    let files = [(name.clone(), text.into()), (FILE.into(), includes.into())];
    narrowed.files.extend(files);
    Some(narrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_headers_of_the_names_in_use_remain_and_no_line_moves() {
        let text = "#include <bits/stdc++.h>\nstd::vector<int> my_map;\n";
        let copy = narrowed(&Sources::of_header("a.cpp", text.into())).unwrap();
        let [text, includes] =
            ["a.cpp", FILE].map(|name| str::from_utf8(&copy.files[name]).unwrap());
        assert!(text.lines().count() == 2 && !text.contains("bits"));
        assert!(includes.contains("<vector>") && !includes.contains("<map>"));
    }
}
